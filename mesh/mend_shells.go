package mesh

import (
	"cmp"
	"math"
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/numeric/sets"
	"github.com/sunder/sunder/internal/space/bvh"
	"github.com/sunder/sunder/internal/surface/poly"
	"github.com/sunder/sunder/internal/surface/solid"
)

const (
	// concentric is how far apart the centres of a hollow and its cavity may be, as a share of its diagonal.
	concentric = 0.025
	// overhang is how far a shell may reach out of the box of one that holds it, as a share of its own diagonal.
	overhang = 0.05
)

// shell is a connected set of faces that has an inside.
type shell struct {
	faces     []int32
	box       geom.Box
	volume    float64 // if it is open, as seen from the centre of its box
	open      bool
	around    *shell
	furnished bool // it faces in on purpose, at something that it holds
	turned    bool

	patches []*poly.Patch // made when something may lie in it
	tree    bvh.Tree      // over the patches
}

// orientShells turns closed shells so that solids face out and cavities face in. A room or an outline stays as it is.
func (m *mender) orientShells() {
	// Most meshes have nothing to turn, which the cheaper grouping shows.
	if !slices.ContainsFunc(m.shells(m.groupByPoints()), func(s *shell) bool { return s.volume < 0 && !s.open }) {
		return
	}
	shells := m.shells(m.groupByEdges())
	slices.SortStableFunc(shells, func(a, b *shell) int { return cmp.Compare(math.Abs(b.volume), math.Abs(a.volume)) })
	m.nest(shells)
	for _, s := range shells {
		if s.around != nil && s.around.volume < 0 && s.volume > 0 && !m.couldBeCavity(s) {
			s.around.furnished = true
		}
	}
	for _, s := range shells {
		// In a solid that was right, a shell may be a cavity or an embedded part, and is trusted.
		inSolid := s.around != nil && s.around.volume > 0
		insideOut := s.volume < 0 && !inSolid && !s.furnished && !m.isRoom(s) || s.volume > 0 && inSolid && s.around.turned
		if s.open || !insideOut {
			continue
		}
		s.turned, s.volume = true, -s.volume
		for _, f := range s.faces {
			m.flip(m.Faces[f])
		}
		note(&m.Mended, InsideOut, s.box.Centre())
	}
}

func (m *mender) isRoom(s *shell) bool {
	room := solid.Room{Box: s.box, Volume: s.volume}
	for _, f := range s.faces {
		room.Add(m.placeOf(m.Faces[f]), m.AreaVector(m.Faces[f]))
	}
	return room.Habitable()
}

// nest finds the smallest shell around each. They come largest first.
func (m *mender) nest(shells []*shell) {
	boxes := make([]geom.Box, len(shells))
	for i, s := range shells {
		boxes[i] = s.box
	}
	var tree bvh.Tree
	tree.Build(boxes)
	for i, s := range shells {
		innermost, margin := -1, float64(overhang*s.box.Size().Len())
		tree.Overlapping(geom.BoxOf(s.box.Centre()), func(j int) bool {
			outer := shells[j]
			// Nothing open is turned, so it matters only to a closed shell that faces in.
			matters := !s.open && (!outer.open || s.volume < 0) || !outer.open && outer.volume < 0
			if innermost < j && j < i && matters && outer.box.Padded(margin).Holds(s.box) && m.holds(outer, s) {
				innermost, s.around = j, outer
			}
			return true
		})
	}
}

// couldBeCavity reports whether a shell and the one around it look like one hollow thing, which may be inside out.
func (m *mender) couldBeCavity(s *shell) bool {
	material := func(s *shell) uint16 { return m.Faces[s.faces[0]].Material }
	apart := s.box.Centre().Sub(s.around.box.Centre()).Len()
	return !s.open && material(s) == material(s.around) && apart <= concentric*s.around.box.Size().Len()
}

// groupByPoints numbers the sets of faces that shared points join.
func (m *mender) groupByPoints() (labels []int32, count int) {
	var joined sets.Forest
	joined.Reset(len(m.Points))
	for _, face := range m.Faces {
		for _, c := range m.Ring(face)[1:] {
			joined.Join(m.Corners[face.Start].Point, c.Point)
		}
	}
	count, labels = joined.Number(), make([]int32, len(m.Faces))
	for f, face := range m.Faces {
		labels[f] = joined[m.Corners[face.Start].Point]
	}
	return labels, count
}

// groupByEdges keeps apart closed surfaces that only touch, as a crate does the floor.
func (m *mender) groupByEdges() (labels []int32, count int) {
	var joined sets.Forest
	joined.Reset(len(m.Faces))
	var crowded [][]poly.HalfEdge
	m.Edges(func(halves []poly.HalfEdge) {
		if len(halves) == 2 {
			joined.Join(halves[0].Face, halves[1].Face)
		} else if len(halves) > 2 {
			crowded = append(crowded, slices.Clone(halves))
		}
	})
	for _, halves := range crowded {
		slices.SortStableFunc(halves, func(a, b poly.HalfEdge) int { return cmp.Compare(joined.Root(a.Face), joined.Root(b.Face)) })
		paired := len(halves)%2 == 0
		for pair := range slices.Chunk(halves, 2) {
			paired = paired && joined.Root(pair[0].Face) == joined.Root(pair[1].Face) && m.Excess(pair) == 0
		}
		for _, h := range halves {
			if !paired {
				joined.Join(halves[0].Face, h.Face)
			}
		}
	}
	return joined, joined.Number()
}

func (m *mender) shells(labels []int32, count int) []*shell {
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
		faces := members.Of(label)
		if len(faces) < 2 {
			continue
		}
		s := &shell{faces: faces, box: m.boxOf(faces), open: open[label]}
		origin, area := s.box.Centre(), 0.0
		for _, f := range faces {
			facing := m.AreaVector(m.Faces[f])
			s.volume += m.placeOf(m.Faces[f]).Sub(origin).Dot(facing) / 3
			area += facing.Len()
		}
		if math.Abs(s.volume) > 1e-3*m.slack*area { // a two-sided sheet has no inside
			shells = append(shells, s)
		}
	}
	return shells
}

func (m *mender) boxOf(faces []int32) geom.Box {
	box := geom.EmptyBox()
	for _, f := range faces {
		for _, c := range m.Ring(m.Faces[f]) {
			if p := m.At(c.Point); !box.Holds(geom.Box{Min: p, Max: p}) {
				box = box.With(p)
			}
		}
	}
	return box
}

// holds reports whether outer lies around inner in most directions. It may have holes, and inner may touch its wall.
func (m *mender) holds(outer, inner *shell) bool {
	// The ways are skew, so that they run along no level face.
	ways := [...]geom.Vec{{X: 9, Y: 2, Z: 1.1}, {X: -1.3, Y: 9, Z: 2}, {X: 2, Y: -1.7, Z: 9}, {X: 5, Y: 6, Z: -7}, {X: -6, Y: 5, Z: -4}}
	if outer.patches == nil {
		m.index(outer)
	}
	winding := 0
	for i, way := range ways {
		ring := m.Ring(m.Faces[inner.faces[i*len(inner.faces)/len(ways)]])
		from := geom.Triangle{A: m.At(ring[0].Point), B: m.At(ring[1].Point), C: m.At(ring[2].Point)}.Centre()
		winding += outer.crossings(from, way) + outer.crossings(from, way.Neg())
	}
	return max(winding, -winding) > len(ways)
}

// index readies a shell for rays. Only positions matter, so its patches borrow the soup's.
func (m *mender) index(s *shell) {
	var boxes []geom.Box
	for faces := range slices.Chunk(s.faces, 64) {
		patch := &poly.Patch{Points: m.Points}
		for _, f := range faces {
			patch.Corners = append(patch.Corners, m.Ring(m.Faces[f])...)
			patch.Faces = append(patch.Faces, poly.Face{End: int32(len(patch.Corners))})
		}
		s.patches, boxes = append(s.patches, patch), append(boxes, m.boxOf(faces))
	}
	s.tree.Build(boxes)
}

// crossings returns how many more of the shell's backs a ray meets than fronts.
func (s *shell) crossings(from, way geom.Vec) (sum int) {
	s.tree.Along(from, way, math.MaxFloat64, func(i int) float64 {
		poly.Fan(s.patches[i:i+1], func(t geom.Triangle) {
			if at, hit := t.Hit(from, way); hit && at > 0 {
				sum += int(math.Copysign(1, t.AreaVector().Dot(way)))
			}
		})
		return math.MaxFloat64
	})
	return sum
}
