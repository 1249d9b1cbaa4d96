package landscape

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/terrain"
)

func TestGroundIsColouredBySlopeAndDepth(t *testing.T) {
	type v3 = mgl32.Vec3
	grid := terrain.Grid{Cells: [3]int{64, 48, 64}, CellSize: 0.2, Origin: v3{-6.4, -2.5, -6.4}}
	s := NewSite(grid, terrain.Land{}, 1, func(_, _ float32) float32 { return 0 })
	if top, dug := s.color(v3{}, 1), s.color(v3{0, -0.3, 0}, 1); top.Sub(grassColor).Len() > 1e-3 || dug.Sub(soilColor).Len() > 1e-3 {
		t.Errorf("the top is %v, and just under it %v", top, dug)
	}
	if cliff := s.color(v3{}, 0); cliff != stratum(v3{}) || s.color(v3{0, -1, 0}, 1).Sub(s.color(v3{0, -1.45, 0}, 1)).Len() < 0.05 {
		t.Errorf("a cliff is %v, or deep rock has no bands", cliff)
	}
}
