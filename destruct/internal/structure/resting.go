package structure

import (
	"math"

	"github.com/sunder/sunder/destruct/internal/store"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/numeric/sets"
	"github.com/sunder/sunder/physics"
)

const (
	weighingInterval = 3   // steps
	restingSpeed     = 0.1 // m/s of approach, past which a contact is a blow and no resting load
	settlingChecks   = 5   // weighings over which a new load is taken on
	mostWedging      = 1.5 // times its weight that a heap's contacts with what stands may add up to
	noticedShare     = 0.1 // of a part's weight: a smaller change in its load starts no round
)

// restingLoad is a body's weight on a part that stands. It lasts while the body sleeps, when the physics reports no contacts.
type restingLoad struct {
	Load
	from store.ID
	age  int // weighings for which its body has rested on a structure, up to settlingChecks
}

// share is how much of the load counts. A body rocks as it settles, so its weight is taken on gradually.
func (l restingLoad) share() float64 { return float64(l.age) / settlingChecks }

// weighResting replaces the loads of all bodies that are awake, and marks the assemblies that this changes.
func (s *System) weighResting(dt float64) {
	still := s.weighed == s.bodies.Revision && len(s.pushes) == 0
	for range s.bodies.Moving() {
		still = false
		break
	}
	if still {
		return
	}
	s.weighed = s.bodies.Revision
	w := &s.weighing
	loads := s.appendJointLoads(s.appendAwakeLoads(w.loads[:0], dt))
	for _, push := range s.pushes {
		loads = append(loads, restingLoad{Load: push, from: push.Part})
		s.weighed = 0 // so that the next weighing sees it go
	}
	s.pushes = s.pushes[:0]
	if len(loads)+len(s.resting) == 0 {
		return
	}
	w.reset()
	for _, l := range s.resting {
		w.ages[l.from] = l.age
	}
	for i, l := range loads {
		loads[i].age = min(w.ages[l.from]+1, settlingChecks)
		w.present[l.from] = true
	}
	for _, l := range s.resting {
		from, part := s.bodies.Find(l.from), s.bodies.Find(l.Part)
		if from != nil && from != part && !w.present[l.from] && from.Phase != store.Disabled && s.bodies.Asleep(from) && part != nil && part.Fixed {
			loads = append(loads, l)
		}
	}
	s.noticeChanges(s.resting, loads)
	s.resting, w.loads = loads, s.resting
}

// weighing is the memory for one.
type weighing struct {
	heaps   heaps
	loads   []restingLoad
	ages    map[store.ID]int
	present map[store.ID]bool // the physics reports contacts in the step in which a body falls asleep
	sums    map[store.ID]wrench
}

func (w *weighing) reset() {
	if w.ages == nil {
		w.ages, w.present, w.sums = map[store.ID]int{}, map[store.ID]bool{}, map[store.ID]wrench{}
	}
	clear(w.ages)
	clear(w.present)
	clear(w.sums)
}

// heaps are the bodies that can move and touch something, grouped with those that they touch.
type heaps struct {
	sets.Forest               // by slot
	bodies      []*store.Body // in the order that they were met
	members     []heapMember  // by slot
}

type heapMember struct {
	listed, onStanding bool
	weight, load       float64 // N, of the whole heap whose root it is
}

func (h *heaps) rootOf(b *store.Body) *heapMember { return &h.members[h.Root(int32(b.ID.Slot()))] }

func (s *System) stands(b *store.Body) bool { return b.Fixed && s.of(b) != nil }

func (s *System) findHeaps() {
	h := &s.weighing.heaps
	h.Reset(s.bodies.Slots())
	h.members = sets.Filled(h.members, s.bodies.Slots(), heapMember{})
	for first, second := range s.bodies.Physics.Pairs() {
		pair := [2]*store.Body{s.bodies.Of(first), s.bodies.Of(second)}
		if pair[0] == nil || pair[1] == nil {
			continue
		}
		for side, from := range pair {
			if from.Kind() == physics.Static {
				continue
			}
			m, on := &h.members[from.ID.Slot()], pair[1-side]
			if !m.listed {
				m.listed, h.bodies = true, append(h.bodies, from)
			}
			if on.Kind() != physics.Static {
				h.Join(int32(from.ID.Slot()), int32(on.ID.Slot()))
			}
			m.onStanding = m.onStanding || s.stands(on)
		}
	}
}

// appendAwakeLoads appends those of the bodies that are awake. Rubble that is wedged pushes as
// hard as the solver likes, where real rubble would give. So a heap's weight bounds its loads.
func (s *System) appendAwakeLoads(loads []restingLoad, dt float64) []restingLoad {
	s.findHeaps()
	h, first := &s.weighing.heaps, len(loads)
	for _, b := range h.bodies {
		h.rootOf(b).weight += strength(b, s.bodies.Gravity)
		if h.members[b.ID.Slot()].onStanding {
			loads = s.appendLoadsOf(loads, b, dt)
		}
	}
	heapOf := func(l restingLoad) *heapMember { return h.rootOf(s.bodies.Carrier(s.bodies.Find(l.from))) }
	for _, l := range loads[first:] {
		heapOf(l).load += l.Force.Len()
	}
	for i := first; i < len(loads); i++ {
		heap := heapOf(loads[i])
		loads[i].Force = loads[i].Force.Scale(min(1, mostWedging*heap.weight/heap.load))
	}
	clear(h.bodies) // or it would keep meshes alive
	h.bodies = h.bodies[:0]
	return loads
}

// appendLoadsOf appends those that a body puts on parts that stand.
func (s *System) appendLoadsOf(loads []restingLoad, from *store.Body, dt float64) []restingLoad {
	first, touchesOthers := len(loads), false
	for contact := range s.bodies.Physics.ContactsOf(from.Handle) {
		pair, side := s.bodies.InContact(contact), 0
		if contact.A == from.Handle {
			side = 1
		}
		on, piece := pair[side], pair[1-side]
		if on == nil || piece == nil {
			continue
		}
		l := loadOf(contact, side, on)
		if inward := l.Force.Unit(); !s.stands(on) {
			touchesOthers = true
		} else if from.RigidBefore().VelocityAt(l.Point).Dot(inward) < restingSpeed {
			l.Force = l.Force.Scale(steadyShare(from, l.Point, inward, dt))
			loads = append(loads, restingLoad{Load: l, from: piece.ID})
		}
	}
	if whole, ok := centred(loads[first:], from, s.bodies.Gravity); ok && !touchesOthers {
		return append(loads[:first], whole)
	}
	return loads
}

// strength returns the force with which a body can go on pressing: its weight, unless it is a platform.
func strength(b *store.Body, gravity geom.Vec) float64 {
	if b.Fixed {
		return math.Inf(1)
	}
	return float64(gravity.Len() * float64(b.Mass.Total))
}

// centred returns a body's weight through its centre, if its loads all press straight down on one part.
// Contacts leave out friction and rolling resistance, and so would put it elsewhere.
func centred(loads []restingLoad, from *store.Body, gravity geom.Vec) (whole restingLoad, ok bool) {
	var net geom.Vec
	for _, l := range loads {
		if l.Part != loads[0].Part {
			return whole, false
		}
		net = net.Add(l.Force)
	}
	if !(net.Unit().Dot(gravity.Unit()) > 0.9) {
		return whole, false
	}
	whole = loads[0]
	whole.Point, whole.Force = from.Rigid().Centre(), gravity.Unit().Scale(net.Len())
	return whole, true
}

// steadyShare returns how much of the force with which a body presses along a direction is weight, and not its coming to rest.
func steadyShare(b *store.Body, point, along geom.Vec, dt float64) float64 {
	const gravity = 9.81
	slowing := b.RigidBefore().VelocityAt(point).Sub(b.Rigid().VelocityAt(point)).Dot(along) / dt
	return gravity / (gravity + max(slowing, 0))
}

// wrench is the sum of some forces on a part, and of their moments about its centre.
type wrench struct{ force, moment geom.Vec }

func (s *System) noticeChanges(before, now []restingLoad) {
	sums := s.weighing.sums
	for _, l := range now {
		if b := s.bodies.Find(l.Part); b != nil {
			sum, force := sums[l.Part], l.Force.Scale(l.share())
			sums[l.Part] = wrench{sum.force.Add(force), sum.moment.Add(l.Point.Sub(b.Rigid().Centre()).Cross(force))}
		}
	}
	for _, l := range before {
		s.notice(l.Part, sums[l.Part])
	}
	for _, l := range now {
		s.notice(l.Part, sums[l.Part])
	}
}

// notice marks a part's assembly if the sum of its loads has changed much.
func (s *System) notice(part store.ID, sum wrench) {
	b := s.bodies.Find(part)
	a := s.of(b)
	if a == nil {
		return
	}
	borne := &s.members[b.ID.Slot()].borne
	change := sum.force.Sub(borne.force).Len() + sum.moment.Sub(borne.moment).Len()/float64(b.Size()/2)
	if change > noticedShare*s.bodies.Gravity.Len()*float64(b.Mass.Total) {
		*borne = sum
		a.reloaded = true
	}
}
