package scene

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/internal/specimen"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/scene/internal/stage"
)

type v3 = mgl32.Vec3

func open(t testing.TB, config Config) *World {
	t.Helper()
	w, err := New(config)
	if err != nil {
		t.Fatal(err)
	}
	return w
}

// bare returns a game's own world, with a floor and some props.
func bare(t testing.TB, props ...destruct.PropDef) *World {
	t.Helper()
	world := destruct.NewWorld(destruct.Options{})
	floor := destruct.PropDef{Mesh: specimen.Box(v3{-200, -4, -200}, v3{200, 0, 200}).Mesh(), Scenery: true, Data: &stage.Look{Name: "floor", Ground: true}}
	for _, def := range append(props, floor) {
		if _, err := world.Add(def); err != nil {
			t.Fatal(err)
		}
	}
	return open(t, Config{World: world})
}

func standing(prop assets.Prop, material fracture.Material) destruct.PropDef {
	def, _ := stage.Placing{}.Def(prop, material)
	return def
}

func run(w *World, steps int) {
	for range steps {
		w.Step()
	}
}

func named(w *World, name string) []destruct.Piece {
	return slices.DeleteFunc(slices.Collect(w.stage.World.Pieces()), func(p destruct.Piece) bool { return stage.LookOf(p.Data, p.Material).Name != name })
}

func stroke(from, to v3) Command {
	return Command{Action: Cut, Eye: from.Add(to).Mul(0.5).Add(v3{0, 0, 10}), From: from, To: to}
}

func TestEverySceneStandsStill(t *testing.T) {
	for _, name := range Names() {
		w := open(t, Config{Scene: name})
		before := w.Frame()
		if before.Alarm || len(Summary(name)) == 0 || len(Summary(name)) > 60 {
			t.Errorf("%s opens with %q, and its summary is %q", name, before.Notice, Summary(name))
		}
		// When anything fixed goes, all that is rooted is looked at again.
		w.stage.World.Remove(w.stage.Put(destruct.PropDef{Mesh: specimen.Cube(1).Mesh(), Scenery: true, State: physics.State{Position: v3{0, 99, 0}}}))
		run(w, 3*Rate/2)
		after := w.Frame().Pieces
		if len(after) != len(before.Pieces) {
			t.Fatalf("%s: %d pieces became %d", name, len(before.Pieces), len(after))
		}
		for i, piece := range after {
			if moved := piece.Pose.Position.Sub(before.Pieces[i].Pose.Position).Len(); moved > 0.1 && piece.Skin == nil || piece.Scenery != before.Pieces[i].Scenery {
				t.Errorf("%s: the %s moved %.2f m by itself, or came loose", name, piece.Name, moved)
			}
		}
	}
}

func TestTheFirstSevenScenesKeepTheirOrder(t *testing.T) {
	if want := []string{"sandbox", "tiers", "gallery", "quarry", "cell", "dojo", "jelly"}; !slices.Equal(Names()[:7], want) {
		t.Errorf("the scenes are %v", Names())
	}
}

func TestMistakesAreErrors(t *testing.T) {
	nan := specimen.Cube(1).Mesh().Transformed(mgl32.Scale3D(float32(math.NaN()), 1, 1))
	w := open(t, Config{Scene: "tiers"})
	for _, model := range []*meshio.Model{nil, {}, {Mesh: &mesh.Mesh{}}, {Mesh: nan}} {
		if _, err := New(Config{Models: []*meshio.Model{model}}); err == nil {
			t.Errorf("%+v opened", model)
		}
		w.Show(model)
		if f := w.Frame(); !f.Alarm || f.Scene != "tiers" {
			t.Errorf("showing %+v gave %q in %s", model, f.Notice, f.Scene)
		}
	}
	if _, err := New(Config{Scene: "nowhere"}); err == nil || !strings.Contains(err.Error(), "sandbox") {
		t.Errorf("an unknown scene gave %v", err)
	}
	if _, err := New(Config{Level: true}); err == nil {
		t.Error("a level of nothing opened")
	}
}

func TestARiggedModelOpensTheDojo(t *testing.T) {
	who := assets.Robot()
	model := &meshio.Model{Name: "guest", Mesh: who.Rig.Mesh, Rig: who.Rig}
	dropped := open(t, Config{Scene: "tiers"})
	dropped.Show(model)
	for _, w := range []*World{dropped, open(t, Config{Models: []*meshio.Model{model}})} {
		if guests := named(w, "guest"); w.Frame().Scene != "dojo" || len(guests) != 1 || !guests[0].Alive || guests[0].Velocity.Len() < 1 {
			t.Errorf("the %s has %d guests, or the guest doesn't walk", w.Frame().Scene, len(guests))
		}
	}
}

func TestPreparingASceneChangesNoOutcome(t *testing.T) {
	direct, prepared := open(t, Config{Scene: "tiers"}), open(t, Config{Scene: "tiers"})
	for _, c := range []Command{{Action: NextScene}, {Action: ChooseScene, Value: 4}, {Action: ChooseScene, Value: 99}} {
		ready := prepared.Prepare(c)
		run(prepared, 3)
		run(direct, 3)
		<-ready
		prepared.Do(c)
		direct.Do(c)
	}
	if a, b := direct.Stats(), prepared.Stats(); a != b || a.Scene != "cell" || direct.Frame().Visit != 3 {
		t.Errorf("the worlds are %+v and %+v", a, b)
	}
}

func TestPauseAndSingleStep(t *testing.T) {
	crate := standing(assets.Crate(), fracture.Wood())
	crate.Position[1] = 5
	w := bare(t, crate)
	w.Do(Command{Action: Pause})
	run(w, 5)
	w.Do(Command{Action: SingleStep})
	run(w, 5)
	if fall := -named(w, "crate")[0].Velocity.Y(); mgl32.Abs(fall-9.81/Rate) > 1e-4 {
		t.Errorf("it falls at %g m/s after one step", fall)
	}
}

func TestAGamesOwnWorldIsPlayedAndReset(t *testing.T) {
	world, severed := destruct.NewWorld(destruct.Options{}), 0
	if _, err := world.Add(destruct.PropDef{Mesh: specimen.Box(v3{19, 0, 0}, v3{21, 2, 2}).Mesh()}); err != nil {
		t.Fatal(err)
	}
	w := open(t, Config{World: world, AfterStep: func(float32) {
		for _, e := range world.Events() {
			if e.Kind == destruct.Severed {
				severed++
			}
		}
	}})
	w.Do(Command{Action: NextScene})
	w.Do(stroke(v3{17, 1, 0}, v3{23, 1, 0}))
	run(w, 3)
	if f := w.Frame(); severed != 1 || len(f.Pieces) != 2 || !f.Solo || f.Home.Target != (v3{20, 1, 1}) {
		t.Errorf("%d cuts gave %d pieces, seen at %v", severed, len(f.Pieces), f.Home.Target)
	}
	w.Do(Command{Action: Reset})
	if bodies := world.Stats().Bodies; bodies != 1 {
		t.Errorf("a reset left %d bodies", bodies)
	}
}

func TestALevelKeepsItsScaleAndSortsItsObjects(t *testing.T) {
	object := func(name string, low, high v3) meshio.Object {
		return meshio.Object{Name: name, Mesh: specimen.Box(low, high).Mesh(), Position: v3{100, 0, 0}, Rotation: mgl32.QuatIdent()}
	}
	w := open(t, Config{Level: true, Models: []*meshio.Model{{Name: "keep", Objects: []meshio.Object{
		object("deck", v3{-5, -0.2, -5}, v3{5, 0, 5}), object("pillar", v3{0, 0, 0}, v3{0.5, 4, 0.5}), object("box", v3{2, 0, 4}, v3{2.5, 0.5, 4.5}),
	}}}})
	w.Do(stroke(v3{99, 3, 0}, v3{101.5, 1.5, 0}))
	run(w, Rate)
	isLoose := func(p destruct.Piece) bool { return !p.Fixed }
	deck, pillar, box := named(w, "deck"), named(w, "pillar"), named(w, "box")
	if !deck[0].Scenery || len(pillar) < 2 || !slices.ContainsFunc(pillar, isLoose) || box[0].Fixed || box[0].Centre().Sub(v3{102.25, 0.25, 4.25}).Len() > 0.02 {
		t.Errorf("the pillar is in %d pieces, and the box at %v", len(pillar), box[0].Centre())
	}
	if home := w.Frame().Home; home.Target.X() != 101.25 || home.Distance < 5 || home.Distance > 12 {
		t.Errorf("the camera is %+v", home)
	}
}

func TestADroppedBuildingOpensAsALevel(t *testing.T) {
	var shares []float64
	w := open(t, Config{Scene: "cell", Progress: func(done float64) { shares = append(shares, done) }})
	w.Show(&meshio.Model{Name: "cottage", Mesh: specimen.Box(v3{-2, 0, -2}, v3{2, 5, 2}).Mesh()})
	run(w, 10)
	parts := named(w, "cottage")
	if f := w.Frame(); f.Scene != "level" || f.Solo || len(parts) < 20 || slices.ContainsFunc(parts, func(p destruct.Piece) bool { return !p.Fixed }) {
		t.Errorf("it is %d parts in the scene %q", len(parts), f.Scene)
	}
	if !slices.IsSorted(shares) || len(shares) < 3 || shares[len(shares)-1] != 1 {
		t.Errorf("its progress was %v", shares)
	}
}
