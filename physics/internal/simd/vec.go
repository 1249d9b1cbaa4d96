// Package simd is what the hot loops of physics need from the processor: single-precision
// vectors, tests without branches, prefetching, and a vector kernel that transforms points.
package simd

import "github.com/sunder/sunder/internal/numeric/geom"

// Vec is a vector in single precision, as the solver has them.
type Vec struct{ X, Y, Z float32 }

// Narrow rounds a vector to single precision.
func Narrow(v geom.Vec) Vec { return Vec{float32(v.X), float32(v.Y), float32(v.Z)} }

// Wide returns the vector in double precision.
func (a Vec) Wide() geom.Vec { return geom.V(float64(a.X), float64(a.Y), float64(a.Z)) }

// Add returns a + b.
func (a Vec) Add(b Vec) Vec { return Vec{a.X + b.X, a.Y + b.Y, a.Z + b.Z} }

// Sub returns a − b.
func (a Vec) Sub(b Vec) Vec { return Vec{a.X - b.X, a.Y - b.Y, a.Z - b.Z} }

// Scale returns a·s.
func (a Vec) Scale(s float32) Vec { return Vec{float32(a.X * s), float32(a.Y * s), float32(a.Z * s)} }

// Mul multiplies axis by axis.
func (a Vec) Mul(b Vec) Vec { return Vec{a.X * b.X, a.Y * b.Y, a.Z * b.Z} }

// Dot returns the dot product.
func (a Vec) Dot(b Vec) float32 { return float32(a.X*b.X) + float32(a.Y*b.Y) + float32(a.Z*b.Z) }

// AddScaled returns a + b·s.
func (a Vec) AddScaled(b Vec, s float32) Vec {
	return Vec{a.X + float32(b.X*s), a.Y + float32(b.Y*s), a.Z + float32(b.Z*s)}
}

// Bit lets tests that the processor can't predict be combined and counted with no branch.
func Bit(set bool) uint8 {
	if set {
		return 1
	}
	return 0
}
