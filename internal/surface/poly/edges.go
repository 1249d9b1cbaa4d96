package poly

import (
	"math/bits"
	"slices"
)

// HalfEdge is one face's side of an edge, from a corner to the next.
type HalfEdge struct{ Face, From, To int32 }

// Edges visits each edge with the half-edges that run along it. The faces' corners must not change meanwhile.
func (s *Soup) Edges(visit func(halves []HalfEdge)) {
	type entry struct{ upper, face, to int32 }
	each := func(add func(lower int32, e entry)) {
		for i, face := range s.Faces {
			from := s.Corners[face.End-1].Point
			for to := face.Start; to < face.End; to++ {
				point := s.Corners[to].Point
				add(min(from, point), entry{max(from, point), int32(i), to})
				from = point
			}
		}
	}
	var halves []HalfEdge
	groupByPoint(s, each, func(around []entry) {
		slices.SortStableFunc(around, func(a, b entry) int { return int(a.upper - b.upper) })
		for i, e := range around {
			from := e.to - 1
			if e.to == s.Faces[e.face].Start {
				from = s.Faces[e.face].End - 1
			}
			halves = append(halves, HalfEdge{e.face, from, e.to})
			if i+1 == len(around) || around[i+1].upper != e.upper {
				visit(halves)
				halves = halves[:0]
			}
		}
	})
}

// groupByPoint visits the items of each point in turn, in the order in which each gives them. A large soup is
// sorted in a few passes, each for a range of points, since all its items at once would set the peak of loading's memory.
func groupByPoint[T any](s *Soup, each func(add func(point int32, item T)), visit func(items []T)) {
	const passes, smallestPass = 3, 1 << 18
	starts := make([]int32, len(s.Points)+1)
	each(func(point int32, _ T) { starts[point+1]++ })
	busiest := slices.Max(starts)
	for i := range s.Points {
		starts[i+1] += starts[i]
	}
	total := starts[len(s.Points)]
	items := make([]T, min(total, max(total/passes, smallestPass)+busiest))
	for first := int32(0); starts[first] < total; {
		offset, end := starts[first], first
		for int(end) < len(s.Points) && int(starts[end+1]-offset) <= len(items) {
			end++
		}
		// Filling a point's range moves its start to its end.
		each(func(point int32, item T) {
			if uint32(point-first) < uint32(end-first) {
				items[starts[point]-offset] = item
				starts[point]++
			}
		})
		from := int32(0)
		for _, stop := range starts[first:end] {
			visit(items[from : stop-offset])
			from = stop - offset
		}
		first = end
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
	for i := int(p.hash() >> 33); ; i++ {
		slot := &w.slots[i&(len(w.slots)-1)]
		if *slot == None {
			*slot = w.soup.AddPoint(p)
			if w.soup.Skinned {
				w.soup.Skin = append(w.soup.Skin, *influence)
			}
		}
		if w.soup.Points[*slot] == p && (!w.soup.Skinned || w.soup.Skin[*slot].Shared(influence) > AlikeWeight) {
			return *slot
		}
	}
}
