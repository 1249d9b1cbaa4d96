package grab

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct/internal/store/storetest"
	"github.com/sunder/sunder/internal/numeric/geom"
)

func TestAPullLastsOneStepAndKeepsToItsForce(t *testing.T) {
	bodies, s := storetest.New(0), &System{Limits: Limits{MaxForce: 600, MaxAcceleration: 100}}
	s.Connect(bodies)
	b := storetest.Cube(t, bodies, mgl32.Vec3{}, false)
	s.Add(Pull{Body: b.ID, Point: geom.From(b.Mass.Centre), Target: geom.V(100, 0, 0)})
	s.Apply(0.1)
	held := s.Holds(b.ID)
	s.Apply(0.1)
	if momentum := b.State.Velocity.X() * b.Mass.Total; mgl32.Abs(momentum-60) > 0.01 || !held || s.Holds(b.ID) {
		t.Errorf("600 N for 0.1 s gave %g N·s", momentum)
	}
}
