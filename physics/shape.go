package physics

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/poly"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics/internal/hull"
)

// Shape is what a body collides with: convex parts, or a [Surface]. It never
// changes, so any goroutine may build one, and bodies and worlds may share it.
type Shape struct {
	parts  []convex
	volume float64
	centre geom.Vec
	spread geom.Mat // the covariance about centre
}

// convex is a hull, a capsule or a sphere, in its shape's coordinates, or else the bounds of a whole surface.
type convex struct {
	hull         *hull.Hull // nil for the others
	surface      *surface
	centre       geom.Vec
	half         geom.Vec // from the centre to one end of a capsule's core; zero for the others
	inner, outer float64  // the radii of spheres about centre that fit inside and around it
	source       int32    // in a Compound: the index of the Part that it came from
}

func convexOf(h *hull.Hull) convex {
	return convex{hull: h, centre: h.Centre, inner: h.Inner, outer: h.Outer}
}

// margin returns the distance within which the part counts as near another.
func (c *convex) margin() float64 { return min(maxMargin, marginOfRadius*c.outer) }

// swing returns how far the surface can move for each radian turned about a point.
func (c *convex) swing(about geom.Vec) float64 {
	if c.hull == nil {
		return c.centre.Sub(about).Len() + c.outer - c.inner
	}
	return c.centre.Sub(about).Len() + c.outer
}

// Part places a shape in a [Compound].
type Part struct {
	Shape    *Shape
	Position mgl32.Vec3
	Rotation mgl32.Quat // zero means none
}

// Sphere returns a ball around the origin.
func Sphere(radius float32) (*Shape, error) {
	if !(radius >= minRadius && radius <= maxCoordinate) {
		return nil, fmt.Errorf("physics: a sphere can't have radius %v", radius)
	}
	return newShape([]convex{{inner: float64(radius), outer: float64(radius)}}), nil
}

// Box returns a box that reaches half from the origin along each axis.
// A flake is thickened to about a millimetre.
func Box(half mgl32.Vec3) (*Shape, error) {
	if !inRange(half) || min(half[0], half[1], half[2]) <= 0 {
		return nil, fmt.Errorf("physics: a box can't have half-extents %v", half)
	}
	return newShape([]convex{convexOf(hull.Box(geom.From(half)))}), nil
}

// Hull returns the convex hull of the points, or of the 64 that stick out most.
// Flat input is thickened to about a millimetre; points on one line are an error.
func Hull(points []mgl32.Vec3) (*Shape, error) {
	wide := make([]geom.Vec, len(points))
	for i, p := range points {
		if !inRange(p) {
			return nil, fmt.Errorf("physics: hull point %d is out of range: %v", i, p)
		}
		wide[i] = geom.From(p)
	}
	h := hull.New(wide, hull.MaxPoints)
	if h == nil {
		return nil, errors.New("physics: a hull needs three points that are not on one line")
	}
	return newShape([]convex{convexOf(h)}), nil
}

// Compound joins shapes into one. Where they overlap, the mass counts twice.
func Compound(parts ...Part) (*Shape, error) {
	if len(parts) == 0 {
		return nil, errors.New("physics: a compound needs a part")
	}
	all := make([]convex, 0, len(parts))
	for i, part := range parts {
		if part.Shape.empty() {
			return nil, fmt.Errorf("physics: part %d has no shape", i)
		}
		if part.Shape.isSurface() {
			return nil, fmt.Errorf("physics: part %d is a surface, which needs a body of its own", i)
		}
		if err := (State{Position: part.Position, Rotation: part.Rotation}).check(); err != nil {
			return nil, fmt.Errorf("%w in part %d", err, i)
		}
		pose := geom.FromPose(part.Position, part.Rotation)
		for _, c := range part.Shape.parts {
			c.centre = pose.Apply(c.centre)
			c.half = pose.Rotation.Rotate(c.half)
			c.source = int32(i)
			if c.hull != nil {
				c.hull = c.hull.Moved(pose)
			}
			all = append(all, c)
		}
	}
	return newShape(all), nil
}

func newShape(parts []convex) *Shape {
	m := poly.Moments{Origin: parts[0].centre}
	for _, c := range parts {
		if c.hull != nil {
			c.hull.Integrate(&m)
		} else {
			c.integrateRound(&m)
		}
	}
	return &Shape{parts: parts, volume: m.Zeroth, centre: m.Centre(), spread: m.Spread()}
}

func (s *Shape) empty() bool { return s == nil || len(s.parts) == 0 }

func (s *Shape) isSurface() bool { return s.parts[0].surface != nil }

// Hulls returns the triangles of each convex part, for drawing or export.
// A sphere or a capsule is given as a polyhedron, and a surface as it is. The caller owns the result.
func (s *Shape) Hulls() []mesh.Data {
	if s.empty() {
		return nil
	}
	if s.isSurface() {
		return []mesh.Data{s.parts[0].surface.data()}
	}
	all := make([]mesh.Data, len(s.parts))
	for i, c := range s.parts {
		h, data := c.hull, &all[i]
		if h == nil {
			h = c.faceted()
		}
		for _, p := range h.Points {
			data.Positions = append(data.Positions, p.Vec3())
		}
		h.Fan(func(a, b, c uint8) { data.Indices = append(data.Indices, uint32(a), uint32(b), uint32(c)) })
	}
	return all
}

// faceted returns the hull of a Fibonacci spiral on a sphere, whose halves are drawn apart for a capsule.
func (c *convex) faceted() *hull.Hull {
	axis := cmp.Or(c.half.Unit(), geom.V(0, 1, 0))
	u, v := axis.Basis()
	points := make([]geom.Vec, hull.MaxPoints)
	for i := range points {
		y := float64(2*i+1)/hull.MaxPoints - 1
		sin, cos := math.Sincos(2 * math.Pi * math.Phi * float64(i))
		ring := math.Sqrt(1 - y*y)
		out := axis.Scale(y).AddScaled(u, ring*cos).AddScaled(v, ring*sin)
		points[i] = c.centre.AddScaled(c.half, math.Copysign(1, y)).AddScaled(out, c.inner)
	}
	return hull.New(points, hull.MaxPoints)
}

// inRange reports whether v is finite and of a size that the engine handles.
func inRange(v mgl32.Vec3) bool { return geom.From(v).Abs().Largest() <= maxCoordinate }
