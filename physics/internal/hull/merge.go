package hull

import (
	"cmp"
	"math"
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
)

// merger holds the memory for turning triangles into polygons.
type merger struct {
	draft   Hull
	bySize  []uint64 // of each triangle, with its index in the last bits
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
	d.clear()
	number := b.numberPoints()

	// Large triangles have the best normals, so they found the faces. Area falls as perHeight rises.
	b.bySize = b.bySize[:0]
	for _, i := range b.alive {
		b.bySize = append(b.bySize, math.Float64bits(b.facets[i].perHeight)&^0xffff|uint64(i))
	}
	slices.Sort(b.bySize) // the bits of a positive number sort as it does
	for rank, key := range b.bySize {
		b.alive[rank] = int32(key & 0xffff)
	}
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
					Bluntness: bluntness(d.Planes[f.face], d.Planes[right]),
				})
			}
		}
	}
	return d.sealed()
}

// clear empties a draft, and keeps its memory.
func (h *Hull) clear() {
	h.Points, h.Planes, h.Edges = h.Points[:0], h.Planes[:0], h.Edges[:0]
	h.corners, h.starts = h.corners[:0], append(h.starts[:0], 0)
}

// endFace makes a face of the corners that were appended to a draft since its last one.
func (h *Hull) endFace(plane geom.Plane) {
	h.Planes = append(h.Planes, plane)
	h.starts = append(h.starts, uint16(len(h.corners)))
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
	d.endFace(plane)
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
