package physics

import (
	"math"

	"github.com/sunder/sunder/internal/geom"
)

// contact is a pair of parts whose fat boxes overlap. The first, A, is the surface,
// the hull or the larger, and the narrow phase works in the coordinates of its shape.
type contact struct {
	proxies, bodies [2]int32
	places          [2]int32 // in the proxies' lists
	slot            int32    // its place in World.active, or none
	parted          bool     // the fat boxes no longer overlap

	axis geom.Vec // the last direction that separated the parts best, or zero

	// The last result holds until B has moved by slack from this pose in A's coordinates.
	centre   geom.Vec
	rotation geom.Quat
	slack    float64

	single  [1]manifold     // between convex parts
	surface *surfaceContact // nil between convex parts
}

// manifolds returns those that have points.
func (c *contact) manifolds() []manifold {
	if c.surface != nil {
		return c.surface.manifolds[:c.surface.count]
	}
	return c.single[:min(1, c.single[0].count)]
}

func (c *contact) touching() bool { return len(c.manifolds()) > 0 }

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
	}
	return c.outer > other.outer
}

func (w *World) addContact(first, second int32) {
	a, b := w.proxies.at(first).part, w.proxies.at(second).part
	if b.leads(a) {
		first, second = second, first
	}
	id := w.contacts.take()
	c := w.contacts.at(id)
	*c = contact{proxies: [2]int32{first, second}, slot: none}
	if w.proxies.at(first).part.surface != nil {
		if last := len(w.spare) - 1; last >= 0 {
			c.surface, w.spare = w.spare[last], w.spare[:last]
			c.surface.count, c.surface.exit = 0, geom.Plane{}
		} else {
			c.surface = new(surfaceContact)
		}
		p := w.proxies.at(second)
		p.surfaces, p.mayBeBuried = p.surfaces+1, true
	}
	for side, index := range c.proxies {
		p := w.proxies.at(index)
		c.bodies[side], c.places[side] = p.body, int32(len(p.contacts))
		p.contacts = append(p.contacts, id)
	}
	if w.bodies.at(c.bodies[0]).awake() || w.bodies.at(c.bodies[1]).awake() {
		w.activate(id)
	}
}

func (w *World) activate(id int32) {
	if c := w.contacts.at(id); c.slot == none {
		c.slot, w.active = int32(len(w.active)), append(w.active, id)
	}
}

func (w *World) removeContact(id int32) {
	c := w.contacts.at(id)
	for side, index := range c.proxies {
		p := w.proxies.at(index)
		last := p.contacts[len(p.contacts)-1]
		p.contacts[c.places[side]] = last
		p.contacts = p.contacts[:len(p.contacts)-1]
		if moved := w.contacts.at(last); moved.proxies[0] == index {
			moved.places[0] = c.places[side]
		} else {
			moved.places[1] = c.places[side]
		}
	}
	if c.slot != none {
		last := w.active[len(w.active)-1]
		w.active[c.slot], w.contacts.at(last).slot = last, c.slot
		w.active = w.active[:len(w.active)-1]
	}
	if c.surface != nil {
		w.proxies.at(c.proxies[1]).surfaces--
		w.spare = append(w.spare, c.surface)
	}
	w.contacts.release(id)
}

// collide updates the active contacts. One that touches a sleeper wakes its island, whose contacts follow.
func (w *World) collide() {
	for done := 0; done < len(w.active); {
		end := len(w.active)
		w.crew.share((*World).updateContacts, done, end)
		for ; done < end; done++ {
			if c := w.contacts.at(w.active[done]); c.touching() {
				for _, index := range c.bodies {
					if b := w.bodies.at(index); b.kind == Dynamic && !b.awake() {
						w.wake(index)
					}
				}
			}
		}
	}
	for slot := len(w.active) - 1; slot >= 0; slot-- {
		if id := w.active[slot]; w.contacts.at(id).parted {
			w.removeContact(id)
		}
	}
}

func (w *World) updateContacts(k *collider, from, to int) {
	for _, id := range w.active[from:to] {
		c := w.contacts.at(id)
		p, q := w.proxies.at(c.proxies[0]), w.proxies.at(c.proxies[1])
		if c.parted = !p.fat.Overlaps(q.fat); c.parted {
			if c.single[0].count = 0; c.surface != nil {
				c.surface.count = 0
			}
			continue
		}
		a, b := w.bodies.at(p.body), w.bodies.at(q.body)
		c.update(k, a, b, p.part, q.part, w.dt)
		manifolds := c.manifolds()
		for i := range manifolds {
			manifolds[i].locate(a, b)
		}
	}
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
	case c.surface != nil:
		c.surface.update(k, travel, swing, dt)
	case fast:
		c.single[0].renew(k, dt*k.sweep(travel, swing))
	default:
		k.touch()
		c.single[0].renew(k, 0)
	}
	c.axis, c.centre, c.rotation = k.normal, centre, rotation
	switch {
	case fast, partB.hull == nil: // a ball's point of contact moves as it turns
		c.slack = 0
	case c.surface != nil:
		c.slack = min(reuseShare*margin, partB.inner/2)
	case c.touching():
		c.slack = min(reuseShare*margin, partA.inner/2, partB.inner/2)
	default:
		c.slack = max(k.gap-margin/2, min(k.gap, reuseShare*margin))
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
	if m.count == 0 {
		return
	}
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
