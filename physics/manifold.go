package physics

import (
	"math"

	"github.com/sunder/sunder/internal/numeric/geom"
)

// maxPoints is enough to hold one face steady on another.
const maxPoints = 4

// manifold is the points of a contact that share a normal. What the solver
// leaves in it are forces, not impulses, so they carry over to a step of any length.
type manifold struct {
	count       int
	onFace      bool     // the normal is that of a face
	exact       bool     // the points lie on both parts
	round       bool     // B is a ball or a capsule
	foreseen    bool     // it is located where the pair will meet later in the step; see [contact.whirl]
	smallAngle  float32  // see [pair.smallAngle]; zero unless the pair turns too far in this step for a plain sweep
	localNormal geom.Vec // from A to B, in A's coordinates
	normal      geom.Vec // the same in the world
	margin      float64
	arrival     float64  // seconds until a fast pair meets; zero for others
	friction    geom.Vec // on B
	torque      geom.Vec // on B, from twisting and rolling
	sources     sources  // if A is a surface
	points      [maxPoints]point
}

type point struct {
	onA, onB     geom.Vec // in each shape's coordinates
	fromA, fromB geom.Vec // from each centre of mass, in the world
	separation   float64
	force        float32 // in the last substep
	meanForce    float32 // over the step
}

// leads reports whether c should be the A of a contact with other.
func (c *convex) leads(other *convex) bool {
	switch {
	case c.surface != nil || other.surface != nil:
		return c.surface != nil
	case (c.hull == nil) != (other.hull == nil):
		return c.hull != nil
	case c.isCapsule() != other.isCapsule():
		return c.isCapsule()
	}
	return c.outer > other.outer
}

// pair is a part of each of two bodies.
type pair struct {
	a, b         *body
	partA, partB *convex
}

// pose returns where B's part is, in A's coordinates.
func (p *pair) pose() (centre geom.Vec, rotation geom.Quat) {
	return p.a.toLocal(p.b.toWorld(p.partB.centre)), p.a.rotation.Inverse().Mul(p.b.rotation)
}

func (p *pair) margin() float64 { return min(p.partA.margin(), p.partB.margin()) }

// stir returns the highest speed of any point of B's part against A.
func (p *pair) stir() float64 {
	a, b, where := p.a, p.b, p.b.toWorld(p.partB.centre)
	speed := b.velocityAt(where.Sub(b.centre)).Sub(a.velocityAt(where.Sub(a.centre))).Len()
	if p.partB.hull != nil {
		return speed + b.spin.Sub(a.spin).Len()*p.partB.outer
	}
	return speed + b.spin.Sub(a.spin).Cross(b.axes.Apply(p.partB.half)).Len()
}

// swing returns how much nearer turning may bring the surfaces in some time.
func (p *pair) swing(dt float64) float64 {
	a, b := p.a, p.b
	armA := min(p.partA.swing(a.localCentre), b.toWorld(p.partB.centre).Sub(a.centre).Len()+p.partB.outer)
	return (b.spin.Len()*p.partB.swing(b.localCentre) + a.spin.Len()*armA) * dt
}

// update keeps the manifolds if the pair has hardly moved, and otherwise makes them anew.
// It says which, and how much farther the pair may move before they are out of date.
func (c *contact) update(k *collider, p *pair, dt float64) (renewed bool, slack float64) {
	centre, rotation := p.pose()
	// In A's coordinates, no point of B has moved farther than moved, or will in this step than stir.
	moved, stir := centre.Sub(c.centre).Len(), p.stir()*dt
	if c.slack > 0 && p.partB.hull != nil {
		moved += 2 * rotation.Mul(c.rotation.Inverse()).V.Len() * p.partB.outer
	}
	if moved+stir < c.slack {
		return false, c.slack - moved
	}
	c.centre, c.rotation, c.clearance = centre, rotation, 0

	margin := p.margin()
	fast, swing := stir > margin/2, 0.0
	if fast {
		swing = p.swing(dt)
		if slices := p.slices(swing, dt); slices > 1 {
			c.whirl(k, p, dt, slices)
			c.slack = 0
			return true, 0
		}
	}
	k.begin(p.partA, p.partB, centre, rotation, margin, c.axis)
	c.meet(k, p, dt, swing, fast)
	if !c.onSurface && !c.touching() {
		c.clearance = k.gap - k.centre.Sub(centre).Dot(k.normal) - margin/2 // a sweep may have moved B on
	}
	switch {
	case fast, p.partB.hull == nil: // a round part's point of contact moves as it turns
		c.slack = 0
	case c.onSurface:
		c.slack = min(reuseShare*margin, p.partB.inner/2)
	case c.touching():
		c.slack = min(reuseShare*margin, p.partA.inner/2, p.partB.inner/2)
	default:
		c.slack = max(k.gap-margin/2, min(k.gap, reuseShare*margin))
	}
	return true, c.slack
}

// meet makes the manifolds of the pair that the collider has begun. A fast pair is swept through dt.
func (c *contact) meet(k *collider, p *pair, dt, swing float64, fast bool) {
	var travel geom.Vec
	if fast {
		travel = p.a.axes.ApplyTransposed(p.b.velocity.Sub(p.a.velocity)).Scale(dt)
		swing = min(swing, max(p.partA.outer, p.partB.outer))
	}
	k.feature = c.feature
	switch {
	case c.onSurface:
		c.meetSurface(k, travel, swing, dt)
	case fast:
		c.renew(k, dt*k.sweep(travel, swing))
	default:
		k.touch()
		c.renew(k, 0)
	}
	c.axis, c.feature = k.normal, k.feature
}

// renew gives a convex pair the collider's points.
func (c *contact) renew(k *collider, arrival float64) {
	switch {
	case len(k.found) == 0:
		c.manifolds = c.manifolds[:0]
	case c.touching():
		c.manifolds = c.manifolds[:1]
		c.manifolds[0].renew(k, arrival)
	default:
		c.addManifold(k).renew(k, arrival)
	}
}

// renew takes the collider's points. Each old force goes to the nearest new
// point, so the load is kept even when the points are not.
func (m *manifold) renew(k *collider, arrival float64) {
	var forces [maxPoints]float32
	if m.count == 0 || m.localNormal.Dot(k.normal) < warmCosine {
		m.friction, m.torque = geom.Vec{}, geom.Vec{}
	} else {
		for i := range m.count {
			if old := &m.points[i]; old.force != 0 {
				forces[nearestSpot(k.found, old.onA)] += old.force
			}
		}
	}
	m.count, m.localNormal, m.margin, m.arrival = len(k.found), k.normal, k.margin, arrival
	m.onFace, m.round, m.smallAngle, m.foreseen = k.onFace, k.b.hull == nil, 0, false
	m.exact = k.exact
	for i := range k.found {
		f, p := &k.found[i], &m.points[i]
		p.onA, p.onB = f.at, k.toB(f.at.AddScaled(k.normal, f.gap))
		p.force, p.meanForce = forces[i], 0
	}
}

func nearestSpot(spots []spot, to geom.Vec) (nearest int) {
	least := math.MaxFloat64
	for i := range spots {
		if squared := spots[i].at.Sub(to).Len2(); squared < least {
			nearest, least = i, squared
		}
	}
	return nearest
}

// locate brings the points into the world. Both bodies are pushed at one place, which keeps angular momentum.
func (m *manifold) locate(a, b *body) {
	m.normal = a.axes.Apply(m.localNormal)
	lead := b.velocity.Sub(a.velocity).Scale(m.arrival)
	for i := range m.count {
		p := &m.points[i]
		onA, onB := a.toWorld(p.onA), b.toWorld(p.onB)
		middle := onA.Lerp(onB.Add(lead), 0.5)
		p.fromA, p.fromB = middle.Sub(a.centre), middle.Sub(lead).Sub(b.centre)
		p.separation = onB.Sub(onA).Dot(m.normal)
	}
}

func (m *manifold) scaleForces(share float32) {
	m.friction, m.torque = m.friction.Scale(float64(share)), m.torque.Scale(float64(share))
	for i := range m.points {
		m.points[i].force *= share
		m.points[i].meanForce *= share
	}
}
