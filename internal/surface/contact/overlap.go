package contact

import (
	"cmp"
	"math"
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
)

// A region of the plane is the signed sum of the strips below its edges. So the area common to two
// regions is a signed sum over pairs of edges, of the area below both. No crossing has to be
// ordered or linked, so outlines that coincide, as the two sides of a cut do, need no care.

// segment is an edge in the plane, from left to right.
type segment struct {
	left, right, atLeft, atRight float64
	sign                         float64
	side                         int // which of the two regions it bounds
}

func (s *segment) at(x float64) float64 {
	return s.atLeft + (s.atRight-s.atLeft)*(x-s.left)/(s.right-s.left)
}

// sweep holds the memory that one goroutine reuses from pair to pair.
type sweep struct {
	segments []segment
	active   [2][]segment
}

// overlap returns the area common to two facets that face each other.
func (s *sweep) overlap(a, b *facet) float64 {
	u, v := a.plane.Normal.Basis()
	// Sweeping across a comb's teeth, and not along them, keeps few edges active.
	if lengthAlong(b.outline, u) > lengthAlong(b.outline, v) {
		u, v = v, u
	}
	origin := b.box.Centre()
	reach := u.Abs().Dot(b.box.Size()) / 2
	s.segments = s.segments[:0]
	for side, f := range [2]*facet{a, b} {
		for _, e := range f.outline {
			from, to := e.from.Vec().Sub(origin), e.to.Vec().Sub(origin)
			flat := segment{u.Dot(from), u.Dot(to), v.Dot(from), v.Dot(to), 1, side}
			if flat.left > flat.right {
				flat = segment{flat.right, flat.left, flat.atRight, flat.atLeft, -1, side}
			}
			if flat.left < flat.right && flat.left < reach && flat.right > -reach {
				s.segments = append(s.segments, flat)
			}
		}
	}
	return -s.sum() // the outlines run opposite ways
}

func lengthAlong(outline []edge, direction geom.Vec) (length float64) {
	for _, e := range outline {
		length += math.Abs(direction.Dot(e.to.Vec().Sub(e.from.Vec())))
	}
	return length
}

func (s *sweep) sum() (area float64) {
	slices.SortFunc(s.segments, func(a, b segment) int { return cmp.Compare(a.left, b.left) })
	s.active = [2][]segment{s.active[0][:0], s.active[1][:0]}
	for _, next := range s.segments {
		others := &s.active[1-next.side]
		*others = slices.DeleteFunc(*others, func(other segment) bool { return other.right <= next.left })
		for i := range *others {
			other := &(*others)[i]
			area += float64(next.sign * other.sign * belowBoth(&next, other))
		}
		s.active[next.side] = append(s.active[next.side], next)
	}
	return area
}

// belowBoth integrates the lower of two segments over the range that they share.
func belowBoth(a, b *segment) float64 {
	left, right := max(a.left, b.left), min(a.right, b.right)
	aLeft, aRight, bLeft, bRight := a.at(left), a.at(right), b.at(left), b.at(right)
	start, end := min(aLeft, bLeft), min(aRight, bRight)
	gapLeft, gapRight := aLeft-bLeft, aRight-bRight
	if gapLeft*gapRight >= 0 {
		return (right - left) * (start + end) / 2
	}
	share := gapLeft / (gapLeft - gapRight)
	crossing := aLeft + float64(share*(aRight-aLeft))
	return (right - left) * (float64(share*(start+crossing)) + float64((1-share)*(crossing+end))) / 2
}
