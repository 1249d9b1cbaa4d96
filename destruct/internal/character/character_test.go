package character

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/destruct/internal/joint"
	"github.com/sunder/sunder/destruct/internal/prop"
	"github.com/sunder/sunder/destruct/internal/store/storetest"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/internal/numeric/geom"
)

func TestAFigureWithNoGroundBecomesARagdollOfTheSameMass(t *testing.T) {
	bodies, joints, s := storetest.New(9.81), new(joint.System), new(System)
	joints.Connect(bodies)
	s.Connect(bodies, joints)
	floor := storetest.Cube(t, bodies, mgl32.Vec3{0, -0.5, 0}, true)
	first, err := s.Add(assets.Figure().Rig, &prop.Traits{Material: fracture.Wood(), MaxHulls: 1}, Gait{Fit: mgl32.Ident4()}, geom.Pose{Rotation: geom.NoTurn()})
	if err != nil {
		t.Fatal(err)
	}
	living := s.Of(first)
	if s.FellUnsupported(); bodies.Find(first.ID) == nil {
		t.Fatal("it fell on firm ground")
	}
	bodies.Discard(floor)
	s.FellUnsupported()
	if len(s.all) != 1 || s.all[0].Alive || s.all[0].Mass != living.Mass || len(slices.Collect(joints.All())) != len(living.Limbs)-1 || !s.Valid() {
		t.Errorf("there are %d characters, and %d joints", len(s.all), len(slices.Collect(joints.All())))
	}
}
