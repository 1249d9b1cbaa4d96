package merge

import (
	"cmp"
	"slices"

	"github.com/sunder/sunder/internal/numeric/sets"
	"github.com/sunder/sunder/internal/surface/halfedge"
)

// facets are the parts of the triangles. Any two meet in whole edges, unless they cover each other.
type facets struct {
	corners []int32 // three for each
	parents []int32 // the triangle of each
}

func (f *facets) points(i int) [3]int32 { return [3]int32(f.corners[3*i:]) }

// split divides each triangle along its segments.
func (a *arrangement) split() (*facets, error) {
	owners := make([]int32, len(a.segments))
	for i := range a.segments {
		owners[i] = a.segments[i].triangle
	}
	var byTriangle sets.Buckets
	byTriangle.Fill(owners, len(a.triangles))

	f := &facets{corners: make([]int32, 0, 3*len(a.triangles)+6*len(a.segments)), parents: make([]int32, 0, len(a.triangles)+2*len(a.segments))}
	s := splitter{arrangement: a}
	for i := range a.triangles {
		a.current = int32(i)
		a.report(0.5, 0.8, i, len(a.triangles))
		if own := byTriangle.Of(i); len(own) == 0 {
			f.corners = append(f.corners, a.triangles[i].points[:]...)
		} else {
			s.divide(&a.triangles[i], own)
			f.corners = append(f.corners, s.from...)
		}
		if a.overspent() {
			return nil, ErrTangled
		}
		for 3*len(f.parents) < len(f.corners) {
			f.parents = append(f.parents, int32(i))
		}
	}
	return f, nil
}

// splitter keeps a constrained triangulation of one triangle, as half-edges.
type splitter struct {
	*arrangement
	face *triangle

	from     []int32 // per half-edge: its first point
	opposite []int32 // per half-edge, or none on the outline
	along    []int32 // per half-edge: the segment that it is part of, or none
	out      []int32 // per point: a half-edge from it; stale unless the point is in this triangle

	ends     []int32
	suspects []int32    // half-edges that may be worth flipping
	crossed  [][2]int32 // edges in a segment's way, by their points
	random   uint32
}

func (s *splitter) divide(face *triangle, segments []int32) {
	s.face = face
	s.from, s.opposite, s.along = s.from[:0], s.opposite[:0], s.along[:0]
	s.setTriangle(s.newTriangle(), face.points[0], face.points[1], face.points[2])

	s.ends = s.ends[:0]
	for _, i := range segments {
		s.ends = append(s.ends, s.segments[i].from, s.segments[i].to)
	}
	s.ends = slices.DeleteFunc(s.ends, func(point int32) bool { return slices.Contains(face.points[:], point) })
	u, v := (face.axis+1)%3, (face.axis+2)%3
	slices.SortFunc(s.ends, func(p, q int32) int {
		a, b := &s.points.At[p], &s.points.At[q]
		return cmp.Or(cmp.Compare(a.Axis(u), b.Axis(u)), cmp.Compare(a.Axis(v), b.Axis(v)), cmp.Compare(p, q))
	})
	s.insertPoints(slices.Compact(s.ends), face.points[0])
	for _, i := range segments {
		s.insertSegment(s.segments[i].from, s.segments[i].to, i)
	}
	for h := range s.from {
		if s.opposite[h] > int32(h) {
			s.suspects = append(s.suspects, int32(h))
		}
	}
	s.relax()
}

// turn is positive if three points run the way that the triangle does.
func (s *splitter) turn(a, b, c int32) int {
	return s.face.facing * s.points.Turn(a, b, c, s.face.axis)
}

func (s *splitter) to(h int32) int32   { return s.from[halfedge.Next(h)] }
func (s *splitter) apex(h int32) int32 { return s.from[halfedge.Prev(h)] }

// insertPoints takes the middle point first, which keeps both the walks and the runs of flips short.
func (s *splitter) insertPoints(points []int32, near int32) {
	if len(points) == 0 {
		return
	}
	middle := len(points) / 2
	h, onEdge := s.locate(points[middle], s.out[near])
	if onEdge {
		s.splitEdge(h, points[middle])
	} else {
		s.splitTriangle(h, points[middle])
	}
	s.relax()
	s.insertPoints(points[:middle], points[middle])
	s.insertPoints(points[middle+1:], points[middle])
}

// locate walks to the triangle that holds a new point. It tries the edges
// from a random one, since a fixed order can go around in circles (Devillers, Pion and Teillaud, 2002).
func (s *splitter) locate(point, h int32) (at int32, onEdge bool) {
walk:
	for {
		s.random = s.random*1664525 + 1013904223
		h += int32(s.random>>16)%3 - h%3
		at, onEdge = h, false
		for range 3 {
			switch s.turn(s.from[h], s.to(h), point) {
			case -1:
				h = s.opposite[h]
				continue walk
			case 0:
				at, onEdge = h, true
			}
			h = halfedge.Next(h)
		}
		return at, onEdge
	}
}

// insertSegment makes edges run all the way between two points.
func (s *splitter) insertSegment(from, to, segment int32) {
	for from != to && !s.overspent() {
		h, direct := s.wedge(from, to)
		if !direct {
			stop, free := s.trace(h, from, to, segment)
			if !free {
				s.insertSegment(from, stop, segment)
				from = stop
				continue
			}
			s.flipAside(from, stop)
			h = s.edge(from, stop)
		}
		s.along[h] = segment
		if s.opposite[h] != none {
			s.along[s.opposite[h]] = segment
		}
		from = s.from[h] + s.to(h) - from
	}
}

// around returns the first half-edge from a point that passes the test.
func (s *splitter) around(point int32, test func(h int32) bool) int32 {
	first := s.out[point]
	for h := first; h != none; {
		if test(h) {
			return h
		}
		h = s.opposite[halfedge.Prev(h)]
		if h == first {
			return none
		}
	}
	for h := first; s.opposite[h] != none; {
		h = halfedge.Next(s.opposite[h])
		if test(h) {
			return h
		}
	}
	return none
}

// edge returns a half-edge between two points that an inner edge joins.
func (s *splitter) edge(from, to int32) int32 {
	return s.around(from, func(h int32) bool { return s.to(h) == to })
}

// wedge returns the edge that leads directly from one point towards another, or else the first that is in the way.
func (s *splitter) wedge(from, to int32) (h int32, direct bool) {
	var right, left int
	h = s.around(from, func(h int32) bool {
		right, left = s.turn(from, s.to(h), to), s.turn(from, to, s.apex(h))
		return right >= 0 && left >= 0
	})
	switch {
	case right == 0:
		return h, true
	case left == 0:
		return halfedge.Prev(h), true
	}
	return halfedge.Next(h), false
}

// trace lists the edges in the way, starting with h, up to the next point on the line. If one
// is part of another segment, it stops at the new point where the two cross, and the way is not free.
func (s *splitter) trace(h, from, to, segment int32) (stop int32, free bool) {
	s.crossed = s.crossed[:0]
	for {
		if other := s.along[h]; other != none {
			stop = s.points.Meeting(s.face.plane, s.segments[segment].carrier, s.segments[other].carrier)
			s.splitEdge(h, stop)
			s.relax()
			return stop, false
		}
		s.crossed = append(s.crossed, [2]int32{s.from[h], s.to(h)})
		h = s.opposite[h]
		switch s.turn(from, to, s.apex(h)) {
		case 0:
			return s.apex(h), true
		case 1:
			h = halfedge.Next(h)
		default:
			h = halfedge.Prev(h)
		}
	}
}

// flipAside flips the crossed edges until none is in the way (Sloan, 1993).
func (s *splitter) flipAside(from, to int32) {
	for queue := s.crossed; len(queue) > 0; queue = queue[1:] {
		h := s.edge(queue[0][0], queue[0][1])
		if !s.flippable(h) {
			queue = append(queue, queue[0])
			continue
		}
		c, d := s.apex(h), s.apex(s.opposite[h])
		s.flip(h)
		if s.turn(from, to, c)*s.turn(from, to, d) < 0 {
			queue = append(queue, [2]int32{c, d})
		}
	}
}
