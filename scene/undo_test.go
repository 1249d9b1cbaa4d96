package scene

import (
	"math"
	"slices"
	"testing"

	"github.com/sunder/sunder/assets"
)

func undoTo(t *testing.T, w *World, want Stats) {
	t.Helper()
	w.Do(Command{Action: Undo})
	if got := w.Stats(); got.StateHash != want.StateHash || got.Bodies != want.Bodies || got.MassRemoved != want.MassRemoved {
		t.Fatalf("undo gave %+v, want %+v", got, want)
	}
	if notice := w.Frame().Notice; notice != "Undone" {
		t.Errorf("the notice is %q", notice)
	}
}

func landedStats(w *World) Stats {
	w.landJobs(math.MaxInt)
	return w.Stats()
}

func TestUndoTakesBackEachActionInEveryScene(t *testing.T) {
	for _, name := range Names() {
		t.Run(name, func(t *testing.T) {
			w := open(t, Config{Scene: name})
			run(w, 5)
			actions := []Command{{Action: Throw, Eye: v3{0, 12, 6}, To: v3{0, 1, 0}}}
			if name != "cell" {
				actions = append(actions, stroke(v3{-4, 1.1, 0}, v3{4, 1.3, 0}))
			}
			if w.land != nil {
				actions = append(actions, Command{Action: Dig, Eye: v3{0.5, 20, 4.5}, To: v3{0.5, 0, 4}})
			}
			joints := len(w.joints)
			var before []Stats
			for _, c := range actions {
				before = append(before, landedStats(w))
				w.Do(c)
				run(w, 8)
				w.Do(Command{Action: LiftBrush})
			}
			for _, want := range slices.Backward(before) {
				undoTo(t, w, want)
				run(w, 3)
			}
			run(w, 30)
			if got := w.Stats(); got.Bodies != before[0].Bodies || len(w.joints) != joints {
				t.Errorf("%d bodies and %d joints became %d and %d", before[0].Bodies, joints, got.Bodies, len(w.joints))
			}
			for _, b := range loose(w) {
				if !w.holds(b) || !(b.state.Velocity.Len() < 0.5) {
					t.Errorf("the %s is at %v, moving at %v", b.name, b.centre(), b.state.Velocity)
				}
			}
			if w.Do(Command{Action: Undo}); w.Frame().Notice != "Nothing to undo" {
				t.Errorf("the notice is %q", w.Frame().Notice)
			}
		})
	}
}

func TestUndoGoesToItsDepthAndSkipsWhatDidNothing(t *testing.T) {
	w := bare()
	var before []Stats
	for i := range undoDepth + 3 {
		before = append(before, landedStats(w))
		w.Do(Command{Action: Throw, Eye: v3{float32(i), 2, 5}, To: v3{float32(i), 0, 0}})
		run(w, 2)
		w.Do(stroke(v3{-1, 30, 0}, v3{1, 30, 0}))
		w.Do(Command{Action: Grab, Eye: v3{0, 30, 0}, To: v3{0, 31, 0}})
	}
	for _, want := range slices.Backward(before[3:]) {
		undoTo(t, w, want)
	}
	if w.Do(Command{Action: Undo}); w.Stats().StateHash != before[3].StateHash {
		t.Error("undo went past its depth")
	}
}

func TestUndoPutsBackWhatWasGrabbed(t *testing.T) {
	w := bare()
	w.place(assets.Crate(), wood, placing{})
	before := w.Stats()
	w.Do(Command{Action: Grab, Eye: v3{0, 0.2, 5}, From: v3{0, 0.2, 0}, To: v3{0, 0.2, 0}})
	w.Do(Command{Action: Drag, Eye: v3{0, 0.2, 5}, To: v3{0, 2, 0}})
	run(w, 30)
	undoTo(t, w, before)
	if run(w, 30); loose(w)[0].centre().Y > 0.5 {
		t.Error("the crate is still held")
	}
}

func TestTheWorldGoesOnTheSameAfterEachUndo(t *testing.T) {
	w := bare()
	w.gallows(v3{})
	w.cast(assets.Robot(), matrixOf(route{}.at(0)), route{radius: 2, speed: walkingPace})
	var hashes [2]string
	for i := range hashes {
		w.Do(stroke(v3{-3, 1.1, 0}, v3{3, 1.3, 0}))
		w.Do(Command{Action: Undo})
		w.Do(Command{Action: Throw, Eye: v3{0, 2, 5}, To: v3{0, 1.6, 0}})
		run(w, 10*loadInterval)
		hashes[i] = w.Stats().StateHash
		w.Do(Command{Action: Undo})
	}
	if hashes[0] != hashes[1] {
		t.Errorf("the same throw gave %s and then %s", hashes[0], hashes[1])
	}
}

func TestNewHillsAndResetsLeaveNothingToUndo(t *testing.T) {
	w := open(t, Config{Scene: "quarry"})
	throw := Command{Action: Throw, Eye: v3{0, 20, 5}}
	for _, commands := range [][]Command{{throw, {Action: Knob, Value: 'N'}, throw}, {{Action: Reset}}} {
		for _, c := range commands {
			w.Do(c)
		}
		if w.Do(Command{Action: Undo}); w.notice.text != "Nothing to undo" {
			t.Errorf("after %v the notice is %q", commands, w.notice.text)
		}
	}
}
