package scene

import (
	"math"
	"runtime"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/internal/geom"
	"github.com/sunder/sunder/mesh/meshio"
	"github.com/sunder/sunder/slicer"
)

// withCharacter returns a bare world where someone has idled or walked for a moment, near the origin and facing +z.
func withCharacter(t *testing.T, who assets.Character, speed float64, tier slicer.Tier) (*World, *character) {
	t.Helper()
	w := bare()
	c, err := w.enliven(who, mgl32.Ident4(), route{centre: geom.V(100*speed, 0, 0), radius: 100 * speed, speed: speed})
	if err != nil {
		t.Fatal(err)
	}
	w.Do(Command{Action: ChooseTier, Value: float32(tier)})
	run(w, 20)
	return w, c
}

func eachCharacter(t *testing.T, test func(*testing.T, assets.Character)) {
	for _, who := range []assets.Character{assets.Figure(), assets.Robot()} {
		t.Run(who.Name, func(t *testing.T) { test(t, who) })
	}
}

func cutNow(w *World, from, to v3) {
	w.Do(stroke(from, to))
	w.Step()
	w.landJobs(math.MaxInt)
}

func takeArm(w *World) { cutNow(w, v3{0.19, 1.2, 0}, v3{0.8, 1.3, 0}) }
func takeLeg(w *World) { cutNow(w, v3{0, 0.35, 0}, v3{0.5, 0.35, 0}) }

// drawn returns the corners of what a frame shows of the characters, in the world.
func drawn(t *testing.T, w *World) (points []geom.Vec) {
	t.Helper()
	for _, piece := range w.Frame().Pieces {
		m, frame := piece.Mesh, geom.FromPose(piece.Pose.Position, piece.Pose.Rotation)
		if piece.Scenery {
			continue
		}
		if piece.Skin != nil {
			var err error
			if m, err = m.Posed(piece.Skin); err != nil {
				t.Fatal(err)
			}
		}
		for _, p := range m.Triangles().Positions {
			points = append(points, frame.Apply(geom.From(p)))
		}
	}
	return points
}

func checkNoPop(t *testing.T, w *World, change func()) {
	t.Helper()
	before, slicesBefore := drawn(t, w), w.tally.Slices
	change()
	after := drawn(t, w)
	if w.tally.Slices == slicesBefore {
		t.Fatal("nothing was cut")
	}
	for i := 0; i < len(before); i += 41 {
		if !slices.ContainsFunc(after, func(p geom.Vec) bool { return p.Sub(before[i]).Len2() < 1e-7 }) {
			t.Fatalf("the corner at %v moved in the cut", before[i])
		}
	}
}

func living(w *World) []*character {
	return slices.DeleteFunc(slices.Clone(w.characters), func(c *character) bool { return c.life == nil })
}

func TestCuttingACharacterMovesNothingAndKeepsItsMass(t *testing.T) {
	eachCharacter(t, func(t *testing.T, who assets.Character) {
		for _, tier := range []slicer.Tier{slicer.Auto, slicer.Holes, slicer.SkinnedToRigid, slicer.SkinnedToSkinned, slicer.BonesFirst} {
			w, c := withCharacter(t, who, walkingPace, tier)
			checkNoPop(t, w, func() { cutNow(w, v3{-1, 1.1, 0}, v3{1, 1.2, 0}) })
			if got := accounted(w); math.Abs(got-float64(c.mass)) > 1e-2 {
				t.Errorf("tier %d: %g kg became %g", tier, c.mass, got)
			}
		}
	})
}

func TestOneArmFallsAndTheRestGoesOn(t *testing.T) {
	eachCharacter(t, func(t *testing.T, who assets.Character) {
		w, whole := withCharacter(t, who, 0, slicer.Auto)
		takeArm(w)
		run(w, 2*Rate)
		if len(living(w)) != 1 {
			t.Fatal("it fell for the loss of an arm")
		}
		c := living(w)[0]
		if lost := 1 - c.mass/whole.mass; lost < 0.01 || lost > 0.15 {
			t.Errorf("it lost %.2f of its mass", lost)
		}
		for _, b := range loose(w) {
			if at := b.centre(); at.Y > 0.4 || at.X < 0 {
				t.Errorf("a piece is at %v, and not on the floor on the side of the cut", at)
			}
		}
		before := c.skin
		if run(w, 10); slices.Equal(before, c.skin) {
			t.Error("the stump stopped moving")
		}
	})
}

func TestLosingALegMakesARagdollThatRestsAndIsCutAgain(t *testing.T) {
	eachCharacter(t, func(t *testing.T, who assets.Character) {
		w, _ := withCharacter(t, who, 0, slicer.Auto)
		takeLeg(w)
		if run(w, 10*Rate); len(living(w)) != 0 || len(w.characters) == 0 {
			t.Fatalf("%d of %d characters still stand", len(living(w)), len(w.characters))
		}
		for _, b := range loose(w) {
			if !w.physics.Asleep(b.id) || b.centre().Y > 0.5 {
				t.Fatalf("a limb is at %v, moving at %v", b.centre(), b.state.Velocity)
			}
		}
		trunk := w.characters[0].bodies[0]
		for _, b := range w.characters[0].bodies {
			if ratio := trunk.mass.Total / b.mass.Total; ratio > 4 || ratio < 0.25 {
				t.Errorf("two limbs' masses are as %g to 1", ratio)
			}
		}
		at := trunk.centre().Vec3()
		checkNoPop(t, w, func() { cutNow(w, at.Add(v3{0, 1, 0}), at.Sub(v3{0, 1, 0})) })
	})
}

func TestRigidPartsMoveAsTheirLimbsDid(t *testing.T) {
	w, c := withCharacter(t, assets.Figure(), walkingPace, slicer.SkinnedToRigid)
	foot := slices.MinFunc(c.bodies, func(a, b *body) int { return int(1000 * (a.centre().Y - a.centre().X - b.centre().Y + b.centre().X)) })
	was := foot.centre()
	w.Step()
	pace := foot.centre().Sub(was).Scale(Rate)
	cutNow(w, v3{0, 0.25, 0}, v3{0.5, 0.25, 0})
	parts := loose(w)
	if len(parts) != 2 || len(w.characters) != 0 {
		t.Fatalf("there are %d bodies and %d characters, want 2 and 0", len(parts), len(w.characters))
	}
	// The blade pushes across and along the stroke, which leaves z alone.
	slices.SortFunc(parts, func(a, b *body) int { return int(a.mass.Total - b.mass.Total) })
	for i, want := range []float64{pace.Z, walkingPace} {
		if got := float64(parts[i].state.Velocity[2]); math.Abs(got-want) > 0.35 {
			t.Errorf("part %d goes at %.2f m/s, want %.2f", i, got, want)
		}
	}
}

func TestAThrowFellsACharacterAndAGrabLiftsIt(t *testing.T) {
	w, _ := withCharacter(t, assets.Figure(), 0, slicer.Auto)
	throwAt(w, v3{0, 1.2, 0}, 0)
	if run(w, 4*Rate); len(living(w)) != 0 || len(w.characters) != 1 {
		t.Fatal("it wasn't knocked down in one piece")
	}
	at := w.characters[0].bodies[0].centre().Vec3()
	eye := at.Add(v3{3, 2, 0})
	w.Do(Command{Action: Grab, Eye: eye, From: at, To: at})
	w.Do(Command{Action: Drag, Eye: eye, To: at.Add(v3{0, 2, 0})})
	if run(w, 2*Rate); w.grip == nil || w.grip.body.centre().Y < 1.5 {
		t.Error("it wasn't lifted")
	}
	mass := accounted(w)
	w.characters[0].bodies[0].startFading()
	if run(w, Rate); len(w.characters) != 0 || len(named(w, assets.Figure().Name)) != 0 || math.Abs(accounted(w)-mass) > 1e-2 {
		t.Error("it didn't fade as a whole, on to the ledger")
	}
}

func TestACharacterFallsWithItsGround(t *testing.T) {
	w, _ := withCharacter(t, assets.Robot(), 0, slicer.Auto)
	w.remove(w.bodies[0])
	if run(w, 5*Rate); len(w.bodies) != 0 {
		t.Errorf("%d bodies are left in the air", len(w.bodies))
	}
}

func TestARiggedModelOpensTheDojo(t *testing.T) {
	who := assets.Robot()
	model := &meshio.Model{Name: "guest", Mesh: who.Rig.Mesh, Rig: who.Rig}
	dropped := bare()
	dropped.Show(model)
	for _, w := range []*World{dropped, open(t, Config{Models: []*meshio.Model{model}})} {
		if w.stage.name != dojoName || len(living(w)) != 1 || living(w)[0].life.animation.Name != "walk" {
			t.Errorf("the %s has %d characters", w.stage.name, len(living(w)))
		}
	}
}

func TestTheDojoIsTheSameOnAnyCores(t *testing.T) {
	play := func(cores int) Stats {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		w := open(t, Config{Scene: dojoName})
		perform(w, []Cue{{5, stroke(v3{-3, 1, 0}, v3{3, 1.3, 0})}}, Rate)
		return w.Stats()
	}
	if one, many := play(1), play(4); one != many || one.Slices < 4 {
		t.Errorf("one core gave %+v, and four %+v", one, many)
	}
}
