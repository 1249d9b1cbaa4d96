package physics

import "github.com/sunder/sunder/internal/numeric/sets"

// agenda is the active contacts that a step must look at.
type agenda struct {
	first    int     // the place among the active of the first that was screened
	motions  []int32 // per contact that was screened: of one of its bodies, or immobile if it needs no look
	byMotion sets.Buckets
	slots    []int32 // in the order of work, and counted from first
	contacts []int32 // in those slots
}

// updateContacts finds the outcomes of a range of the active contacts. It revises them body
// by body, since a hull that has just been read is in the cache for that body's next contact.
func (w *World) updateContacts(from, to int) {
	a, lastMotion := &w.agenda, max(len(w.awake), 1)
	a.first, a.motions = from, sets.Resize(a.motions, to-from)
	w.crew.shareBy(16*chunk, (*World).screenContacts, from, to)
	a.byMotion.Fill(a.motions, lastMotion+1)
	a.slots = a.byMotion.Span(1, lastMotion)
	a.contacts = sets.Resize(a.contacts, len(a.slots))
	for i, slot := range a.slots {
		a.contacts[i] = w.active[from+int(slot)]
	}
	w.crew.shareBy(4*chunk, (*World).reviseContacts, 0, len(a.contacts))
}

// screenContacts takes the last outcome of each contact for this step's, and notes those that may have changed.
func (w *World) screenContacts(_ *collider, from, to int) {
	motions, outcomes := w.agenda.motions[from-w.agenda.first:], w.outcomes[from:to]
	for i := range outcomes {
		watch := &w.watches[from+i]
		a, b := &w.drifts[watch.bodies[0]], &w.drifts[watch.bodies[1]]
		motion := max(a.motion, b.motion, 1) // a body that has just woken has none yet
		motions[i] = motion * int32(1-watch.holds(a, b))
		outcomes[i] = w.outcomeOf(watch)
	}
}

func (w *World) reviseContacts(k *collider, from, to int) {
	a := &w.agenda
	watches, outcomes := w.watches[a.first:], w.outcomes[a.first:]
	for i := from; i < to; i++ {
		w.fetchContacts(a.contacts[i:to])
		fetch(&watches[a.slots[min(i+lookahead, to-1)]])
		c, watch := w.contacts.at(a.contacts[i]), &watches[a.slots[i]]
		found := outcome{parted: true}
		if p, q := w.proxies.at(c.proxies[0]), w.proxies.at(c.proxies[1]); p.fat.Overlaps(q.fat) {
			w.revise(k, c, watch, p.part, q.part)
			found = w.outcomeOf(watch)
		}
		outcomes[a.slots[i]] = found
	}
}

func (w *World) outcomeOf(watch *watch) outcome {
	first, second := watch.bodies[0], watch.bodies[1]
	still := min(w.drifts[first].motion, w.drifts[second].motion) == immobile
	return outcome{manifolds: watch.manifolds, wakes: still && watch.manifolds > 0 && (w.sleeps(first) || w.sleeps(second))}
}
