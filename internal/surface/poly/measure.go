package poly

import (
	"math"

	"github.com/sunder/sunder/internal/numeric/geom"
)

// Each patch keeps its own integrals, about its own centre, once they have been asked for. Measuring
// a piece then costs its new faces and a sum over its patches, and is as exact far from the origin as near it.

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

// quadratic holds the integrals of each monomial of degree two or less, times some weight.
type quadratic struct{ one, x, y, z, xx, xy, xz, yy, yz, zz float64 }

// addShifted adds scale times the integrals q, with every position moved by d.
func (sum *quadratic) addShifted(q *quadratic, d geom.Vec, scale float64) {
	x, y, z := q.x+float64(d.X*q.one), q.y+float64(d.Y*q.one), q.z+float64(d.Z*q.one)
	sum.one += float64(scale * q.one)
	sum.x += float64(scale * x)
	sum.y += float64(scale * y)
	sum.z += float64(scale * z)
	sum.xx += float64(scale * (q.xx + float64(d.X*(q.x+x))))
	sum.yy += float64(scale * (q.yy + float64(d.Y*(q.y+y))))
	sum.zz += float64(scale * (q.zz + float64(d.Z*(q.z+z))))
	sum.xy += float64(scale * (q.xy + float64(d.X*q.y) + float64(d.Y*x)))
	sum.xz += float64(scale * (q.xz + float64(d.X*q.z) + float64(d.Z*x)))
	sum.yz += float64(scale * (q.yz + float64(d.Y*q.z) + float64(d.Z*y)))
}

// addTriangle adds the integrals over a triangle of this area, times 12.
func (sum *quadratic) addTriangle(a, b, c geom.Vec, area float64) {
	s := a.Add(b).Add(c)
	sum.one += float64(12 * area)
	sum.x += float64(4 * area * s.X)
	sum.y += float64(4 * area * s.Y)
	sum.z += float64(4 * area * s.Z)
	sum.xx += float64(area * (float64(s.X*s.X) + float64(a.X*a.X) + float64(b.X*b.X) + float64(c.X*c.X)))
	sum.xy += float64(area * (float64(s.X*s.Y) + float64(a.X*a.Y) + float64(b.X*b.Y) + float64(c.X*c.Y)))
	sum.xz += float64(area * (float64(s.X*s.Z) + float64(a.X*a.Z) + float64(b.X*b.Z) + float64(c.X*c.Z)))
	sum.yy += float64(area * (float64(s.Y*s.Y) + float64(a.Y*a.Y) + float64(b.Y*b.Y) + float64(c.Y*c.Y)))
	sum.yz += float64(area * (float64(s.Y*s.Z) + float64(a.Y*a.Z) + float64(b.Y*b.Z) + float64(c.Y*c.Z)))
	sum.zz += float64(area * (float64(s.Z*s.Z) + float64(a.Z*a.Z) + float64(b.Z*b.Z) + float64(c.Z*c.Z)))
}

func (sum *quadratic) moments(origin geom.Vec) Moments {
	second := geom.Mat{X: geom.V(sum.xx, sum.xy, sum.xz), Y: geom.V(sum.xy, sum.yy, sum.yz), Z: geom.V(sum.xz, sum.yz, sum.zz)}
	return Moments{origin, sum.one, geom.V(sum.x, sum.y, sum.z), second}
}

// SolidMoments integrates over the space that closed patches enclose. For any patches, Zeroth is their [Volume].
func SolidMoments(patches []*Patch, origin geom.Vec) Moments {
	var sum quadratic // each monomial's flux, times x
	volume := 0.0
	for _, p := range patches {
		f, shift := p.flux(), p.Box.Centre().Sub(origin)
		sum.addShifted(&f.timesX, shift, 1)
		sum.addShifted(&f.plain, shift, shift.X)
		volume += f.cone + shift.Dot(f.area)/3
	}
	// x times a monomial with n factors of x has n+1 times that monomial as its derivative.
	inside := quadratic{volume, sum.x / 2, sum.y, sum.z, sum.xx / 3, sum.xy / 2, sum.xz / 2, sum.yy, sum.yz, sum.zz}
	return inside.moments(origin)
}

// Volume returns the signed volume that the patches enclose, seen from origin.
func Volume(patches []*Patch, origin geom.Vec) float64 {
	volume := 0.0
	for _, p := range patches {
		f := p.flux()
		volume += f.cone + p.Box.Centre().Sub(origin).Dot(f.area)/3
	}
	return volume
}

// Facing returns the sum of the faces' area vectors, which is zero for a closed surface.
func Facing(patches []*Patch) (sum geom.Vec) {
	for _, p := range patches {
		sum = sum.Add(p.flux().area)
	}
	return sum
}

// surface holds a patch's integrals by area.
type surface struct {
	integrals quadratic // times 12
	rim       uint64    // the sum of its edges' hashes
}

func (p *Patch) surface() *surface {
	s := p.surfaces.Load()
	if s == nil {
		s = integrateSurface(p)
		p.surfaces.Store(s)
	}
	return s
}

func integrateSurface(p *Patch) *surface {
	s, centre := &surface{}, p.Box.Centre()
	Fan([]*Patch{p}, func(t geom.Triangle) {
		s.integrals.addTriangle(t.A.Sub(centre), t.B.Sub(centre), t.C.Sub(centre), t.AreaVector().Len())
	})
	for face := range p.Faces {
		ring := p.Ring(face)
		from := p.Points[ring[len(ring)-1].Point].hash()
		for _, c := range ring {
			to := p.Points[c.Point].hash()
			s.rim += from*(to>>29) - to*(from>>29) // the opposite edge cancels this
			from = to
		}
	}
	return s
}

// SurfaceMoments integrates over the patches' surface.
func SurfaceMoments(patches []*Patch, origin geom.Vec) Moments {
	var sum quadratic
	for _, p := range patches {
		sum.addShifted(&p.surface().integrals, p.Box.Centre().Sub(origin), 1.0/12)
	}
	return sum.moments(origin)
}

// Area returns the area of the patches' faces.
func Area(patches []*Patch) float64 {
	sum := 0.0
	for _, p := range patches {
		sum += p.surface().integrals.one
	}
	return sum / 12
}

// Watertight reports whether every edge has an opposite one at the same place. It goes by a
// 64-bit checksum, so false is certain, and true is wrong only if hashes collide.
func Watertight(patches []*Patch) bool {
	var rim uint64
	for _, p := range patches {
		rim += p.surface().rim
	}
	return rim == 0
}

// hash is the same for equal positions.
func (p Point) hash() uint64 {
	bits := func(x float32) uint64 {
		if x == 0 { // of either sign
			return 0
		}
		return uint64(math.Float32bits(x))
	}
	hash := bits(p.X)*0x9e3779b97f4a7c15 + bits(p.Y)*0xc2b2ae3d27d4eb4f + bits(p.Z)*0xd6e8feb86659fd93 + 1
	hash = (hash ^ hash>>32) * 0x9e3779b97f4a7c15
	return hash ^ hash>>31
}
