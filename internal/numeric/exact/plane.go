// Package exact answers geometric questions without error, about points of an integer grid
// and the points where lines and planes through them meet.
//
// Each test is tried in floating point first, with a bound on its error, and is repeated in
// integers only if that can't tell the sign (Shewchuk, 1997). Grid points are held in vectors
// of float64, which hold their differences and cross products exactly too.
package exact

import (
	"math"
	"math/bits"

	"github.com/sunder/sunder/internal/numeric/geom"
)

// Limit bounds a grid point's coordinates, so that a cross product of differences needs at most 52 bits.
const Limit = 1 << 24

// rounding bounds the relative error of a short sum of products.
const rounding = 0x1p-50

// Plane passes through a grid point, and has a normal of whole numbers.
type Plane struct{ Normal, Through geom.Vec }

// PlaneOf returns the plane of three grid points. Its normal is zero if they are in a line.
func PlaneOf(a, b, c geom.Vec) Plane { return Plane{b.Sub(a).Cross(c.Sub(a)), a} }

// PlaneAlong returns the plane through two grid points that runs along an axis.
// Seen from the axis's positive end, its front is to the left of the way from a to b.
func PlaneAlong(a, b geom.Vec, axis int) Plane {
	switch d := b.Sub(a); axis {
	case 0:
		return Plane{geom.V(0, -d.Z, d.Y), a}
	case 1:
		return Plane{geom.V(d.Z, 0, -d.X), a}
	default:
		return Plane{geom.V(-d.Y, d.X, 0), a}
	}
}

// Side returns 1 if a grid point is in front of the plane, −1 if it is behind, and 0 if it is on it.
func (p *Plane) Side(v geom.Vec) int {
	d := v.Sub(p.Through)
	x, y, z := float64(p.Normal.X*d.X), float64(p.Normal.Y*d.Y), float64(p.Normal.Z*d.Z)
	height, doubt := x+y+z, rounding*(math.Abs(x)+math.Abs(y)+math.Abs(z))
	switch {
	case height > doubt:
		return 1
	case height < -doubt:
		return -1
	}
	// The height is now known to be under 2⁶³, so the low words of the products are enough.
	return sign(int64(p.Normal.X)*int64(d.X) + int64(p.Normal.Y)*int64(d.Y) + int64(p.Normal.Z)*int64(d.Z))
}

// Orient returns the side of the plane of a, b and c on which d lies. All are grid points.
func Orient(a, b, c, d geom.Vec) int {
	plane := PlaneOf(a, b, c)
	return plane.Side(d)
}

// Fraction is a ratio of whole numbers from 0 to 2⁵³, with Over above zero.
type Fraction struct{ Part, Over float64 }

// Less reports whether f is below g.
func (f Fraction) Less(g Fraction) bool {
	leftHigh, leftLow := bits.Mul64(uint64(f.Part), uint64(g.Over))
	rightHigh, rightLow := bits.Mul64(uint64(g.Part), uint64(f.Over))
	return leftHigh < rightHigh || leftHigh == rightHigh && leftLow < rightLow
}

// Sign returns −1, 0 or 1.
func Sign(x float64) int { return sign(x) }

func sign[T int64 | float64](x T) int {
	switch {
	case x > 0:
		return 1
	case x < 0:
		return -1
	}
	return 0
}
