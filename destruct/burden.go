package destruct

import (
	"math"
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/numeric/sets"
	"github.com/sunder/sunder/physics"
)

const (
	restingSpeed   = 0.1 // m/s of approach, past which a contact is a blow and no resting load
	settlingChecks = 5   // weighings over which a new load is taken on
	mostWedging    = 1.5 // times its weight that a heap's contacts with what stands may add up to
	noticedShare   = 0.1 // of a part's weight: a smaller change in its load starts no round
)

// load is a force on a part, in the world.
type load struct {
	part         ID
	point, force geom.Vec
}

// burden is a body's weight on a part that stands. It lasts while the body sleeps, when the physics reports no contacts.
type burden struct {
	load
	from ID
	age  int // weighings for which its body has rested on a structure, up to settlingChecks
}

// bearing returns as much of the load as counts. A body rocks as it settles, so its weight is taken on gradually.
func (u burden) bearing() load {
	u.force = u.force.Scale(float64(u.age) / settlingChecks)
	return u.load
}

// pressing is a body's contacts at a weighing.
type pressing struct {
	from    *body
	burdens []burden // on parts that stand
	others  int      // contacts with anything else
}

// bearContacts turns the last step's contacts into loads, and hard landings into blows.
func (w *World) bearContacts(dt float64) {
	for a := range w.structures.all() {
		a.loads = nil
	}
	for contact := range w.bodies.physics.Contacts() {
		for side, b := range w.bodies.partsAt(contact) {
			if a := w.structures.of(b); a != nil && b.carried() {
				a.loads = append(a.loads, loadOf(contact, side, b))
			}
		}
	}
	if w.clock.steps%loadInterval == 0 {
		w.shoulder(w.weigh(dt))
	}
	var falling []*assembly
	for a := range w.structures.all() {
		if c := w.bodies.find(a.carrier); c != nil && !w.asleep(c) {
			falling = append(falling, a)
		}
	}
	for _, a := range falling {
		a.reloaded = true
		w.land(a, w.bodies.find(a.carrier), dt)
	}
}

func (t *bodies) partsAt(contact physics.Contact) [2]*body {
	return [2]*body{t.partOf(contact.A, contact.PartA), t.partOf(contact.B, contact.PartB)}
}

// loadOf returns a contact's force on the body at one side of it.
func loadOf(contact physics.Contact, side int, b *body) load {
	return load{b.id, geom.From(contact.Point), geom.From(contact.Normal).Scale(float64(contact.Force) * float64(2*side-1))}
}

// weigh returns the burdens of the bodies that are awake.
func (w *World) weigh(dt float64) (burdens []burden) {
	var all []*pressing
	var heaps sets.Forest // of the loose bodies that touch each other, by slot
	var bySlot []*pressing
	for contact := range w.bodies.physics.Contacts() {
		pair := w.bodies.partsAt(contact)
		if pair[0] == nil || pair[1] == nil {
			continue
		}
		if bySlot == nil {
			bySlot = make([]*pressing, len(w.bodies.slots))
			heaps.Reset(len(bySlot))
		}
		for side, b := range pair {
			from := w.bodies.moverOf(pair[1-side])
			if from.kind() == physics.Static {
				continue
			}
			if bySlot[from.id.slot] == nil {
				bySlot[from.id.slot] = &pressing{from: from}
				all = append(all, bySlot[from.id.slot])
			}
			if b.kind() != physics.Static {
				heaps.Join(from.id.slot, w.bodies.moverOf(b).id.slot)
			}
			bySlot[from.id.slot].add(b, loadOf(contact, side, b), pair[1-side].id, dt)
		}
	}
	// Rubble that is wedged pushes as hard as the solver likes, where real rubble would give. So a heap's weight bounds its burdens.
	weights, sums := map[int32]float64{}, map[int32]float64{}
	for _, p := range all {
		heap := heaps.Root(p.from.id.slot)
		weights[heap] += p.strength(w.gravity)
		for _, u := range p.burdens {
			sums[heap] += u.force.Len()
		}
	}
	for _, p := range all {
		heap := heaps.Root(p.from.id.slot)
		for _, u := range p.centred(w.gravity) {
			u.force = u.force.Scale(min(1, mostWedging*weights[heap]/sums[heap]))
			burdens = append(burdens, u)
		}
	}
	return burdens
}

// add notes a load that a piece of the body puts on another.
func (p *pressing) add(on *body, l load, piece ID, dt float64) {
	if on.assembly == 0 || !on.fixed {
		p.others++
		return
	}
	inward := l.force.Unit()
	if p.from.rigidBefore().VelocityAt(l.point).Dot(inward) < restingSpeed {
		l.force = l.force.Scale(steadyShare(p.from, l.point, inward, dt))
		p.burdens = append(p.burdens, burden{load: l, from: piece})
	}
}

// strength returns the force with which the body can go on pressing: its weight, unless it is a platform.
func (p *pressing) strength(gravity geom.Vec) float64 {
	if p.from.fixed {
		return math.Inf(1)
	}
	return gravity.Len() * float64(p.from.mass.Total)
}

// centred returns the burdens. Contacts leave out friction and rolling
// resistance, so if one part bears the whole body, its weight is taken to act through its centre.
func (p *pressing) centred(gravity geom.Vec) []burden {
	var net geom.Vec
	for _, u := range p.burdens {
		if u.part != p.burdens[0].part {
			return p.burdens
		}
		net = net.Add(u.force)
	}
	if p.others > 0 || !(net.Unit().Dot(gravity.Unit()) > 0.9) {
		return p.burdens
	}
	whole := p.burdens[0]
	whole.point, whole.force = p.from.rigid().Centre(), gravity.Unit().Scale(net.Len())
	return []burden{whole}
}

// steadyShare returns how much of the force with which a body presses along a direction is weight, and not its coming to rest.
func steadyShare(b *body, point, along geom.Vec, dt float64) float64 {
	const gravity = 9.81
	slowing := b.rigidBefore().VelocityAt(point).Sub(b.rigid().VelocityAt(point)).Dot(along) / dt
	return gravity / (gravity + max(slowing, 0))
}

// shoulder replaces the burdens of all bodies that are awake, and marks the assemblies whose loads that changes.
func (w *World) shoulder(burdens []burden) {
	t := &w.structures
	if len(burdens)+len(t.burdens) == 0 {
		return
	}
	ages := map[ID]int{}
	for _, u := range t.burdens {
		ages[u.from] = u.age
	}
	present := map[ID]bool{} // the physics reports contacts in the step in which a body falls asleep
	for i, u := range burdens {
		burdens[i].age = min(ages[u.from]+1, settlingChecks)
		present[u.from] = true
	}
	for _, u := range t.burdens {
		from, part := w.bodies.find(u.from), w.bodies.find(u.part)
		if from != nil && !present[u.from] && from.phase != disabled && w.asleep(from) && part != nil && part.fixed {
			burdens = append(burdens, u)
		}
	}
	w.noticeBurdens(t.burdens, burdens)
	t.burdens = burdens
}

// wrench is the sum of some forces on a part, and of their moments about its centre.
type wrench struct{ force, moment geom.Vec }

func (w *World) noticeBurdens(before, now []burden) {
	sums := map[ID]wrench{}
	for _, u := range now {
		if b := w.bodies.find(u.part); b != nil {
			sum, force := sums[u.part], u.bearing().force
			sums[u.part] = wrench{sum.force.Add(force), sum.moment.Add(u.point.Sub(b.rigid().Centre()).Cross(force))}
		}
	}
	for _, u := range slices.Concat(before, now) {
		b := w.bodies.find(u.part)
		a, sum := w.structures.of(b), sums[u.part]
		if a == nil {
			continue
		}
		change := sum.force.Sub(b.burden.force).Len() + sum.moment.Sub(b.burden.moment).Len()/float64(b.size()/2)
		if change > noticedShare*w.gravity.Len()*float64(b.mass.Total) {
			b.burden = sum
			a.reloaded = true
		}
	}
}
