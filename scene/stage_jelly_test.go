package scene

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

func settledTank(t *testing.T) (*World, *tank) {
	w := open(t, Config{Scene: "jelly"})
	run(w, 2*Rate)
	return w, w.toy.(*tank)
}

func pointAt(action Action, at mgl32.Vec2) Command {
	return Command{Action: action, Eye: v3{0, 2, 5}, To: at.Vec3(0)}
}

func TestSlicingJelliesKeepsTheirArea(t *testing.T) {
	w, jellies := settledTank(t)
	before, count, hash := jellies.area(), len(jellies.jellies), w.Stats().StateHash
	across := stroke(v3{-3, 1, 0}, v3{3, 1.3, 0})
	plain := len(w.Frame().Lines)
	w.Do(Command{Action: Aim, Eye: across.Eye, From: across.From, To: across.To})
	chords := len(w.Frame().Lines) - plain - 1 // one line is the blade
	w.Do(across)
	if chords < w.Stats().Slices {
		t.Errorf("%d chords were shown for %d slices", chords, w.Stats().Slices)
	}
	stats := w.Stats()
	if stats.Slices < 5 || len(jellies.jellies) <= count || stats.StateHash == hash {
		t.Errorf("%d jellies became %d, with %+v", count, len(jellies.jellies), stats)
	}
	const density = 100
	if after := jellies.area() + float32(stats.MassRemoved)/density; mgl32.Abs(after-before) > 1e-3 {
		t.Errorf("an area of %g became %g", before, after)
	}
}

func TestSpaceDropsAJellyClearOfTheOthers(t *testing.T) {
	w, jellies := settledTank(t)
	count := len(jellies.jellies)
	w.Do(pointAt(Throw, mgl32.Vec2{0, 1}))
	if len(jellies.jellies) != count+1 {
		t.Fatalf("%d jellies became %d", count, len(jellies.jellies))
	}
	for _, c := range jellies.soft.Colliding() {
		if id := jellies.jellies[count].id; c.Inside == id || c.Node.Body == id {
			t.Errorf("the new jelly overlaps another: %+v", c)
		}
	}
}

func TestGrabLiftsAJelly(t *testing.T) {
	w, jellies := settledTank(t)
	middle := func() mgl32.Vec2 {
		state, _ := jellies.soft.State(jellies.jellies[len(jellies.jellies)-1].id)
		return middleOf(state.Outline)
	}
	w.Do(pointAt(Grab, middle()))
	w.Do(pointAt(Drag, mgl32.Vec2{0, 4.5}))
	if run(w, 2*Rate); middle()[1] < 3.5 {
		t.Errorf("the held jelly is at %v", middle())
	}
}

func TestDebugShowsALegendUntilItCyclesOff(t *testing.T) {
	w, _ := settledTank(t)
	for press := 1; press <= 2; press++ {
		w.Do(Command{Action: Debug})
		if shown := len(w.Frame().Legend) > 0; shown != (press == 1) {
			t.Errorf("after %d presses, legend shown: %t", press, shown)
		}
	}
}
