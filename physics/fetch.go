package physics

// A heap's contacts don't fit in a core's cache, and are visited in no order
// that the processor could guess. So each loop asks early for what it will read.

import "unsafe"

// lookahead is how many turns of a loop a fetch needs.
const lookahead = 3

func fetch[T any](item *T) { prefetch(unsafe.Pointer(item), unsafe.Sizeof(*item)) }

func fetchAll[T any](items []T) {
	if len(items) > 0 {
		prefetch(unsafe.Pointer(&items[0]), uintptr(len(items))*unsafe.Sizeof(items[0]))
	}
}

// fetchContacts asks for a contact, and some turns later for its manifolds.
func (w *World) fetchContacts(next []int32) {
	if len(next) > 2*lookahead {
		fetch(w.contacts.at(next[2*lookahead]))
		fetchAll(w.contacts.at(next[1]).manifolds)
	}
}

func (w *World) fetchContactsOf(next []manifoldID) {
	if len(next) <= 2*lookahead {
		return
	}
	fetch(w.contacts.at(next[2*lookahead].contact))
	fetch(&w.contacts.at(next[lookahead].contact).manifolds[next[lookahead].manifold])
}

func (s *solver) fetchManifold(batch, lane int) {
	if batch < len(s.batches) && lane < s.batches[batch].size {
		fetch(s.links[s.batches[batch].links[lane]].manifold)
	}
}
