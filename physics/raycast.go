package physics

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
)

// Hit is where a ray or a cast shape meets a body, in world coordinates.
type Hit struct {
	Body     BodyID
	Point    mgl32.Vec3
	Normal   mgl32.Vec3 // out of the body
	Distance float32
	Part     int // which of the parts given to [Compound] was met; zero for other shapes
}

// Raycast returns the first surface within reach metres along a direction of
// any length. It passes out of a convex part that it starts in,
// and through the back of a [Surface]. Like every query, it wakes nothing, and sees no sensor or disabled body.
func (w *World) Raycast(origin, direction mgl32.Vec3, reach float32) (hit Hit, ok bool) {
	return w.raycast(origin, direction, reach, nil)
}

// RaycastWith is [World.Raycast] for only the bodies that a body with this filter would collide with.
func (w *World) RaycastWith(origin, direction mgl32.Vec3, reach float32, filter Filter) (hit Hit, ok bool) {
	return w.raycast(origin, direction, reach, &filter)
}

// sees reports whether a query looks at a body. One with no filter sees even those that ignore every layer.
func sees(filter *Filter, b *body) bool { return filter == nil || filter.Meets(b.filter) }

func (w *World) raycast(origin, direction mgl32.Vec3, reach float32, filter *Filter) (hit Hit, ok bool) {
	from, along, limit := geom.From(origin), geom.From(direction).Unit(), float64(reach)
	if !from.Finite() || !along.Finite() || along == (geom.Vec{}) || !(limit >= 0) {
		return Hit{}, false
	}
	w.proxiesAlong(from, along, limit, func(p *proxy) float64 {
		b := w.bodies.at(p.body)
		if !sees(filter, b) {
			return limit
		}
		at, normal, met := p.part.hit(b.toLocal(from), b.axes.ApplyTransposed(along), limit)
		if met && at <= limit {
			hit = Hit{b.id, from.AddScaled(along, at).Vec3(), b.axes.Apply(normal).Vec3(), float32(at), int(p.part.source)}
			limit, ok = at, true
		}
		return limit
	})
	return hit, ok
}

func (c *convex) hit(origin, direction geom.Vec, reach float64) (at float64, normal geom.Vec, ok bool) {
	if c.surface != nil {
		return c.surface.hit(origin, direction, reach)
	}
	if c.hull != nil {
		return c.hull.Hit(origin, direction)
	}
	if c.isCapsule() {
		return c.hitCapsule(origin, direction)
	}
	return hitBall(origin.Sub(c.centre), direction, c.outer)
}

// hitBall returns where a ray of unit direction enters a ball around the origin.
func hitBall(from, direction geom.Vec, radius float64) (at float64, normal geom.Vec, ok bool) {
	nearest := -from.Dot(direction)
	inside := radius*radius - from.AddScaled(direction, nearest).Len2()
	if inside < 0 {
		return 0, geom.Vec{}, false
	}
	at = nearest - math.Sqrt(inside)
	return at, from.AddScaled(direction, at).Unit(), at >= 0
}
