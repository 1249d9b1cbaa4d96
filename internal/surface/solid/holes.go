package solid

import (
	"cmp"
	"math"
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/space/bvh"
	"github.com/sunder/sunder/internal/space/polygon"
	"github.com/sunder/sunder/internal/surface/poly"
)

const (
	// pinhole is the share of its shell's area under which a filling is not examined.
	pinhole = 1e-3
	// noticeable is the share of a filling that must hide drawn faces for another way to be sought.
	noticeable = 0.08
)

// hole is one or more loops of rim that one surface spans.
type hole struct {
	loops  []outline // the first is the outermost
	shells []int32   // of each loop
	facing geom.Vec
	box    geom.Box
	taken  bool // its loops are another hole's now

	triangles [][3]stop
	area      float64
	hiding    float64 // the area that hides the front of drawn faces
}

// fillHoles spans the rims of the shells.
func (m *maker) fillHoles(shells []*shell, view *view) []*hole {
	var holes []*hole
	areas := make([]float64, len(shells))
	for i, s := range shells {
		areas[i] = m.measure(s.faces).area
		for _, loop := range s.loops() {
			o := m.outline(s, loop)
			holes = append(holes, &hole{loops: []outline{o}, shells: []int32{int32(i)}, facing: o.facing(), box: o.box()})
		}
	}
	slices.SortStableFunc(holes, func(a, b *hole) int { return cmp.Compare(b.facing.Len2(), a.facing.Len2()) })
	boxes := make([]geom.Box, len(holes))
	for i, h := range holes {
		boxes[i] = h.box
	}
	var tree bvh.Tree
	tree.Build(boxes)

	m.nest(holes, &tree)
	for i, h := range holes {
		m.Progress(0.1 + 0.15*float64(i)/float64(len(holes)))
		if h.taken {
			continue
		}
		if h.triangles == nil {
			h.triangles = m.span(nil, h.loops[0])
		}
		h.area = spannedArea(h.triangles)
		if h.area > pinhole*areas[h.shells[0]] {
			h.hiding = h.area * view.hiding(bareFaces(h.triangles))
		}
	}
	for _, h := range holes {
		for !h.taken && h.hiding > noticeable*h.area && m.band(h, holes, &tree, view) {
			continue
		}
	}
	return slices.DeleteFunc(holes, func(h *hole) bool { return h.taken })
}

// nest makes one face of each flat loop and the opposite loops that lie in it, as at the end of a pipe.
// The holes come largest first.
func (m *maker) nest(holes []*hole, tree *bvh.Tree) {
	outers := make([]int, len(holes)) // the smallest loop around each
	for i := range outers {
		outers[i] = none
	}
	for i, h := range holes {
		plane, flat := h.loops[0].plane(m.slack)
		if !flat {
			continue
		}
		reach := max(2*m.slack, flatness*math.Sqrt(h.facing.Len()))
		around := h.box.Padded(reach)
		chart := poly.NewChart(plane.Normal, around)
		var ring []polygon.Point
		tree.Overlapping(around, func(j int) bool {
			inner := holes[j]
			if j <= i || !around.Holds(inner.box) || !inner.loops[0].within(plane, reach) {
				return true
			}
			if ring == nil {
				ring = h.loops[0].chart(&chart)
			}
			if polygon.Encloses(ring, inner.loops[0].chart(&chart)) {
				outers[j] = i
			}
			return true
		})
	}
	inners := make([][]*hole, len(holes))
	for j, i := range outers {
		if i != none && holes[i].facing.Dot(holes[j].facing) < 0 {
			inners[i] = append(inners[i], holes[j])
		}
	}
	for i, h := range holes {
		if h.taken || inners[i] == nil {
			continue
		}
		loops := slices.Clone(h.loops)
		for _, inner := range inners[i] {
			loops = append(loops, inner.loops[0])
		}
		triangles, ok := m.tile(loops)
		if ok {
			h.triangles = triangles
			h.take(inners[i]...)
		}
	}
}

func (h *hole) take(others ...*hole) {
	for _, other := range others {
		h.loops = append(h.loops, other.loops...)
		h.shells = append(h.shells, other.shells...)
		other.taken = true
	}
}

// band tries to span the gap between a hole and an opposite one nearby, as around a hoop,
// instead of covering each. It reports whether that was both smaller and hid less.
func (m *maker) band(h *hole, holes []*hole, tree *bvh.Tree, view *view) bool {
	const mostLoops, mostTries = 24, 3
	var partners []*hole
	tree.Overlapping(h.box.Padded(float64(h.box.Size().Largest()/2)), func(j int) bool {
		other := holes[j]
		if other != h && !other.taken && len(h.loops)+len(other.loops) <= mostLoops && h.overlooks(other) {
			partners = append(partners, other)
		}
		return len(partners) < 8*mostLoops
	})
	// The area of a band grows with the distance between its loops, and shrinks as they match.
	promise := func(other *hole) float64 {
		gap := other.box.Centre().Sub(h.box.Centre()).Dot(h.facing.Unit())
		smaller := min(h.facing.Len(), other.facing.Len())
		return smaller - float64(2*math.Abs(gap)*math.Sqrt(smaller))
	}
	slices.SortStableFunc(partners, func(a, b *hole) int { return cmp.Compare(promise(b), promise(a)) })

	for _, other := range partners[:min(len(partners), mostTries)] {
		joined := h.loops[0]
		for _, loop := range slices.Concat(h.loops[1:], other.loops) {
			joined = bridged(joined, loop)
		}
		triangles := m.span(nil, joined)
		area := spannedArea(triangles)
		if area >= h.area+other.area {
			continue
		}
		hiding := area * view.hiding(bareFaces(triangles))
		// A gain that is small beside the whole filling may be just the luck of the samples.
		if hiding < h.hiding+other.hiding-float64(noticeable*max(min(h.area, other.area), h.area/2)) {
			h.take(other)
			h.triangles, h.area, h.hiding = triangles, area, hiding
			return true
		}
	}
	return false
}

// overlooks reports whether two holes face opposite ways, and one is in line with the other.
func (h *hole) overlooks(other *hole) bool {
	normal, apart := h.facing.Unit(), other.box.Centre().Sub(h.box.Centre())
	reach := max(h.box.Size().Len(), other.box.Size().Len()) / 2
	return normal.Dot(other.facing.Unit()) < -0.5 && apart.Cross(normal).Len() < reach
}

func spannedArea(triangles [][3]stop) (area float64) {
	for i := range triangles {
		area += outline(triangles[i][:]).facing().Len()
	}
	return area
}

// bareFaces returns a filling's faces, with no looks.
func bareFaces(triangles [][3]stop) []face {
	faces := make([]face, len(triangles))
	for i, t := range triangles {
		faces[i] = face{points: [3]int32{t[0].point, t[1].point, t[2].point}, role: filling}
	}
	return faces
}
