package hull

import (
	"cmp"
	"math"
	"slices"

	"github.com/sunder/sunder/internal/geom"
)

// merger holds the memory for turning triangles into polygons.
type merger struct {
	draft   Hull
	members []int32
	flat    []flatPoint
	chain   []flatPoint
}

// flatPoint is a hull's point in the plane of a face.
type flatPoint struct {
	u, v  float64
	index uint8
}

// finish merges coplanar triangles and returns the hull in memory of its own.
func (b *builder) finish() *Hull {
	d := &b.draft
	d.Points, d.Planes, d.Edges = d.Points[:0], d.Planes[:0], d.Edges[:0]
	d.corners, d.starts = d.corners[:0], append(d.starts[:0], 0)
	number := b.numberPoints()

	// Large triangles have the best normals, so they found the faces. Area falls as perHeight rises.
	slices.SortFunc(b.alive, func(i, j int32) int {
		return cmp.Or(cmp.Compare(b.facets[i].perHeight, b.facets[j].perHeight), int(i-j))
	})
	for _, i := range b.alive {
		if b.facets[i].face == none {
			b.growFace(i, number)
		}
	}
	for _, i := range b.alive {
		f := &b.facets[i]
		for side, other := range f.beside {
			if right := b.facets[other].face; f.face < right {
				d.Edges = append(d.Edges, Edge{
					From: uint8(number[f.corner[side]]), To: uint8(number[f.corner[(side+1)%3]]),
					Left: uint8(f.face), Right: uint8(right),
					Bluntness: float32(d.Planes[f.face].Normal.Add(d.Planes[right].Normal).Len() / 2),
				})
			}
		}
	}

	h := &Hull{
		Points: slices.Clone(d.Points), Planes: slices.Clone(d.Planes), Edges: slices.Clone(d.Edges),
		corners: slices.Clone(d.corners), starts: slices.Clone(d.starts), Inner: math.MaxFloat64,
	}
	h.Volume, h.Centre = b.measure()
	for _, plane := range h.Planes {
		h.Inner = min(h.Inner, -plane.Distance(h.Centre))
	}
	for _, p := range h.Points {
		h.Outer = max(h.Outer, p.Sub(h.Centre).Len())
	}
	return h
}

// numberPoints copies the triangles' corners to the draft and returns where each went.
func (b *builder) numberPoints() []int32 {
	number := b.next
	for _, i := range b.alive {
		for _, corner := range b.facets[i].corner {
			number[corner] = none
		}
	}
	for _, i := range b.alive {
		for _, corner := range b.facets[i].corner {
			if number[corner] == none {
				number[corner] = int32(len(b.draft.Points))
				b.draft.Points = append(b.draft.Points, b.position(corner))
			}
		}
	}
	return number
}

// growFace makes one face of the seed and the triangles around it that lie in its plane.
func (b *builder) growFace(seed int32, number []int32) {
	d := &b.draft
	face, plane := int32(len(d.Planes)), b.plane(&b.facets[seed])
	inPlane := func(f *facet) bool {
		for _, corner := range f.corner {
			if plane.Distance(d.Points[number[corner]]) < -2*b.tolerance {
				return false
			}
		}
		return b.plane(f).Normal.Dot(plane.Normal) > 0.9
	}
	b.facets[seed].face = face
	b.members = append(b.members[:0], seed)
	var used uint64
	for i := 0; i < len(b.members); i++ {
		f := &b.facets[b.members[i]]
		for side, other := range f.beside {
			used |= 1 << number[f.corner[side]]
			if g := &b.facets[other]; g.face == none && inPlane(g) {
				g.face = face
				b.members = append(b.members, other)
			}
		}
	}
	if len(b.members) == 1 {
		for _, corner := range b.facets[seed].corner {
			d.corners = append(d.corners, uint8(number[corner]))
		}
	} else {
		b.outline(used, plane.Normal)
	}
	d.Planes, d.starts = append(d.Planes, plane), append(d.starts, uint16(len(d.corners)))
}

// outline appends the convex polygon around a set of points (Andrew's monotone chain).
// Unlike the border of the merged triangles, it is always one convex loop.
func (m *merger) outline(used uint64, normal geom.Vec) {
	u, v := normal.Basis()
	m.flat = m.flat[:0]
	for i, p := range m.draft.Points {
		if used>>i&1 != 0 {
			m.flat = append(m.flat, flatPoint{p.Dot(u), p.Dot(v), uint8(i)})
		}
	}
	slices.SortFunc(m.flat, func(a, b flatPoint) int { return cmp.Or(cmp.Compare(a.u, b.u), cmp.Compare(a.v, b.v)) })
	for range 2 {
		chain := m.chain[:0]
		for _, p := range m.flat {
			for len(chain) >= 2 {
				a, b := chain[len(chain)-2], chain[len(chain)-1]
				if (b.u-a.u)*(p.v-a.v) > (b.v-a.v)*(p.u-a.u) {
					break
				}
				chain = chain[:len(chain)-1]
			}
			chain = append(chain, p)
		}
		for _, p := range chain[:len(chain)-1] {
			m.draft.corners = append(m.draft.corners, p.index)
		}
		m.chain = chain
		slices.Reverse(m.flat)
	}
}
