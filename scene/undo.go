package scene

import (
	"math"
	"slices"
)

// undoDepth is how many actions can be taken back.
const undoDepth = 32

// history holds the world as it was before each of the last actions, oldest first.
type history struct {
	before []*snapshot
	// mattered reports whether the newest action changed anything, which is
	// known only once its jobs have landed. It is nil when that is settled.
	mattered func() bool
}

// remember keeps the present state if a command starts something that can be undone.
func (w *World) remember(c Command) {
	if !w.startsAction(c) {
		return
	}
	w.settleHistory()
	w.history.before = append(w.history.before, w.snapshot())
	w.history.mattered = w.watch(c.Action)
}

func (w *World) startsAction(c Command) bool {
	if q, ok := w.toy.(*quarry); ok && q.stale {
		return false // the ground is about to be replaced, and all that is on it
	}
	switch c.Action {
	case Cut, Throw, Grab:
		return true
	case Dig, Build:
		return w.land != nil && !w.brush.held
	default:
		return false
	}
}

// watch returns a test of whether an action that is about to start has had any effect.
func (w *World) watch(action Action) func() bool {
	tally, handled := w.tally, w.handled
	switch action {
	case Cut:
		return func() bool { return w.tally.Slices > tally.Slices }
	case Dig, Build:
		return func() bool { return w.tally.TerrainRebuilds > tally.TerrainRebuilds }
	default:
		return func() bool { return w.handled > handled }
	}
}

// settleHistory lands all jobs, so that no body is out of the simulation, and forgets an action that came to nothing.
func (w *World) settleHistory() {
	w.landJobs(math.MaxInt)
	h := &w.history
	if h.mattered != nil && !h.mattered() {
		h.pop()
	}
	h.mattered = nil
	h.before = slices.Delete(h.before, 0, max(len(h.before)-undoDepth, 0))
}

func (h *history) pop() *snapshot {
	last := len(h.before) - 1
	s := h.before[last]
	h.before = slices.Delete(h.before, last, last+1)
	return s
}

func (w *World) undo() {
	if len(w.history.before) > 0 {
		w.settleHistory()
	}
	if len(w.history.before) == 0 {
		w.tell("Nothing to undo")
		return
	}
	w.restore(w.history.pop())
	w.tell("Undone")
}
