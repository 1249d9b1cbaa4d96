package budget

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct/internal/grab"
	"github.com/sunder/sunder/destruct/internal/ground"
	"github.com/sunder/sunder/destruct/internal/store"
	"github.com/sunder/sunder/destruct/internal/store/storetest"
)

func TestTheOldestDebrisFadesFirstAndWhatIsHeldNever(t *testing.T) {
	bodies, grabs, s := storetest.New(0), new(grab.System), &System{Limits: Limits{MaxBodies: 5, MaxAwake: 100, FadeTime: 0.1}}
	grabs.Connect(bodies)
	s.Connect(bodies, grabs, new(ground.System))
	var cubes []*store.Body
	for i := range 6 {
		cubes = append(cubes, storetest.Cube(t, bodies, mgl32.Vec3{float32(2 * i), 0, 0}, false))
		cubes[i].Debris = true
		storetest.Advance(bodies)
	}
	for range 10 {
		grabs.Add(grab.Pull{Body: cubes[0].ID})
		grabs.Apply(0)
		s.Step(storetest.Step)
	}
	for i, b := range cubes {
		if gone := bodies.Find(b.ID) == nil; gone != (i == 1) {
			t.Errorf("cube %d has gone: %v", i, gone)
		}
	}
}
