package joint

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct/internal/store/storetest"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/physics"
)

func TestAJointPassesToTheChildThatHoldsItsAnchor(t *testing.T) {
	bodies, s := storetest.New(9.81), new(System)
	s.Connect(bodies)
	whole := storetest.Cube(t, bodies, mgl32.Vec3{}, false)
	id, err := s.Join(whole, nil, mgl32.Vec3{0.25, 0.5, 0}, mgl32.Vec3{0, 0, 1}, physics.JointDef{})
	if err != nil {
		t.Fatal(err)
	}
	storetest.Halve(t, bodies, whole)
	for range 60 {
		s.Retie()
		storetest.Advance(bodies)
	}
	joints := slices.Collect(s.All())
	if len(joints) != 1 || joints[0].ID != id || joints[0].A.Rigid().Centre().Sub(geom.V(0.25, 0, 0)).Len() > 0.1 {
		t.Fatalf("the joints are %+v", joints)
	}
	bodies.Discard(joints[0].A)
	if s.Retie(); len(s.all) != 0 {
		t.Error("the joint outlived its body")
	}
}
