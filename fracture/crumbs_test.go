package fracture_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/internal/specimen"
)

func TestTrimLeavesNoCrumbs(t *testing.T) {
	wall := specimen.Box(mgl32.Vec3{0, 0, 0}, mgl32.Vec3{4, 3, 1})
	for i := range 48 {
		// Every other stone hovers just off the wall, and the rest stick far out of it.
		low, size := mgl32.Vec3{0.1 + float32(i%8)/2, 0.1 + float32(i/8)/2, 1.001}, mgl32.Vec3{0.1, 0.1, 0.05}
		if i%2 == 0 {
			low[2], size[2] = 0.9, 0.5
		}
		wall = wall.With(specimen.Box(low, low.Add(size)))
	}
	m, _, err := wall.Mesh().Solidify(nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, count := range []int{2, 20} {
		pieces := meshesOf(divide(t, m, fracture.Plan{Pieces: count}, patterned(fracture.Even), nil))
		checkPieces(t, m, pieces)
		if len(pieces) != count {
			t.Errorf("asking for %d gave %d", count, len(pieces))
		}
	}
}
