package gltf

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/poly"
)

func vecOf(v [3]float64) geom.Vec { return geom.V(v[0], v[1], v[2]) }

// turnOfAxes starts from the quaternion's largest component, which loses the fewest digits.
func turnOfAxes(x, y, z geom.Vec) geom.Quat {
	switch trace := x.X + y.Y + z.Z; max(trace, x.X, y.Y, z.Z) {
	case trace:
		return geom.Quat{V: geom.V(y.Z-z.Y, z.X-x.Z, x.Y-y.X), W: 1 + trace}.Unit()
	case x.X:
		return geom.Quat{V: geom.V(1+2*x.X-trace, x.Y+y.X, x.Z+z.X), W: y.Z - z.Y}.Unit()
	case y.Y:
		return geom.Quat{V: geom.V(x.Y+y.X, 1+2*y.Y-trace, y.Z+z.Y), W: z.X - x.Z}.Unit()
	default:
		return geom.Quat{V: geom.V(x.Z+z.X, y.Z+z.Y, 1+2*z.Z-trace), W: x.Y - y.X}.Unit()
	}
}

func noAffine() poly.Affine { return poly.Affine{Linear: geom.Diagonal(1, 1, 1)} }

func affineOfTRS(shift geom.Vec, turn geom.Quat, scale geom.Vec) poly.Affine {
	return poly.Affine{Linear: turn.Mat().Mul(geom.Diagonal(scale.X, scale.Y, scale.Z)), Shift: shift}
}

func affineOfColumns(number func(int) float64) poly.Affine {
	column := func(at int) geom.Vec { return geom.V(number(at), number(at+1), number(at+2)) }
	return poly.Affine{Linear: geom.Mat{X: column(0), Y: column(4), Z: column(8)}, Shift: column(12)}
}

func composeAffine(outer, inner poly.Affine) poly.Affine {
	return poly.Affine{Linear: outer.Linear.Mul(inner.Linear), Shift: outer.Linear.Apply(inner.Shift).Add(outer.Shift)}
}

func mat4OfAffine(a poly.Affine) mgl32.Mat4 {
	return mgl32.Mat4FromCols(a.Linear.X.Vec3().Vec4(0), a.Linear.Y.Vec3().Vec4(0), a.Linear.Z.Vec3().Vec4(0), a.Shift.Vec3().Vec4(1))
}

// turnAndStretch splits a matrix into a rotation, and what must come before it: scale, shear, and mirroring along one axis.
func turnAndStretch(m geom.Mat, mirroredAxis int) (geom.Quat, geom.Mat) {
	determinant := m.Det()
	if determinant == 0 || !geom.Finite(determinant) {
		return geom.NoTurn(), m
	}
	axes := [3]geom.Vec{m.X, m.Y, m.Z}
	if determinant < 0 {
		axes[mirroredAxis] = axes[mirroredAxis].Neg()
	}
	x := axes[0].Unit()
	z := x.Cross(axes[1]).Unit()
	turn := turnOfAxes(x, z.Cross(x), z)
	stretch := turn.Mat().Transposed().Mul(m)
	if identity := noAffine().Linear; roundedStretch(stretch) == roundedStretch(identity) {
		stretch = identity // an object that is only turned keeps its coordinates exactly
	}
	return turn, stretch
}

// roundedStretch drops the digits in which a file's float32 matrices differ when they mean the same scale.
func roundedStretch(m geom.Mat) (rounded [9]float64) {
	largest := m.X.Abs().Max(m.Y.Abs()).Max(m.Z.Abs()).Largest()
	_, exponent := math.Frexp(1.3 * largest) // the factor keeps round scales away from a change of exponent
	step := math.Ldexp(1, exponent-20)
	for i, column := range [3]geom.Vec{m.X, m.Y, m.Z} {
		for row := range 3 {
			rounded[3*i+row] = math.Round(column.Axis(row)/step) * step
		}
	}
	return rounded
}

func arrayOf(v geom.Vec) *[3]float64 { return &[3]float64{v.X, v.Y, v.Z} }

func widened(v mgl32.Vec3) *[3]float64 { return arrayOf(geom.From(v)) }
