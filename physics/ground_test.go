package physics_test

import (
	"math/rand/v2"
	"testing"

	"github.com/sunder/sunder/physics"
)

func TestFastShardsStayAboveTheFloor(t *testing.T) {
	trials(t, 16, func(t *testing.T, r *rand.Rand, pick func(...float32) float32) {
		l, dt, speed, spin := inAir(t), pick(tick, 0.05, 0.1, 0.1), pick(5, 25, 100), pick(0, 20, 100)
		thickness, triangles := pick(0.1, 2), r.IntN(2) == 0
		floor := box(300, thickness/2, 300)
		if triangles {
			floor = facesOf(floor)
		}
		l.add(def{Kind: physics.Static, Shape: floor, State: at(0, -thickness/2, 0)})
		var ids []physics.BodyID
		for i := range 36 {
			size := pick(0.01, 0.04, 0.12)
			slab, cube := box(size, size/10, size), box(size/3, size/3, size/3)
			shape := []*physics.Shape{
				ball(size), cube, slab, capsule(size/10, size),
				must(physics.Compound(physics.Part{Shape: cube, Position: vec{size, 0, 0}}, physics.Part{Shape: cube, Position: vec{-size, 0, 0}})),
				must(physics.Compound(physics.Part{Shape: slab, Position: vec{0, size / 2, 0}}, physics.Part{Shape: slab, Position: vec{0, -size / 2, 0}})),
			}[i%6]
			ids = append(ids, l.add(def{Shape: shape, State: state{
				Position: vec{float32(i % 3), float32(i/9) + 0.5, float32(i / 3 % 3)}.Mul(0.4), Rotation: randomRotation(r),
				Velocity: randomDirection(r).Add(vec{0, -1, 0}).Mul(speed / 2), Spin: randomDirection(r).Mul(spin),
			}}))
		}
		l.runBy(dt, 1.5)
		for i, id := range ids {
			if y := l.state(id).Position.Y(); y < -0.02 {
				t.Errorf("at %g m/s and %g rad/s, in steps of %g s, on a floor %g thick (triangles: %v), shape %d ends at height %g", speed, spin, dt, thickness, triangles, i%6, y)
			}
		}
	})
}

func TestABodyThatIsAddedDeepInTheGroundComesUp(t *testing.T) {
	for _, depth := range []float32{0.31, 2, 40} {
		l := onTerrain(t, level(0), physics.WorldOptions{})
		l.Step(tick)
		id := l.add(def{Shape: box(0.1, 0.1, 0.1), State: at(1, -depth, 1)})
		l.settle(2, id)
		l.near("the height", l.state(id).Position.Y(), 0.1, 0.002)
	}
}
