package poly

import (
	"math"
	"math/bits"
	"slices"
)

// HalfEdge is one face's side of an edge, from a corner to the next.
type HalfEdge struct{ Face, From, To int32 }

// Edges visits each edge with the half-edges that run along it. The faces' corners must not change meanwhile.
func (s *Soup) Edges(visit func(halves []HalfEdge)) {
	type entry struct{ upper, face, to int32 }
	ends := make([]int32, len(s.Points)+1)
	each := func(do func(lower int32, e entry)) {
		for i, face := range s.Faces {
			from := s.Corners[face.End-1].Point
			for to := face.Start; to < face.End; to++ {
				point := s.Corners[to].Point
				do(min(from, point), entry{max(from, point), int32(i), to})
				from = point
			}
		}
	}
	each(func(lower int32, _ entry) { ends[lower+1]++ })
	for i := range s.Points {
		ends[i+1] += ends[i]
	}
	entries := make([]entry, ends[len(s.Points)])
	each(func(lower int32, e entry) { entries[ends[lower]], ends[lower] = e, ends[lower]+1 })

	var halves []HalfEdge
	start := int32(0)
	for _, end := range ends[:len(s.Points)] {
		around := entries[start:end]
		start = end
		slices.SortStableFunc(around, func(a, b entry) int { return int(a.upper - b.upper) })
		for i, e := range around {
			from := e.to - 1
			if face := &s.Faces[e.face]; e.to == face.Start {
				from = face.End - 1
			}
			if halves = append(halves, HalfEdge{e.face, from, e.to}); i+1 == len(around) || around[i+1].upper != e.upper {
				visit(halves)
				halves = halves[:0]
			}
		}
	}
}

// Excess returns how many more of an edge's halves run up the point order than down it.
func (s *Soup) Excess(halves []HalfEdge) int {
	excess := 0
	for _, h := range halves {
		switch from, to := s.Corners[h.From].Point, s.Corners[h.To].Point; {
		case from < to:
			excess++
		case from > to:
			excess--
		}
	}
	return excess
}

// OpenEdges counts the edges that are not run along equally often in both directions.
func (s *Soup) OpenEdges() int {
	open := 0
	s.Edges(func(halves []HalfEdge) {
		if s.Excess(halves) != 0 {
			open++
		}
	})
	return open
}

// Welder gives equal positions one point of a soup. It is a hash table of
// bare indices, which takes a fifth of a map's memory on millions of points.
type Welder struct {
	soup  *Soup
	slots []int32
}

// NewWelder has room for this many different positions.
func NewWelder(s *Soup, most int) *Welder {
	return &Welder{s, slices.Repeat([]int32{None}, 1<<bits.Len(uint(most+most/2+1)))}
}

// Point returns the point at a position, adding it if it is new. In a skinned soup, points
// that follow different joints stay apart, since they only touch in this pose.
func (w *Welder) Point(p Point, influence *Influence) int32 {
	word := func(x float32) uint64 {
		if x == 0 { // of either sign
			return 0
		}
		return uint64(math.Float32bits(x))
	}
	hash := word(p.X)*0x9e3779b97f4a7c15 ^ word(p.Y)*0xc2b2ae3d27d4eb4f ^ word(p.Z)*0xd6e8feb86659fd93
	hash = (hash ^ hash>>32) * 0x9e3779b97f4a7c15
	for i := int(hash >> 33); ; i++ {
		slot := &w.slots[i&(len(w.slots)-1)]
		if *slot == None {
			if *slot = w.soup.AddPoint(p); w.soup.Skinned {
				w.soup.Skin = append(w.soup.Skin, *influence)
			}
		}
		if w.soup.Points[*slot] == p && (!w.soup.Skinned || w.soup.Skin[*slot].Shared(influence) > AlikeWeight) {
			return *slot
		}
	}
}
