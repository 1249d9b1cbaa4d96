package scene

import (
	"math"
	"testing"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/physics"
)

// These are faults that random play has found, each on its own.

func TestARigidRemnantKeepsItsMassWhenCutAgain(t *testing.T) {
	const mass = 40 // kg, far from what its volume gives
	w := bare()
	block := assets.Block("limb", v3{0.4, 0.2, 0.2}, paint("skin", 1, 1, 1, 1), assets.Plain)
	w.add(lifeless(characterKind(block.Name, block.Grain), nil, nil, block.Mesh, mass).form, physics.State{Position: v3{0, 1, 0}})
	cutNow(w, v3{0.1, 0.5, 0}, v3{0.1, 1.5, 0})
	pieces := loose(w)
	if len(pieces) != 2 {
		t.Fatalf("there are %d pieces", len(pieces))
	}
	if total := pieces[0].mass.Total + pieces[1].mass.Total; math.Abs(float64(total-mass)) > 1e-3 {
		t.Errorf("%d kg became %g", mass, total)
	}
}

func TestAThrowFromNowhereIsIgnored(t *testing.T) {
	w := bare()
	before := w.Stats()
	w.Do(Command{Action: Throw, Eye: v3{1e20, 1, 0}})
	if after := w.Stats(); after != before {
		t.Errorf("%+v became %+v", before, after)
	}
}

func TestAThrowFromLowOnAHillStartsAboveIt(t *testing.T) {
	w := meadow(outcrop{reach: 4, distance: func(x, y, z float32) float32 { return max(hypot(x, z)-2, y-1) }})
	w.Do(Command{Action: Throw, Eye: v3{0, 1.2, 0}, To: v3{5, 1.2, 0}})
	if at := loose(w)[0].centre(); at.Y < 1.11 {
		t.Errorf("the ball starts in the hill, at %v", at)
	}
}
