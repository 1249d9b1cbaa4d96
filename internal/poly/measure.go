package poly

import "github.com/sunder/sunder/internal/geom"

// Moments are the integrals of 1, r and r·rᵀ over a solid or a surface, with r measured from Origin.
type Moments struct {
	Origin geom.Vec
	Zeroth float64
	First  geom.Vec
	Second geom.Mat
}

// Centre returns the centroid.
func (m Moments) Centre() geom.Vec {
	if m.Zeroth == 0 {
		return m.Origin
	}
	return m.Origin.AddScaled(m.First, 1/m.Zeroth)
}

// Spread returns the covariance about the centroid.
func (m Moments) Spread() geom.Mat {
	if m.Zeroth == 0 {
		return geom.Mat{}
	}
	offset := m.First.Scale(1 / m.Zeroth)
	return m.Second.Scale(1 / m.Zeroth).Add(geom.Outer(offset, offset.Neg()))
}

// add takes in a simplex of this many corners and this measure. A tetrahedron's fourth corner is the origin.
func (m *Moments) add(a, b, c geom.Vec, corners, measure float64) {
	sum := a.Add(b).Add(c)
	m.Zeroth += measure
	m.First = m.First.AddScaled(sum, measure/corners)
	weight := measure / (corners * (corners + 1))
	row := func(a1, b1, c1, sum1 float64) geom.Vec {
		return a.Scale(a1).AddScaled(b, b1).AddScaled(c, c1).AddScaled(sum, sum1)
	}
	m.Second.X = m.Second.X.AddScaled(row(a.X, b.X, c.X, sum.X), weight)
	m.Second.Y = m.Second.Y.AddScaled(row(a.Y, b.Y, c.Y, sum.Y), weight)
	m.Second.Z = m.Second.Z.AddScaled(row(a.Z, b.Z, c.Z, sum.Z), weight)
}

// SolidMoments integrates over the space that the patches enclose.
func SolidMoments(patches []*Patch, origin geom.Vec) Moments {
	m := Moments{Origin: origin}
	Fan(patches, func(t geom.Triangle) {
		a, b, c := t.A.Sub(origin), t.B.Sub(origin), t.C.Sub(origin)
		m.add(a, b, c, 4, a.Dot(b.Cross(c))/6)
	})
	return m
}

// SurfaceMoments integrates over the patches' surface.
func SurfaceMoments(patches []*Patch, origin geom.Vec) Moments {
	m := Moments{Origin: origin}
	Fan(patches, func(t geom.Triangle) {
		m.add(t.A.Sub(origin), t.B.Sub(origin), t.C.Sub(origin), 3, t.AreaVector().Len())
	})
	return m
}

// Volume returns the signed volume that the patches enclose, seen from origin.
func Volume(patches []*Patch, origin geom.Vec) float64 {
	sum := 0.0
	Fan(patches, func(t geom.Triangle) { sum += t.A.Sub(origin).Dot(t.AreaVector()) })
	return sum / 3
}
