//go:build unix

package scene

import (
	"math"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/internal/geom"
	"github.com/sunder/sunder/physics"
)

// BenchmarkStep500Awake steps a heap of shards on the sandbox's hills. Run it with -benchtime 600x.
func BenchmarkStep500Awake(b *testing.B) {
	const pieces = 500
	w := &World{}
	w.enter(&stage{name: "hills", build: func(w *World) { w.settle(sandboxSite(1, 0)) }})
	middle := geom.V(6.5, 0, -8)
	shards := scatterShards(b, w, pieces, middle)
	stir := func() {
		for i, s := range shards {
			if (i+w.steps)%(2*Rate) == 0 || w.physics.Asleep(s.id) {
				inward := middle.Sub(s.centre()).Mul(geom.V(0.5, 0, 0.5))
				w.shove(shards[i:i+1], inward.Add(geom.RandomDirection(w.random)).Add(geom.V(0, 2, 0)))
			}
		}
	}
	for range 3 * Rate {
		stir()
		w.Step()
	}
	var times stepTimes
	awake := 0
	for b.Loop() {
		stir()
		times.measure(w.Step)
		for _, s := range shards {
			if w.holds(s) && !w.physics.Asleep(s.id) {
				awake++
			}
		}
	}
	times.report(b)
	b.ReportMetric(float64(awake)/float64(b.N), "awake")
}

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

// scatterShards drops the pieces of broken props over a place. They neither fade nor break again.
func scatterShards(t testing.TB, w *World, count int, over geom.Vec) (shards []*body) {
	props := []assets.Prop{assets.Vase(), assets.Melon(), assets.Statue(), iceBlock(0.55)}
	for i := 0; len(shards) < count; i++ {
		prop := props[i%len(props)]
		whole := newForm(&kind{name: prop.Name, material: ceramic}, prop.Mesh)
		blow := fracture.Impact{Point: whole.mass.Centre, Energy: 5000}
		result, err := fracture.Shatter(prop.Mesh, blow, ceramic, &fracture.Options{Seed: uint64(i), MaxPieces: piecesPerBreak[0]})
		if err != nil {
			t.Fatal(err)
		}
		sin, cos := math.Sincos(float64(i) * 2 * math.Pi / 5)
		at := over.Add(geom.V(1.3*cos, 4+2*float64(i/5), 1.3*sin))
		for _, f := range whole.shards(result.Pieces) {
			if len(shards) == count {
				break
			}
			if s := w.add(f, physics.State{Position: at.Vec3()}); s != nil {
				s.breaks, shards = mostBreaks, append(shards, s)
			}
		}
	}
	return shards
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
