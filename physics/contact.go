package physics

import (
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
)

// contact is a pair of parts whose fat boxes overlap. The first, A, is the surface,
// the hull or the larger, and the narrow phase works in the coordinates of its shape.
type contact struct {
	proxies, bodies [2]int32
	places          [2]int32 // in the proxies' lists
	slot            int32    // its place in World.active, or none

	axis      geom.Vec // the last direction that separated the parts best, or zero
	feature   feature  // that gave it, if they were near
	clearance float64  // how much nearer they may come along it before they need points; zero if unknown

	// The last result holds until B has moved by slack from this pose in A's coordinates.
	centre   geom.Vec
	rotation geom.Quat
	slack    float64

	// Those that have points: one between convex parts, unless they whirl. Most contacts have none, and so stay small.
	manifolds []manifold

	onSurface bool
	exit      geom.Plane // from a surface: the nearest way out for a buried B, in A's coordinates; zero for others
}

func (c *contact) touching() bool { return len(c.manifolds) > 0 }

// addManifold appends an empty one.
func (c *contact) addManifold(k *collider) *manifold {
	if cap(c.manifolds) == 0 {
		c.manifolds = k.stock.take()
	}
	c.manifolds = append(c.manifolds, manifold{})
	return &c.manifolds[len(c.manifolds)-1]
}

// stock is one worker's memory for contacts that begin to touch. They get what others have just let go, which is still in the cache.
type stock struct {
	returned [][]manifold
	unused   []manifold
}

// take returns an empty list with room for a manifold.
func (s *stock) take() (room []manifold) {
	const block = 64
	if last := len(s.returned) - 1; last >= 0 {
		room, s.returned = s.returned[last], s.returned[:last]
		return room
	}
	if len(s.unused) == 0 {
		s.unused = make([]manifold, block)
	}
	room, s.unused = s.unused[:0:1], s.unused[1:]
	return room
}

// reclaim takes the memory of a contact that doesn't touch, unless there is plenty.
func (s *stock) reclaim(c *contact) {
	const plenty = 1 << 10
	if !c.touching() && cap(c.manifolds) > 0 && len(s.returned) < plenty {
		s.returned = append(s.returned, c.manifolds)
		c.manifolds = nil
	}
}

// contactsPerBody is about the most that a heap has. Room to watch them is made at once, for the reason that [roomy] gives.
const contactsPerBody = 20

func (w *World) addContact(first, second int32) {
	a, b := w.proxies.at(first).part, w.proxies.at(second).part
	if b.leads(a) {
		first, second = second, first
	}
	id := w.contacts.take()
	c := w.contacts.at(id)
	*c = contact{proxies: [2]int32{first, second}, slot: none, manifolds: c.manifolds[:0], onSurface: w.proxies.at(first).part.surface != nil}
	if c.onSurface {
		p := w.proxies.at(second)
		p.surfaces++
		p.mayBeBuried = true
	}
	for side, index := range c.proxies {
		p := w.proxies.at(index)
		c.bodies[side], c.places[side] = p.body, int32(len(p.contacts))
		p.contacts, p.partners = append(p.contacts, id), append(p.partners, c.proxies[1-side])
	}
	if w.bodies.at(c.bodies[0]).awake() || w.bodies.at(c.bodies[1]).awake() {
		w.activate(id)
	}
}

func (w *World) activate(id int32) {
	c := w.contacts.at(id)
	if c.slot != none {
		return
	}
	if len(w.watches) == cap(w.watches) {
		w.watches = slices.Grow(w.watches, max(len(w.watches), contactsPerBody*len(w.awake)))
	}
	c.slot = int32(len(w.active))
	w.active, w.watches = append(w.active, id), append(w.watches, watch{bodies: c.bodies, manifolds: uint8(len(c.manifolds))})
}

// deactivate gives a contact's slot to the last active one.
func (w *World) deactivate(c *contact) {
	last := len(w.active) - 1
	w.active[c.slot], w.watches[c.slot] = w.active[last], w.watches[last]
	w.contacts.at(w.active[last]).slot = c.slot
	w.active, w.watches = w.active[:last], w.watches[:last]
	c.slot = none
}

func (w *World) removeContact(id int32) {
	c := w.contacts.at(id)
	for side, index := range c.proxies {
		p := w.proxies.at(index)
		end := len(p.contacts) - 1
		last := p.contacts[end]
		p.contacts[c.places[side]], p.partners[c.places[side]] = last, p.partners[end]
		p.contacts, p.partners = p.contacts[:end], p.partners[:end]
		if moved := w.contacts.at(last); moved.proxies[0] == index {
			moved.places[0] = c.places[side]
		} else {
			moved.places[1] = c.places[side]
		}
	}
	if c.slot != none {
		w.deactivate(c)
	}
	if c.onSurface {
		w.proxies.at(c.proxies[1]).surfaces--
	}
	c.manifolds = c.manifolds[:0]
	w.contacts.release(id)
}

// outcome is what a step has found of an active contact. The workers leave
// these side by side, so that the serial passes after them read little memory.
type outcome struct {
	manifolds uint8
	parted    bool // the fat boxes no longer overlap
	wakes     bool // it touches a body that is asleep
}

// collide updates the active contacts. One that touches a sleeper wakes its island, whose contacts follow.
func (w *World) collide() {
	w.outcomes = w.outcomes[:0]
	for done := 0; done < len(w.active); {
		end := len(w.active)
		w.outcomes = slices.Grow(w.outcomes, end-done)[:end]
		w.updateContacts(done, end)
		for ; done < end; done++ {
			if w.outcomes[done].wakes {
				w.wakeSleepers(w.watches[done].bodies)
			}
		}
	}
	for slot := len(w.active) - 1; slot >= 0; slot-- {
		if w.outcomes[slot].parted {
			w.removeContact(w.active[slot])
			w.outcomes[slot] = w.outcomes[len(w.active)]
		}
	}
	w.outcomes = w.outcomes[:len(w.active)]
}

func (w *World) wakeSleepers(pair [2]int32) {
	for _, index := range pair {
		if w.sleeps(index) {
			w.wake(index)
		}
	}
}

// sleeps reports, during a step, whether a body is dynamic and asleep.
func (w *World) sleeps(index int32) bool {
	return w.drifts[index].motion == immobile && w.bodies.at(index).kind == Dynamic && !w.bodies.at(index).awake()
}
