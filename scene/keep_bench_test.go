//go:build unix

package scene

import "testing"

// BenchmarkKeepFalls times each step from the first stroke until the rubble has all but settled.
func BenchmarkKeepFalls(b *testing.B) {
	for _, s := range sieges {
		b.Run(s.name, func(b *testing.B) {
			var times stepTimes
			for b.Loop() {
				w := open(b, Config{Scene: "keep", Seed: 1})
				run(w, Rate)
				for step := range s.steps {
					s.play(w, step)
					times.measure(w.Step)
				}
			}
			times.report(b)
		})
	}
}
