// Package shape is the geometry that bodies collide with: hulls, spheres, capsules and surfaces
// of triangles. It answers what can be asked of one part alone, in its own coordinates. Nothing here changes once it is built.
package shape

import (
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/poly"
	"github.com/sunder/sunder/physics/internal/hull"
	"github.com/sunder/sunder/physics/internal/tuning"
)

// Shape is some convex parts, or one that is a surface.
type Shape struct {
	Parts  []Part
	Volume float64  `state:"derived"`
	Centre geom.Vec `state:"derived"`
	Spread geom.Mat `state:"derived"` // the covariance about the centre
	Varied bool     `state:"derived"` // some part has traits
}

// New joins one or more convex parts, which it keeps.
func New(parts []Part) *Shape {
	m := poly.Moments{Origin: parts[0].Centre}
	for _, c := range parts {
		if c.Hull != nil {
			c.Hull.Integrate(&m)
		} else {
			c.integrateRound(&m)
		}
	}
	varied := slices.ContainsFunc(parts, func(c Part) bool { return c.Traits != nil })
	return &Shape{Parts: parts, Varied: varied, Volume: m.Zeroth, Centre: m.Centre(), Spread: m.Spread()}
}

// IsSurface reports whether the only part is a surface.
func (s *Shape) IsSurface() bool { return s.Parts[0].Surface != nil }

// Hulls returns the hull of each part, or one that stands for it. The shape must be no surface.
func (s *Shape) Hulls() []*hull.Hull {
	hulls := make([]*hull.Hull, len(s.Parts))
	for i := range s.Parts {
		hulls[i] = s.Parts[i].Hull
		if hulls[i] == nil {
			hulls[i] = s.Parts[i].faceted()
		}
	}
	return hulls
}

// Part is a hull, a capsule or a sphere, in its shape's coordinates, or else the bounds of a whole surface.
type Part struct {
	Hull         *hull.Hull // nil for the others
	Surface      *Surface
	Centre       geom.Vec
	Half         geom.Vec // from the centre to one end of a capsule's core; zero for the others
	Inner, Outer float64  // the radii of spheres about centre that fit inside and around it
	Source       int32    // in a Compound: the index of the Part that it came from
	Traits       *Traits  // nil if it has its body's
}

// PartOf returns the part that is a hull.
func PartOf(h *hull.Hull) Part {
	return Part{Hull: h, Centre: h.Centre, Inner: h.Inner, Outer: h.Outer}
}

// Moved returns a convex part in another place.
func (c Part) Moved(pose geom.Pose) Part {
	c.Centre, c.Half = pose.Apply(c.Centre), pose.Rotation.Rotate(c.Half)
	if c.Hull != nil {
		c.Hull = c.Hull.Moved(pose)
	}
	return c
}

// Margin returns the distance within which the part counts as near another.
func (c *Part) Margin() float64 { return min(tuning.MaxMargin, tuning.MarginOfRadius*c.Outer) }

// Swing returns how far the surface can move for each radian turned about a point.
func (c *Part) Swing(about geom.Vec) float64 {
	if c.Hull == nil {
		return c.Centre.Sub(about).Len() + c.Outer - c.Inner
	}
	return c.Centre.Sub(about).Len() + c.Outer
}

// Stray returns how far the surface gets from where a straight path would take it, when the part turns by an angle at the end of an arm.
func (c *Part) Stray(angle, arm float64) float64 {
	return float64(angle * (c.Swing(c.Centre) + float64(angle*arm/2)))
}

// Hit returns where a ray of unit direction enters the part. It may miss a surface that is beyond reach.
func (c *Part) Hit(origin, direction geom.Vec, reach float64) (at float64, normal geom.Vec, ok bool) {
	if c.Surface != nil {
		return c.Surface.hit(origin, direction, reach)
	}
	if c.Hull != nil {
		return c.Hull.Hit(origin, direction)
	}
	if c.IsCapsule() {
		return c.hitCapsule(origin, direction)
	}
	return hitBall(origin.Sub(c.Centre), direction, c.Outer)
}

// Outward returns the unit direction out of a convex part towards p, and how far outside p lies.
func (c *Part) Outward(p geom.Vec) (normal geom.Vec, distance float64) {
	if c.Hull != nil {
		return c.Hull.Nearest(p)
	}
	away := p.Sub(c.Core().Nearest(p))
	if distance = away.Len(); distance > 1e-9*c.Outer {
		return away.Scale(1 / distance), distance - c.Inner
	}
	if normal = geom.V(0, 1, 0); c.IsCapsule() {
		normal, _ = c.Half.Unit().Basis()
	}
	return normal, -c.Inner
}

// flakeDepth is in metres. The hulls of flakes are thickened, and those of a neat stack overlap by less.
const flakeDepth = 1e-3

// Contains reports whether a point in the shape's coordinates is well inside a part that is no surface.
func (c *Part) Contains(point geom.Vec) bool {
	depth := min(flakeDepth, 0.9*c.Inner)
	if c.Hull == nil {
		_, distance := c.Outward(point)
		return distance < -depth
	}
	return !slices.ContainsFunc(c.Hull.Planes, func(face geom.Plane) bool { return face.Distance(point) >= -depth })
}
