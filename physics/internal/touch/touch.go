// Package touch follows what the watched bodies touch. While there are none, it costs a step nothing.
package touch

import (
	"cmp"
	"slices"

	"github.com/sunder/sunder/internal/numeric/sets"
	"github.com/sunder/sunder/physics/internal/broad"
	"github.com/sunder/sunder/physics/internal/contact"
	"github.com/sunder/sunder/physics/internal/pool"
	"github.com/sunder/sunder/physics/internal/rigid"
)

// Parts that bear no load meet and part at these shares of their margin. They differ, so that a pair at one doesn't flicker.
const meetingShare, partingShare = 0.05, 0.5

// Pair is a part of each of two bodies, the one with the lower index first.
type Pair struct {
	Bodies [2]pool.ID
	Parts  [2]int32
}

func comparePairs(x, y Pair) int {
	for side, id := range x.Bodies {
		if order := cmp.Or(cmp.Compare(id.Index, y.Bodies[side].Index), cmp.Compare(id.Generation, y.Bodies[side].Generation)); order != 0 {
			return order
		}
	}
	return slices.Compare(x.Parts[:], y.Parts[:])
}

// Set is the watched bodies of a world.
type Set struct {
	Touching []Pair // as the last step ended, in order
	watched  []bool // per body, as far as the last that is
	before   []Pair `state:"scratch"`

	bodies   *rigid.Set     `state:"scratch"`
	broad    *broad.Phase   `state:"scratch"`
	contacts *contact.Graph `state:"scratch"`
}

// Connect gives the set the bodies and their contacts.
func (s *Set) Connect(bodies *rigid.Set, proxies *broad.Phase, contacts *contact.Graph) {
	s.bodies, s.broad, s.contacts = bodies, proxies, contacts
}

// Watch makes a body one of the set.
func (s *Set) Watch(index int32) {
	for int(index) >= len(s.watched) {
		s.watched = append(s.watched, false)
	}
	s.watched[index] = true
}

// Forget is for a body that is removed. The next step reports that its pairs have parted.
func (s *Set) Forget(index int32) {
	if s.watches(index) {
		s.watched[index] = false
	}
	for len(s.watched) > 0 && !s.watched[len(s.watched)-1] {
		s.watched = s.watched[:len(s.watched)-1]
	}
}

func (s *Set) watches(index int32) bool { return int(index) < len(s.watched) && s.watched[index] }

// Follow reports the pairs that have parted since it last ran, and then those that have met.
// It comes after the bodies have moved, and before any fall asleep.
func (s *Set) Follow(report func(p Pair, began bool)) {
	if len(s.watched)+len(s.Touching) == 0 {
		return
	}
	s.before, s.Touching = s.Touching, s.before[:0]
	for _, p := range s.before {
		if s.sleeps(p) {
			s.Touching = append(s.Touching, p)
		}
	}
	asleep := len(s.Touching)
	s.contacts.EachTouching(s.watches, s.consider)
	if len(s.Touching) > asleep {
		slices.SortFunc(s.Touching, comparePairs)
		s.Touching = slices.Compact(s.Touching)
	}
	sets.Missing(s.before, s.Touching, comparePairs, func(p Pair) { report(p, false) })
	sets.Missing(s.Touching, s.before, comparePairs, func(p Pair) { report(p, true) })
}

// sleeps reports whether a pair is still there, and steps are leaving it as it is.
func (s *Set) sleeps(p Pair) bool {
	a, b := s.bodies.Find(p.Bodies[0]), s.bodies.Find(p.Bodies[1])
	return a != nil && b != nil && !a.Awake() && !b.Awake() && !a.Disabled && !b.Disabled && (a.Kind == rigid.Dynamic || b.Kind == rigid.Dynamic)
}

// consider lists a contact's parts if they touch. It has points as soon as they are near.
func (s *Set) consider(c *contact.Contact) {
	a, b := s.bodies.At(c.Bodies[0]), s.bodies.At(c.Bodies[1])
	p := Pair{[2]pool.ID{a.ID, b.ID}, [2]int32{s.broad.At(c.Proxies[0]).Part.Source, s.broad.At(c.Proxies[1]).Part.Source}}
	if a.ID.Index > b.ID.Index {
		slices.Reverse(p.Bodies[:])
		slices.Reverse(p.Parts[:])
	}
	share := meetingShare
	if _, touched := slices.BinarySearchFunc(s.before, p, comparePairs); touched {
		share = partingShare
	}
	for i := range c.Manifolds {
		if c.Manifolds[i].Touches(a, b, share) {
			s.Touching = append(s.Touching, p)
			return
		}
	}
}

// Valid reports whether a set that has been read from a save holds together.
func (s *Set) Valid() bool {
	return len(s.watched) <= len(s.bodies.All.Items) && slices.IsSortedFunc(s.Touching, comparePairs) &&
		!slices.ContainsFunc(s.Touching, func(p Pair) bool { return min(p.Parts[0], p.Parts[1]) < 0 })
}
