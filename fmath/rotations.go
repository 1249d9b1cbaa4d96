package fmath

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

func fourOf(q mgl32.Quat) mgl32.Vec4 { return q.V.Vec4(q.W) }
func quatOf(v mgl32.Vec4) mgl32.Quat { return mgl32.Quat{W: v[3], V: v.Vec3()} }

// QuatRotate returns the rotation by an angle in radians about a unit axis.
func QuatRotate(angle float32, axis mgl32.Vec3) mgl32.Quat {
	sin, cos := Sincos(float64(angle / 2))
	return mgl32.Quat{W: float32(cos), V: Scale(axis, float32(sin))}
}

// QuatBetweenVectors returns the least rotation that takes one direction to another.
func QuatBetweenVectors(from, to mgl32.Vec3) mgl32.Quat {
	from, to = Normalize(from), Normalize(to)
	if halfway := from.Add(to); Len(halfway) > 1e-3 {
		// Half the square of halfway is 1 + from·to, but keeps its digits when the two are nearly opposite.
		return QuatNormalize(mgl32.Quat{W: Dot(halfway, halfway) / 2, V: Cross(from, halfway)})
	}
	axis := mgl32.Vec3{0, -from[2], from[1]}
	if mgl32.Abs(from[0]) > 0.9 {
		axis = mgl32.Vec3{from[2], 0, -from[0]}
	}
	return mgl32.Quat{V: Normalize(axis)}
}

// QuatMul returns the rotation r followed by q.
func QuatMul(q, r mgl32.Quat) mgl32.Quat {
	return mgl32.Quat{W: float32(q.W*r.W) - Dot(q.V, r.V), V: AddScaled(AddScaled(Cross(q.V, r.V), r.V, q.W), q.V, r.W)}
}

// QuatInverse returns the opposite of a rotation of length one.
func QuatInverse(q mgl32.Quat) mgl32.Quat { return mgl32.Quat{W: q.W, V: Scale(q.V, -1)} }

// QuatLen returns a quaternion's length.
func QuatLen(q mgl32.Quat) float32 { return Len(fourOf(q)) }

// QuatNormalize returns q at length one, or the identity if q is zero.
func QuatNormalize(q mgl32.Quat) mgl32.Quat {
	if QuatLen(q) == 0 {
		return mgl32.QuatIdent()
	}
	return quatOf(Normalize(fourOf(q)))
}

// QuatSlerp returns the rotation a share of the way from q to r, by the shorter way and at a steady speed.
func QuatSlerp(q, r mgl32.Quat, share float32) mgl32.Quat {
	from, to := fourOf(QuatNormalize(q)), fourOf(QuatNormalize(r))
	if Dot(from, to) < 0 {
		to = Scale(to, -1)
	}
	fromShare, toShare := 1-share, share
	if angle := Acos(float64(min(Dot(from, to), 1))); angle > 0 {
		fromShare, toShare = float32(Sin(float64(fromShare)*angle)), float32(Sin(float64(toShare)*angle))
	}
	return quatOf(Normalize(AddScaled(Scale(from, fromShare), to, toShare)))
}

// Rotate turns v by a rotation of length one.
func Rotate(q mgl32.Quat, v mgl32.Vec3) mgl32.Vec3 {
	swing := Scale(Cross(q.V, v), 2)
	return AddScaled(v, swing, q.W).Add(Cross(q.V, swing))
}

// QuatToMat4 returns a rotation of length one as a transform.
func QuatToMat4(q mgl32.Quat) mgl32.Mat4 {
	return mgl32.Mat3FromCols(Rotate(q, mgl32.Vec3{1, 0, 0}), Rotate(q, mgl32.Vec3{0, 1, 0}), Rotate(q, mgl32.Vec3{0, 0, 1})).Mat4()
}

// Mat4ToQuat returns the rotation of a transform that has no scale. Of the four ways
// to find it, it takes the one that divides by the most (Shepperd, 1978).
func Mat4ToQuat(m mgl32.Mat4) mgl32.Quat {
	x, y, z := m.Col(0), m.Col(1), m.Col(2)
	// Each row is the quaternion, times four times one of its own numbers.
	rows := [4]mgl32.Vec4{
		{1 + x[0] - y[1] - z[2], x[1] + y[0], x[2] + z[0], y[2] - z[1]},
		{x[1] + y[0], 1 - x[0] + y[1] - z[2], y[2] + z[1], z[0] - x[2]},
		{x[2] + z[0], y[2] + z[1], 1 - x[0] - y[1] + z[2], x[1] - y[0]},
		{y[2] - z[1], z[0] - x[2], x[1] - y[0], 1 + x[0] + y[1] + z[2]},
	}
	best := 3
	for i := range 3 {
		if rows[i][i] > rows[best][best] {
			best = i
		}
	}
	return quatOf(Scale(rows[best], float32(0.5/math.Sqrt(float64(rows[best][best])))))
}
