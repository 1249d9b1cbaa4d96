// Package cubes generates the table of marching cubes (Lorensen and Cline, 1987), and that of the cells which join two sizes of cube.
//
// Corner i of a cube is at (i&1, i>>1&1, i>>2). A case's index has bit i set when corner i is solid.
package cubes

import (
	"math"
	"math/bits"
	"sync"
)

// Case is the surface in one cube: Count triangles, each as three edges, facing the air.
type Case struct {
	Count uint8
	Edges [15]uint8
}

// Edges returns each edge's lower and upper corner: four along x, then y, then z.
func Edges() (edges [12][2]uint8) {
	n := 0
	for _, axis := range [3]uint8{1, 2, 4} {
		for corner := range uint8(8) {
			if corner&axis == 0 {
				edges[n] = [2]uint8{corner, corner | axis}
				n++
			}
		}
	}
	return edges
}

// Table returns all 256 cases, which must not be changed.
func Table() *[256]Case { return table() }

var table = sync.OnceValue(func() *[256]Case {
	edges := Edges()
	cube := cell{edges: edges[:], diagonal: diagonal}
	for axis := range 3 {
		w, u, v := uint8(1)<<axis, uint8(1)<<((axis+1)%3), uint8(1)<<((axis+2)%3)
		cube.faces = append(cube.faces, []uint8{0, v, u | v, u}, []uint8{w, w | u, w | u | v, w | v})
	}
	var all [256]Case
	for solid := range all {
		all[solid].Count = uint8(copy(all[solid].Edges[:], cube.surface(solid)) / 3)
	}
	return &all
})

// diagonal ranks the line between two edges. One that lies in a face is banned:
// the next cube might draw it too, which would put four triangles on an edge.
func diagonal(a, b uint8) float64 {
	p, q := Edges()[a], Edges()[b]
	if p[0]&q[0] != 0 || p[1]|q[1] != 7 {
		return math.Inf(1)
	}
	return float64(bits.OnesCount8(p[0]^q[0]) + bits.OnesCount8(p[1]^q[1]))
}
