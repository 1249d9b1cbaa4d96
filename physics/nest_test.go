package physics_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/physics"
)

func TestOnlyPartsThatNestAndBeginInsideEachOtherPassThrough(t *testing.T) {
	cube, err := physics.Box(mgl32.Vec3{0.5, 0.5, 0.5})
	if err != nil {
		t.Fatal(err)
	}
	for name, c := range map[string]struct {
		height       float32
		below, above bool
		passes       bool
	}{
		"built in":            {0.7, true, true, true},
		"dropped":             {1.5, true, true, false},
		"laid flush":          {1, true, true, false},
		"sunk in another one": {0.7, false, true, false},
	} {
		w := physics.NewWorld(physics.WorldOptions{})
		_, _ = w.Add(physics.BodyDef{Kind: physics.Static, Shape: cube, Filter: physics.Filter{Nests: c.below}})
		id, _ := w.Add(physics.BodyDef{Shape: cube, State: physics.State{Position: mgl32.Vec3{0, c.height, 0}}, Filter: physics.Filter{Nests: c.above}})
		for range 90 {
			w.Step(1.0 / 60)
		}
		if state, _ := w.State(id); c.passes && state.Position[1] > -5 || !c.passes && mgl32.Abs(state.Position[1]-1) > 0.02 {
			t.Errorf("%s: it came to %v", name, state.Position)
		}
	}
}
