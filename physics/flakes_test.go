package physics_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/physics"
)

// allAsleep steps until the bodies sleep at the same time, and reports whether they did in time.
func (l lab) allAsleep(seconds float64, ids []physics.BodyID) bool {
	for range int(math.Round(seconds / tick)) {
		l.Step(tick)
		if !slices.ContainsFunc(ids, func(id physics.BodyID) bool { return !l.Asleep(id) }) {
			return true
		}
	}
	return false
}

func TestHeapsOfFlakesSleep(t *testing.T) {
	trials(t, 28, func(t *testing.T, r *rand.Rand, pick func(...float32) float32) {
		l, half, thickness, count := onAnyFloor(t, r, physics.WorldOptions{}), pick(0.05, 0.15, 0.15, 0.5), pick(1e-4, 1e-4, 1e-3, 3e-3), pick(10, 25, 25)
		scatter, tilt, gap, ragged := half*pick(1, 3, 6), pick(0, 0.3, 3), half*pick(0.1, 0.5, 2), r.IntN(2) == 0
		var ids []physics.BodyID
		for i := range int(count) {
			shape := box(half, thickness/2, half)
			if ragged {
				var points []vec
				for range 6 {
					x, z := half*(2*r.Float32()-1), half*(2*r.Float32()-1)
					points = append(points, vec{x, 0, z}, vec{x, thickness, z})
				}
				shape = must(physics.Hull(points))
			}
			ids = append(ids, l.add(def{Shape: shape, State: state{
				Position: vec{scatter * (r.Float32() - 0.5), 2*half + gap*float32(i), scatter * (r.Float32() - 0.5)},
				Rotation: mgl32.QuatRotate(tilt*r.Float32(), randomDirection(r)),
			}}))
		}
		if !l.allAsleep(6, ids) {
			t.Errorf("%g flakes, %g m across and %g m thick, are still awake", count, 2*half, thickness)
		}
	})
}
