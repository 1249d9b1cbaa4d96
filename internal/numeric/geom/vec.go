// Package geom holds the vectors, rotations, boxes and planes of the hot loops.
//
// They are structs because the compiler keeps structs in registers and leaves
// arrays, such as mgl32.Vec3, in memory. Each product is converted, so that no
// processor fuses it with a sum, here or in a caller: see package fmath.
package geom

import (
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fmath"
)

// Vec is a point or a direction.
type Vec struct{ X, Y, Z float64 }

// V returns the vector (x, y, z).
func V(x, y, z float64) Vec { return Vec{x, y, z} }

// From widens a public vector.
func From(v mgl32.Vec3) Vec { return Vec{float64(v[0]), float64(v[1]), float64(v[2])} }

// Vec3 rounds a to a public vector.
func (a Vec) Vec3() mgl32.Vec3 { return mgl32.Vec3{float32(a.X), float32(a.Y), float32(a.Z)} }

// Add returns a + b.
func (a Vec) Add(b Vec) Vec { return Vec{a.X + b.X, a.Y + b.Y, a.Z + b.Z} }

// Sub returns a − b.
func (a Vec) Sub(b Vec) Vec { return Vec{a.X - b.X, a.Y - b.Y, a.Z - b.Z} }

// Neg returns −a.
func (a Vec) Neg() Vec { return Vec{-a.X, -a.Y, -a.Z} }

// Scale returns s·a.
func (a Vec) Scale(s float64) Vec { return Vec{float64(a.X * s), float64(a.Y * s), float64(a.Z * s)} }

// AddScaled returns a + s·b.
func (a Vec) AddScaled(b Vec, s float64) Vec {
	return Vec{a.X + float64(b.X*s), a.Y + float64(b.Y*s), a.Z + float64(b.Z*s)}
}

// Mul multiplies axis by axis.
func (a Vec) Mul(b Vec) Vec { return Vec{float64(a.X * b.X), float64(a.Y * b.Y), float64(a.Z * b.Z)} }

// Dot returns a · b.
func (a Vec) Dot(b Vec) float64 { return float64(a.X*b.X) + float64(a.Y*b.Y) + float64(a.Z*b.Z) }

// Cross returns a × b.
func (a Vec) Cross(b Vec) Vec {
	return Vec{float64(a.Y*b.Z) - float64(a.Z*b.Y), float64(a.Z*b.X) - float64(a.X*b.Z), float64(a.X*b.Y) - float64(a.Y*b.X)}
}

// Len2 returns the squared length.
func (a Vec) Len2() float64 { return a.Dot(a) }

// Len returns the length.
func (a Vec) Len() float64 { return math.Sqrt(a.Dot(a)) }

// Unit returns a at length one, or zero if a is zero.
func (a Vec) Unit() Vec {
	if squared := a.Dot(a); squared > 0 {
		return a.Scale(1 / math.Sqrt(squared))
	}
	return Vec{}
}

// Lerp returns the point a share t of the way from a to b.
func (a Vec) Lerp(b Vec, t float64) Vec {
	return Vec{a.X + float64((b.X-a.X)*t), a.Y + float64((b.Y-a.Y)*t), a.Z + float64((b.Z-a.Z)*t)}
}

// Abs drops the sign of each coordinate.
func (a Vec) Abs() Vec { return Vec{math.Abs(a.X), math.Abs(a.Y), math.Abs(a.Z)} }

// Min returns the lower of each coordinate.
func (a Vec) Min(b Vec) Vec { return Vec{min(a.X, b.X), min(a.Y, b.Y), min(a.Z, b.Z)} }

// Max returns the higher of each coordinate.
func (a Vec) Max(b Vec) Vec { return Vec{max(a.X, b.X), max(a.Y, b.Y), max(a.Z, b.Z)} }

// Axis returns coordinate 0, 1 or 2.
func (a Vec) Axis(i int) float64 {
	switch i {
	case 0:
		return a.X
	case 1:
		return a.Y
	}
	return a.Z
}

// Largest returns the highest coordinate.
func (a Vec) Largest() float64 { return max(a.X, a.Y, a.Z) }

// LargestAxis returns the index of the highest coordinate.
func (a Vec) LargestAxis() int {
	switch {
	case a.X >= a.Y && a.X >= a.Z:
		return 0
	case a.Y >= a.Z:
		return 1
	}
	return 2
}

// Finite reports whether no coordinate is NaN or infinite.
func (a Vec) Finite() bool { return float64(a.X*0)+float64(a.Y*0)+float64(a.Z*0) == 0 }

// Basis returns unit vectors with u × v = a, for a unit vector a.
func (a Vec) Basis() (u, v Vec) {
	if math.Abs(a.Y) < 0.9 {
		u = Vec{a.Z, 0, -a.X}.Unit()
	} else {
		u = Vec{a.Y, -a.X, 0}.Unit()
	}
	return u, a.Cross(u)
}

// Finite reports whether every number is neither NaN nor infinite.
func Finite[T float32 | float64](numbers ...T) bool {
	var sum T
	for _, x := range numbers {
		sum += T(x * 0) //nolint:unconvert // the conversion forbids fusing
	}
	return sum == 0
}

// Clamp limits x to the range from low to high.
func Clamp[T int | int32 | float32 | float64](x, low, high T) T { return max(low, min(high, x)) }

// Ramp rises smoothly from 0 to 1 as x goes from one value to the other, which may be the lower.
func Ramp[T float32 | float64](from, to, x T) T {
	t := Clamp((x-from)/(to-from), 0, 1)
	return T(t * t * (3 - 2*t)) //nolint:unconvert // the conversion forbids fusing
}

// RandomDirection returns a unit vector, with every direction as likely as any other. Bands
// of a sphere that are equally high have equal areas, so the height is uniform.
func RandomDirection(random *rand.Rand) Vec {
	height := 2*random.Float64() - 1
	sin, cos := fmath.Sincos(float64(2 * math.Pi * random.Float64()))
	return Vec{Y: height}.AddScaled(Vec{X: cos, Z: sin}, math.Sqrt((1-height)*(1+height)))
}
