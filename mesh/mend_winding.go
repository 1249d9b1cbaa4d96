package mesh

import (
	"cmp"
	"math"
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/numeric/sets"
	"github.com/sunder/sunder/internal/space/bvh"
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

// shell is a closed, connected set of faces.
type shell struct {
	faces   []int32
	box     geom.Box
	volume  float64
	around  *shell
	turned  bool
	patches []*poly.Patch // made when something may lie in it
}

// orientShells turns closed shells so that solids face out and cavities face in.
func (m *mender) orientShells() {
	shells := m.shells()
	if !slices.ContainsFunc(shells, func(s *shell) bool { return s.volume < 0 }) {
		return
	}
	slices.SortStableFunc(shells, func(a, b *shell) int { return cmp.Compare(math.Abs(b.volume), math.Abs(a.volume)) })
	boxes := make([]geom.Box, len(shells))
	for i, s := range shells {
		boxes[i] = s.box
	}
	var tree bvh.Tree
	tree.Build(boxes)
	for i, s := range shells {
		innermost := -1
		tree.Overlapping(geom.BoxOf(s.box.Centre()), func(j int) bool {
			if innermost < j && j < i && boxes[j].Holds(s.box) && m.holds(shells[j], s) {
				innermost, s.around = j, shells[j]
			}
			return true
		})
		// In a solid that was right, a shell may be a cavity or an embedded part, and is trusted.
		inSolid := s.around != nil && s.around.volume > 0
		if s.turned = s.volume < 0 && !inSolid || s.volume > 0 && inSolid && s.around.turned; s.turned {
			s.volume = -s.volume
			for _, f := range s.faces {
				m.flip(m.Faces[f])
			}
			note(&m.Mended, InsideOut, s.box.Centre())
		}
	}
}

func (m *mender) shells() []*shell {
	var joined sets.Forest
	joined.Reset(len(m.Points))
	for _, face := range m.Faces {
		for _, c := range m.Ring(face)[1:] {
			joined.Join(m.Corners[face.Start].Point, c.Point)
		}
	}
	count, labels := joined.Number(), make([]int32, len(m.Faces))
	for f, face := range m.Faces {
		labels[f] = joined[m.Corners[face.Start].Point]
	}
	open := make([]bool, count)
	if m.open > 0 {
		m.Edges(func(halves []poly.HalfEdge) {
			open[labels[halves[0].Face]] = open[labels[halves[0].Face]] || m.Excess(halves) != 0
		})
	}
	var members sets.Buckets
	members.Fill(labels, count)
	var shells []*shell
	for label := range count {
		s := &shell{faces: members.Of(label), box: geom.EmptyBox()}
		if len(s.faces) == 0 || open[label] {
			continue
		}
		origin, area := m.placeOf(m.Faces[s.faces[0]]), 0.0
		for _, f := range s.faces {
			facing := m.AreaVector(m.Faces[f])
			s.volume, area = s.volume+m.placeOf(m.Faces[f]).Sub(origin).Dot(facing)/3, area+facing.Len()
			for _, c := range m.Ring(m.Faces[f]) {
				if p := m.At(c.Point); !s.box.Holds(geom.Box{Min: p, Max: p}) {
					s.box = s.box.With(p)
				}
			}
		}
		if math.Abs(s.volume) > 1e-3*m.slack*area { // a two-sided sheet has no inside
			shells = append(shells, s)
		}
	}
	return shells
}

// holds reports whether most of some points of inner lie in outer. A few may touch its wall.
func (m *mender) holds(outer, inner *shell) bool {
	if outer.patches == nil {
		// Only positions matter here, so the patches borrow the soup's.
		for faces := range slices.Chunk(outer.faces, 256) {
			patch := &poly.Patch{Points: m.Points, Box: geom.EmptyBox()}
			for _, f := range faces {
				patch.Corners = append(patch.Corners, m.Ring(m.Faces[f])...)
				patch.Faces = append(patch.Faces, poly.Face{End: int32(len(patch.Corners))})
			}
			for _, c := range patch.Corners {
				patch.Box = patch.Box.With(m.At(c.Point))
			}
			outer.patches = append(outer.patches, patch)
		}
	}
	const samples = 5
	inside := 0
	for i := range samples {
		if poly.Encloses(outer.patches, m.placeOf(m.Faces[inner.faces[i*len(inner.faces)/samples]])) {
			inside++
		}
	}
	return inside > samples/2
}
