// Package vec has the few vector functions that mgl32 lacks. The scenes use only what any game can import.
package vec

import (
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fmath"
)

// Up returns a vector of some length along y.
func Up(length float32) mgl32.Vec3 { return mgl32.Vec3{0, length, 0} }

// Level returns a vector with no height.
func Level(v mgl32.Vec3) mgl32.Vec3 { return mgl32.Vec3{v[0], 0, v[2]} }

// Unit returns a vector's direction, or zero if it has none or is not finite.
func Unit(v mgl32.Vec3) mgl32.Vec3 {
	length := fmath.Len(v)
	if !(length > 1e-12 && length <= math.MaxFloat32) {
		return mgl32.Vec3{}
	}
	return fmath.Scale(v, 1/length)
}

// Finite reports whether a vector has no infinity and no NaN.
func Finite(v mgl32.Vec3) bool { return fmath.Scale(v, 0) == mgl32.Vec3{} }

// Lerp returns the point a share of the way from a to b.
func Lerp(a, b mgl32.Vec3, share float32) mgl32.Vec3 { return fmath.AddScaled(a, b.Sub(a), share) }

// Mean returns the middle of some points.
func Mean(points []mgl32.Vec3) (mean mgl32.Vec3) {
	for _, p := range points {
		mean = fmath.AddScaled(mean, p, 1/float32(len(points)))
	}
	return mean
}

// Basis returns two unit vectors that are square to a direction and to each other.
func Basis(direction mgl32.Vec3) (u, v mgl32.Vec3) {
	turn := fmath.QuatBetweenVectors(mgl32.Vec3{0, 0, 1}, direction)
	return fmath.Rotate(turn, mgl32.Vec3{1, 0, 0}), fmath.Rotate(turn, Up(1))
}

// Yaw returns a turn about y, in radians.
func Yaw(angle float32) mgl32.Quat { return fmath.QuatRotate(angle, Up(1)) }

// Turned returns a vector in a plane, turned counter-clockwise by an angle in radians.
func Turned(v mgl32.Vec2, angle float32) mgl32.Vec2 {
	sin, cos := fmath.Sincos(float64(angle))
	return fmath.AddScaled(fmath.Scale(v, float32(cos)), mgl32.Vec2{-v[1], v[0]}, float32(sin))
}

// RandomDirection returns a unit vector, with all equally likely.
func RandomDirection(random *rand.Rand) mgl32.Vec3 {
	return Unit(mgl32.Vec3{float32(fmath.NormFloat64(random)), float32(fmath.NormFloat64(random)), float32(fmath.NormFloat64(random))})
}

// Ramp rises smoothly from 0 at low to 1 at high.
func Ramp(low, high, x float32) float32 {
	t := mgl32.Clamp((x-low)/(high-low), 0, 1)
	return float32(t * t * (3 - 2*t))
}

// Hypot returns the length of a vector in a plane.
func Hypot(a, b float32) float32 { return fmath.Len(mgl32.Vec2{a, b}) }

// Sin is the sine of an angle in radians.
func Sin(angle float32) float32 { return float32(fmath.Sin(float64(angle))) }
