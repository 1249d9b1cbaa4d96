package fmath

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Vector is any of mgl32's vectors. Their own Add and Sub are the same everywhere.
type Vector interface {
	mgl32.Vec2 | mgl32.Vec3 | mgl32.Vec4
}

// Scale returns s·v, as mgl32's Mul does.
func Scale[V Vector](v V, s float32) V {
	for i := range len(v) {
		v[i] = float32(v[i] * s)
	}
	return v
}

// AddScaled returns a + s·b.
func AddScaled[V Vector](a, b V, s float32) V {
	for i := range len(a) {
		a[i] += float32(b[i] * s)
	}
	return a
}

// Dot returns a · b.
func Dot[V Vector](a, b V) float32 {
	sum := float32(a[0] * b[0])
	for i := 1; i < len(a); i++ {
		sum += float32(a[i] * b[i])
	}
	return sum
}

// Len returns a vector's length.
func Len[V Vector](v V) float32 { return float32(math.Sqrt(float64(Dot(v, v)))) }

// Normalize returns v at length one, or zero if it has no length.
func Normalize[V Vector](v V) (unit V) {
	if length := Len(v); length != 0 {
		return Scale(v, 1/length)
	}
	return unit
}

// Cross returns a × b.
func Cross(a, b mgl32.Vec3) mgl32.Vec3 {
	return mgl32.Vec3{
		float32(a[1]*b[2]) - float32(a[2]*b[1]),
		float32(a[2]*b[0]) - float32(a[0]*b[2]),
		float32(a[0]*b[1]) - float32(a[1]*b[0]),
	}
}

// Mul3x1 returns m·v.
func Mul3x1(m mgl32.Mat3, v mgl32.Vec3) (product mgl32.Vec3) {
	for row := range product {
		product[row] = float32(m[row]*v[0]) + float32(m[3+row]*v[1]) + float32(m[6+row]*v[2])
	}
	return product
}

// Mul4x1 returns m·v.
func Mul4x1(m mgl32.Mat4, v mgl32.Vec4) (product mgl32.Vec4) {
	for row := range product {
		product[row] = float32(m[row]*v[0]) + float32(m[4+row]*v[1]) + float32(m[8+row]*v[2]) + float32(m[12+row]*v[3])
	}
	return product
}

// Mul4 returns m·n: the transform n followed by m.
func Mul4(m, n mgl32.Mat4) (product mgl32.Mat4) {
	for column := 0; column < len(n); column += 4 {
		x, y, z, w := n[column], n[column+1], n[column+2], n[column+3]
		for row := range 4 {
			product[column+row] = float32(m[row]*x) + float32(m[4+row]*y) + float32(m[8+row]*z) + float32(m[12+row]*w)
		}
	}
	return product
}

// TransformCoordinate returns where a transform takes a point.
func TransformCoordinate(point mgl32.Vec3, m mgl32.Mat4) mgl32.Vec3 {
	moved := Mul4x1(m, point.Vec4(1))
	return Scale(moved.Vec3(), 1/moved[3])
}
