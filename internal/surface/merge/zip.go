package merge

import (
	"math"
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/halfedge"
	"github.com/sunder/sunder/internal/surface/poly"
)

// Faces that share their corners can't be pressed together, so a crack of no width may be left between them.
// At its edge two facets lie folded on each other. Flipping that edge closes some of the crack, and keeps the surface closed.

// mostZips bounds the passes over the facets. A crack closes by a row of triangles in each.
const mostZips = 16

// zip closes the cracks that are no wider than the reach.
func zip(points []poly.Point, facets []Facet, reach float64) []Facet {
	corners := make([]int32, 0, 3*len(facets))
	for range mostZips {
		corners = corners[:0]
		for _, f := range facets {
			corners = append(corners, f.Corners[:]...)
		}
		flipped := map[int32]bool{}
		halfedge.Edges(corners, func(halves []int32) {
			// The edge of a crack may run where other faces meet, but hardly along a book of them.
			halves = halves[:min(len(halves), 8)]
			for i, h := range halves {
				for _, g := range halves[:i] {
					if corners[h] != corners[g] && !flipped[h/3] && !flipped[g/3] && unfold(points, facets, h, g, reach) {
						flipped[h/3], flipped[g/3] = true, true
					}
				}
			}
		})
		if len(flipped) == 0 {
			break
		}
		facets = cancelOpposites(slices.DeleteFunc(facets, func(f Facet) bool {
			return f.Corners[0] == f.Corners[1] || f.Corners[1] == f.Corners[2] || f.Corners[2] == f.Corners[0]
		}))
	}
	return facets
}

// unfold flips the edge between two opposite half-edges, if their facets lie on each other and that adds no area.
func unfold(points []poly.Point, facets []Facet, h, g int32, reach float64) bool {
	first, second := &facets[h/3], &facets[g/3]
	a, b, c := first.Corners[h%3], first.Corners[(h+1)%3], first.Corners[(h+2)%3]
	d := second.Corners[(g+2)%3]
	facing := func(p, q, r int32) geom.Vec {
		return geom.Triangle{A: points[p].Vec(), B: points[q].Vec(), C: points[r].Vec()}.AreaVector()
	}
	front, back := facing(a, b, c), facing(b, a, d)
	if front.Dot(back) >= 0 {
		return false
	}
	// Three times the volume between them, over the larger one's area, is the width of the crack.
	if math.Abs(front.Dot(points[d].Vec().Sub(points[a].Vec()))) > reach*max(front.Len(), back.Len()) {
		return false
	}
	left, right := facing(a, d, c), facing(d, b, c)
	// A quad that is split both ways keeps its area, but then its halves cancel. A needle has no side to go by.
	needle := float64(reach * points[a].Vec().Sub(points[b].Vec()).Len())
	if min(front.Len(), back.Len()) < needle || left.Len()+right.Len() > front.Len()+back.Len()+needle {
		return false
	}
	heir := func(corners [3]int32, facing geom.Vec) Facet {
		f := *first
		if facing.Dot(front) < 0 {
			f = *second
		}
		f.Corners = corners
		return f
	}
	*first, *second = heir([3]int32{a, d, c}, left), heir([3]int32{d, b, c}, right)
	return true
}
