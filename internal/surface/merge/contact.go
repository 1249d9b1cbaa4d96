package merge

import (
	"math"
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
)

// Faces that lie against each other on a slant are rounded to planes that differ slightly, and
// would leave a hairline crack between two solids. So they are pressed into each other.

// pressDepth is how far each such face moves, in slacks.
const pressDepth = 1

// inContact reports whether two triangles face each other over some area, within rounding of one plane but not in it.
func (a *arrangement) inContact(s, t *triangle) bool {
	facing := s.plane.Normal.Dot(t.plane.Normal)
	if facing >= 0 || facing*facing < (1-1e-6)*s.plane.Normal.Len2()*t.plane.Normal.Len2() || a.coplanar(s, t) {
		return false
	}
	if s.plane.Normal.Len2() < t.plane.Normal.Len2() {
		s, t = t, s // the larger one's plane is the better known
	}
	normal := s.plane.Normal.Unit()
	for _, point := range t.points {
		if math.Abs(normal.Dot(a.points.At[point].Sub(s.plane.Through))) > 1.5*a.grid.slack {
			return false
		}
	}
	return !a.beside(s, t) && !a.beside(t, s)
}

// beside reports whether t lies beyond an edge of s, or barely over it.
func (a *arrangement) beside(s, t *triangle) bool {
	for i, point := range s.points {
		from, to := a.points.At[point], a.points.At[s.points[(i+1)%3]]
		inward := s.plane.Normal.Cross(to.Sub(from)).Unit()
		if !slices.ContainsFunc(t.points[:], func(p int32) bool { return inward.Dot(a.points.At[p].Sub(from)) > 4*a.grid.slack }) {
			return true
		}
	}
	return false
}

// press moves the triangles' points outward on the grid. The points that are returned keep their own positions.
func (a *arrangement) press(contacts []int32, snapped []geom.Vec, corners []int32) {
	depth := float64(pressDepth * a.grid.slack)
	moves := map[geom.Vec]geom.Vec{}
	slices.Sort(contacts)
	for _, i := range slices.Compact(contacts) {
		t := &a.triangles[i]
		normal := t.plane.Normal.Unit()
		for _, point := range t.points {
			move := moves[a.points.At[point]]
			// A point that both faces have would be pushed back and forth.
			if along := move.Dot(normal); along > -0.9*depth && move.Len() < 2*depth {
				move = move.AddScaled(normal, max(depth-along, 0))
			} else {
				move = move.AddScaled(normal, -along)
			}
			moves[a.points.At[point]] = move
		}
	}
	moved := make([]bool, len(snapped))
	for _, point := range corners {
		if !moved[point] {
			moved[point] = true
			snapped[point] = rounded(snapped[point].Add(moves[snapped[point]]))
		}
	}
}
