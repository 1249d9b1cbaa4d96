package store_test

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct/internal/dynamics"
	"github.com/sunder/sunder/destruct/internal/store"
	"github.com/sunder/sunder/destruct/internal/store/storetest"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
)

func TestAnIDIsStaleOnceItsSlotIsTakenAgain(t *testing.T) {
	s, same := storetest.New(0), storetest.New(0)
	first := storetest.Cube(t, s, mgl32.Vec3{}, false)
	s.Discard(first)
	second := storetest.Cube(t, s, mgl32.Vec3{}, false)
	if second.ID.Slot() != first.ID.Slot() || s.Find(first.ID) != nil || s.Find(second.ID) != second || s.MassRemoved != float64(first.Mass.Total) {
		t.Errorf("the IDs are %x and %x, and %g kg are removed", first.ID, second.ID, s.MassRemoved)
	}
	if storetest.Cube(t, same, mgl32.Vec3{}, false).ID != first.ID {
		t.Error("the same call gave another ID")
	}
}

func TestACompoundCarriesItsPartsAndKeepsTheirMomentum(t *testing.T) {
	s := storetest.New(0)
	parts := []*store.Body{storetest.Cube(t, s, mgl32.Vec3{-0.5, 0, 0}, false), storetest.Cube(t, s, mgl32.Vec3{0.5, 0, 0}, false)}
	s.Accelerate(parts[0], dynamics.Motion{Velocity: geom.V(2, 0, 0)})
	for _, b := range parts {
		b.Rest = b.Frame()
		s.Physics.SetEnabled(b.Handle, false)
	}
	compound := s.AddCompound(parts, mesh.Mass{Total: 2 * parts[0].Mass.Total, Inertia: parts[0].Mass.Inertia.Mul(4)}, physics.State{})
	for _, b := range parts {
		s.Attach(b, compound)
	}
	for range 60 {
		storetest.Advance(s)
	}
	s.Detach(parts[1])
	if x := parts[1].Rigid().Centre().X; math.Abs(x-1.5) > 1e-3 || s.Carrier(parts[0]) != compound || s.Carrier(parts[1]) != parts[1] || !s.Valid() {
		t.Errorf("after a second at 1 m/s, a part is at %g", x)
	}
}

func TestPreviousStatesCatchUpWithABodyThatHasFallenAsleep(t *testing.T) {
	s := storetest.New(9.81)
	storetest.Cube(t, s, mgl32.Vec3{}, true)
	b := storetest.Cube(t, s, mgl32.Vec3{0, 1.2, 0}, false)
	for range 120 {
		storetest.Advance(s)
	}
	if !s.Asleep(b) || b.State != b.Previous || b.State.Velocity != (mgl32.Vec3{}) || len(slices.Collect(s.Moving())) > 0 {
		t.Errorf("it is at %+v, and was at %+v", b.State, b.Previous)
	}
}
