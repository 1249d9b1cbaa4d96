package physics

import (
	"math"

	"github.com/sunder/sunder/internal/geom"
)

// maxPoints is enough to hold one face steady on another.
const maxPoints = 4

// manifold is the points of a contact that share a normal. What the solver
// leaves in it are forces, not impulses, so they carry over to a step of any length.
type manifold struct {
	count       int
	localNormal geom.Vec // from A to B, in A's coordinates
	normal      geom.Vec // the same in the world
	margin      float64
	arrival     float64  // seconds until a fast pair meets; zero for others
	friction    geom.Vec // on B
	torque      geom.Vec // on B, from twisting and rolling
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

// update keeps the manifold if the pair has hardly moved, and otherwise makes it anew.
func (c *contact) update(k *collider, a, b *body, partA, partB *convex, dt float64) {
	where := b.toWorld(partB.centre)
	centre, rotation := a.toLocal(where), a.rotation.Inverse().Mul(b.rotation)
	// In A's coordinates, no point of B has moved farther than moved, or will in this step than stir.
	moved := centre.Sub(c.centre).Len()
	stir := b.velocityAt(where.Sub(b.centre)).Sub(a.velocityAt(where.Sub(a.centre))).Len() * dt
	if partB.hull != nil {
		moved += 2 * rotation.Mul(c.rotation.Inverse()).V.Len() * partB.outer
		stir += b.spin.Sub(a.spin).Len() * dt * partB.outer
	} else if partB.isCapsule() {
		stir += b.spin.Sub(a.spin).Cross(b.axes.Apply(partB.half)).Len() * dt
	}
	if moved+stir < c.slack {
		return
	}

	margin := min(partA.margin(), partB.margin())
	k.begin(partA, partB, centre, rotation, margin, c.axis)
	var travel geom.Vec
	var swing float64
	fast := stir > margin/2
	if fast {
		travel = a.axes.ApplyTransposed(b.velocity.Sub(a.velocity)).Scale(dt)
		swing = b.spin.Len()*partB.swing(b.localCentre) +
			a.spin.Len()*min(partA.swing(a.localCentre), where.Sub(a.centre).Len()+partB.outer)
		swing = min(swing*dt, partA.outer)
	}
	switch {
	case c.onSurface:
		c.meetSurface(k, travel, swing, dt)
	case fast:
		c.renew(k, dt*k.sweep(travel, swing))
	default:
		k.touch()
		c.renew(k, 0)
	}
	c.axis, c.centre, c.rotation = k.normal, centre, rotation
	switch {
	case fast, partB.hull == nil: // a round part's point of contact moves as it turns
		c.slack = 0
	case c.onSurface:
		c.slack = min(reuseShare*margin, partB.inner/2)
	case c.touching():
		c.slack = min(reuseShare*margin, partA.inner/2, partB.inner/2)
	default:
		c.slack = max(k.gap-margin/2, min(k.gap, reuseShare*margin))
	}
}

// renew gives a convex pair the collider's points.
func (c *contact) renew(k *collider, arrival float64) {
	switch {
	case len(k.found) == 0:
		c.manifolds = c.manifolds[:0]
	case c.touching():
		c.manifolds[0].renew(k, arrival)
	default:
		c.addManifold(k).renew(k, arrival)
	}
}

// renew takes the collider's points. Each old force goes to the nearest new
// point, so the load is kept even when the points are not.
func (m *manifold) renew(k *collider, arrival float64) {
	old, oldCount := m.points, m.count
	if oldCount == 0 || m.localNormal.Dot(k.normal) < warmCosine {
		oldCount, m.friction, m.torque = 0, geom.Vec{}, geom.Vec{}
	}
	m.count, m.localNormal, m.margin, m.arrival = len(k.found), k.normal, k.margin, arrival
	for i, f := range k.found {
		m.points[i] = point{onA: f.at, onB: k.toB(f.at.AddScaled(k.normal, f.gap))}
	}
	for i := range old[:oldCount] {
		nearest, least := 0, math.MaxFloat64
		for j := range m.count {
			if squared := m.points[j].onA.Sub(old[i].onA).Len2(); squared < least {
				nearest, least = j, squared
			}
		}
		m.points[nearest].force += old[i].force
	}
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
