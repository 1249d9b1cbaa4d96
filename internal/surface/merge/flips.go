package merge

import (
	"math"

	"github.com/sunder/sunder/internal/surface/halfedge"
)

// This file holds the local changes to a splitter's triangulation.

// border is what a half-edge must keep when its triangle is made anew.
type border struct{ opposite, along int32 }

func (s *splitter) border(h int32) border { return border{s.opposite[h], s.along[h]} }

func (s *splitter) link(h int32, b border) {
	s.opposite[h], s.along[h] = b.opposite, b.along
	if b.opposite != none {
		s.opposite[b.opposite], s.along[b.opposite] = h, b.along
	}
}

// newTriangle returns the first half-edge of a triangle that is yet to be set.
func (s *splitter) newTriangle() int32 {
	s.from = append(s.from, none, none, none)
	s.opposite = append(s.opposite, none, none, none)
	s.along = append(s.along, none, none, none)
	return int32(len(s.from) - 3)
}

// setTriangle makes h run from a to b, in a triangle with c.
func (s *splitter) setTriangle(h, a, b, c int32) {
	for len(s.out) < len(s.points.At) {
		s.out = append(s.out, none)
	}
	for _, point := range [3]int32{a, b, c} {
		s.from[h], s.out[point] = point, h
		h = halfedge.Next(h)
	}
}

// splitTriangle adds a point inside h's triangle.
func (s *splitter) splitTriangle(h, point int32) {
	corners := [3]int32{s.from[h], s.to(h), s.apex(h)}
	borders := [3]border{s.border(h), s.border(halfedge.Next(h)), s.border(halfedge.Prev(h))}
	parts := [3]int32{h, s.newTriangle(), s.newTriangle()}
	for i, part := range parts {
		s.setTriangle(part, corners[i], corners[(i+1)%3], point)
		s.link(part, borders[i])
		s.link(halfedge.Next(part), border{halfedge.Prev(parts[(i+1)%3]), none})
	}
	s.suspects = append(s.suspects, parts[:]...)
}

// splitEdge adds a point on an edge.
func (s *splitter) splitEdge(h, point int32) {
	old := s.border(h)
	second := s.halve(h, point)
	if old.opposite == none {
		s.link(second, old)
		return
	}
	s.link(h, border{s.halve(old.opposite, point), old.along})
	s.link(second, old)
}

// halve ends h at a point on it, and returns the half-edge that goes on from there.
func (s *splitter) halve(h, point int32) int32 {
	a, b, c := s.from[h], s.to(h), s.apex(h)
	far, second := s.border(halfedge.Next(h)), s.newTriangle()
	s.setTriangle(h, a, point, c)
	s.setTriangle(second, point, b, c)
	s.link(halfedge.Next(second), far)
	s.link(halfedge.Next(h), border{halfedge.Prev(second), none})
	s.suspects = append(s.suspects, halfedge.Prev(h), halfedge.Next(second))
	return second
}

// flippable reports whether the two triangles on an inner edge make a strictly convex shape.
func (s *splitter) flippable(h int32) bool {
	c, d := s.apex(h), s.apex(s.opposite[h])
	return s.turn(c, s.from[h], d) > 0 && s.turn(d, s.to(h), c) > 0
}

// flip replaces an edge with the other diagonal of its two triangles.
func (s *splitter) flip(h int32) {
	g := s.opposite[h]
	a, b, c, d := s.from[h], s.to(h), s.apex(h), s.apex(g)
	bc, ca := s.border(halfedge.Next(h)), s.border(halfedge.Prev(h))
	ad, db := s.border(halfedge.Next(g)), s.border(halfedge.Prev(g))
	s.setTriangle(h, d, c, a)
	s.setTriangle(g, c, d, b)
	s.link(halfedge.Next(h), ca)
	s.link(halfedge.Prev(h), ad)
	s.link(halfedge.Next(g), db)
	s.link(halfedge.Prev(g), bc)
}

// relax flips the suspects towards a Delaunay triangulation, which has the fewest slivers for rounding to turn over.
func (s *splitter) relax() {
	for len(s.suspects) > 0 {
		h := s.suspects[len(s.suspects)-1]
		s.suspects = s.suspects[:len(s.suspects)-1]
		g := s.opposite[h]
		if g == none || s.along[h] != none || !s.inCircle(h, s.apex(g)) || !s.flippable(h) {
			continue
		}
		s.flip(h)
		s.suspects = append(s.suspects, halfedge.Next(h), halfedge.Prev(h), halfedge.Next(g), halfedge.Prev(g))
	}
}

// inCircle reports whether a point's estimate is clearly within the circle around h's triangle.
// It need not be exact: only the shapes depend on it, and a doubtful case is left as it is.
func (s *splitter) inCircle(h, point int32) bool {
	var u, v [3]float64
	for i := range u {
		d := s.points.At[s.from[h]].Sub(s.points.At[point])
		u[i], v[i] = d.Axis((s.face.axis+1)%3), d.Axis((s.face.axis+2)%3)
		h = halfedge.Next(h)
	}
	var sum, size float64
	for i := range u {
		j, k := (i+1)%3, (i+2)%3
		lift := float64(u[i]*u[i]) + float64(v[i]*v[i])
		sum += float64(lift * (float64(u[j]*v[k]) - float64(u[k]*v[j])))
		size += float64(lift * (math.Abs(u[j]*v[k]) + math.Abs(u[k]*v[j])))
	}
	return float64(s.face.facing)*sum > 1e-12*size
}
