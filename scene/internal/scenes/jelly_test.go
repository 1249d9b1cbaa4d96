package scenes

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/scene/internal/play"
	"github.com/sunder/sunder/scene/internal/stage"
)

func settledTank() (*stage.Stage, *tank) {
	w, jellies := openWith("jelly", buildJelly)
	run(w, 2*stage.Rate)
	return w, jellies
}

func pointAt(what play.Action, at mgl32.Vec2) play.Command {
	return play.Command{Action: what, Eye: v3{0, 2, 5}, To: at.Vec3(0)}
}

func TestSlicingJelliesKeepsTheirArea(t *testing.T) {
	w, jellies := settledTank()
	before, count, hash := jellies.area(), len(jellies.Jellies), w.Hash()
	across := stroke(v3{-3, 1, 0}, v3{3, 1.3, 0})
	plain := len(w.Frame().Lines)
	w.Do(play.Command{Action: play.Aim, Eye: across.Eye, From: across.From, To: across.To})
	chords := len(w.Frame().Lines) - plain
	w.Do(across)
	if chords < w.Tally.Slices {
		t.Errorf("%d chords were shown for %d slices", chords, w.Tally.Slices)
	}
	stats := w.Tally
	if stats.Slices < 5 || len(jellies.Jellies) <= count || w.Hash() == hash {
		t.Errorf("%d jellies became %d, with %+v", count, len(jellies.Jellies), stats)
	}
	const density = 100
	if after := jellies.area() + float32(jellies.MassRemoved)/density; mgl32.Abs(after-before) > 1e-3 {
		t.Errorf("an area of %g became %g", before, after)
	}
}

func TestSpaceDropsAJellyClearOfTheOthers(t *testing.T) {
	w, jellies := settledTank()
	count := len(jellies.Jellies)
	w.Do(pointAt(play.Throw, mgl32.Vec2{0, 1}))
	if len(jellies.Jellies) != count+1 {
		t.Fatalf("%d jellies became %d", count, len(jellies.Jellies))
	}
	for _, c := range jellies.Soft.Colliding() {
		if id := jellies.Jellies[count].ID; c.Inside == id || c.Node.Body == id {
			t.Errorf("the new jelly overlaps another: %+v", c)
		}
	}
}

func TestGrabLiftsAJelly(t *testing.T) {
	w, jellies := settledTank()
	middle := func() mgl32.Vec2 {
		state, _ := jellies.Soft.State(jellies.Jellies[len(jellies.Jellies)-1].ID)
		return middleOf(state.Outline)
	}
	w.Do(pointAt(play.Grab, middle()))
	w.Do(pointAt(play.Drag, mgl32.Vec2{0, 4.5}))
	run(w, 2*stage.Rate)
	if middle()[1] < 3.5 {
		t.Errorf("the held jelly is at %v", middle())
	}
}
