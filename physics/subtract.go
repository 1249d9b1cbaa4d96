package physics

import (
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics/internal/hull"
)

// Holes says which holes [Shape.Subtract] makes.
type Holes uint8

// The choices of holes.
const (
	LargeHoles Holes = iota // those under 10 cm across stay covered, unless the hull that they are in is small too
	AllHoles
	LooseHoles // all, with 5 mm to spare, so that what was cut out of one can slide
)

// Subtract returns the shape less another, which is in the same coordinates, and the m³ that have gone. It splits the hulls
// that the other meets, so a box's hole costs a few more hulls and a round one about ten. The result is the shape itself if
// nothing goes, or if either is a [Surface] or nil. It is nil if nothing is left.
func (s *Shape) Subtract(other *Shape, holes Holes) (left *Shape, taken float64) {
	if s.inner() == nil || other.inner() == nil || s.IsSurface() || other.IsSurface() {
		return s, 0
	}
	clearance := 0.0
	if holes == LooseHoles {
		clearance = 0.005
	}
	hulls, taken := hull.Subtract(s.geometry.Hulls(), other.geometry.Hulls(), holes != LargeHoles, clearance)
	switch {
	case taken <= 0:
		return s, 0
	case len(hulls) == 0:
		return nil, taken
	}
	return shapeOfHulls(hulls), taken
}

// Trim returns the shape less the hulls that a piece of its mesh has no part in, and less what sticks out of the piece's
// bounds. Holes that it has stay open, which [Shape.Fit] doesn't promise. It is nil if nothing is left, or the piece has no faces.
func (s *Shape) Trim(piece *mesh.Mesh) *Shape {
	solid, err := checkedSolid(piece)
	if err != nil || s.inner() == nil || s.IsSurface() {
		return nil
	}
	if hulls := hull.Trim(s.geometry.Hulls(), solid); len(hulls) > 0 {
		return shapeOfHulls(hulls)
	}
	return nil
}
