package scene

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/internal/specimen"
	"github.com/sunder/sunder/scene/internal/stage"
)

func TestALowTierIsRefusedAndExplained(t *testing.T) {
	w := open(t, Config{Scene: "tiers"})
	across := stroke(v3{2.4, 1.2, 0}, v3{3.6, 1.2, 0})
	for tier := 1; tier <= 5; tier++ {
		w.Do(Command{Action: ChooseTier, Value: float32(tier)})
		across.Action = Aim
		w.Do(across)
		aiming := w.Frame()
		across.Action = Cut
		w.Do(across)
		run(w, 8)
		for _, f := range []*Frame{aiming, w.Frame()} {
			if tier < 5 && (!f.Alarm || !strings.Contains(f.Notice, "Press 5")) {
				t.Errorf("tier %d on a pipe says %q", tier, f.Notice)
			}
		}
		if got := w.Stats().Slices; got != tier/5 {
			t.Errorf("after tier %d there are %d slices", tier, got)
		}
	}
}

func TestAStrokeThatCutsNothingSaysWhy(t *testing.T) {
	for want, c := range map[string]Command{
		"The floor resists the blade":                 {Action: Cut, Eye: v3{0, 2, 5}, From: v3{2, 0, 0}, To: v3{4, 0, 0}},
		"Drag all the way across the crate to cut it": stroke(v3{-1, 0.4, 0}, v3{0, 0.4, 0}),
	} {
		w := bare(t, standing(assets.Crate(), fracture.Wood()))
		w.Do(c)
		run(w, 8)
		if f := w.Frame(); f.Notice != want || len(f.Particles) > 0 != strings.Contains(want, "floor") {
			t.Errorf("the notice is %q, with %d sparks; want %q", f.Notice, len(f.Particles), want)
		}
	}
}

func TestPlinthsAndScreensAreCut(t *testing.T) {
	for _, c := range []struct {
		scene, name string
		from, to    v3
	}{{"sandbox", "plinth", v3{-0.6, 0.2, 0}, v3{0.6, 0.4, 0}}, {"dojo", "screen", v3{1.3, 1.5, -2.9}, v3{3, 1.5, -2.9}}} {
		w := open(t, Config{Scene: c.scene})
		before := len(named(w, c.name))
		w.Do(stroke(c.from, c.to))
		run(w, 5)
		if len(named(w, c.name)) <= before {
			t.Errorf("no %s was cut", c.name)
		}
	}
}

func throwAt(w *World, target v3, steps int) {
	w.Do(Command{Action: Charge})
	run(w, steps)
	w.Do(Command{Action: Throw, Eye: target.Add(v3{0, 0.8, 5}), To: target})
}

func TestProjectilesCycleAndChargingThrowsHarder(t *testing.T) {
	w := bare(t)
	for i, name := range []string{"ball", "brick", "cannonball", "vase", "bomb", "ball"} {
		throwAt(w, v3{9 * float32(i), 0, 0}, 10*i)
		thrown := slices.MinFunc(named(w, name), func(a, b destruct.Piece) int { return cmp.Compare(a.Age, b.Age) })
		if speed := thrown.Velocity.Len(); w.Frame().Projectile != name || mgl32.Abs(speed-float32(18+4*i)) > 1 {
			t.Errorf("throw %d was a %s at %g m/s", i, w.Frame().Projectile, speed)
		}
		w.Do(Command{Action: NextProjectile})
	}
	run(w, Rate)
	if len(named(w, "vase")) < 2 || len(named(w, "cannonball")) != 1 || len(named(w, "bomb")) != 0 {
		t.Error("the vase must break, the bomb go off, and the cannonball stay whole")
	}
}

func TestABombThrowsWhatIsNear(t *testing.T) {
	w := bare(t, standing(assets.Crate(), fracture.Steel()))
	for range 4 {
		w.Do(Command{Action: NextProjectile})
	}
	throwAt(w, v3{0.8, 0, 0}, 0)
	var jolt, speed float32
	for range Rate / 2 {
		w.Step()
		jolt, speed = max(jolt, w.Frame().Jolt), min(speed, named(w, "crate")[0].Velocity.X())
	}
	if jolt < 0.5 || speed > -0.5 {
		t.Errorf("the jolt was %g, and the crate left at %g m/s", jolt, speed)
	}
}

func TestATapShattersTheVase(t *testing.T) {
	w := open(t, Config{})
	throwAt(w, v3{0, 1, 0}, 0)
	run(w, Rate)
	if pieces := len(named(w, "vase")); pieces < 10 {
		t.Errorf("the vase is in %d pieces", pieces)
	}
}

func TestASliceSlidesOntoTheGrassUnbroken(t *testing.T) {
	w := open(t, Config{})
	w.Do(stroke(v3{-0.5, 1.36, 0}, v3{0.5, 0.94, 0}))
	run(w, 3*Rate)
	if stats := w.Stats(); stats.Slices == 0 || stats.Fractures != 0 {
		t.Errorf("it gave %+v", stats)
	}
}

func TestAThrowFromNowhereIsIgnored(t *testing.T) {
	w := bare(t)
	before := w.Stats()
	w.Do(Command{Action: Throw, Eye: v3{1e20, 1, 0}})
	if after := w.Stats(); after != before {
		t.Errorf("%+v became %+v", before, after)
	}
}

func TestAThrowFromLowDownStartsAboveTheGround(t *testing.T) {
	w := open(t, Config{})
	w.Do(Command{Action: Throw, Eye: v3{0, 0.2, 4}, To: v3{5, 0.2, 4}})
	if at := named(w, "ball")[0].Centre(); at.Y() < 0.11 {
		t.Errorf("the ball starts in the ground, at %v", at)
	}
}

func TestAGrabLiftsAndFlings(t *testing.T) {
	w, eye := bare(t, standing(stage.Scaled(assets.Crate(), 0.5), fracture.Wood())), v3{0, 1, 5}
	w.Do(Command{Action: Grab, Eye: eye, To: v3{0.15, 0.35, 0.2}})
	w.Do(Command{Action: Drag, Eye: eye, To: v3{0, 2, 0}})
	run(w, 2*Rate)
	if tether := w.Frame().Lines[0]; tether.From.Sub(tether.To).Len() > 0.05 || tether.From.Y() < 1.8 {
		t.Errorf("the tether is %+v", tether)
	}
	for i := range 15 {
		w.Do(Command{Action: Drag, Eye: eye, To: v3{0.12 * float32(i), 2, 0}})
		w.Step()
	}
	w.Do(Command{Action: Release})
	run(w, 5)
	if velocity := named(w, "crate")[0].Velocity; velocity.X() < 3 {
		t.Errorf("it was flung at %v", velocity)
	}
}

func brush(w *World, what Action, at v3, steps int) {
	w.Do(Command{Action: what, Eye: at.Add(v3{0, 8, 0.1}), To: at})
	run(w, steps)
	w.Do(Command{Action: LiftBrush})
	run(w, 2)
}

func groundHeight(w *World, x, z float32) float32 {
	point, _, _ := w.Frame().Terrain.Raycast(v3{x, 5, z}, v3{0, -1, 0}, 20)
	return point.Y()
}

func TestATapDigsOnceWithinTwoSteps(t *testing.T) {
	w := open(t, Config{})
	run(w, 2*Rate)
	brush(w, Dig, v3{0, 0, 3}, 0)
	after := w.Stats()
	if y := groundHeight(w, 0, 3); y > -0.05 || after.TerrainRebuilds == 0 || after.TerrainRebuilds > 8 || len(w.Frame().Lines) == 0 {
		t.Errorf("the ground is at %g, with %+v", y, after)
	}
	run(w, 2*Rate)
	if w.Stats().TerrainRebuilds != after.TerrainRebuilds || len(w.Frame().Lines) > 0 {
		t.Error("the brush went on")
	}
}

func TestALargerBrushDigsWider(t *testing.T) {
	small, large := open(t, Config{}), open(t, Config{})
	for range 3 {
		large.Do(Command{Action: ResizeBrush, Value: 1})
	}
	brush(small, Dig, v3{0, 0, 3}, 20)
	brush(large, Dig, v3{0, 0, 3}, 20)
	if a, b := groundHeight(small, 0.85, 3), groundHeight(large, 0.85, 3); a < -0.02 || b > -0.05 {
		t.Errorf("beside the holes, the ground is at %g and %g", a, b)
	}
}

func TestAnUnderminedPlinthFalls(t *testing.T) {
	w := open(t, Config{})
	loose := func(p destruct.Piece) bool { return !p.Fixed }
	brush(w, Dig, v3{0, 0, 2.5}, 4)
	if slices.ContainsFunc(named(w, "plinth"), loose) {
		t.Error("digging elsewhere loosened a plinth")
	}
	brush(w, Dig, v3{}, Rate/2)
	run(w, Rate)
	if !slices.ContainsFunc(named(w, "plinth"), func(p destruct.Piece) bool { return p.Centre().Y() < -0.05 }) {
		t.Error("the plinth hovers")
	}
}

func TestThePlayerWalksJumpsAndStaysPutThroughUndo(t *testing.T) {
	w := bare(t, destruct.PropDef{Mesh: specimen.Box(v3{-2, 0, -20}, v3{2, 0.25, 3}).Mesh(), Scenery: true})
	w.Do(Command{Action: Walk, Eye: v3{0, 3, 5}})
	throwAt(w, v3{9, 0, 0}, 0)
	w.Do(Command{Action: Move, To: v3{0, 0, -7}})
	run(w, Rate)
	w.Do(Command{Action: Move})
	w.Do(Command{Action: Undo})
	run(w, Rate/2)
	standing := w.Frame().Walker.Eye
	if standing.Sub(v3{0, 1.9, 1.4}).Len() > 0.2 {
		t.Errorf("after a second and a step up, the eye is at %v", standing)
	}
	w.Do(Command{Action: Jump})
	run(w, Rate/2)
	if rise := w.Frame().Walker.Eye.Y() - standing.Y(); rise < 0.8 {
		t.Errorf("a jump rose %g m", rise)
	}
	w.Do(Command{Action: Walk})
	if w.Frame().Walker != nil {
		t.Error("the player still walks")
	}
}

func TestDebugViewsCycleAndSuitTheScene(t *testing.T) {
	for name, want := range map[string][]string{
		"sandbox": {"wireframe", "hulls", "contacts", "chunk borders"},
		"gallery": {"wireframe", "hulls", "contacts"},
		"cell":    {"wireframe"},
		"jelly":   {"nodes and contacts"},
	} {
		w := open(t, Config{Scene: name})
		run(w, 3)
		plain, hash := len(w.Frame().Lines), w.Stats().StateHash
		for _, view := range append(slices.Clone(want), "") {
			w.Do(Command{Action: Debug})
			f, explained := w.Frame(), view != "" && view != "wireframe"
			if f.Debug != view || f.Wireframe != (view == "wireframe") || len(f.Legend) > 0 != explained {
				t.Errorf("%s shows %q, with wireframe %t; want %q", name, f.Debug, f.Wireframe, view)
			}
			if added := len(f.Lines) - plain; name != "jelly" && added > 0 != explained {
				t.Errorf("%s: view %q adds %d lines", name, view, added)
			}
		}
		if w.Stats().StateHash != hash {
			t.Errorf("looking changed the %s", name)
		}
	}
}

func TestHullsShowABoxAsTwelveLinesAndAreBounded(t *testing.T) {
	box := destruct.PropDef{Mesh: specimen.Cube(0.2).Mesh()}
	w := bare(t, box)
	w.Do(Command{Action: Debug})
	w.Do(Command{Action: Debug})
	if lines := len(w.Frame().Lines); lines != 12 {
		t.Errorf("a box has %d lines", lines)
	}
	for i := range 2400 {
		box.Position = v3{float32(i), 1, 0}
		w.stage.Put(box)
	}
	if lines := len(w.Frame().Lines); lines != 24_000 {
		t.Errorf("there are %d lines", lines)
	}
}

func TestAnArchCutThroughBothLegsComesDown(t *testing.T) {
	w := open(t, Config{Scene: "quarry", Seed: 1})
	w.Do(Command{Action: Cut, Eye: v3{-6, 6, 25}, From: v3{-13.5, 5.8, 6}, To: v3{1.5, 5.8, 6}})
	run(w, 5)
	rocks := func() []destruct.Piece {
		return slices.DeleteFunc(named(w, "rock"), func(p destruct.Piece) bool { return p.Fixed || p.Mass.Total < 1000 })
	}
	if len(rocks()) == 0 || !strings.Contains(w.Frame().Notice, "tonnes") {
		t.Fatalf("nothing fell: %q", w.Frame().Notice)
	}
	run(w, 4*Rate)
	if slices.ContainsFunc(rocks(), func(p destruct.Piece) bool { return p.Centre().Y() > 6.8 && p.Centre().Z() > 0 }) {
		t.Error("it is still on its legs")
	}
}
