package statics

import (
	"cmp"
	"math"
	"slices"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/internal/numeric/geom"
)

// mostCorners is how many points of a section's outline are kept. A circle's are then within 8% of its rim.
const mostCorners = 8

// corner is a point in a section's plane, measured from its centre along its axes.
type corner struct{ u, v float32 }

// Section is the face across which two parts are joined. It never changes.
type Section struct {
	Centre geom.Vec
	Normal geom.Vec
	Area   float64

	u       geom.Vec // a principal axis; the other is Normal × u
	uu, vv  float64  // the integrals of u² and v² over the area
	reach   float64  // from the centre to the farthest corner
	count   int
	outline [mostCorners]corner // of its convex hull
}

// NewSection measures convex polygons as one section, in the plane that they face on average.
// It returns nil if they have no area.
func NewSection(polygons ...[]geom.Vec) *Section {
	var facing geom.Vec
	for _, polygon := range polygons {
		facing = facing.Add(geom.AreaVector(polygon))
	}
	s := &Section{Normal: facing.Unit(), Area: facing.Len()}
	if !(s.Area > 0) {
		return nil
	}
	origin := polygons[0][0]
	u, v := s.Normal.Basis()
	var first geom.Vec
	var uu, uv, vv float64
	for _, polygon := range polygons {
		for i := 2; i < len(polygon); i++ {
			t := geom.Triangle{A: polygon[0].Sub(origin), B: polygon[i-1].Sub(origin), C: polygon[i].Sub(origin)}
			area, sum := t.AreaVector().Dot(s.Normal), t.A.Add(t.B).Add(t.C)
			first = first.AddScaled(sum, area/3)
			for _, p := range [4]geom.Vec{t.A, t.B, t.C, sum} {
				x, y := p.Dot(u), p.Dot(v)
				uu += float64(area / 12 * x * x)
				uv += float64(area / 12 * x * y)
				vv += float64(area / 12 * y * y)
			}
		}
	}
	offset := first.Scale(1 / s.Area)
	s.Centre = origin.Add(offset)
	x, y := offset.Dot(u), offset.Dot(v)
	uu -= float64(s.Area * x * x)
	uv -= float64(s.Area * x * y)
	vv -= float64(s.Area * y * y)

	sin, cos := fmath.Sincos(float64(fmath.Atan2(2*uv, uu-vv) / 2))
	s.u = u.Scale(cos).AddScaled(v, sin)
	s.uu = float64(uu*cos*cos) + float64(2*uv*sin*cos) + float64(vv*sin*sin)
	s.vv = uu + vv - s.uu
	if !(s.vv > 0) {
		return nil
	}
	s.trace(polygons)
	return s
}

// Width returns the short side of the rectangle that has the section's second moments.
func (s *Section) Width() float64 { return math.Sqrt(12 * s.vv / s.Area) }

// Outline appends the corners of the section's convex hull, or of the eight-sided polygon that fills it best.
func (s *Section) Outline(points []geom.Vec) []geom.Vec {
	v := s.Normal.Cross(s.u)
	for _, c := range s.corners() {
		points = append(points, s.Centre.AddScaled(s.u, float64(c.u)).AddScaled(v, float64(c.v)))
	}
	return points
}

func (s *Section) corners() []corner { return s.outline[:s.count] }

// trace finds the outline: the convex hull by Andrew's monotone chain, less the corners that add least to it.
func (s *Section) trace(polygons [][]geom.Vec) {
	v := s.Normal.Cross(s.u)
	points := make([]corner, 0, 32)
	for _, polygon := range polygons {
		for _, p := range polygon {
			points = append(points, corner{float32(p.Sub(s.Centre).Dot(s.u)), float32(p.Sub(s.Centre).Dot(v))})
		}
	}
	slices.SortFunc(points, func(a, b corner) int { return cmp.Or(cmp.Compare(a.u, b.u), cmp.Compare(a.v, b.v)) })
	hull := make([]corner, 0, 32)
	for range 2 {
		start := len(hull)
		for _, p := range points {
			for len(hull) >= start+2 && turn(hull[len(hull)-2], hull[len(hull)-1], p) <= 0 {
				hull = hull[:len(hull)-1]
			}
			hull = append(hull, p)
		}
		hull = hull[:len(hull)-1]
		slices.Reverse(points)
	}
	for len(hull) > 3 {
		flattest, least := 0, math.Inf(1)
		for i, p := range hull {
			added := turn(hull[(i+len(hull)-1)%len(hull)], p, hull[(i+1)%len(hull)])
			if added < least {
				flattest, least = i, added
			}
		}
		if len(hull) <= mostCorners && least > 1e-3*s.Area {
			break
		}
		hull = slices.Delete(hull, flattest, flattest+1)
	}
	s.count = copy(s.outline[:], hull)
	for _, c := range hull {
		s.reach = max(s.reach, fmath.Hypot(float64(c.u), float64(c.v)))
	}
}

// turn returns twice the area of a triangle, which is negative if it runs clockwise.
func turn(a, b, c corner) float64 {
	return float64(float64(b.u-a.u)*float64(c.v-a.v)) - float64(float64(b.v-a.v)*float64(c.u-a.u))
}
