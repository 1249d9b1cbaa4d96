package scenes

import (
	"testing"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/mesh/meshio"
	"github.com/sunder/sunder/scene/internal/stage"
)

func TestSeveralModelsStandInOneRow(t *testing.T) {
	s := onFloor(func(s *stage.Stage, _ v3) {
		for range 3 {
			s.Models = append(s.Models, &meshio.Model{Name: "model", Mesh: assets.Gem().Mesh})
		}
		lineUp(s)
	})
	x := float32(-2)
	for _, p := range s.Frame().Pieces {
		if p.Name != "model" {
			continue
		}
		if at := p.Pose.Position; at.Sub(v3{x, at[1], 0}).Len() > 0.1 {
			t.Errorf("a model is at %v, want x = %g in the row", at, x)
		}
		x += 2
	}
	if x != 4 {
		t.Errorf("the row ends at %g", x)
	}
}
