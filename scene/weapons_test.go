package scene

import (
	"slices"
	"strings"
	"testing"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/scene/internal/house"
	"github.com/sunder/sunder/scene/internal/stage"
)

// Places on the front of the range's house.
var (
	onDoor = v3{0, 1.3, 2.9}
	onWall = v3{-3.6, 1.4, 3}
)

// onRange opens the range with the player at a place, and a weapon in hand.
func onRange(t *testing.T, feet v3, weapon Weapon) *World {
	w := open(t, Config{Scene: "range"})
	w.Do(Command{Action: Walk})
	w.Do(Command{Action: Walk, Eye: feet.Add(v3{0, 1, 0}), To: feet})
	w.Do(Command{Action: Wield, Value: float32(weapon)})
	run(w, 2)
	return w
}

func aimAt(w *World, at v3) Command { return Command{Action: Fire, Eye: w.Frame().Walker.Eye, To: at} }

// pull holds the trigger for some steps.
func pull(w *World, at v3, steps int) {
	w.Do(aimAt(w, at))
	run(w, steps)
	w.Do(Command{Action: CeaseFire})
}

// walksThrough reports whether the player gets past some z by walking towards −z.
func walksThrough(w *World, z float32) bool {
	w.Do(Command{Action: Move, To: v3{0, 0, -1}})
	run(w, 3*Rate)
	return w.Frame().Walker.Eye[2] < z
}

// seesPast reports whether anything within a hand's breadth of a point is clear of what stands there.
func seesPast(w *World, at v3) bool {
	eye := w.Frame().Walker.Eye
	for i := range 41 * 41 {
		to := at.Add(v3{float32(i%41 - 20), float32(i/41 - 20), 0}.Mul(0.003)).Sub(eye)
		if _, met := w.stage.World.Raycast(eye, to, to.Len()+0.3, physics.Filter{}); !met {
			return true
		}
	}
	return false
}

func TestTheRangeOpensOnFootAndItsDoorOpens(t *testing.T) {
	w := open(t, Config{Scene: "range"})
	if f := w.Frame(); f.Walker == nil || f.Weapon != Rifle || f.Held == nil || !f.Armed {
		t.Fatalf("it opens with the %s, and the walker %v", f.Weapon, f.Walker)
	}
	for bond := range w.stage.World.Bonds() {
		if bond.Cracked || bond.Load > 0.8 {
			t.Errorf("a bond at %v starts with a load of %g", bond.Centre, bond.Load)
		}
	}
	w.Do(Command{Action: Move, To: v3{0, 0, -1}})
	run(w, 2*Rate)
	if !walksThrough(w, 1) || w.Frame().Hurt > 0 {
		t.Errorf("the player got to %v, and was hurt by %g", w.Frame().Walker.Eye, w.Frame().Hurt)
	}
	w.Do(Command{Action: Reset})
	if eye := w.Frame().Walker.Eye; eye[2] < 10 {
		t.Errorf("a reset leaves the player at %v", eye)
	}
}

func TestGunsHoleTheDoorAndUndoTakesBackABurst(t *testing.T) {
	for gun, sound := range map[Weapon]SoundKind{Rifle: RifleSound, Shotgun: ShotgunSound} {
		w := onRange(t, v3{0, 0.15, 3.8}, gun)
		before := w.Stats().StateHash
		pull(w, onDoor, 1)
		if !slices.ContainsFunc(w.Sounds(), func(s Sound) bool { return s.Kind == sound }) {
			t.Errorf("the %s sounds as %v", gun, w.Sounds())
		}
		if f := w.Frame(); len(f.Lines) == 0 || len(f.Held.Particles) == 0 || len(f.Particles) == 0 || f.Kick <= 0 || !seesPast(w, onDoor) {
			t.Errorf("the %s has %d tracers, a kick of %g, %d specks, and a hole: %v", gun, len(f.Lines), f.Kick, len(f.Particles), seesPast(w, onDoor))
		}
		w.Do(Command{Action: Undo})
		pull(w, onDoor, 20)
		w.Do(Command{Action: Undo})
		if w.Stats().StateHash != before || seesPast(w, onDoor) {
			t.Errorf("undo leaves some of what the %s did", gun)
		}
	}
}

func TestTheShotgunBlowsAPaneOut(t *testing.T) {
	w := onRange(t, v3{-2.7, 0, 7}, Shotgun)
	pull(w, v3{-2.7, 1.6, 3}, 10)
	if loose := slices.DeleteFunc(named(w, "pane"), func(p destruct.Piece) bool { return p.Fixed }); len(loose) < 10 {
		t.Errorf("%d shards fell", len(loose))
	}
}

func TestTheSunShinesThroughBulletHolesUntilTheyAreUndone(t *testing.T) {
	w := onRange(t, v3{-3, 2.95, 0}, Rifle)
	pull(w, v3{-3.6, 6.2, 1.6}, 1)
	run(w, 20)
	if len(w.Frame().Sheets) == 0 {
		t.Error("there is no sunbeam")
	}
	w.Do(Command{Action: Reset})
	if run(w, 2); len(w.Frame().Sheets) > 0 {
		t.Error("a sunbeam outlasts its hole")
	}
}

func TestTheSledgehammerHolesBrickworkWithinItsReach(t *testing.T) {
	w := onRange(t, v3{-3.6, 0, 9}, Sledgehammer)
	if pull(w, onWall, 20); !strings.Contains(w.Frame().Notice, "within reach") {
		t.Errorf("from far off it says %q", w.Frame().Notice)
	}
	if w.Do(Command{Action: Undo}); w.Frame().Notice != "Nothing to undo" {
		t.Error("a miss can be undone")
	}
	w = onRange(t, v3{-3.6, 0, 4.8}, Sledgehammer)
	if pull(w, onWall, 4*Rate); !seesPast(w, onWall) {
		t.Error("six blows make no hole")
	}
}

func TestAChargeOpensADoorwayAndLeavesTheHouseStanding(t *testing.T) {
	w := onRange(t, v3{-1.2, 0, 6.8}, BreachingCharge)
	pull(w, v3{-1.2, 1.4, 3}, 30)
	playBoth(t, w, reloaded(t, w), 4*Rate)
	for _, p := range named(w, "roof") {
		if !p.Fixed && p.Mass.Total > 10 && p.Centre()[1] > 4 {
			t.Fatal("the roof is coming down")
		}
	}
	if !walksThrough(w, 2.5) {
		t.Errorf("the player got to %v", w.Frame().Walker.Eye)
	}
}

func TestTheTorchCutsADoorInSteelAlongFourFlicks(t *testing.T) {
	w := onRange(t, house.PlateFoot.Add(v3{0, 0, 2}), Torch)
	for _, corner := range []v3{{-0.5, 0.3, 0}, {-0.5, 2.2, 0}, {0.5, 2.2, 0}, {0.5, 0.3, 0}, {-0.4, 0.3, 0}} {
		w.Do(aimAt(w, house.PlateFoot.Add(corner)))
		run(w, 2)
	}
	playBoth(t, w, reloaded(t, w), 5*Rate, Command{Action: CeaseFire})
	if !seesPast(w, house.PlateFoot.Add(v3{0, 1.5, 0})) || w.Frame().Alarm {
		t.Errorf("the plate is in %d pieces, and the notice is %q", len(named(w, "steel plate")), w.Frame().Notice)
	}
}

func TestEveryWeaponWorksWithThePointerAndNoneInAPlane(t *testing.T) {
	for weapon := Rifle; weapon < Weapons; weapon++ {
		w := open(t, Config{Scene: "gallery"})
		pane := named(w, "pane")[0]
		w.Do(Command{Action: Wield, Value: float32(weapon)})
		w.Do(Command{Action: Fire, Eye: v3{0.4, 2, 9}, To: pane.Centre()})
		w.Do(Command{Action: CeaseFire})
		run(w, 20)
		if weapon == BreachingCharge {
			run(w, 3*Rate)
		}
		if _, whole := w.stage.World.Piece(pane.ID); whole || w.Frame().Held != nil {
			t.Errorf("the %s leaves the pane whole, or is drawn", weapon)
		}
	}
	w := open(t, Config{Scene: "jelly"})
	if w.Do(Command{Action: Wield, Value: float32(Rifle)}); w.Frame().Armed {
		t.Error("there is a rifle in the tank")
	}
}

func TestThePlayerIsToldOfABlowAndOfBeingCrushed(t *testing.T) {
	for words, size := range map[string]v3{"The slab hit you": {0.2, 0.1, 0.2}, "The slab crushed you": {3, 0.4, 3}} {
		w := onRange(t, v3{0, 0, 20}, Rifle)
		w.Do(Command{Action: Move, To: v3{1, 0, 0}})
		run(w, Rate)
		w.Do(Command{Action: Move})
		run(w, 10)
		slab := stage.Def(assets.Block("slab", size, stage.Paint("grey", 1, 1, 1, 1), assets.Plain), fracture.Steel())
		slab.Position = w.Frame().Walker.Eye.Add(v3{0, 2, 0})
		w.stage.Put(slab)
		for step := 0; !strings.HasPrefix(w.Frame().Notice, words); step++ {
			if w.Step(); step > 2*Rate {
				t.Fatalf("the notice is %q, and not %q", w.Frame().Notice, words)
			}
		}
		if f := w.Frame(); f.Hurt < 0.3 || (f.Walker.Eye[0] < 1) != strings.Contains(words, "crushed") {
			t.Errorf("%s: the hurt is %g, and the player at %v", words, f.Hurt, f.Walker.Eye)
		}
	}
}

func TestTheTorchCutsADoorInBrickwork(t *testing.T) {
	w := onRange(t, v3{-1.2, 0, 5}, Torch)
	for _, corner := range []v3{{-1.9, 0.25, 3}, {-1.9, 2.3, 3}, {-0.75, 2.3, 3}, {-0.75, 0.25, 3}, {-1.9, 0.25, 3}} {
		w.Do(aimAt(w, corner))
	}
	w.Do(Command{Action: CeaseFire})
	if run(w, 5*Rate); !seesPast(w, v3{-1.3, 1.8, 3}) {
		t.Error("what was cut free still stands in its hole")
	}
}
