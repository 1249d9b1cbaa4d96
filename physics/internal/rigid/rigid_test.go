package rigid_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/physics/internal/rigid"
	"github.com/sunder/sunder/physics/internal/testworld"
)

func TestAnImpulseGivesItsMomentum(t *testing.T) {
	b := testworld.New().Add(rigid.Dynamic, testworld.Box(0.5, 0.5, 0.5), 0, 0, 0)
	b.ApplyImpulse(mgl32.Vec3{1000, 0, 0}, mgl32.Vec3{0, -0.5, 0})
	// The cube weighs 1000 kg, and has an inertia of a sixth of that.
	if b.Velocity.Sub(geom.V(1, 0, 0)).Len() > 1e-9 || b.Spin.Sub(geom.V(0, 0, 3)).Len() > 1e-9 {
		t.Errorf("it moves at %v and spins at %v", b.Velocity, b.Spin)
	}
}

func TestAnIDIsStaleOnceItsPlaceIsReused(t *testing.T) {
	var s rigid.Set
	made := rigid.Body{}
	made.Shape = testworld.Ball(1)
	old := s.Add(&made, 1).ID
	s.Remove(s.Find(old))
	if next := s.Add(&made, 1).ID; next.Index != old.Index || s.Find(old) != nil || s.Find(next) == nil {
		t.Errorf("%v follows %v", next, old)
	}
}
