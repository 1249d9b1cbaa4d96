// Package cubes generates the table of marching cubes (Lorensen and Cline, 1987).
//
// Corner i of a cube is at (i&1, i>>1&1, i>>2). A case's index has bit i set when corner i is solid.
package cubes

import (
	"math"
	"math/bits"
	"slices"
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
	var all [256]Case
	for solid := range all {
		var edges []uint8
		for _, loop := range loops(uint8(solid)) {
			triangles, _ := triangulate(loop)
			edges = append(edges, triangles...)
		}
		all[solid].Count = uint8(copy(all[solid].Edges[:], edges) / 3)
	}
	return &all
})

// loops draws a segment around each run of solid corners on each face, and chains
// them. Diagonal corners are always separate runs, so neighbouring cubes agree.
func loops(solid uint8) (loops [][]uint8) {
	edges, next := Edges(), map[uint8]uint8{}
	between := func(a, b uint8) uint8 { return uint8(slices.Index(edges[:], [2]uint8{min(a, b), max(a, b)})) }
	isSolid := func(corner uint8) bool { return solid>>corner&1 == 1 }
	for axis := range 3 {
		w, u, v := uint8(1)<<axis, uint8(1)<<((axis+1)%3), uint8(1)<<((axis+2)%3)
		for _, face := range [2][4]uint8{{0, v, u | v, u}, {w, w | u, w | u | v, w | v}} { // counter-clockwise from outside
			for first := range 4 {
				if before := face[(first+3)%4]; isSolid(face[first]) && !isSolid(before) {
					last := first
					for isSolid(face[(last+1)%4]) {
						last++
					}
					next[between(before, face[first])] = between(face[last%4], face[(last+1)%4])
				}
			}
		}
	}
	for edge := range uint8(12) {
		var loop []uint8
		for to, found := next[edge]; found; to, found = next[edge] {
			delete(next, edge)
			loop, edge = append(loop, edge), to
		}
		if loop != nil {
			loops = append(loops, loop)
		}
	}
	return loops
}

// triangulate covers a loop with the shortest diagonals.
func triangulate(loop []uint8) (triangles []uint8, length float64) {
	last := len(loop) - 1
	if last < 2 {
		return nil, 0
	}
	length = math.Inf(1)
	for apex := 1; apex < last; apex++ {
		before, beforeLength := triangulate(loop[:apex+1])
		after, afterLength := triangulate(loop[apex:])
		if apex > 1 {
			beforeLength += diagonal(loop[0], loop[apex])
		}
		if apex < last-1 {
			afterLength += diagonal(loop[apex], loop[last])
		}
		if beforeLength+afterLength < length {
			triangles, length = slices.Concat(before, []uint8{loop[0], loop[apex], loop[last]}, after), beforeLength+afterLength
		}
	}
	return triangles, length
}

// diagonal ranks the line between two edges. One that lies in a face is banned:
// the next cube might draw it too, which would put four triangles on an edge.
func diagonal(a, b uint8) float64 {
	p, q := Edges()[a], Edges()[b]
	if p[0]&q[0] != 0 || p[1]|q[1] != 7 {
		return math.Inf(1)
	}
	return float64(bits.OnesCount8(p[0]^q[0]) + bits.OnesCount8(p[1]^q[1]))
}
