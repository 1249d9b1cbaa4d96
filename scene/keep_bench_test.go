//go:build unix

package scene

import (
	"testing"
	"time"
)

// BenchmarkKeepFalls times each step from the first stroke until the rubble has all but settled.
// Steps come 60 times a second, as in play, so that background work has the time between them.
func BenchmarkKeepFalls(b *testing.B) {
	for _, s := range sieges {
		b.Run(s.name, func(b *testing.B) {
			var times stepTimes
			for b.Loop() {
				w := open(b, Config{Scene: "keep", Seed: 1})
				run(w, Rate)
				frames := time.NewTicker(time.Second / Rate)
				for step := range s.steps {
					<-frames.C
					s.play(w, step)
					times.measure(w.Step)
				}
				frames.Stop()
			}
			times.report(b)
		})
	}
}
