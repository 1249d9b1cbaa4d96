//go:build unix

package scene

import (
	"slices"
	"syscall"
	"testing"
	"time"
)

// BenchmarkStepInPlay steps each scene under the soak's player. Steps come with no
// pause between them, so they wait for jobs that in real time would have had longer.
func BenchmarkStepInPlay(b *testing.B) {
	for _, name := range Names() {
		b.Run(name, func(b *testing.B) {
			w := open(b, Config{Scene: name, Seed: 1})
			player := newSoakPlayer(w, 1)
			var times stepTimes
			for b.Loop() {
				for _, c := range player.commands() {
					w.Do(c)
				}
				times.measure(w.Step)
			}
			times.report(b)
		})
	}
}

// BenchmarkBrushStroke times a tap, from the command until its meshes and colliders are in the world.
func BenchmarkBrushStroke(b *testing.B) {
	for _, name := range []string{"sandbox", "quarry"} {
		b.Run(name, func(b *testing.B) {
			w, strokes := open(b, Config{Scene: name}), 0
			run(w, 2*Rate)
			for b.Loop() {
				// It digs where chunks meet, and fills in again.
				brush(w, []Action{Dig, Build, Build, Build, Build}[strokes%5], v3{0, 12, 3.2}, 0)
				strokes++
			}
			b.ReportMetric(float64(w.Stats().TerrainRebuilds)/float64(strokes), "chunks")
		})
	}
}

// stepTimes are by the wall and by the CPU time of all threads, which other programs don't stretch.
type stepTimes struct{ wall, cpu []time.Duration }

func (s *stepTimes) measure(step func()) {
	cpu, wall := cpuTime(), time.Now()
	step()
	s.wall, s.cpu = append(s.wall, time.Since(wall)), append(s.cpu, cpuTime()-cpu)
}

func (s *stepTimes) report(b *testing.B) {
	for clock, times := range map[string][]time.Duration{"wall": s.wall, "cpu": s.cpu} {
		slices.Sort(times)
		for name, percent := range map[string]int{"p50": 50, "p99": 99, "worst": 100} {
			b.ReportMetric(times[(len(times)-1)*percent/100].Seconds()*1000, clock+"-"+name+"-ms")
		}
	}
}

func cpuTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it fails only for a bad argument
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
