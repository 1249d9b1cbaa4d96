package hull

// This is the distance algorithm of Gilbert, Johnson and Keerthi (1988).

import (
	"math"
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
)

// Gap is the shortest line between two convex sets.
type Gap struct {
	Foot   geom.Vec // where it starts, on the fixed set
	Normal geom.Vec // its unit direction, towards the other
	Length float64
}

// difference is a point of the moved set less one of the fixed set.
type difference struct{ at, fixed geom.Vec }

// simplex is up to four differences, with the weights of its point that is nearest the origin.
type simplex struct {
	corners [4]difference
	weights [4]float64
	count   int
	nearest geom.Vec
}

// Between returns the gap from the hull of the fixed points to that of the moved ones after a shift,
// or false if they meet. Each may be any number of points from one up: a segment, a triangle or a solid.
func Between(fixed, moved []geom.Vec, shift geom.Vec) (gap Gap, apart bool) {
	const (
		mostRounds = 48
		touching   = 1e-7 // m
	)
	s := simplex{count: 1, nearest: moved[0].Add(shift).Sub(fixed[0])}
	s.corners[0], s.weights[0] = difference{s.nearest, fixed[0]}, 1
	for range mostRounds {
		squared := s.nearest.Len2()
		if squared < touching*touching {
			return Gap{}, false
		}
		i, _ := Lowest(moved, s.nearest)
		j, _ := Lowest(fixed, s.nearest.Neg())
		next := difference{moved[i].Add(shift).Sub(fixed[j]), fixed[j]}
		if squared-next.at.Dot(s.nearest) <= 1e-10*squared {
			break
		}
		grown := s
		grown.corners[grown.count] = next
		grown.count++
		grown.reduce()
		if !(grown.nearest.Len2() < squared) {
			break // rounding has the last word
		}
		s = grown
	}
	for i := range s.count {
		gap.Foot = gap.Foot.AddScaled(s.corners[i].fixed, s.weights[i])
	}
	gap.Normal, gap.Length = s.nearest.Unit(), s.nearest.Len()
	return gap, gap.Length >= touching
}

// reduce finds the nearest point, and keeps only the corners that it needs. The newest is always among them.
func (s *simplex) reduce() {
	sound := s.project()
	if sound && slices.Min(s.weights[:s.count]) >= 0 {
		return
	}
	whole := *s
	s.nearest = geom.V(math.Inf(1), 0, 0) // unless a side with the newest corner does better
	for drop := range whole.count - 1 {
		if sound && whole.weights[drop] >= 0 {
			continue
		}
		side := whole
		copy(side.corners[drop:], whole.corners[drop+1:])
		side.count--
		side.reduce()
		if side.nearest.Len2() < s.nearest.Len2() {
			*s = side
		}
	}
}

// project drops the origin onto the line, plane or space of the corners. It reports false if they don't span one.
func (s *simplex) project() bool {
	a, b, c, d := s.corners[0].at, s.corners[1].at, s.corners[2].at, s.corners[3].at
	ab, ac, ad := b.Sub(a), c.Sub(a), d.Sub(a)
	switch s.count {
	case 1:
		s.weights[0], s.nearest = 1, a
		return true
	case 2:
		share := -a.Dot(ab) / ab.Len2()
		s.weights[0], s.weights[1] = 1-share, share
		s.nearest = a.AddScaled(ab, share)
		return ab.Len2() > 0
	case 3:
		normal := ab.Cross(ac)
		squared := normal.Len2()
		s.weights[1], s.weights[2] = ac.Cross(a).Dot(normal)/squared, a.Cross(ab).Dot(normal)/squared
		s.weights[0] = 1 - s.weights[1] - s.weights[2]
		s.nearest = normal.Scale(a.Dot(normal) / squared)
		return squared > 1e-20*ab.Len2()*ac.Len2()
	}
	volume := ab.Dot(ac.Cross(ad))
	s.weights[1], s.weights[2], s.weights[3] = -a.Dot(ac.Cross(ad))/volume, -a.Dot(ad.Cross(ab))/volume, -a.Dot(ab.Cross(ac))/volume
	s.weights[0] = 1 - s.weights[1] - s.weights[2] - s.weights[3]
	s.nearest = geom.Vec{}
	return volume*volume > 1e-22*ab.Len2()*ac.Len2()*ad.Len2()
}
