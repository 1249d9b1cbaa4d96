package cubes

import (
	"math"
	"slices"
)

// cell is a polyhedron with a sample at each corner.
type cell struct {
	edges    [][2]uint8               // the lower corner first
	faces    [][]uint8                // corners, counter-clockwise from outside
	diagonal func(a, b uint8) float64 // ranks the line between two edges
}

// surface returns the triangles between the solid corners and the others, each as three edges.
func (c *cell) surface(solid int) (edges []uint8) {
	for _, loop := range c.loops(solid) {
		triangles, _ := c.triangulate(loop)
		edges = append(edges, triangles...)
	}
	return edges
}

// loops draws a segment around each run of solid corners on each face, and chains
// them. Diagonal corners are always separate runs, so neighbouring cells agree.
func (c *cell) loops(solid int) (loops [][]uint8) {
	next := map[uint8]uint8{}
	between := func(a, b uint8) uint8 { return uint8(slices.Index(c.edges, [2]uint8{min(a, b), max(a, b)})) }
	isSolid := func(corner uint8) bool { return solid>>corner&1 == 1 }
	for _, face := range c.faces {
		n := len(face)
		for first := range n {
			if before := face[(first+n-1)%n]; isSolid(face[first]) && !isSolid(before) {
				last := first
				for isSolid(face[(last+1)%n]) {
					last++
				}
				next[between(before, face[first])] = between(face[last%n], face[(last+1)%n])
			}
		}
	}
	for edge := range uint8(len(c.edges)) {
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
func (c *cell) triangulate(loop []uint8) (triangles []uint8, length float64) {
	last := len(loop) - 1
	if last < 2 {
		return nil, 0
	}
	length = math.Inf(1)
	for apex := 1; apex < last; apex++ {
		before, beforeLength := c.triangulate(loop[:apex+1])
		after, afterLength := c.triangulate(loop[apex:])
		if apex > 1 {
			beforeLength += c.diagonal(loop[0], loop[apex])
		}
		if apex < last-1 {
			afterLength += c.diagonal(loop[apex], loop[last])
		}
		if beforeLength+afterLength < length {
			triangles, length = slices.Concat(before, []uint8{loop[0], loop[apex], loop[last]}, after), beforeLength+afterLength
		}
	}
	return triangles, length
}
