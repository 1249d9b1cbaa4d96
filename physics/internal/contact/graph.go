// Package contact owns the contacts: one for each pair of parts that are near each other.
// It decides which of them a step must look at, and has package collide bring those up to date.
package contact

import (
	"iter"
	"math"
	"slices"

	"github.com/sunder/sunder/physics/internal/broad"
	"github.com/sunder/sunder/physics/internal/collide"
	"github.com/sunder/sunder/physics/internal/listing"
	"github.com/sunder/sunder/physics/internal/pool"
	"github.com/sunder/sunder/physics/internal/rigid"
)

// Contact is a pair of parts whose fat boxes overlap. The first is the one that leads; see [collide.Leads].
type Contact struct {
	Proxies [2]int32 // both zero while it is free
	Bodies  [2]int32 `state:"derived"`
	places  [2]int32 // in the proxies' lists
	slot    int32    `state:"derived"` // its place among the active, or none
	collide.Cache
}

// Graph is the contacts of a world. Each is listed by its two proxies, and is active while one of its bodies is awake.
type Graph struct {
	all       pool.Paged[Contact]
	active    []int32
	summaries []summary // of the active

	bodies    *rigid.Set         `state:"scratch"`
	broad     *broad.Phase       `state:"scratch"`
	colliders []collide.Collider `state:"scratch"` // per worker, during an update
	outcomes  []outcome          `state:"scratch"` // of the active, during a step
	worklist  worklist           `state:"scratch"`
	waking    listing.Marks      `state:"scratch"` // slots whose outcomes may wake a body
	parted    listing.Marks      `state:"scratch"` // slots whose fat boxes have ceased to overlap
	manifolds manifoldList       `state:"scratch"`
}

// Connect gives the graph the bodies and proxies that it is between.
func (g *Graph) Connect(bodies *rigid.Set, proxies *broad.Phase) { g.bodies, g.broad = bodies, proxies }

// At returns a contact.
func (g *Graph) At(id int32) *Contact { return g.all.At(id) }

// Coefficients returns the friction and the restitution of a contact, whose bodies these are. Most need no look at the contact.
func (g *Graph) Coefficients(id int32, a, b *rigid.Body) (friction, restitution float64) {
	if !a.Varied && !b.Varied {
		return math.Sqrt(a.Friction * b.Friction), max(a.Restitution, b.Restitution)
	}
	c := g.At(id)
	first, second := a.TraitsOf(g.broad.At(c.Proxies[0]).Part), b.TraitsOf(g.broad.At(c.Proxies[1]).Part)
	return math.Sqrt(first.Friction * second.Friction), max(first.Restitution, second.Restitution)
}

// Touching yields the active contacts that have points. Removing some during the loop is safe, but may skip others.
func (g *Graph) Touching(yield func(*Contact) bool) {
	for slot := range len(g.active) {
		if slot >= len(g.active) || g.summaries[slot].manifolds > 0 && !yield(g.At(g.active[slot])) {
			return
		}
	}
}

// TouchingOf yields those of [Graph.Touching] that a body has.
func (g *Graph) TouchingOf(b *rigid.Body) iter.Seq[*Contact] {
	return func(yield func(*Contact) bool) {
		for _, p := range b.Proxies {
			for _, id := range g.broad.At(p).Contacts {
				if c := g.At(id); c.slot != pool.None && c.Touching() && !yield(c) {
					return
				}
			}
		}
	}
}

// TouchingBodies yields the bodies of each of [Graph.Touching], without reading the contact.
func (g *Graph) TouchingBodies(yield func([2]int32) bool) {
	for slot := range g.summaries {
		if s := &g.summaries[slot]; s.manifolds > 0 && !yield(s.bodies) {
			return
		}
	}
}

// EachTouching visits the active contacts that have points and a body that is wanted. It doesn't read the others.
func (g *Graph) EachTouching(wanted func(body int32) bool, visit func(*Contact)) {
	for slot := range g.summaries {
		if s := &g.summaries[slot]; s.manifolds > 0 && (wanted(s.bodies[0]) || wanted(s.bodies[1])) {
			visit(g.At(g.active[slot]))
		}
	}
}

// contactsPerBody is about the most that a heap has. Room for their summaries is made at once,
// since growing it in every step of a collapse would make those steps the worst.
const contactsPerBody = 20

// Add makes a contact between two proxies.
func (g *Graph) Add(first, second int32) {
	a, b := g.broad.At(first).Part, g.broad.At(second).Part
	if collide.Leads(b, a) {
		first, second = second, first
	}
	id := g.all.Take()
	c := g.At(id)
	*c = Contact{Proxies: [2]int32{first, second}, slot: pool.None, Cache: collide.Cache{Manifolds: c.Manifolds[:0]}}
	c.OnSurface = g.broad.At(first).Part.Surface != nil
	if c.OnSurface {
		p := g.broad.At(second)
		p.Surfaces++
		p.MayBeBuried = true
	}
	for side, index := range c.Proxies {
		p := g.broad.At(index)
		c.Bodies[side], c.places[side] = p.Body, int32(len(p.Contacts))
		p.Contacts, p.Partners = append(p.Contacts, id), append(p.Partners, c.Proxies[1-side])
	}
	if g.moves(c) {
		g.activate(id)
	}
}

// moves reports whether one of a contact's bodies is awake.
func (g *Graph) moves(c *Contact) bool {
	return g.bodies.At(c.Bodies[0]).Awake() || g.bodies.At(c.Bodies[1]).Awake()
}

func (g *Graph) activate(id int32) {
	c := g.At(id)
	if c.slot != pool.None {
		return
	}
	if len(g.summaries) == cap(g.summaries) {
		g.summaries = slices.Grow(g.summaries, max(len(g.summaries), contactsPerBody*len(g.bodies.Awake)))
	}
	c.slot = int32(len(g.active))
	g.active, g.summaries = append(g.active, id), append(g.summaries, summary{bodies: c.Bodies, manifolds: uint8(len(c.Manifolds))})
}

// deactivate gives a contact's slot to the last active one.
func (g *Graph) deactivate(c *Contact) {
	last := len(g.active) - 1
	g.active[c.slot], g.summaries[c.slot] = g.active[last], g.summaries[last]
	g.At(g.active[last]).slot = c.slot
	g.active, g.summaries = g.active[:last], g.summaries[:last]
	c.slot = pool.None
}

func (g *Graph) remove(id int32) {
	c := g.At(id)
	for side, index := range c.Proxies {
		p := g.broad.At(index)
		end := len(p.Contacts) - 1
		last := p.Contacts[end]
		p.Contacts[c.places[side]], p.Partners[c.places[side]] = last, p.Partners[end]
		p.Contacts, p.Partners = p.Contacts[:end], p.Partners[:end]
		if moved := g.At(last); moved.Proxies[0] == index {
			moved.places[0] = c.places[side]
		} else {
			moved.places[1] = c.places[side]
		}
	}
	if c.slot != pool.None {
		g.deactivate(c)
	}
	if c.OnSurface {
		g.broad.At(c.Proxies[1]).Surfaces--
	}
	*c = Contact{Cache: collide.Cache{Manifolds: c.Manifolds[:0]}}
	g.all.Release(id)
}

// ActivateAll is for a body that has woken.
func (g *Graph) ActivateAll(b *rigid.Body) {
	for _, p := range b.Proxies {
		for _, id := range g.broad.At(p).Contacts {
			g.activate(id)
		}
	}
}

// DeactivateSleeping is for when bodies have fallen asleep.
func (g *Graph) DeactivateSleeping() {
	for slot := len(g.active) - 1; slot >= 0; slot-- {
		if pair := g.summaries[slot].bodies; !g.bodies.At(pair[0]).Awake() && !g.bodies.At(pair[1]).Awake() {
			g.deactivate(g.At(g.active[slot]))
		}
	}
}

// Invalidate has the next update look at all the contacts of a body, which has been put somewhere.
func (g *Graph) Invalidate(b *rigid.Body) {
	for _, p := range b.Proxies {
		for _, id := range g.broad.At(p).Contacts {
			if slot := g.At(id).slot; slot != pool.None {
				g.summaries[slot].forget()
			}
		}
	}
}

// RemoveAll removes a body's contacts.
func (g *Graph) RemoveAll(b *rigid.Body) {
	for _, index := range slices.Backward(b.Proxies) {
		for p := g.broad.At(index); len(p.Contacts) > 0; {
			g.remove(p.Contacts[len(p.Contacts)-1])
		}
	}
}

// RemoveBarred removes a body's contacts with those that it has ceased to collide with.
func (g *Graph) RemoveBarred(b *rigid.Body) {
	for _, index := range b.Proxies {
		for _, id := range slices.Backward(g.broad.At(index).Contacts) {
			if c := g.At(id); !g.broad.PartsCollide(g.broad.At(c.Proxies[0]), g.broad.At(c.Proxies[1])) {
				g.remove(id)
			}
		}
	}
}
