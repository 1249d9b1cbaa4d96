// Package island puts bodies to sleep and wakes them. Those that touch or are jointed make an island, and do both together,
// unless they are a heap.
package island

import (
	"math"

	"github.com/sunder/sunder/internal/numeric/sets"
	"github.com/sunder/sunder/physics/internal/broad"
	"github.com/sunder/sunder/physics/internal/contact"
	"github.com/sunder/sunder/physics/internal/joint"
	"github.com/sunder/sunder/physics/internal/pool"
	"github.com/sunder/sunder/physics/internal/rigid"
	"github.com/sunder/sunder/physics/internal/tuning"
)

// Set knows which bodies sleep together. Each sleeping island is a ring, through [rigid.Body.NextAsleep].
type Set struct {
	NoSleep bool
	Stopped []pool.ID // the bodies that fell asleep in the last step
	// Some sleeper has had new proxies since pairs were found, so contacts don't tell all that it rests on.
	UnpairedSleeper bool
	unsettledFor    uint8 // steps since heaps that are not all at rest were looked at

	bodies   *rigid.Set     `state:"scratch"`
	broad    *broad.Phase   `state:"scratch"`
	contacts *contact.Graph `state:"scratch"`
	joints   *joint.Set     `state:"scratch"`

	islands  sets.Forest `state:"scratch"` // of the awake bodies' slots
	restless []bool      `state:"scratch"` // per root
	near     []int32     `state:"scratch"` // proxies
	sizes    []int32     `state:"scratch"` // per root
	rings    []int32     `state:"scratch"` // per root: a body that has fallen asleep
	settling []bool      `state:"scratch"` // per slot
	above    []int32     `state:"scratch"` // bodies whose loads are yet to be followed
}

// Connect gives the set the bodies, and what holds them together.
func (s *Set) Connect(bodies *rigid.Set, proxies *broad.Phase, contacts *contact.Graph, joints *joint.Set) {
	s.bodies, s.broad, s.contacts, s.joints = bodies, proxies, contacts, joints
}

// Wake sets a body moving, with the whole island that it sleeps in.
func (s *Set) Wake(index int32) {
	b := s.bodies.At(index)
	b.RestTime = 0
	b.Stirred = b.Stirred || !b.Settled
	if b.Settled {
		s.unsettle(b)
		return
	}
	if b.Kind == rigid.Static || b.Disabled {
		return
	}
	for !b.Awake() {
		s.bodies.ListAwake(b)
		s.contacts.ActivateAll(b)
		index, b.NextAsleep, b.RestTime = b.NextAsleep, pool.None, 0
		if index == pool.None {
			return
		}
		b = s.bodies.At(index)
	}
}

// WakeNeighbours wakes the dynamic bodies that are near one that is about to be gone or elsewhere.
func (s *Set) WakeNeighbours(b *rigid.Body) {
	for _, p := range b.Proxies {
		if s.UnpairedSleeper && !b.Sensor {
			s.near = s.broad.Moving.Sorted(s.near, s.broad.At(p).Fat)
			for _, item := range s.near {
				if other := s.broad.At(item); s.broad.PartsCollide(s.broad.At(p), other) {
					s.Wake(other.Body)
				}
			}
		}
		for _, id := range s.broad.At(p).Contacts {
			// A sleeper's contacts are not kept up to date, so even one that isn't touching counts.
			for _, index := range s.contacts.At(id).Bodies {
				if s.bodies.At(index).Settled && b.Kind != rigid.Dynamic {
					s.stir(index, math.Inf(1)) // the whole heap may have rested on it
				}
				if s.bodies.At(index).Kind == rigid.Dynamic {
					s.Wake(index)
					if b.Shape.IsSurface() {
						s.broad.RecheckBurial(s.bodies.At(index))
						s.bodies.Odometers[index].Undermined = true
					}
				}
			}
		}
	}
}

// WakeJointed wakes what hangs from a body. A static one is in no island, so waking it is not enough.
func (s *Set) WakeJointed(body int32) {
	for _, id := range s.joints.Of(body) {
		for _, index := range s.joints.At(id).Joined() {
			s.Wake(index)
		}
	}
}

// WakeIfBuiltOver wakes a sleeper that a static body has just been put beside, or maybe inside.
// One that has only just been added asleep was meant to be there.
func (s *Set) WakeIfBuiltOver(first, second int32) {
	if s.bodies.At(first).Kind != rigid.Static {
		first, second = second, first
	}
	if ground := s.bodies.At(first); ground.Kind == rigid.Static && s.broad.JustPlaced(ground) && !s.broad.JustPlaced(s.bodies.At(second)) {
		s.Wake(second)
	}
}

// Sleep stops each island of touching or jointed bodies in which all have been at rest for a while.
// Join must join the slots of the bodies that touch or are jointed.
func (s *Set) Sleep(join func(sets.Forest)) {
	if s.NoSleep || !s.findResting(join) {
		return
	}
	s.findSettling()
	for slot, index := range s.bodies.Awake {
		b, root := s.bodies.At(index), s.islands.Root(int32(slot))
		switch {
		case s.settling[slot]:
			b.Settled = true
		case s.restless[root]:
			continue
		case s.rings[root] == pool.None:
			b.NextAsleep, s.rings[root] = index, index
		default:
			first := s.bodies.At(s.rings[root])
			b.NextAsleep, first.NextAsleep = first.NextAsleep, index
		}
		b.Slot, b.Stirred = pool.None, false
		s.Stopped = append(s.Stopped, b.ID)
		b.Stop()
		s.broad.Fatten(b)
	}
	if len(s.Stopped) == 0 {
		return
	}
	awake := s.bodies.Awake[:0]
	for _, index := range s.bodies.Awake {
		if b := s.bodies.At(index); b.Awake() {
			b.Slot, awake = int32(len(awake)), append(awake, index)
		}
	}
	s.bodies.Awake = awake
	s.contacts.DeactivateSleeping()
}

// findResting groups the awake bodies and reports whether any is at rest.
func (s *Set) findResting(join func(sets.Forest)) bool {
	resting := 0
	for _, index := range s.bodies.Awake {
		if s.bodies.At(index).RestTime >= tuning.RestPeriod {
			resting++
		}
	}
	if resting == 0 {
		return false
	}
	s.islands.Reset(len(s.bodies.Awake))
	join(s.islands)
	s.restless = sets.Filled(s.restless, len(s.bodies.Awake), false)
	s.sizes, s.rings = sets.Filled(s.sizes, len(s.bodies.Awake), 0), sets.Filled(s.rings, len(s.bodies.Awake), pool.None)
	for slot, index := range s.bodies.Awake {
		root := s.islands.Root(int32(slot))
		s.sizes[root]++
		s.restless[root] = s.restless[root] || s.bodies.At(index).RestTime < tuning.RestPeriod
	}
	return true
}
