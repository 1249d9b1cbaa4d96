package shape

import (
	"cmp"
	"math"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/poly"
	"github.com/sunder/sunder/physics/internal/hull"
)

// IsCapsule reports whether the part is round and has some length.
func (c *Part) IsCapsule() bool { return c.Half != geom.Vec{} }

// Core returns the segment in the middle of a capsule, which for a sphere has no length.
func (c *Part) Core() Segment { return Segment{c.Centre.Sub(c.Half), c.Centre.Add(c.Half)} }

// integrateRound adds the solid of a sphere or a capsule to the moments: a tube, and half a ball on each end.
func (c *Part) integrateRound(m *poly.Moments) {
	r, h := c.Inner, c.Half.Len()
	tube, ball := float64(2*math.Pi*r*r*h), float64(4*math.Pi/3*r*r*r)
	across := float64(tube*r*r/4) + ball*r*r/5
	along := tube*h*h/3 + float64(ball*(float64(h*h)+float64(0.75*h*r)+r*r/5))
	volume, axis, offset := tube+ball, c.Half.Unit(), c.Centre.Sub(m.Origin)
	own := geom.Diagonal(across, across, across).Add(geom.Outer(axis, axis.Scale(along-across)))
	m.Zeroth += volume
	m.First = m.First.AddScaled(offset, volume)
	m.Second = m.Second.Add(own).Add(geom.Outer(offset, offset.Scale(volume)))
}

// hitCapsule returns where a ray of unit direction enters a capsule. One that starts inside misses.
func (c *Part) hitCapsule(origin, direction geom.Vec) (at float64, normal geom.Vec, ok bool) {
	core, axis, from := c.Core(), c.Half.Unit(), origin.Sub(c.Centre)
	if origin.Sub(core.Nearest(origin)).Len2() < c.Inner*c.Inner {
		return 0, geom.Vec{}, false
	}
	// Seen along the axis, the tube is a ball.
	if flat := direction.AddScaled(axis, -direction.Dot(axis)); flat.Len2() > 1e-18 {
		at, normal, ok = hitBall(from.AddScaled(axis, -from.Dot(axis)), flat.Unit(), c.Inner)
		if at /= flat.Len(); ok && math.Abs(from.AddScaled(direction, at).Dot(axis)) <= c.Half.Len() {
			return at, normal, true
		}
	}
	at, normal, ok = hitBall(origin.Sub(core.From), direction, c.Inner)
	if other, otherNormal, met := hitBall(origin.Sub(core.To), direction, c.Inner); met && (!ok || other < at) {
		return other, otherNormal, true
	}
	return at, normal, ok
}

// RoundBox returns the bounds of a sphere or a capsule whose centre and axes are given.
func (c *Part) RoundBox(centre geom.Vec, axes *geom.Mat) geom.Box {
	half := axes.Apply(c.Half).Abs()
	return geom.Box{Min: centre.Sub(half), Max: centre.Add(half)}.Padded(c.Inner)
}

// hitBall returns where a ray of unit direction enters a ball around the origin.
func hitBall(from, direction geom.Vec, radius float64) (at float64, normal geom.Vec, ok bool) {
	nearest := -from.Dot(direction)
	inside := float64(radius*radius) - from.AddScaled(direction, nearest).Len2()
	if inside < 0 {
		return 0, geom.Vec{}, false
	}
	at = nearest - math.Sqrt(inside)
	return at, from.AddScaled(direction, at).Unit(), at >= 0
}

// faceted returns the hull of a Fibonacci spiral on a sphere, whose halves are drawn apart for a capsule.
func (c *Part) faceted() *hull.Hull {
	axis := cmp.Or(c.Half.Unit(), geom.V(0, 1, 0))
	u, v := axis.Basis()
	points := make([]geom.Vec, hull.MaxPoints)
	for i := range points {
		y := float64(float64(2*i+1)/hull.MaxPoints) - 1
		sin, cos := fmath.Sincos(float64(2 * math.Pi * math.Phi * float64(i)))
		ring := math.Sqrt(1 - float64(y*y))
		out := axis.Scale(y).AddScaled(u, ring*cos).AddScaled(v, ring*sin)
		points[i] = c.Centre.AddScaled(c.Half, math.Copysign(1, y)).AddScaled(out, c.Inner)
	}
	return hull.New(points, hull.MaxPoints)
}
