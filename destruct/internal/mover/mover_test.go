package mover

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct/internal/store/storetest"
	"github.com/sunder/sunder/physics"
)

func TestAJumpIsUsedUpAndAWalkGoesOn(t *testing.T) {
	bodies, s := storetest.New(9.81), new(System)
	s.Connect(bodies)
	storetest.Cube(t, bodies, mgl32.Vec3{0, -0.5, 0}, true)
	id, err := s.Add(physics.Mover{}, 0)
	if err != nil {
		t.Fatal(err)
	}
	m := s.Find(id)
	step := func(count int) {
		for range count {
			s.BeginStep()
			bodies.Advance(storetest.Step)
			s.Move(storetest.Step, nil)
		}
	}
	step(2)
	m.Wanted = mgl32.Vec3{0.2, 2, 0}
	step(10)
	rose := m.Capsule.Position.Y()
	step(50)
	if at := m.Capsule.Position; rose < 0.15 || !m.Capsule.OnGround || mgl32.Abs(at.X()-0.2) > 0.01 || m.Previous.X() >= at.X() {
		t.Errorf("it rose %g m, and is at %v", rose, at)
	}
}
