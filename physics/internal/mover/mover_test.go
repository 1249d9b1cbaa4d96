package mover_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/physics/internal/mover"
	"github.com/sunder/sunder/physics/internal/query"
	"github.com/sunder/sunder/physics/internal/rigid"
	"github.com/sunder/sunder/physics/internal/testworld"
)

func TestAMoverClimbsAStepButNotAWall(t *testing.T) {
	settings := mover.Settings{Radius: 0.3, Height: 1.8, StepHeight: 0.35, MaxSlope: 0.8, Strength: 600}
	for height, want := range map[float64]mgl32.Vec3{0.3: {2, 0.3, 0}, 0.5: {0.7, 0, 0}} {
		w := testworld.New()
		w.Add(rigid.Static, testworld.Sheet(), 0, 0, 0)
		w.Add(rigid.Static, testworld.Box(2, height, 2), 3, 0, 0)
		var s mover.State
		for range 60 {
			s = mover.Move(query.Space{Bodies: &w.Bodies, Broad: &w.Broad}, &w.Islands, settings, s, mgl32.Vec3{2, 0, 0}, w.Bodies.Dt)
		}
		if !s.OnGround || s.Position.Sub(want).Len() > 0.05 {
			t.Errorf("against %g m, it ends at %v", height, s.Position)
		}
	}
}
