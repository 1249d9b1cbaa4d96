package mesh

import (
	"slices"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/numeric/sets"
	"github.com/sunder/sunder/internal/surface/poly"
)

// Two open parts whose rims run along one edge, as two boxes with no bottoms may, look to [Mend] like one surface
// of which half is flipped. It turns one of them inside out, and that one would then be taken away from the other.
// So a mended mesh keeps a copy in which such parts stay as they were drawn, and [Mesh.Solidify] starts from that.

const (
	// overlaidCosine is how nearly two faces on one edge must agree to lie on each other, and so be of two parts.
	overlaidCosine = 0.999
	// leastBulge is the least volume under a part that is plainly right way out, over its area to the power of 1.5.
	leastBulge = 0.02
)

// edgeOfFaces is two faces on one edge, in the order that the soup gives them.
type edgeOfFaces [2]int32

// partEdges returns the edges at which faces disagree only because they are of separate parts.
func (m *mender) partEdges() map[edgeOfFaces]bool {
	if m.flipped == 0 {
		return nil
	}
	var parts sets.Forest
	parts.Reset(len(m.Faces))
	var clashes []edgeOfFaces
	var rim []poly.HalfEdge
	m.Edges(func(halves []poly.HalfEdge) {
		switch {
		case m.Excess(halves) == 0:
			for _, h := range halves[1:] {
				parts.Join(halves[0].Face, h.Face)
			}
		case len(halves) == 2:
			clashes = append(clashes, edgeOfFaces{halves[0].Face, halves[1].Face})
		default:
			rim = append(rim, halves...)
		}
	})
	bulges := m.bulges(parts, parts.Number(), rim)

	partsAt := func(e edgeOfFaces) [2]int32 {
		return [2]int32{min(parts[e[0]], parts[e[1]]), max(parts[e[0]], parts[e[1]])}
	}
	separate := map[[2]int32]bool{}
	for _, e := range clashes {
		overlaid := m.AreaVector(m.Faces[e[0]]).Unit().Dot(m.AreaVector(m.Faces[e[1]]).Unit()) > overlaidCosine
		if overlaid || bulges[parts[e[0]]] && bulges[parts[e[1]]] {
			separate[partsAt(e)] = true
		}
	}
	edges := map[edgeOfFaces]bool{}
	for _, e := range clashes {
		if separate[partsAt(e)] {
			edges[e] = true
		}
	}
	return edges
}

// bulges reports for each part whether it is open, and swells outward from its rim.
func (m *mender) bulges(partOf []int32, count int, rim []poly.HalfEdge) []bool {
	sizes := make([]struct {
		rimSum             geom.Vec
		ends, area, volume float64
	}, count)
	for _, h := range rim {
		from, to := m.ends(h)
		s := &sizes[partOf[h.Face]]
		s.rimSum = s.rimSum.Add(m.At(from)).Add(m.At(to))
		s.ends += 2
	}
	for f, face := range m.Faces {
		s, facing := &sizes[partOf[f]], m.AreaVector(face)
		s.area += facing.Len()
		s.volume += m.placeOf(face).Sub(s.rimSum.Scale(1/max(s.ends, 1))).Dot(facing) / 3
	}
	bulges := make([]bool, count)
	for i, s := range sizes {
		bulges[i] = s.ends > 0 && s.volume > leastBulge*fmath.Pow(s.area, 1.5)
	}
	return bulges
}

// partedTwin finishes mending a copy in which separate parts stay as they are. It returns nil if there are none.
func (m *mender) partedTwin(l looks) *poly.Solid {
	edges := m.partEdges()
	if len(edges) == 0 {
		return nil
	}
	asDrawn := mender{slack: m.slack, flipped: m.flipped, Soup: &poly.Soup{
		Points: slices.Clone(m.Points), Skinned: m.Skinned, Skin: slices.Clone(m.Skin), Seams: slices.Clone(m.Seams),
		Vertices: slices.Clone(m.Vertices), Layout: m.Layout, Extras: slices.Clone(m.Extras),
		Corners: slices.Clone(m.Corners), Faces: slices.Clone(m.Faces),
	}}
	asDrawn.mendWinding(edges)
	asDrawn.orientShells()
	made := l.finish(asDrawn.Soup, asDrawn.open > 0).solid()
	made.Mended = true
	return made
}
