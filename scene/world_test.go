package scene

import (
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/internal/geom"
	"github.com/sunder/sunder/internal/specimen"
	"github.com/sunder/sunder/physics"
)

type v3 = mgl32.Vec3

// bare returns a world with nothing but a floor.
func bare() *World {
	w := &World{}
	w.enter(&stage{name: "bare", build: func(w *World) { w.flatGround(paint("floor", 1, 1, 1, 1)) }})
	return w
}

func open(t testing.TB, config Config) *World {
	t.Helper()
	w, err := New(config)
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func run(w *World, steps int) {
	for range steps {
		w.Step()
	}
}

func loose(w *World) []*body {
	return slices.DeleteFunc(slices.Clone(w.bodies), func(b *body) bool { return b.anchored })
}

// momenta returns the linear momentum, and the angular momentum about the origin.
func momenta(w *World) (linear, angular geom.Vec) {
	for _, b := range loose(w) {
		p, turn := geom.From(b.state.Velocity).Scale(float64(b.mass.Total)), b.frame().Rotation.Mat()
		spin := turn.Apply(geom.FromMat(b.mass.Inertia).Apply(turn.ApplyTransposed(geom.From(b.state.Spin))))
		linear, angular = linear.Add(p), angular.Add(b.centre().Cross(p)).Add(spin)
	}
	return linear, angular
}

func stroke(from, to v3) Command {
	return Command{Action: Cut, Eye: from.Add(to).Mul(0.5).Add(v3{0, 0, 10}), From: from, To: to}
}

func TestACutSharesMassAndKeepsMomentum(t *testing.T) {
	w := bare()
	stuff := wood
	stuff.Density = 800
	bar := newForm(&kind{material: stuff}, specimen.Box(v3{0, 0, 0}, v3{1, 0.1, 0.1}).Mesh())
	w.add(bar, physics.State{Position: v3{0, 5, 0}, Velocity: v3{1, 2, 3}, Spin: v3{0.5, -1, 2}})
	linear, angular := momenta(w)
	w.Do(stroke(v3{0.25, 4, 0}, v3{0.25, 6, 0}))
	w.landJobs(math.MaxInt)

	var masses []float64
	for _, b := range loose(w) {
		masses = append(masses, math.Round(float64(b.mass.Total)*1000)/1000)
	}
	if slices.Sort(masses); !slices.Equal(masses, []float64{2, 6}) {
		t.Errorf("the masses are %v, want 2 and 6", masses)
	}
	if l, a := momenta(w); l.Sub(linear).Len() > 1e-3 || a.Sub(angular).Len() > 1e-2 {
		t.Errorf("momenta %v and %v became %v and %v", linear, angular, l, a)
	}

	run(w, 10)
	at := loose(w)[0].centre().Vec3()
	w.Do(stroke(at.Sub(v3{3, 0, 0}), at.Add(v3{3, 0, 0})))
	run(w, 10*Rate)
	if len(loose(w)) < 3 {
		t.Error("a piece in mid-air wasn't cut")
	}
	for _, b := range loose(w) {
		if !w.physics.Asleep(b.id) || b.centre().Y < 0 || b.centre().Y > 0.3 {
			t.Errorf("a piece is not at rest on the floor, but at %v", b.centre())
		}
	}
}

func TestTheAnchoredPartStays(t *testing.T) {
	w := bare()
	w.place(assets.Pipe(), steel, placing{anchored: true})
	w.Do(stroke(v3{-1, 1, 0}, v3{1, 0.2, 0}))
	run(w, 4*Rate)
	if len(w.bodies) != 3 || len(loose(w)) != 1 {
		t.Fatalf("%d bodies, %d of them loose", len(w.bodies), len(loose(w)))
	}
	if top := loose(w)[0]; top.centre().Y > 0.35 {
		t.Errorf("the top didn't fall: it is at %v", top.centre())
	}
}

func TestALowTierIsRefusedAndExplained(t *testing.T) {
	w := open(t, Config{Scene: "tiers"})
	across := stroke(v3{2.4, 1.2, 0}, v3{3.6, 1.2, 0})
	for tier := 1; tier <= 5; tier++ {
		w.Do(Command{Action: ChooseTier, Value: float32(tier)})
		across.Action = Aim
		w.Do(across)
		if f := w.Frame(); tier < 5 && (!f.Alarm || !strings.Contains(f.Notice, "Press 5")) {
			t.Errorf("tier %d on a pipe says %q", tier, f.Notice)
		}
		across.Action = Cut
		w.Do(across)
		run(w, 5)
		if got := w.Stats().Slices; got != tier/5 {
			t.Errorf("after tier %d there are %d slices", tier, got)
		}
	}
}

func perform(w *World, cues []Cue, steps int) {
	for step := range steps {
		for _, cue := range cues {
			if cue.Step == step {
				w.Do(cue.Command)
			}
		}
		w.Step()
	}
}

func TestTheSameCommandsGiveTheSameWorldOnAnyCores(t *testing.T) {
	play := func(cores int) Stats {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		w := open(t, Config{})
		perform(w, Demo(), 300)
		return w.Stats()
	}
	if one, four := play(1), play(4); one != four || one.Slices < 4 {
		t.Errorf("one core gave %+v, four gave %+v", one, four)
	}
}

func TestEverySceneStandsStill(t *testing.T) {
	for _, name := range Names() {
		w := open(t, Config{Scene: name})
		before := w.Frame().Pieces
		run(w, 3*Rate)
		after := w.Frame().Pieces
		if len(after) != len(before) {
			t.Fatalf("%s: %d pieces became %d", name, len(before), len(after))
		}
		for i, piece := range after {
			if moved := piece.Pose.Position.Sub(before[i].Pose.Position).Len(); moved > 0.1 && piece.Skin == nil {
				t.Errorf("%s: the %s moved %.2f m by itself", name, piece.Name, moved)
			}
		}
	}
	if _, err := New(Config{Scene: "nowhere"}); err == nil || !strings.Contains(err.Error(), "sandbox") {
		t.Errorf("an unknown scene gave %v", err)
	}
}

func TestPauseAndSingleStep(t *testing.T) {
	w := bare()
	b := w.add(newForm(&kind{material: wood}, specimen.Cube(0.2).Mesh()), physics.State{Position: v3{0, 5, 0}})
	w.Do(Command{Action: Pause})
	run(w, 5)
	w.Do(Command{Action: SingleStep})
	run(w, 5)
	if fall := -b.state.Velocity.Y(); math.Abs(float64(fall)-9.81/Rate) > 1e-4 {
		t.Errorf("it falls at %g m/s after one step", fall)
	}
}
