package store

import "slices"

// Substitute replaces each body with what a function gives for it. It is for a shallow copy of a store, and leaves the original alone.
func (s *Store) Substitute(replace func(*Body) *Body) {
	s.slots = slices.Clone(s.slots)
	for slot, b := range s.slots {
		if b != nil {
			s.slots[slot] = replace(b)
		}
	}
}
