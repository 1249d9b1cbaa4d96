package mesh

import (
	"cmp"
	"slices"

	"github.com/sunder/sunder/internal/numeric/sets"
	"github.com/sunder/sunder/internal/surface/poly"
)

// flip reverses a face, and any of its normals that would then point inward.
func (m *mender) flip(face poly.Polygon) {
	ring := m.Ring(face)
	slices.Reverse(ring)
	outward := m.AreaVector(face)
	for i, c := range ring {
		if m.Vertices[c.Vertex].Normal.Vec().Dot(outward) < 0 {
			ring[i].Vertex = m.FlipVertex(c.Vertex)
		}
	}
}

// orientFaces makes neighbours agree, the way that most of their area already faces.
func (m *mender) orientFaces(apart map[edgeOfFaces]bool) {
	// Each face is two members, as it is and flipped. Agreeing faces join like with like.
	var sides sets.Forest
	sides.Reset(2 * len(m.Faces))
	m.Edges(func(halves []poly.HalfEdge) {
		if len(halves) != 2 || apart[edgeOfFaces{halves[0].Face, halves[1].Face}] {
			return
		}
		a, b := 2*halves[0].Face, 2*halves[1].Face
		if m.Excess(halves) != 0 {
			b++
		}
		if sides.Root(a) != sides.Root(b^1) { // a Möbius strip must keep one seam
			sides.Join(a, b)
			sides.Join(a^1, b^1)
		}
	})
	area := make([]float64, len(sides))
	for f, face := range m.Faces {
		area[sides.Root(int32(2*f))] += m.AreaVector(face).Len()
	}
	for f, face := range m.Faces {
		if kept, turned := sides.Root(int32(2*f)), sides.Root(int32(2*f+1)); cmp.Or(cmp.Compare(area[turned], area[kept]), cmp.Compare(kept, turned)) > 0 {
			m.flip(face)
			note(&m.Mended, FlippedFace, m.placeOf(face))
		}
	}
}
