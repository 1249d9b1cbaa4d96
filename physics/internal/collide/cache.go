package collide

import (
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/physics/internal/rigid"
	"github.com/sunder/sunder/physics/internal/shape"
	"github.com/sunder/sunder/physics/internal/tuning"
)

// Cache is what is known of a pair of parts from the last time that they were looked at.
type Cache struct {
	Axis      geom.Vec // the last direction that separated the parts best, or zero
	feature   feature  // that gave it, if they were near
	Clearance float64  `state:"scratch"` // how much nearer they may come along it before they need points; zero if unknown; only for the caller of Update

	// The last result holds until B has moved by slack from this pose in A's coordinates. With no slack the pose is zero, which a save packs well.
	centre   geom.Vec
	rotation geom.Quat
	Slack    float64

	// Those that have points: one between convex parts, unless they spin fast. Most pairs have none, and so stay small.
	Manifolds []Manifold

	nesting   nesting
	OnSurface bool       `state:"derived"`
	Exit      geom.Plane // from a surface: the nearest way out for a buried B, in A's coordinates; zero for others
}

// Touching reports whether the pair has points.
func (c *Cache) Touching() bool { return len(c.Manifolds) > 0 }

// Leads reports whether a part should be the A of a pair with another: the surface, the hull or the larger.
// The narrow phase works in the coordinates of A's shape.
func Leads(part, other *shape.Part) bool {
	switch {
	case part.Surface != nil || other.Surface != nil:
		return part.Surface != nil
	case (part.Hull == nil) != (other.Hull == nil):
		return part.Hull != nil
	case part.IsCapsule() != other.IsCapsule():
		return part.IsCapsule()
	}
	return part.Outer > other.Outer
}

// Pair is a part of each of two bodies. A is the one that leads; see [Leads].
type Pair struct {
	A, B         *rigid.Body
	PartA, PartB *shape.Part
}

// pose returns where B's part is, in A's coordinates.
func (p *Pair) pose() (centre geom.Vec, rotation geom.Quat) {
	return p.A.ToLocal(p.B.ToWorld(p.PartB.Centre)), p.A.Rotation.Inverse().Mul(p.B.Rotation)
}

func (p *Pair) margin() float64 { return min(p.PartA.Margin(), p.PartB.Margin()) }

// relativeSpeed returns the highest speed of any point of B's part against A.
func (p *Pair) relativeSpeed() float64 {
	a, b, where := p.A, p.B, p.B.ToWorld(p.PartB.Centre)
	speed := b.VelocityAt(where.Sub(b.Centre)).Sub(a.VelocityAt(where.Sub(a.Centre))).Len()
	if p.PartB.Hull != nil {
		return speed + float64(b.Spin.Sub(a.Spin).Len()*p.PartB.Outer)
	}
	return speed + b.Spin.Sub(a.Spin).Cross(b.Axes.Apply(p.PartB.Half)).Len()
}

// swing returns how much nearer turning may bring the surfaces in some time.
func (p *Pair) swing(dt float64) float64 {
	a, b := p.A, p.B
	armA := min(p.PartA.Swing(a.LocalCentre), b.ToWorld(p.PartB.Centre).Sub(a.Centre).Len()+p.PartB.Outer)
	return float64((float64(b.Spin.Len()*p.PartB.Swing(b.LocalCentre)) + float64(a.Spin.Len()*armA)) * dt)
}

// course returns how B's part travels against A's in some time, in the world, and how much nearer turning may bring their surfaces.
func (p *Pair) course(dt float64) (travel geom.Vec, swing float64) {
	centre := p.B.ToWorld(p.PartB.Centre)
	velocityA, swingA := courseOf(p.A, p.PartA, centre, p.PartB.Outer, dt)
	velocityB, swingB := courseOf(p.B, p.PartB, centre, p.PartB.Outer, dt)
	return velocityB.Sub(velocityA).Scale(dt), swingA + swingB
}

// courseOf is one body's share of that, for the points of its part within a ball.
func courseOf(b *rigid.Body, part *shape.Part, centre geom.Vec, radius, dt float64) (velocity geom.Vec, swing float64) {
	angle := float64(b.Spin.Len() * dt)
	swing = float64(angle * min(part.Swing(b.LocalCentre), centre.Sub(b.Centre).Len()+radius))
	if angle > 0 && b.Orbits(angle) {
		arm := b.ToWorld(part.Centre).Sub(b.Centre)
		if stray := part.Stray(angle, arm.Len()); stray < swing {
			return b.VelocityAt(arm), stray
		}
	}
	return b.Velocity, swing
}

// Update keeps the manifolds if the pair has hardly moved, and otherwise makes them anew.
// It says which, and how much farther the pair may move before they are out of date.
func (c *Cache) Update(k *Collider, p *Pair, dt float64) (renewed bool, slack float64) {
	centre, rotation := p.pose()
	// These bound how far any point of B has moved against A, and will in this step.
	moved, coming := centre.Sub(c.centre).Len(), float64(p.relativeSpeed()*dt)
	if c.Slack > 0 && p.PartB.Hull != nil {
		moved += float64(2 * rotation.Mul(c.rotation.Inverse()).V.Len() * p.PartB.Outer)
	}
	if moved+coming < c.Slack {
		return false, c.Slack - moved
	}
	c.centre, c.rotation, c.Clearance = geom.Vec{}, geom.Quat{}, 0

	margin := p.margin()
	if c.nesting != apart && c.staysNested(k, p, centre, rotation) {
		return true, c.Slack
	}
	fast := coming > margin/2
	if fast {
		if count := p.sliceCount(p.swing(dt), dt); count > 1 {
			c.sweepSpin(k, p, dt, count)
			c.Slack = 0
			return true, 0
		}
	}
	k.begin(p.PartA, p.PartB, centre, rotation, margin, c.Axis)
	c.meet(k, p, dt, fast)
	if !c.OnSurface && !c.Touching() {
		c.Clearance = k.gap - k.centre.Sub(centre).Dot(k.normal) - float64(margin/2) // a sweep may have moved B on
	}
	switch {
	case fast, p.PartB.Hull == nil: // a round part's point of contact moves as it turns
		c.Slack = 0
	case c.OnSurface:
		c.Slack = min(tuning.ReuseShare*margin, p.PartB.Inner/2)
	case c.Touching():
		c.Slack = min(tuning.ReuseShare*margin, p.PartA.Inner/2, p.PartB.Inner/2)
	default:
		c.Slack = max(k.gap-float64(margin/2), min(k.gap, tuning.ReuseShare*margin))
	}
	if c.Slack > 0 {
		c.centre, c.rotation = centre, rotation
	}
	return true, c.Slack
}

// meet makes the manifolds of the pair that the collider has begun. A fast pair is swept through dt.
func (c *Cache) meet(k *Collider, p *Pair, dt float64, fast bool) {
	var travel geom.Vec
	var swing float64
	if fast {
		travel, swing = p.course(dt)
		travel, swing = p.A.Axes.ApplyTransposed(travel), min(swing, max(p.PartA.Outer, p.PartB.Outer))
	}
	k.feature = c.feature
	switch {
	case c.OnSurface:
		c.meetSurface(k, travel, swing, dt)
	case fast:
		c.renew(k, dt*k.sweep(travel, swing))
	default:
		k.touch()
		c.renew(k, 0)
	}
	c.Axis, c.feature = k.normal, k.feature
}

// renew gives a convex pair the collider's points.
func (c *Cache) renew(k *Collider, arrival float64) {
	switch {
	case len(k.found) == 0:
		c.Manifolds = c.Manifolds[:0]
	case c.Touching():
		c.Manifolds = c.Manifolds[:1]
		c.Manifolds[0].renew(k, arrival)
	default:
		c.addManifold(k).renew(k, arrival)
	}
}

// addManifold appends an empty one.
func (c *Cache) addManifold(k *Collider) *Manifold {
	if cap(c.Manifolds) == 0 {
		c.Manifolds = k.stock.take()
	}
	c.Manifolds = append(c.Manifolds, Manifold{})
	return &c.Manifolds[len(c.Manifolds)-1]
}

// stock is one worker's memory for contacts that begin to touch. They get what others have just let go, which is still in the cache.
type stock struct {
	returned [][]Manifold
	unused   []Manifold
}

// take returns an empty list with room for a manifold.
func (s *stock) take() (room []Manifold) {
	const block = 64
	if last := len(s.returned) - 1; last >= 0 {
		room, s.returned = s.returned[last], s.returned[:last]
		return room
	}
	if len(s.unused) == 0 {
		s.unused = make([]Manifold, block)
	}
	room, s.unused = s.unused[:0:1], s.unused[1:]
	return room
}

// Reclaim takes the memory of a pair that doesn't touch, unless there is plenty.
func (k *Collider) Reclaim(c *Cache) {
	s := &k.stock
	const plenty = 1 << 10
	if !c.Touching() && cap(c.Manifolds) > 0 && len(s.returned) < plenty {
		s.returned = append(s.returned, c.Manifolds)
		c.Manifolds = nil
	}
}
