package stage

import "slices"

const (
	// UndoDepth is how many actions can be taken back.
	UndoDepth = 32
	// strokeSteps is the longest that a stroke takes to show: a slash of the terrain, behind another edit.
	strokeSteps = 10
)

// history holds the stage as it was before each of the last actions, oldest first.
type history []moment

type moment struct {
	restore  func()
	step     int
	doubtful bool // it is of a stroke that has yet to cut anything
}

// Remember keeps the present state for undo. Call it just before doing something.
func (s *Stage) Remember() { s.remember(false) }

// RememberStroke is Remember for a stroke, which is forgotten again if it turns out to cut nothing.
func (s *Stage) RememberStroke() { s.remember(true) }

func (s *Stage) remember(doubtful bool) {
	s.dropMisses()
	s.history = append(s.history, moment{s.snapshot(), s.Steps, doubtful})
	s.history = slices.Delete(s.history, 0, max(len(s.history)-2*UndoDepth, 0)) // even of strokes in doubt
	if !doubtful {
		s.history.trim()
	}
}

// trim keeps the newest moments, however many doubtful ones lie among them.
func (h *history) trim() {
	sure := 0
	for i, m := range slices.Backward(*h) {
		if !m.doubtful {
			sure++
		}
		if sure == UndoDepth {
			*h = slices.Delete(*h, 0, i)
			return
		}
	}
}

// confirm takes a cut that has landed as the work of any recent stroke.
func (h *history) confirm(step int) {
	for i, m := range *h {
		if step-m.step <= strokeSteps {
			(*h)[i].doubtful = false
		}
	}
	h.trim()
}

func (s *Stage) dropMisses() {
	busy := s.World.Busy()
	s.history = slices.DeleteFunc(s.history, func(m moment) bool { return m.doubtful && (!busy || s.Steps-m.step > strokeSteps) })
}

// Undo goes back to before the last action.
func (s *Stage) Undo() {
	s.dropMisses()
	if len(s.history) == 0 {
		s.Tell("Nothing to undo")
		return
	}
	last := len(s.history) - 1
	s.history[last].restore()
	s.history = slices.Delete(s.history, last, last+1)
	s.Tell("Undone")
}

// Forget leaves nothing to undo.
func (s *Stage) Forget() { s.history = nil }
