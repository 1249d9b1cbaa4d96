package render

import (
	"maps"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

func hillHeight(x, z float32) float32 {
	return float32(math.Sin(float64(x)/6) * math.Cos(float64(z)/7))
}

// hill is a square of ground in which no two triangles share a vertex.
func hill() (vertices []vertex, indices []uint32) {
	const side = 24
	for cell := range side * side {
		for _, corner := range [6][2]int{{0, 0}, {0, 1}, {1, 1}, {0, 0}, {1, 1}, {1, 0}} {
			x, z := float32(cell%side+corner[0]), float32(cell/side+corner[1])
			indices = append(indices, uint32(len(vertices)))
			vertices = append(vertices, vertex{position: mgl32.Vec3{x, hillHeight(x, z), z}})
		}
	}
	return vertices, indices
}

// rimOf returns the edges that no edge runs back along.
func rimOf(indices []uint32) map[[2]uint32]bool {
	rim := map[[2]uint32]bool{}
	for corners := range slices.Chunk(indices, 3) {
		for i, from := range corners {
			if to := corners[(i+1)%3]; rim[[2]uint32{to, from}] {
				delete(rim, [2]uint32{to, from})
			} else {
				rim[[2]uint32{from, to}] = true
			}
		}
	}
	return rim
}

func TestSimplifiedGroundKeepsItsRimAndItsShape(t *testing.T) {
	const tolerance = 0.04
	vertices, fine := hill()
	weld(vertices, fine)
	coarse := newSimplifier(vertices, fine).reduce(slices.Clone(fine), tolerance)
	if 2*len(coarse) > len(fine) || !maps.Equal(rimOf(coarse), rimOf(fine)) {
		t.Errorf("%d triangles of %d remain, with %d rim edges of %d", len(coarse)/3, len(fine)/3, len(rimOf(coarse)), len(rimOf(fine)))
	}
	for corners := range slices.Chunk(coarse, 3) {
		middle := vertices[corners[0]].position.Add(vertices[corners[1]].position).Add(vertices[corners[2]].position).Mul(1.0 / 3)
		if off := mgl32.Abs(middle[1] - hillHeight(middle[0], middle[2])); off > 4*tolerance {
			t.Errorf("the surface is %g off at %v", off, middle)
		}
	}
}
