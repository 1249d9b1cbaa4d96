package scene

import (
	"math"
	"runtime"
	"slices"
	"testing"

	"github.com/sunder/sunder/internal/geom"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/terrain"
)

// meadow returns a world of level terrain with nothing on it but some outcrops.
func meadow(outcrops ...outcrop) *World {
	grid := terrain.Grid{Cells: [3]int{64, 48, 64}, CellSize: 0.2, Origin: v3{-6.4, -2.5, -6.4}}
	hills := terrain.Land{Noise: terrain.Noise{Frequency: 0.1, Octaves: 1}}
	w := &World{}
	w.enter(&stage{name: "meadow", build: func(w *World) {
		w.settle(newSite(grid, hills, 1, func(_, _ float32) float32 { return 0 }, outcrops...))
	}})
	return w
}

func brushAt(action Action, at v3) Command {
	return Command{Action: action, Eye: at.Add(v3{0, 8, 0.1}), To: at}
}

func hold(w *World, c Command, steps int) {
	w.Do(c)
	run(w, steps)
	w.Do(Command{Action: LiftBrush})
	run(w, 2)
}

// drawnVolume returns how much ground a frame shows above zero, less what is dug out below it.
func drawnVolume(f *Frame) (volume float64) {
	for _, piece := range f.Pieces {
		if !piece.Ground {
			continue
		}
		d := piece.Mesh.Triangles()
		for c := range slices.Chunk(d.Indices, 3) {
			t := geom.Triangle{A: geom.From(d.Positions[c[0]]), B: geom.From(d.Positions[c[1]]), C: geom.From(d.Positions[c[2]])}
			if centre := t.Centre(); math.Hypot(centre.X, centre.Z) < 5 {
				volume += t.AreaVector().Y * centre.Y
			}
		}
	}
	return volume
}

func colliderHeight(w *World, x, z float32) float32 {
	hit, _ := w.physics.Raycast(v3{x, 5, z}, v3{0, -1, 0}, 20)
	return hit.Point.Y()
}

func TestATapDigsOnceWithinTwoSteps(t *testing.T) {
	w := meadow()
	before := w.Stats()
	w.Do(brushAt(Dig, v3{}))
	w.Do(Command{Action: LiftBrush})
	run(w, 2)
	after, frame := w.Stats(), w.Frame()
	if drawnVolume(frame) > -0.02 || colliderHeight(w, 0.01, 0.02) > -0.05 {
		t.Errorf("the mesh lost %g m³, and the collider is at %g", -drawnVolume(frame), colliderHeight(w, 0.01, 0.02))
	}
	if after.TerrainRebuilds == 0 || after.TerrainRebuilds > 8 || after.StateHash == before.StateHash || len(frame.Lines) == 0 {
		t.Errorf("%+v became %+v, with a ring of %d lines", before, after, len(frame.Lines))
	}
	if run(w, 2*Rate); w.Stats() != after || len(w.Frame().Lines) > 0 {
		t.Error("the brush went on")
	}
}

func TestALargerBrushDigsMoreButNeverThroughTheFloor(t *testing.T) {
	small, large := meadow(), meadow()
	large.Do(Command{Action: ResizeBrush, Value: 1})
	hold(small, brushAt(Dig, v3{}), 10)
	hold(large, brushAt(Dig, v3{}), 10)
	if a, b := -drawnVolume(small.Frame()), -drawnVolume(large.Frame()); b < 1.3*a {
		t.Errorf("they dug %g and %g m³", a, b)
	}
	hold(large, brushAt(Dig, v3{}), 5*Rate)
	if y := colliderHeight(large, 0.01, 0.02); y > -1.5 {
		t.Errorf("the pit's floor is at %g", y)
	}
}

func TestGroundIsColouredBySlopeAndDepth(t *testing.T) {
	s := meadow().land.site
	if top, dug := s.color(v3{}, 1), s.color(v3{0, -0.3, 0}, 1); top.Sub(grassColor).Len() > 1e-3 || dug.Sub(soilColor).Len() > 1e-3 {
		t.Errorf("the top is %v, and just under it %v", top, dug)
	}
	if cliff := s.color(v3{}, 0); cliff != stratum(v3{}) || s.color(v3{0, -1, 0}, 1).Sub(s.color(v3{0, -1.45, 0}, 1)).Len() < 0.05 {
		t.Errorf("a cliff is %v, or deep rock has no bands", cliff)
	}
}

func TestACutMushroomFallsAsOneOrdinaryBody(t *testing.T) {
	w := meadow(mushroom(v3{}))
	standing, across := drawnVolume(w.Frame()), stroke(v3{-1.2, 1.25, 0}, v3{1.2, 1.25, 0})
	aim := across
	aim.Action = Aim
	if w.Do(aim); !slices.ContainsFunc(w.Frame().Lines, func(l Line) bool { return l.Color == severColor.Vec4(1) }) {
		t.Error("aiming shows no outline")
	}
	w.Do(across)
	for step := range 10 {
		left, fallen := standing-drawnVolume(w.Frame()), 0.0
		for _, b := range loose(w) {
			fallen += b.mesh.Volume()
		}
		if math.Abs(left-fallen) > 0.03*left || step >= 4 && len(loose(w)) != 1 {
			t.Fatalf("step %d: %g m³ left the ground, and %d bodies have %g", step, left, len(loose(w)), fallen)
		}
		w.Step()
	}
	run(w, 4*Rate)
	top := loose(w)[0]
	if top.centre().Y > 1.9 || top.centre().Y < 0 || !top.mesh.Closed() || top.mesh.Triangles().Colors == nil {
		t.Fatalf("the cap is at %v, or is open or plain", top.centre())
	}
	at := top.centre().Vec3()
	w.Do(stroke(at.Add(v3{0, 3, 0}), at.Sub(v3{0, 3, 0})))
	if run(w, 5); w.holds(top) || len(loose(w)) < 2 {
		t.Error("the cap can't be sliced")
	}
}

func TestAnArchCutThroughBothLegsComesDown(t *testing.T) {
	w := meadow(arch(v3{}, 4.2))
	w.Do(stroke(v3{-6, 1.2, 0}, v3{6, 1.2, 0}))
	if run(w, 4*Rate); len(loose(w)) == 0 || slices.ContainsFunc(loose(w), func(b *body) bool { return b.centre().Y > 2.5 }) {
		t.Errorf("of %d loose bodies, one is still on its legs", len(loose(w)))
	}
}

func TestDiggingThroughAStemFellsIt(t *testing.T) {
	w := meadow(mushroom(v3{}))
	w.Do(Command{Action: ResizeBrush, Value: 1})
	w.Do(Command{Action: ResizeBrush, Value: 1})
	w.Do(Command{Action: Dig, Eye: v3{0, 1.25, 5}, To: v3{0, 1.25, 0}})
	for step := 0; !slices.ContainsFunc(loose(w), func(b *body) bool { return b.mesh.Volume() > 3 }); step++ {
		if w.Step(); step > 3*Rate {
			t.Fatal("the cap still stands")
		}
	}
}

func TestDiggingWakesASleeper(t *testing.T) {
	w := meadow()
	b := cube(w, wood, 0.3, physics.State{Position: v3{0, 0.15, 0}})
	if run(w, 2*Rate); !w.physics.Asleep(b.id) || math.Abs(b.centre().Y-0.15) > 0.02 {
		t.Fatalf("it is not at rest on the terrain, but at %v", b.centre())
	}
	hold(w, brushAt(Dig, v3{}), 20)
	if run(w, Rate); b.centre().Y > 0 || b.centre().Y < -1 {
		t.Errorf("it is at %v", b.centre())
	}
}

func TestBuildingPushesABodyOutGently(t *testing.T) {
	w := meadow()
	b := cube(w, wood, 0.3, physics.State{Position: v3{0, 0.15, 0}})
	run(w, 2*Rate)
	w.Do(brushAt(Build, v3{}))
	highest := 0.0
	for range Rate / 2 {
		w.Step()
		if highest = max(highest, b.centre().Y); b.state.Velocity.Len() > 3 || w.land.volume.Solid(b.centre().Vec3()) {
			t.Fatalf("it is at %v, moving at %v", b.centre(), b.state.Velocity)
		}
	}
	if highest < 0.4 {
		t.Errorf("it rose only to %g", highest)
	}
}

func TestOnlyAHardImpactLeavesACraterAndRubble(t *testing.T) {
	for _, speed := range []float32{2, 25} {
		w := meadow()
		cube(w, steel, 0.2, physics.State{Position: v3{0, 0.5, 0}, Velocity: v3{0, -speed, 0}})
		run(w, 3*Rate)
		dug, rubble := -drawnVolume(w.Frame()), named(w, "rubble")
		if hard := speed > craterSpeed; dug > 0.1 != hard || len(rubble) > 3 != hard {
			t.Errorf("at %g m/s it dug %g m³ and threw %d clods", speed, dug, len(rubble))
		}
		for _, b := range loose(w) {
			if w.land.volume.Solid(b.centre().Vec3().Add(v3{0, 0.03, 0})) {
				t.Errorf("the %s is buried at %v", b.name, b.centre())
			}
		}
	}
}

func TestAFastShardStaysAboveGround(t *testing.T) {
	w := meadow()
	b := cube(w, steel, 0.05, physics.State{Position: v3{0.3, 2, 0.3}, Velocity: v3{0, -50, 0}})
	if run(w, 2*Rate); b.centre().Y < -1 || w.land.volume.Solid(b.centre().Vec3().Add(v3{0, 0.03, 0})) {
		t.Errorf("it is at %v", b.centre())
	}
}

func TestABodySlidesAcrossChunksAndRestsOnThePlain(t *testing.T) {
	w, slick := meadow(), wood
	slick.Friction = physics.Frictionless
	slider := cube(w, slick, 0.3, physics.State{Position: v3{-1.5, 0.15, 0.5}, Velocity: v3{3, 0, 0}})
	far := cube(w, wood, 0.3, physics.State{Position: v3{20, 0.5, 0}})
	if run(w, Rate); math.Abs(float64(slider.state.Velocity.X())-3) > 0.03 || math.Abs(far.centre().Y-0.15) > 0.02 {
		t.Errorf("one slides at %v, and the other lies at %v", slider.state.Velocity, far.centre())
	}
}

func TestAnUnderminedPlinthFallsOnAnyCores(t *testing.T) {
	play := func(cores int) Stats {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		w := open(t, Config{})
		fixed := len(w.bodies) - len(loose(w))
		hold(w, brushAt(Dig, v3{0, 0, 2.5}), 4)
		if len(w.bodies)-len(loose(w)) != fixed {
			t.Error("digging elsewhere loosened a prop")
		}
		hold(w, brushAt(Dig, v3{}), Rate/2)
		if run(w, Rate); !slices.ContainsFunc(named(w, "plinth"), func(b *body) bool { return b.centre().Y < -0.05 }) {
			t.Error("the plinth hovers")
		}
		return w.Stats()
	}
	if one, four := play(1), play(4); one != four {
		t.Errorf("one core gave %+v, four gave %+v", one, four)
	}
}

func TestTheQuarryPreviewsAndThenRebuilds(t *testing.T) {
	w := open(t, Config{Scene: "quarry"})
	before, hills := w.Stats(), w.toy.(*quarry).hills
	for _, key := range "N→↑" {
		w.Do(Command{Action: Knob, Value: float32(key)})
	}
	run(w, quarryCalm+quarryRebuild-1)
	preview := w.Frame().Preview
	if preview == nil || w.Stats() != before {
		t.Fatalf("the preview is %v, and the world %+v", preview, w.Stats())
	}
	if now := preview.Land; now.Seed == hills.Seed || now.Frequency <= hills.Frequency || now.Amplitude <= hills.Amplitude {
		t.Errorf("%+v became %+v", hills, now)
	}
	if w.Step(); w.Frame().Preview != nil || w.Stats().StateHash == before.StateHash || w.Stats().TerrainRebuilds == 0 {
		t.Errorf("after the rebuild the world is %+v", w.Stats())
	}
}

// BenchmarkBrushStroke times a tap, from the command until its meshes and colliders are in the world.
func BenchmarkBrushStroke(b *testing.B) {
	for _, name := range []string{"sandbox", "quarry"} {
		b.Run(name, func(b *testing.B) {
			w, strokes := open(b, Config{Scene: name}), 0
			run(w, 2*Rate)
			for b.Loop() {
				// It digs where chunks meet, and fills in again.
				w.Do(Command{Action: []Action{Dig, Build, Build, Build, Build}[strokes%5], Eye: v3{0, 20, 3.3}, To: v3{0, 0, 3.2}})
				w.Do(Command{Action: LiftBrush})
				run(w, 2)
				strokes++
			}
			b.ReportMetric(float64(w.Stats().TerrainRebuilds)/float64(strokes), "chunks")
		})
	}
}
