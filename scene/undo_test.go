package scene

import (
	"runtime"
	"slices"
	"testing"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/scene/internal/stage"
)

func undoTo(t *testing.T, w *World, want Stats) {
	t.Helper()
	w.Do(Command{Action: Undo})
	if got := w.Stats(); got.StateHash != want.StateHash || got.Bodies != want.Bodies || got.MassRemoved != want.MassRemoved {
		t.Fatalf("undo gave %+v, want %+v", got, want)
	}
}

// meddle throws, cuts, digs and turns a knob around the middle of any scene, and returns the hash at the end.
func meddle(w *World) string {
	home := w.Frame().Home
	at, reach := home.Target, home.Distance
	eye := at.Add(v3{0, 0.3 * reach, reach})
	w.Do(Command{Action: Throw, Eye: eye, To: at})
	run(w, 6)
	w.Do(Command{Action: Cut, Eye: eye, From: at.Add(v3{-0.4 * reach, 0, 0}), To: at.Add(v3{0.4 * reach, 0.05 * reach, 0})})
	w.Do(Command{Action: Knob, Value: 'B'})
	run(w, 6)
	if w.Frame().Terrain != nil {
		brush(w, Dig, at.Add(v3{0, 0, reach / 2}), 4)
	}
	run(w, 20)
	return w.Stats().StateHash
}

func TestEverySceneGoesOnTheSameAfterUndoAndOnAnyCores(t *testing.T) {
	for _, name := range Names() {
		t.Run(name, func(t *testing.T) {
			var hashes []string
			for _, cores := range []int{1, 4} {
				before := runtime.GOMAXPROCS(cores)
				w := open(t, Config{Scene: name})
				run(w, 20)
				start := w.Stats()
				hashes = append(hashes, meddle(w))
				for w.Stats().StateHash != start.StateHash && w.Frame().Notice != "Nothing to undo" {
					w.Do(Command{Action: Undo})
				}
				if got := w.Stats(); got.StateHash != start.StateHash || got.Bodies != start.Bodies || hashes[0] == start.StateHash {
					t.Errorf("%+v was undone to %+v", start, got)
				}
				hashes = append(hashes, meddle(w))
				runtime.GOMAXPROCS(before)
			}
			if len(slices.Compact(slices.Clone(hashes))) != 1 {
				t.Errorf("on one core, and again after undo, and then on four: %v", hashes)
			}
		})
	}
}

func TestUndoPutsThePressBackInItsCycle(t *testing.T) {
	w, undisturbed := open(t, Config{Scene: "gallery"}), open(t, Config{Scene: "gallery"})
	run(w, 3*Rate)
	throwAt(w, v3{0, 30, 0}, 0)
	run(w, 2*Rate) // the ram sets out
	w.Do(Command{Action: Undo})
	run(w, 2*Rate)
	run(undisturbed, 5*Rate)
	if got, want := w.Stats().StateHash, undisturbed.Stats().StateHash; got != want {
		t.Errorf("the gallery is %s, and left alone %s", got, want)
	}
}

func TestUndoGoesToItsDepthAndSkipsWhatDidNothing(t *testing.T) {
	w := bare(t)
	var before []Stats
	for i := range stage.UndoDepth + 3 {
		before = append(before, w.Stats())
		w.Do(Command{Action: Throw, Eye: v3{float32(i), 2, 5}, To: v3{float32(i), 0, 0}})
		run(w, 2)
		w.Do(stroke(v3{-1, 30, 0}, v3{1, 30, 0}))
		w.Do(Command{Action: Grab, Eye: v3{0, 30, 0}, To: v3{0, 31, 0}})
	}
	for _, want := range slices.Backward(before[3:]) {
		undoTo(t, w, want)
	}
	undoTo(t, w, before[3])
}

func TestUndoPutsBackWhatWasGrabbedAndLeavesItAsleep(t *testing.T) {
	w := bare(t, standing(assets.Crate(), fracture.Wood()))
	run(w, 2*Rate)
	before := w.Stats()
	w.Do(Command{Action: Grab, Eye: v3{0, 0.2, 5}, From: v3{0, 0.2, 0}, To: v3{0, 0.2, 0}})
	w.Do(Command{Action: Drag, Eye: v3{0, 0.2, 5}, To: v3{0, 2, 0}})
	run(w, 30)
	undoTo(t, w, before)
	w.Step()
	if crate := named(w, "crate")[0]; !crate.Asleep || w.Stats() != before {
		t.Errorf("the crate is awake, at %v", crate.Centre())
	}
}

func TestAResetGoesToTheStartAndLeavesNothingToUndo(t *testing.T) {
	w := open(t, Config{})
	start := w.Stats()
	meddle(w)
	w.Do(Command{Action: Reset})
	undoTo(t, w, Stats{StateHash: start.StateHash, Bodies: start.Bodies, MassRemoved: w.Stats().MassRemoved})
	if notice := w.Frame().Notice; notice != "Nothing to undo" || w.Stats().Slices == 0 {
		t.Errorf("the notice is %q, with %+v", notice, w.Stats())
	}
}
