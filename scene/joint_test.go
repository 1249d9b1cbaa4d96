package scene

import (
	"testing"

	"github.com/sunder/sunder/physics"
)

func underGallows(t *testing.T) (w *World, sign, lantern *body) {
	t.Helper()
	w = bare()
	w.gallows(v3{})
	run(w, 2*Rate)
	sign, lantern = named(w, "sign")[0], named(w, "lantern")[0]
	if !w.physics.Asleep(sign.id) || !w.physics.Asleep(lantern.id) {
		t.Fatal("what hangs is not at rest")
	}
	return w, sign, lantern
}

func TestWhatIsBelowACutFalls(t *testing.T) {
	w, sign, lantern := underGallows(t)
	joints := len(w.joints)
	w.Do(stroke(v3{1.05, 2.21, 0}, v3{1.5, 2.21, 0}))
	w.Do(stroke(v3{-1, 2.08, 0}, v3{-0.7, 2.08, 0}))
	run(w, 3*Rate)
	if lantern.centre().Y > 0.3 || sign.centre().Y < 1 || sign.centre().Y > 1.55 || len(w.joints) != joints {
		t.Errorf("the lantern is at %v, the sign at %v, with %d joints of %d", lantern.centre(), sign.centre(), len(w.joints), joints)
	}
	w.Do(stroke(v3{-0.4, 2.38, 0}, v3{0.36, 2.38, 0}))
	run(w, 3*Rate)
	for _, b := range named(w, "sign") {
		if b.centre().Y > 0.8 {
			t.Errorf("with both ropes cut, the sign is at %v", b.centre())
		}
	}
}

func TestEachHalfOfASignKeepsItsRope(t *testing.T) {
	w, _, _ := underGallows(t)
	w.Do(stroke(v3{-0.33, 2, 0}, v3{-0.33, 1.2, 0}))
	run(w, 3*Rate)
	if halves := named(w, "sign"); len(halves) != 2 || min(halves[0].centre().Y, halves[1].centre().Y) < 1.3 {
		t.Errorf("%d pieces, the first at %v", len(halves), halves[0].centre())
	}
}

func TestJointsSurviveACrash(t *testing.T) {
	w, sign, _ := underGallows(t)
	joints := len(w.joints)
	cube(w, ceramic, 0.15, physics.State{Position: v3{-0.33, 1.65, 0.6}, Velocity: v3{0, 0, -11}})
	run(w, 3*Rate)
	if w.Stats().Fractures == 0 || len(w.joints) != joints || !w.holds(sign) || sign.centre().Y < 1.55 {
		t.Errorf("%d fractures, %d joints of %d, the sign at %v", w.Stats().Fractures, len(w.joints), joints, sign.centre())
	}
}

func TestAShardKeepsTheRope(t *testing.T) {
	w := bare()
	hook := w.add(newForm(&kind{scenery: true, material: stone}, cube(bare(), stone, 0.1, physics.State{}).mesh), physics.State{Position: v3{0, 4, 0}})
	pot := cube(w, ceramic, 0.4, physics.State{Position: v3{0, 3, 0}})
	w.join(hook, pot, v3{0, 3.15, 0}, 0, 0)
	cube(w, steel, 0.15, physics.State{Position: v3{-1, 2.9, 0}, Velocity: v3{15, 0, 0}})
	run(w, 2*Rate)
	if w.holds(pot) || len(w.joints) != 1 || w.joints[0].ends[1].centre().Y < 2.5 {
		t.Errorf("the pot is whole: %v; %d joints", w.holds(pot), len(w.joints))
	}
}

func TestAFelledOrYankedGallowsCalmsDown(t *testing.T) {
	for name, abuse := range map[string]func(w *World, sign *body){
		"felled": func(w *World, _ *body) { w.Do(stroke(v3{-2, 1.4, 0}, v3{1, 0.3, 0})) },
		"yanked": func(w *World, sign *body) {
			at := sign.state.Position
			w.Do(Command{Action: Grab, Eye: at.Add(v3{0, 0, 5}), From: at, To: at})
			w.Do(Command{Action: Drag, Eye: at.Add(v3{0, 0, 5}), To: at.Add(v3{0.3, -1, 0})})
			run(w, Rate)
			w.Do(Command{Action: Release})
		},
	} {
		w, sign, _ := underGallows(t)
		abuse(w, sign)
		run(w, 10*Rate)
		if energy := kinetic(w); !(energy < 1) || sign.centre().Len() > 5 {
			t.Errorf("%s: %g J are left, and the sign is at %v", name, energy, sign.centre())
		}
	}
}
