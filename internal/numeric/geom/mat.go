package geom

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fmath"
)

// Mat is a 3x3 matrix, by columns.
type Mat struct{ X, Y, Z Vec }

// Diagonal returns the matrix that scales each axis.
func Diagonal(x, y, z float64) Mat { return Mat{Vec{X: x}, Vec{Y: y}, Vec{Z: z}} }

// Outer returns a·bᵀ.
func Outer(a, b Vec) Mat { return Mat{a.Scale(b.X), a.Scale(b.Y), a.Scale(b.Z)} }

// Skew returns the matrix that takes v to a × v.
func Skew(a Vec) Mat { return Mat{Vec{0, a.Z, -a.Y}, Vec{-a.Z, 0, a.X}, Vec{a.Y, -a.X, 0}} }

// FromMat widens a public matrix.
func FromMat(m mgl32.Mat3) Mat { return Mat{From(m.Col(0)), From(m.Col(1)), From(m.Col(2))} }

// Mat3 rounds m to a public matrix.
func (m Mat) Mat3() mgl32.Mat3 { return mgl32.Mat3FromCols(m.X.Vec3(), m.Y.Vec3(), m.Z.Vec3()) }

// Apply returns m·v. It takes a pointer because the compiler would copy the matrix for each call, even when that is inlined.
func (m *Mat) Apply(v Vec) Vec {
	return Vec{
		float64(m.X.X*v.X) + float64(m.Y.X*v.Y) + float64(m.Z.X*v.Z),
		float64(m.X.Y*v.X) + float64(m.Y.Y*v.Y) + float64(m.Z.Y*v.Z),
		float64(m.X.Z*v.X) + float64(m.Y.Z*v.Y) + float64(m.Z.Z*v.Z),
	}
}

// ApplyTransposed returns mᵀ·v.
func (m *Mat) ApplyTransposed(v Vec) Vec { return Vec{m.X.Dot(v), m.Y.Dot(v), m.Z.Dot(v)} }

// Reach returns how far a box reaches along each axis once m is applied to it, if it reached half before.
func (m *Mat) Reach(half Vec) Vec {
	return m.X.Abs().Scale(half.X).AddScaled(m.Y.Abs(), half.Y).AddScaled(m.Z.Abs(), half.Z)
}

// Mul returns m·n.
func (m Mat) Mul(n Mat) Mat { return Mat{m.Apply(n.X), m.Apply(n.Y), m.Apply(n.Z)} }

// Add returns m + n.
func (m Mat) Add(n Mat) Mat { return Mat{m.X.Add(n.X), m.Y.Add(n.Y), m.Z.Add(n.Z)} }

// Scale returns s·m.
func (m Mat) Scale(s float64) Mat { return Mat{m.X.Scale(s), m.Y.Scale(s), m.Z.Scale(s)} }

// Transposed returns mᵀ.
func (m Mat) Transposed() Mat {
	return Mat{Vec{m.X.X, m.Y.X, m.Z.X}, Vec{m.X.Y, m.Y.Y, m.Z.Y}, Vec{m.X.Z, m.Y.Z, m.Z.Z}}
}

// Trace returns the sum of the diagonal.
func (m Mat) Trace() float64 { return m.X.X + m.Y.Y + m.Z.Z }

// Det returns the determinant.
func (m Mat) Det() float64 { return m.X.Dot(m.Y.Cross(m.Z)) }

// Cofactors returns Det times the inverse transpose: the matrix that carries normals.
func (m Mat) Cofactors() Mat { return Mat{m.Y.Cross(m.Z), m.Z.Cross(m.X), m.X.Cross(m.Y)} }

// Inverse returns m⁻¹, or zero if m is singular. There is no threshold, because a shard's inertia is tiny.
func (m Mat) Inverse() Mat {
	det := m.Det()
	if det == 0 {
		return Mat{}
	}
	return m.Cofactors().Transposed().Scale(1 / det)
}

// Solve returns m⁻¹·v, or zero if m is singular.
func (m Mat) Solve(v Vec) Vec {
	inverse := m.Inverse()
	return inverse.Apply(v)
}

// Eigen returns the eigenvalues of a symmetric matrix, lowest first, and a
// rotation whose columns are their eigenvectors. It uses Jacobi rotations.
func (m Mat) Eigen() (values Vec, axes Mat) {
	axis := [3]Vec{{X: 1}, {Y: 1}, {Z: 1}}
	for range 16 {
		settled := true
		for i := range 3 {
			p, q := axis[i], axis[(i+1)%3]
			mp := m.Apply(p)
			pp, pq, qq := p.Dot(mp), q.Dot(mp), q.Dot(m.Apply(q))
			if math.Abs(pq) <= 1e-12*(math.Abs(pp)+math.Abs(qq)) {
				continue
			}
			settled = false
			sin, cos := fmath.Sincos(float64(fmath.Atan(2*pq/(pp-qq)) / 2))
			axis[i], axis[(i+1)%3] = p.Scale(cos).AddScaled(q, sin), q.Scale(cos).AddScaled(p, -sin)
		}
		if settled {
			break
		}
	}
	value := func(i int) float64 { return axis[i].Dot(m.Apply(axis[i])) }
	for _, i := range [3]int{0, 1, 0} {
		if value(i) > value(i+1) {
			axis[i], axis[i+1] = axis[i+1], axis[i]
		}
	}
	return Vec{value(0), value(1), value(2)}, Mat{axis[0], axis[1], axis[0].Cross(axis[1])}
}
