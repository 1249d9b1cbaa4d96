package physics_test

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/physics"
)

func TestMovingListsABodyUntilTheStepInWhichItSleeps(t *testing.T) {
	w := physics.NewWorld(physics.WorldOptions{Gravity: &mgl32.Vec3{}})
	ball, _ := physics.Sphere(0.5)
	id, _ := w.Add(physics.BodyDef{Shape: ball})
	if _, err := w.Add(physics.BodyDef{Shape: ball, Asleep: true, State: physics.State{Position: mgl32.Vec3{5, 0, 0}}}); err != nil {
		t.Fatal(err)
	}
	for range 60 {
		wasAwake := !w.Asleep(id)
		w.Step(1.0 / 60)
		if moving := slices.Collect(w.Moving()); wasAwake && !slices.Equal(moving, []physics.BodyID{id}) || !wasAwake && len(moving) > 0 {
			t.Fatalf("it was awake: %v, and %d are moving", wasAwake, len(moving))
		}
	}
	if !w.Asleep(id) {
		t.Error("it never slept")
	}
}
