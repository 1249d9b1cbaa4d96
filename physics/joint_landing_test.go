package physics_test

import (
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/physics"
)

// trinket is a string of small cubes to join to a large one.
type trinket struct {
	links         int
	half, density float32
}

// dropJoined lets a 50 cm cube fall about 1 m, with a trinket on one side. The large cube is first.
func (l lab) dropJoined(r *rand.Rand, kind physics.JointKind, small trinket) []physics.BodyID {
	side, tilt := []vec{{1, 0, 0}, {0, -1, 0}, {0, 1, 0}, {1, -1, 0}, {1, -1, 1}}[r.IntN(5)], mgl32.QuatIdent()
	if r.IntN(2) == 0 {
		tilt = randomRotation(r)
	}
	side = tilt.Rotate(side)
	place, gap := vec{0, 1.35, 0}, []float32{0, 0.1, 0.3}[r.IntN(3)]/float32(small.links)
	ids := []physics.BodyID{l.add(def{Shape: box(0.25, 0.25, 0.25), State: state{Position: place, Rotation: tilt}})}
	face := place.Add(side.Mul(0.25))
	for i := range small.links {
		next := face.Add(side.Mul(gap + small.half))
		ids = append(ids, l.add(def{Shape: box(small.half, small.half, small.half), Density: small.density, State: state{Position: next, Rotation: tilt}}))
		first := r.IntN(2)
		d := l.JointAt(ids[i+first], ids[i+1-first], []vec{face, place, next}[r.IntN(3)], []vec{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}[r.IntN(3)])
		if d.Kind = kind; kind == physics.Slider {
			d.Travel = physics.Range{Low: -0.05, High: 0.05}
		}
		must(l.AddJoint(d))
		place, face = next, next.Add(side.Mul(small.half))
	}
	return ids
}

func TestLightAndHeavyBodiesThatAreJoinedLandQuietly(t *testing.T) {
	for _, small := range []trinket{{1, 0.05, 8000}, {1, 0.05, 1000}, {1, 0.05, 50}, {1, 0.02, 1000}, {1, 0.05, 0.1}, {3, 0.05, 1000}, {3, 0.02, 1000}} {
		for kind := range physics.Slider + 1 {
			for seed := range uint64(8) {
				l := onGround(t, physics.WorldOptions{Workers: 1})
				ids := l.dropJoined(rand.New(rand.NewPCG(seed, 1)), kind, small)
				var fastest, sunk float32
				for range 75 {
					l.Step(tick)
					for _, id := range ids {
						s := l.state(id)
						fastest, sunk = max(fastest, s.Velocity.Len()), max(sunk, small.half-s.Position.Y())
					}
				}
				if !(fastest < 10 && sunk < min(small.half, 0.025)) {
					t.Errorf("%+v, kind %d, seed %d: a body reached %g m/s, or sank %g m", small, kind, seed, fastest, sunk)
				}
			}
		}
	}
}
