package scene

import (
	"slices"
	"testing"

	"github.com/sunder/sunder/destruct"
)

func TestTheQuarrysKnobsReshapeTheGroundThatIsDrawnAtOnce(t *testing.T) {
	w := open(t, Config{Scene: "quarry"})
	throwAt(w, v3{0, 20, 0}, 0)
	rim := func() float32 {
		point, _, _ := w.Frame().Landscape.Ground.Raycast(v3{150, 200, 0}, v3{0, -1, 0}, 300)
		return point.Y()
	}
	before := rim()
	for _, key := range "↑↑" {
		w.Do(Command{Action: Knob, Value: float32(key)})
	}
	w.Do(Command{Action: Undo})
	if f := w.Frame(); rim() < before+1 || f.Landscape.Ground != f.Terrain || len(f.Pieces) > 0 || f.Notice != "Nothing to undo" {
		t.Errorf("the rim went from %g m to %g, with %d pieces, and undo says %q", before, rim(), len(f.Pieces), f.Notice)
	}
}

func TestTheQuarrysBridgeFallsWhenItsEndsAreCut(t *testing.T) {
	w := open(t, Config{Scene: "quarry", Seed: 1})
	underDeck := func() bool {
		deck, _, _ := w.Frame().Terrain.Raycast(v3{0, 30, -16}, v3{0, -1, 0}, 60)
		return deck.Y() > 9
	}
	if !underDeck() {
		t.Fatal("there is no bridge")
	}
	for _, x := range []float32{-5, 5} {
		w.Do(Command{Action: Cut, Eye: v3{0.6, 8.8, 30}, From: v3{x, 14, -16}, To: v3{1.1 * x, 5, -16}})
		run(w, Rate/2)
	}
	if underDeck() || !slices.ContainsFunc(named(w, "rock"), func(p destruct.Piece) bool { return !p.Terrain && p.Mass.Total > 20_000 }) {
		t.Error("the bridge stands, or has vanished")
	}
}

func TestEverySceneHasALandscapeAndOutdoorsItCanBeDug(t *testing.T) {
	for _, name := range Names() {
		w := open(t, Config{Scene: name})
		f := w.Frame()
		if f.Landscape == nil {
			t.Fatalf("%s has no landscape", name)
		}
		if slices.ContainsFunc(f.Pieces, func(p Piece) bool { return p.Name == "room" }) {
			continue
		}
		far, _, _ := f.Terrain.Raycast(v3{700, 900, 900}, v3{0, -1, 0}, 2000)
		if brush(w, Dig, far, 4); w.Frame().Landscape.Ground.Solid(far.Sub(v3{0, 0.03, 0})) {
			t.Errorf("%s can't be dug at %v", name, far)
		}
	}
}

func TestARoomKeepsAWalkerInAndLetsAThrowFromOutsideThrough(t *testing.T) {
	w := open(t, Config{Scene: "gallery"})
	w.Do(Command{Action: Walk, Eye: v3{0, 3, 6}})
	w.Do(Command{Action: Move, To: v3{0, 0, 1}})
	for range 4 {
		run(w, Rate)
		w.Do(Command{Action: Jump})
	}
	if eye := w.Frame().Walker.Eye; eye.Z() < 9 || eye.Z() > 9.8 || eye.Y() < 1 {
		t.Errorf("the walker ends at %v", eye)
	}
	w.Do(Command{Action: Throw, Eye: v3{3, 5, 13}, To: v3{3, 5, 0}})
	run(w, Rate/2)
	if balls := named(w, "ball"); len(balls) != 1 || balls[0].Centre().Z() > 9 {
		t.Errorf("%d balls were thrown, and none came in", len(balls))
	}
}
