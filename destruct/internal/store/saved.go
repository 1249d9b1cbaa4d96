package store

import (
	"errors"
	"math"
	"slices"
)

// Valid reports whether a store that has been read from a save holds together.
func (s *Store) Valid() bool {
	bodies := 0
	for slot, b := range s.slots {
		if b != nil && (b.ID.Slot() != slot || !s.validBody(b)) {
			return false
		}
	}
	for handle := range s.Physics.Bodies() {
		if bodies++; s.Of(handle) == nil {
			return false
		}
	}
	free := slices.Compact(slices.Sorted(slices.Values(s.free)))
	taken := func(slot int32) bool { return slot < 0 || int(slot) >= len(s.slots) || s.slots[slot] != nil }
	return len(free) == len(s.free) && bodies+len(free) == len(s.slots) && !slices.ContainsFunc(free, taken) &&
		s.MostChildren >= 2 && s.Gravity.Finite() && s.Steps >= 0 && s.told >= 0 && s.told <= len(s.moved) && s.validGroups()
}

func (s *Store) validBody(b *Body) bool {
	_, exists := s.Physics.State(b.Handle)
	return exists && s.Of(b.Handle) == b && b.Role <= Mover && b.Phase <= Disabled && b.Shape != nil && b.Drawn() == (b.Mesh != nil) &&
		b.Breaks >= 0 && b.Breaks <= math.MaxInt32 && (b.Role == Prop || b.Role == Limb || b.Group == 0) && (b.Role != Chunk || b.Scenery)
}

// validGroups checks that limbs and parts are listed, once each, by the bodies that they belong to.
func (s *Store) validGroups() bool {
	listed := make([]bool, len(s.slots))
	for b := range s.All() {
		for i, id := range b.Members {
			member := s.Find(id)
			belongs := member != nil && member.Group == b.ID
			if b.Role == Limb && (!belongs || member.Role != Limb || i == 0 != (member == b)) {
				return false
			}
			if !belongs {
				continue
			}
			if listed[id.Slot()] || b.Role != Limb && (b.Role != Compound || member.Role != Prop) {
				return false
			}
			listed[id.Slot()] = true
		}
	}
	for b := range s.All() {
		if (b.Role == Limb || b.Group != 0) && !listed[b.ID.Slot()] {
			return false
		}
	}
	return true
}

// Resume readies a store that has been read from a save, and tells the game of every piece.
func (s *Store) Resume(workers int) {
	s.Physics.SetWorkers(workers)
	for i, e := range s.Events {
		if e.Fault != "" {
			s.Events[i].Err = errors.New(e.Fault)
		}
	}
	s.Events = append(s.Missing(Added, &Store{}), s.Events...)
}

// IsProp reports whether an ID names a prop, or else nothing.
func (s *Store) IsProp(id ID) bool {
	b := s.Find(id)
	return b == nil || b.Role == Prop
}
