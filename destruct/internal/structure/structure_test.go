package structure

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct/internal/ground"
	"github.com/sunder/sunder/destruct/internal/job"
	"github.com/sunder/sunder/destruct/internal/joint"
	"github.com/sunder/sunder/destruct/internal/store"
	"github.com/sunder/sunder/destruct/internal/store/storetest"
	"github.com/sunder/sunder/internal/statics"
)

func TestABeamFallsAsOneWhenItsFoundationGoes(t *testing.T) {
	bodies, jobs, joints, s := storetest.New(9.81), new(job.Queue), new(joint.System), new(System)
	joints.Connect(bodies)
	s.Connect(bodies, jobs, joints, new(ground.System))
	var parts []*store.Body
	for i := range 4 {
		parts = append(parts, storetest.Cube(t, bodies, mgl32.Vec3{float32(i), 0, 0}, i == 0))
	}
	s.Build(parts, statics.Mortar{Tension: 1e9, Shear: 1e9, Compression: 1e9})
	if bonds := len(slices.Collect(s.Bonds())); bonds != 3 || !parts[3].Fixed || s.Assembly(parts[0]) != 0 || !s.Bonded(parts[0]) {
		t.Fatalf("it has %d bonds, and stands: %v", bonds, parts[3].Fixed)
	}
	bodies.Discard(parts[0])
	s.Regroup()
	if !parts[3].Carried() || parts[1].Group != parts[3].Group || storetest.Count(bodies, store.Loosened) != 3 || !s.Valid() {
		t.Fatal("it doesn't fall as one")
	}
	s.Detach(parts[2])
	s.Regroup()
	if parts[1].Carried() || parts[3].Carried() || len(slices.Collect(bodies.All())) != 3 || !s.Valid() {
		t.Error("its ends are still joined without its middle")
	}
}
