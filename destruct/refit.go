package destruct

import (
	"cmp"
	"slices"
)

// A piece of a cut starts with its parent's hulls, clipped. Where those fit it poorly, it gets hulls of its
// own in the background. That takes about a frame, so bodies go one at a time, and no step waits for a crowd.
const (
	refitSteps   = 5
	refitsPerCut = 12
)

// refit queues the heaviest of a cut's pieces that need it.
func (w *World) refit(pieces []*body) {
	loose := slices.DeleteFunc(slices.Clone(pieces), func(b *body) bool { return !b.looseFit })
	slices.SortStableFunc(loose, func(a, b *body) int { return cmp.Compare(b.mass.Total, a.mass.Total) })
	idle := len(w.jobs.refits) == 0
	w.jobs.refits = append(w.jobs.refits, idsOf(loose[:min(len(loose), refitsPerCut)])...)
	if idle {
		w.startRefit()
	}
}

// startRefit starts on the first body in the queue that is still in the world.
func (w *World) startRefit() {
	w.jobs.refits = slices.DeleteFunc(w.jobs.refits, func(id ID) bool { return w.bodies.find(id) == nil })
	if len(w.jobs.refits) == 0 {
		return
	}
	first := w.bodies.find(w.jobs.refits[0])
	t, m, mass := first.traits, first.mesh, first.mass
	w.jobs.start(w.jobs.newTicket(), refitSteps, func() landing {
		fitted := t.decompose(m, m, propDetail)
		fitted.mass = mass
		return func(w *World) { w.landRefit(fitted) }
	})
}

func (w *World) landRefit(fitted *geometry) {
	b := w.bodies.find(w.jobs.refits[0])
	if b != nil {
		err := w.bodies.physics.SetShape(b.handle, fitted.shape, b.mass)
		if err == nil {
			b.geometry = fitted
		}
	}
	w.jobs.refits = w.jobs.refits[1:]
	w.startRefit()
}
