package physics_test

import (
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
)

func TestAThinRodStaysOnItsSideOfWhatItHits(t *testing.T) {
	trials(t, 600, func(t *testing.T, r *rand.Rand, pick func(...float32) float32) {
		l, angle, spin, dt := inSpace(t), 0.5+2.2*r.Float32(), pick(5, 20, 50, 100), pick(tick/2, tick, tick, 2*tick, 0.1)
		half, wide := pick(0.4, 1, 3), pick(0.002, 0.01, 0.03, 0.08)
		thin := half * pick(0.0005, 0.002, 0.005)
		target := []def{
			{Kind: physics.Static, Shape: box(wide, 1, wide)},
			{Kind: physics.Static, Shape: facesOf(box(wide, 1, wide))},
			{Kind: physics.Static, Shape: ball(wide)},
			{Kind: physics.Kinematic, Shape: box(wide, 1, wide)},
			{Shape: box(wide, 1, wide), Mass: mesh.Mass{Total: 100}},
			{Shape: ball(wide)},
		}[r.IntN(6)]
		target.Position = mgl32.QuatRotate(angle, vec{0, 1, 0}).Rotate(vec{max(0.3, half*(0.3+0.5*r.Float32())), 0, 0})
		id := l.add(target)
		rod := l.add(def{Shape: []*physics.Shape{box(half, thin, thin), alongX(capsule(thin, half))}[r.IntN(2)], State: state{Spin: vec{0, spin, 0}}})
		for steps := 0; len(l.Impacts()) == 0; steps++ {
			if steps > int(angle/(spin*dt))+1 {
				t.Fatal("it missed")
			}
			l.Step(dt)
		}
		for range 3 {
			s := l.state(rod)
			local := s.Rotation.Inverse().Rotate(l.state(id).Position.Sub(s.Position))
			if local.X() < 0 || local.X() > half || mgl32.Abs(local.Y()) > wide || mgl32.Abs(local.Z()) > half/4 {
				return // it has slid off, or rolled
			}
			if local.Z() > 0 {
				t.Fatalf("it went through, and the target is now at %v", local)
			}
			l.Step(dt)
		}
	})
}

func TestRodsThatAreThrownAmongPostsComeToRest(t *testing.T) {
	trials(t, 40, func(t *testing.T, r *rand.Rand, pick func(...float32) float32) {
		l, thin := onGround(t, physics.WorldOptions{}), pick(0.0005, 0.002, 0.01)
		if r.IntN(2) == 0 {
			l.Remove(l.ground)
			l.add(def{Kind: physics.Static, Shape: facesOf(box(100, 1, 100)), State: at(0, -1, 0)})
		}
		post := []*physics.Shape{box(0.02, 0.5, 0.02), facesOf(box(0.02, 0.5, 0.02))}[r.IntN(2)]
		for i := range 16 {
			l.add(def{Kind: physics.Static, Shape: post, State: at(float32(i%4)/2-0.75, 0.5, float32(i/4)/2-0.75)})
		}
		shape := []*physics.Shape{box(0.5, thin, thin), alongX(capsule(thin, 0.5))}[r.IntN(2)]
		rod := l.add(def{Shape: shape, Rolling: 0.1, State: state{Position: vec{0, 1.6, 0}, Rotation: randomRotation(r), Spin: randomDirection(r).Mul(pick(5, 40))}})
		l.settle(8, rod)
	})
}
