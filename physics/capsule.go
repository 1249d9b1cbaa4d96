package physics

import (
	"fmt"
	"math"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/poly"
)

// Capsule returns all that is within radius of the segment from -halfLength
// to halfLength along y. With no length it is a [Sphere].
func Capsule(radius, halfLength float32) (*Shape, error) {
	if !(radius >= minRadius && halfLength >= 0 && radius+halfLength <= maxCoordinate) {
		return nil, fmt.Errorf("physics: a capsule can't have radius %v and half-length %v", radius, halfLength)
	}
	r, h := float64(radius), float64(halfLength)
	return newShape([]convex{{half: geom.V(0, h, 0), inner: r, outer: r + h}}), nil
}

func (c *convex) isCapsule() bool { return c.half != geom.Vec{} }

// core returns the segment in the middle of a capsule, which for a sphere has no length.
func (c *convex) core() segment { return segment{c.centre.Sub(c.half), c.centre.Add(c.half)} }

// integrateRound adds the solid of a sphere or a capsule to the moments: a tube, and half a ball on each end.
func (c *convex) integrateRound(m *poly.Moments) {
	r, h := c.inner, c.half.Len()
	tube, ball := 2*math.Pi*r*r*h, 4*math.Pi/3*r*r*r
	across := tube*r*r/4 + ball*r*r/5
	along := tube*h*h/3 + ball*(h*h+0.75*h*r+r*r/5)
	volume, axis, offset := tube+ball, c.half.Unit(), c.centre.Sub(m.Origin)
	own := geom.Diagonal(across, across, across).Add(geom.Outer(axis, axis.Scale(along-across)))
	m.Zeroth += volume
	m.First = m.First.AddScaled(offset, volume)
	m.Second = m.Second.Add(own).Add(geom.Outer(offset, offset.Scale(volume)))
}

// hitCapsule returns where a ray of unit direction enters a capsule. One that starts inside misses.
func (c *convex) hitCapsule(origin, direction geom.Vec) (at float64, normal geom.Vec, ok bool) {
	core, axis, from := c.core(), c.half.Unit(), origin.Sub(c.centre)
	if origin.Sub(core.nearest(origin)).Len2() < c.inner*c.inner {
		return 0, geom.Vec{}, false
	}
	// Seen along the axis, the tube is a ball.
	if flat := direction.AddScaled(axis, -direction.Dot(axis)); flat.Len2() > 1e-18 {
		at, normal, ok = hitBall(from.AddScaled(axis, -from.Dot(axis)), flat.Unit(), c.inner)
		if at /= flat.Len(); ok && math.Abs(from.AddScaled(direction, at).Dot(axis)) <= c.half.Len() {
			return at, normal, true
		}
	}
	at, normal, ok = hitBall(origin.Sub(core.from), direction, c.inner)
	if other, otherNormal, met := hitBall(origin.Sub(core.to), direction, c.inner); met && (!ok || other < at) {
		return other, otherNormal, true
	}
	return at, normal, ok
}

// roundBox returns the bounds of a sphere or a capsule whose centre and axes are given.
func (c *convex) roundBox(centre geom.Vec, axes *geom.Mat) geom.Box {
	half := axes.Apply(c.half).Abs()
	return geom.Box{Min: centre.Sub(half), Max: centre.Add(half)}.Padded(c.inner)
}
