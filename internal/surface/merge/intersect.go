package merge

import (
	"slices"

	"github.com/sunder/sunder/internal/numeric/exact"
)

// segment is where another triangle meets this one. Its ends are the same if they only touch at a point.
type segment struct {
	triangle int32
	from, to int32
	carrier  exact.Plane // holds the segment, and crosses the triangle
}

// passage is the edge by which a triangle's outline reaches a plane, from its higher end to its lower.
type passage struct {
	high, low int32
	on        int32 // the end that lies on the plane, or none
}

func (a *arrangement) sides(t *triangle, plane *exact.Plane) (sides [3]int) {
	for i, point := range t.points {
		sides[i] = plane.Side(a.points.At[point])
	}
	return sides
}

func (a *arrangement) coplanar(s, t *triangle) bool { return a.sides(t, &s.plane) == [3]int{} }

func toOneSide(sides [3]int) bool {
	return sides[0] != 0 && sides[0] == sides[1] && sides[0] == sides[2]
}

// passages returns where a triangle's outline goes up through a plane, and where it comes down.
func passages(t *triangle, sides [3]int) (up, down passage) {
	for i, from := range sides {
		j := (i + 1) % 3
		to := sides[j]
		if from == to {
			continue
		}
		p := passage{t.points[i], t.points[j], none}
		if from == 0 {
			p.on = t.points[i]
		} else if to == 0 {
			p.on = t.points[j]
		}
		if from > to {
			down = p
		} else {
			up = passage{p.low, p.high, p.on}
		}
	}
	return up, down
}

// intersect records what two triangles share. Each meets the other's plane in a stretch of the same line,
// and the stretches are compared with no new point (Guigue and Devillers, 2003).
func (a *arrangement) intersect(i, j int32) {
	s, t := &a.triangles[i], &a.triangles[j]
	tSides := a.sides(t, &s.plane)
	if toOneSide(tSides) {
		return
	}
	if tSides == [3]int{} {
		a.overlay(i, t)
		a.overlay(j, s)
		return
	}
	sSides := a.sides(s, &t.plane)
	if toOneSide(sSides) {
		return
	}
	sStart, sEnd := passages(s, sSides)
	tEnd, tStart := passages(t, tSides)
	// lead is positive if q, of t, is further along the line than p, of s.
	lead := func(p, q passage) int {
		at := a.points.At
		return exact.Orient(at[p.high], at[p.low], at[q.high], at[q.low])
	}
	if lead(sEnd, tStart) > 0 || lead(sStart, tEnd) < 0 {
		return
	}
	pick := func(p, q passage, preference int) int32 {
		if preference > 0 || preference == 0 && q.on != none {
			return a.reach(q, s.plane)
		}
		return a.reach(p, t.plane)
	}
	from, to := pick(sStart, tStart, lead(sStart, tStart)), pick(sEnd, tEnd, -lead(sEnd, tEnd))
	a.addSegment(segment{i, from, to, t.plane})
	a.addSegment(segment{j, from, to, s.plane})
}

// reach returns the point at which a passage meets its plane.
func (a *arrangement) reach(p passage, plane exact.Plane) int32 {
	if p.on != none {
		return p.on
	}
	return a.points.Crossing(a.points.At[p.high], a.points.At[p.low], plane)
}

// addSegment leaves out a triangle's own corners and edges.
func (a *arrangement) addSegment(s segment) {
	own := a.triangles[s.triangle].points[:]
	if !slices.Contains(own, s.from) || !slices.Contains(own, s.to) {
		a.segments = append(a.segments, s)
	}
}

// overlay records the parts of t's edges that lie in triangle i, which is in the same plane.
func (a *arrangement) overlay(i int32, t *triangle) {
	s := &a.triangles[i]
	var walls [3]exact.Plane
	var depths [3][3]float64 // of each of t's points behind each wall; whole numbers, and exact
	for w, point := range s.points {
		walls[w] = exact.PlaneAlong(a.points.At[point], a.points.At[s.points[(w+1)%3]], s.axis)
		for k, other := range t.points {
			depths[w][k] = float64(s.facing) * walls[w].Normal.Dot(a.points.At[other].Sub(walls[w].Through))
		}
		if depths[w][0] < 0 && depths[w][1] < 0 && depths[w][2] < 0 {
			return
		}
	}
	for k, from := range t.points {
		next := (k + 1) % 3
		enters, leaves, meets := clipEdge(&depths, k, next)
		if !meets {
			continue
		}
		to := t.points[next]
		start, end := a.points.At[from], a.points.At[to]
		at := func(c clip) int32 {
			switch c.share.Part {
			case 0:
				return from
			case c.share.Over:
				return to
			}
			return a.points.Crossing(start, end, walls[c.wall])
		}
		a.addSegment(segment{i, at(enters), at(leaves), exact.PlaneAlong(start, end, s.axis)})
	}
}

// clip is a share of the way along an edge, and the wall that it meets there.
type clip struct {
	share exact.Fraction
	wall  int
}

// clipEdge returns the stretch of the edge between two points that no wall has in front of it.
func clipEdge(depths *[3][3]float64, from, to int) (enters, leaves clip, meets bool) {
	enters.share, leaves.share = exact.Fraction{Part: 0, Over: 1}, exact.Fraction{Part: 1, Over: 1}
	for wall := range depths {
		switch start, end := depths[wall][from], depths[wall][to]; {
		case start < 0 && end < 0:
			return enters, leaves, false
		case start < 0:
			if share := (exact.Fraction{Part: -start, Over: end - start}); enters.share.Less(share) {
				enters = clip{share, wall}
			}
		case end < 0:
			if share := (exact.Fraction{Part: start, Over: start - end}); share.Less(leaves.share) {
				leaves = clip{share, wall}
			}
		}
	}
	return enters, leaves, !leaves.share.Less(enters.share)
}
