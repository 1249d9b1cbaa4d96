package physics_test

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"testing"

	"github.com/sunder/sunder/physics"
)

func addAtOnePlace(w *physics.World, count int, d def) []physics.BodyID {
	ids := make([]physics.BodyID, count)
	for i := range ids {
		ids[i] = must(w.Add(d))
	}
	return ids
}

func TestBodiesAtOnePlaceTakeLittleMemory(t *testing.T) {
	leg := box(0.05, 0.25, 0.05)
	stool := must(physics.Compound(physics.Part{Shape: leg, Position: vec{0.2, 0, 0}}, physics.Part{Shape: leg, Position: vec{-0.2, 0, 0}}, physics.Part{Shape: box(0.25, 0.05, 0.25), Position: vec{0, 0.3, 0}}))
	for name, d := range map[string]def{"boxes": {Shape: box(0.25, 0.25, 0.25)}, "stools": {Shape: stool}, "sleeping balls": {Shape: ball(0.25), Asleep: true}} {
		const count = 1000
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		l := onGround(t, physics.WorldOptions{})
		d.Position = vec{0, 0.25, 0}
		addAtOnePlace(l.World, count, d)
		l.run(0.25)
		runtime.ReadMemStats(&after)
		if each := (after.TotalAlloc - before.TotalAlloc) / count; each > 30_000 {
			t.Errorf("%s take %d bytes each", name, each)
		}
	}
}

func TestBodiesAtOnePlaceComeApartGently(t *testing.T) {
	trials(t, 8, func(t *testing.T, r *rand.Rand, pick func(...float32) float32) {
		l, half, count := onGround(t, physics.WorldOptions{}), pick(0.05, 0.25), pick(5, 12, 60, 200)
		shape := []*physics.Shape{box(half, half, half), ball(half)}[r.IntN(2)]
		ids := addAtOnePlace(l.World, int(count), def{Shape: shape, Rolling: 0.2, State: at(0, half, 0)})
		var fastest float32
		for step := 0; step < 600 && !l.allAsleep(tick, ids); step++ {
			for _, id := range ids {
				fastest = max(fastest, l.state(id).Velocity.Len())
			}
		}
		nearest := 2 * half
		for i, id := range ids {
			for _, other := range ids[:i] {
				nearest = min(nearest, l.state(id).Position.Sub(l.state(other).Position).Len())
			}
		}
		l.near("the highest speed", fastest, 0, 6)
		l.near("the least distance between centres, in widths", nearest/(2*half), 1, 0.1)
	})
}

func BenchmarkBodiesAtOnePlace(b *testing.B) {
	for _, count := range []int{1000, 5000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				w := withGround(physics.WorldOptions{})
				addAtOnePlace(w, count, def{Shape: box(0.1, 0.1, 0.1), State: at(0, 0.1, 0)})
				for range 240 {
					w.Step(tick)
				}
			}
		})
	}
}
