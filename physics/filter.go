package physics

import (
	"cmp"
	"slices"
)

// Filter says what collides with what, as two sets of 32 layers. A pair collides
// unless either ignores a layer that the other is in. The zero value ignores nothing.
type Filter struct {
	Layers  uint32 // zero means layer 0, the lowest bit
	Ignores uint32
}

// Meets reports whether bodies with these filters collide.
func (f Filter) Meets(other Filter) bool {
	return f.Ignores&cmp.Or(other.Layers, 1) == 0 && other.Ignores&cmp.Or(f.Layers, 1) == 0
}

// SetFilter changes what a body collides with, and wakes it and whatever it touched.
func (w *World) SetFilter(id BodyID, filter Filter) {
	b := w.find(id)
	if b == nil || b.filter == filter {
		return
	}
	b.filter, b.placedIn = filter, w.round
	w.wake(id.index)
	w.wakeNeighbours(b)
	w.dropBarredContacts(b)
	w.searchAgain(b)
}

// dropBarredContacts removes a body's contacts with those that it no longer collides with.
func (w *World) dropBarredContacts(b *body) {
	for _, index := range b.proxies {
		for _, id := range slices.Backward(w.proxies.at(index).contacts) {
			if c := w.contacts.at(id); !w.collides(c.bodies[0], c.bodies[1]) {
				w.removeContact(id)
			}
		}
	}
}
