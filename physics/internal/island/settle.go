package island

import (
	"iter"
	"math"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/numeric/sets"
	"github.com/sunder/sunder/physics/internal/contact"
	"github.com/sunder/sunder/physics/internal/rigid"
	"github.com/sunder/sunder/physics/internal/tuning"
)

// A heap of rubble is one island, in which some shard is nearly always rocking, and any touch would wake it all. So in
// a heap each body that has come to rest settles: it sleeps by itself, and those that are awake take it for fixed.
// What moves against it wakes only as much of the heap as its momentum could stir.
//
// Nothing settles while it leans on a body that is awake, and what leans on one that wakes is woken too.
// It would hang in the air otherwise, or hold the other in a vice.

const (
	heapSize = 32 // bodies in an island, from which they settle one by one

	// A body wakes those that it could give this many m/s between them, and the first of them for a tenth of that.
	stirredSpeed = 0.3
	firstShare   = 0.1

	settlingInterval = 6    // steps
	leaningShare     = 0.05 // of its weight, that a body leans on another with
)

// maySettle leaves out what a joint or a force may move at any time.
func (s *Set) maySettle(b *rigid.Body) bool {
	return b.RestTime >= tuning.RestPeriod && b.Kind == rigid.Dynamic && !b.Crowded && len(s.joints.Of(b.ID.Index)) == 0 && !s.bodies.Odometers[b.ID.Index].Driven
}

// findSettling marks the awake bodies that are to settle now.
func (s *Set) findSettling() {
	s.unsettledFor = (s.unsettledFor + 1) % settlingInterval
	s.settling, s.above = sets.Filled(s.settling, len(s.bodies.Awake), false), s.above[:0]
	for slot, index := range s.bodies.Awake {
		root := s.islands.Root(int32(slot))
		if s.sizes[root] < heapSize || s.restless[root] && s.unsettledFor != 0 {
			continue
		}
		if s.settling[slot] = s.maySettle(s.bodies.At(index)); !s.settling[slot] {
			s.above = append(s.above, index)
		}
	}
	s.climb(func(b *rigid.Body) bool { return b.Awake() && s.settling[b.Slot] }, func(b *rigid.Body) { s.settling[b.Slot] = false })
}

// unsettle wakes a settled body, and all that leans on it.
func (s *Set) unsettle(b *rigid.Body) {
	wake := func(b *rigid.Body) {
		b.Settled, b.RestTime = false, 0
		s.bodies.ListAwake(b)
		s.contacts.ActivateAll(b)
	}
	wake(b)
	s.above = append(s.above[:0], b.ID.Index)
	s.climb(func(b *rigid.Body) bool { return b.Settled }, wake)
}

// climb visits the wanted bodies that lean on those in the list, and then those that lean on them. A visit must leave one unwanted.
func (s *Set) climb(wanted func(*rigid.Body) bool, visit func(*rigid.Body)) {
	for next := 0; next < len(s.above); next++ {
		for c, b := range s.touching(s.above[next]) {
			if wanted(b) && s.leans(b, c) {
				visit(b)
				s.above = append(s.above, b.ID.Index)
			}
		}
	}
}

// touching yields a body's contacts that have points, with the other body of each.
func (s *Set) touching(index int32) iter.Seq2[*contact.Contact, *rigid.Body] {
	return func(yield func(*contact.Contact, *rigid.Body) bool) {
		for _, p := range s.bodies.At(index).Proxies {
			for _, id := range s.broad.At(p).Contacts {
				if c := s.contacts.At(id); len(c.Manifolds) > 0 && !yield(c, s.bodies.At(c.Bodies[0]+c.Bodies[1]-index)) {
					return
				}
			}
		}
	}
}

// leans reports whether a contact holds one of its bodies up or aside.
func (s *Set) leans(b *rigid.Body, c *contact.Contact) bool {
	const steepest = 0.3 // the cosine from straight down, past which a force is a load and no support
	var force geom.Vec   // on the second body
	for i := range c.Manifolds {
		m := &c.Manifolds[i]
		for j := range m.Count {
			force = force.AddScaled(m.Normal, float64(m.Points[j].Force))
		}
	}
	if c.Bodies[0] == b.ID.Index {
		force = force.Neg()
	}
	gravity := s.bodies.Gravity.Len()
	return force.Len()*b.InvMass > leaningShare*gravity && force.Dot(s.bodies.Gravity) < steepest*force.Len()*gravity
}

// Touch is told of a sleeper that has a contact with a body that is awake, or has just had one and parted.
func (s *Set) Touch(sleeper, by int32, parted bool) {
	b, other := s.bodies.At(sleeper), s.bodies.At(by)
	switch {
	case !b.Settled && parted:
	case !b.Settled || parted: // what has gone may have held it up
		s.Wake(sleeper)
	case other.Kind == rigid.Kinematic:
		if other.Stirred {
			s.stir(sleeper, math.Inf(1))
		}
	default:
		speed := other.Velocity.Len() + float64(float64(other.Spin.Len()*other.Reach)/2)
		if other.Stirred || speed > tuning.RestSpeed || other.Force != (geom.Vec{}) {
			mass := (max(speed, stirredSpeed)/other.InvMass + other.Force.Len()/tuning.StandardGravity) / stirredSpeed
			if mass*b.InvMass > firstShare {
				s.stir(sleeper, mass)
			}
		}
	}
}

// stir wakes a settled body, and then the nearest that it touches, up to some mass.
func (s *Set) stir(first int32, mass float64) {
	wake := func(b *rigid.Body) {
		before := len(s.bodies.Awake)
		s.unsettle(b)
		for _, index := range s.bodies.Awake[before:] {
			mass -= 1 / s.bodies.At(index).InvMass
		}
	}
	next := len(s.bodies.Awake)
	for wake(s.bodies.At(first)); next < len(s.bodies.Awake) && mass > 0; next++ {
		for _, b := range s.touching(s.bodies.Awake[next]) {
			if b.Settled && mass*b.InvMass > firstShare {
				wake(b)
			}
		}
	}
}
