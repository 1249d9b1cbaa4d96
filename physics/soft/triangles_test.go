package soft

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

func TestTrianglesFillAConcaveOutline(t *testing.T) {
	ell := []mgl32.Vec2{{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}}
	var area float32
	for corners := range slices.Chunk(Triangulate(ell), 3) {
		u, v := ell[corners[1]].Sub(ell[corners[0]]), ell[corners[2]].Sub(ell[corners[0]])
		area += mgl32.Abs(u[0]*v[1]-u[1]*v[0]) / 2
	}
	if area != 3 || Triangulate(nil) != nil || Triangulate(ell[:2]) != nil {
		t.Errorf("the triangles cover %g, want 3; or a line has some", area)
	}
}
