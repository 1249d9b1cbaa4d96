package geom

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fmath"
)

// Quat is a rotation when its length is one.
type Quat struct {
	V Vec
	W float64
}

// NoTurn is the identity rotation.
func NoTurn() Quat { return Quat{W: 1} }

// Turn returns the rotation by angle radians about a unit axis.
func Turn(axis Vec, angle float64) Quat {
	sin, cos := fmath.Sincos(float64(angle / 2))
	return Quat{axis.Scale(sin), cos}
}

// FromQuat widens and normalises a public rotation. Zero becomes the identity.
func FromQuat(q mgl32.Quat) Quat { return Quat{From(q.V), float64(q.W)}.Unit() }

// Quat32 rounds q to a public rotation.
func (q Quat) Quat32() mgl32.Quat { return mgl32.Quat{W: float32(q.W), V: q.V.Vec3()} }

// Mul returns the rotation r followed by q.
func (q Quat) Mul(r Quat) Quat {
	return Quat{q.V.Cross(r.V).AddScaled(r.V, q.W).AddScaled(q.V, r.W), float64(q.W*r.W) - q.V.Dot(r.V)}
}

// Inverse returns the opposite rotation.
func (q Quat) Inverse() Quat { return Quat{q.V.Neg(), q.W} }

// Unit returns q at length one, or the identity if q is zero.
func (q Quat) Unit() Quat {
	length := math.Sqrt(q.V.Len2() + float64(q.W*q.W))
	if length == 0 {
		return NoTurn()
	}
	return Quat{q.V.Scale(1 / length), q.W / length}
}

// Rotate turns v by q.
func (q Quat) Rotate(v Vec) Vec {
	t := q.V.Cross(v).Scale(2)
	return v.AddScaled(t, q.W).Add(q.V.Cross(t))
}

// Mat returns q as a matrix.
func (q Quat) Mat() Mat {
	x, y, z, w := q.V.X, q.V.Y, q.V.Z, q.W
	return Mat{
		Vec{1 - 2*(float64(y*y)+float64(z*z)), 2 * (float64(x*y) + float64(w*z)), 2 * (float64(x*z) - float64(w*y))},
		Vec{2 * (float64(x*y) - float64(w*z)), 1 - 2*(float64(x*x)+float64(z*z)), 2 * (float64(y*z) + float64(w*x))},
		Vec{2 * (float64(x*z) + float64(w*y)), 2 * (float64(y*z) - float64(w*x)), 1 - 2*(float64(x*x)+float64(y*y))},
	}
}

// Pose is a rotation followed by a translation.
type Pose struct {
	Position Vec
	Rotation Quat
}

// FromPose widens a public position and rotation.
func FromPose(position mgl32.Vec3, rotation mgl32.Quat) Pose {
	return Pose{From(position), FromQuat(rotation)}
}

// Apply takes a local point to the outer frame.
func (p Pose) Apply(v Vec) Vec { return p.Rotation.Rotate(v).Add(p.Position) }

// Local takes an outer point to the local frame.
func (p Pose) Local(v Vec) Vec { return p.Rotation.Inverse().Rotate(v.Sub(p.Position)) }

// Mul returns the pose r followed by p.
func (p Pose) Mul(r Pose) Pose { return Pose{p.Apply(r.Position), p.Rotation.Mul(r.Rotation)} }

// Inverse returns the pose that undoes p.
func (p Pose) Inverse() Pose { return Pose{p.Local(Vec{}), p.Rotation.Inverse()} }
