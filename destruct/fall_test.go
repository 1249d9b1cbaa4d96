package destruct_test

import (
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/internal/specimen"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/slicer"
)

// kitBuilding returns the ground, and a square building of real kit parts that overlap as a level designer leaves them.
func kitBuilding(t testing.TB, cells, storeys int) []destruct.PropDef {
	kit := func(name string) *mesh.Mesh {
		model, err := meshio.LoadFile(filepath.Join(os.Getenv("SUNDER_MODELS"), "..", "props", "dungeon", name+".glb"))
		if err != nil {
			t.Skip("there is no kit beside SUNDER_MODELS")
		}
		return model.Mesh
	}
	wall, window, floor, pillar := kit("wall"), kit("wall_archedwindow_open"), kit("floor_tile_large"), kit("pillar")
	parts := []destruct.PropDef{{Mesh: specimen.Box(point{-100, -1, -100}, point{100, 0, 100}).Mesh(), Scenery: true}}
	add := func(m *mesh.Mesh, at point, quarters float32) {
		turn := mgl32.QuatRotate(quarters*math.Pi/2, point{0, 1, 0})
		parts = append(parts, destruct.PropDef{Mesh: m, State: physics.State{Position: at, Rotation: turn}, Tag: ashlarTag})
	}
	side := float32(4 * cells)
	for y := float32(0); y < float32(4*storeys); y += 4 {
		for x := float32(2); x < side; x += 4 {
			add(window, point{x, y, 0}, 0)
			add(wall, point{x, y, side}, 0)
			add(wall, point{0, y, x}, 1)
			add(wall, point{side, y, x}, 1)
			for z := float32(2); z < side; z += 4 {
				if add(floor, point{x, y + 4, z}, 0); x > 2 && z > 2 {
					add(pillar, point{x - 2, y, z - 2}, 0)
				}
			}
		}
	}
	return parts
}

// undermined returns a kit building that has just lost its ground floor, but for one side.
func undermined(t testing.TB, cells, storeys int) *works {
	w := &works{World: destruct.NewWorld(destruct.Options{Physics: physics.WorldOptions{Workers: runtime.GOMAXPROCS(0)}}), t: t}
	parts := kitBuilding(t, cells, storeys)
	ids := w.build(parts, lime)
	w.run(60)
	for i, part := range parts {
		if part.Position.Y() == 0 && part.Position.X() < float32(4*cells-3) && !part.Scenery {
			w.Remove(ids[i])
		}
	}
	return w
}

// fall is what went wrong while something came down.
type fall struct {
	hung, sunk, moving int     // the most steps in a row that a piece didn't move by its velocity; pieces under the ground; pieces not at rest
	fastest            float32 // m/s of any, however light
}

func (w *works) watch(steps int) (f fall) {
	was, hung, sunk := map[destruct.ID]point{}, map[destruct.ID]int{}, map[destruct.ID]bool{}
	for range steps {
		w.Step(1.0 / stepsPerSecond)
		f.moving = 0
		for p := range w.Moved() {
			centre, speed := p.Centre(), p.Velocity.Len()
			if last, seen := was[p.ID]; seen && speed > 1 && centre.Sub(last).Len()*stepsPerSecond < speed/5 {
				hung[p.ID]++
			} else {
				hung[p.ID] = 0
			}
			was[p.ID], f.hung = centre, max(f.hung, hung[p.ID])
			if centre.Y() < -1.5 && centre.Len() < 90 {
				sunk[p.ID] = true
			}
			f.fastest = max(f.fastest, speed)
			if speed > 0.2 {
				f.moving++
			}
		}
	}
	f.sunk = len(sunk)
	return f
}

func TestAKitBuildingFallsAndItsRubbleStays(t *testing.T) {
	w := undermined(t, 2, 2)
	standing, loose := w.weigh()
	f := w.watch(720)
	stands, fallen := w.weigh()
	if f.hung > 10 || f.sunk > 0 || f.fastest > 40 || f.moving > 5 || stands+fallen < 0.97*(standing+loose) {
		t.Errorf("%+v; of %g kg, %g stand and %g have fallen", f, standing+loose, stands, fallen)
	}
	// Three walls are left under the half beyond x = 4, so that may stand.
	for p := range w.Pieces() {
		if centre := p.Centre(); p.Tag == ashlarTag && centre.X() < 3 && (p.Fixed || centre.Y() > 6.5) {
			t.Errorf("a piece is still up at %v", centre)
		}
	}
}

// BenchmarkKitFalls times each step of ten seconds in which three storeys come down.
func BenchmarkKitFalls(b *testing.B) {
	var times []time.Duration
	for b.Loop() {
		w, frames := undermined(b, 4, 3), time.NewTicker(time.Second/stepsPerSecond)
		for range 600 {
			<-frames.C
			start := time.Now()
			w.Step(1.0 / stepsPerSecond)
			times = append(times, time.Since(start))
		}
		frames.Stop()
	}
	slices.Sort(times)
	b.ReportMetric(times[len(times)/2].Seconds()*1000, "p50-ms")
	b.ReportMetric(times[len(times)*99/100].Seconds()*1000, "p99-ms")
}

func TestWhatFallsThroughBrittleThingsNeverHangs(t *testing.T) {
	w := newWorks(t, destruct.Options{})
	for i := range 40 {
		tile := w.ashlar(0, 2+0.08*float32(i), 0, point{0.6, 0.02, 0.6})
		tile.Material, tile.Unbreakable = fracture.Ceramic(), false
		tile.Anchors = []destruct.Box{{Low: point{0.28, -1, -1}, High: point{1, 1, 1}}}
		w.put(tile)
	}
	w.shoot(0.4, point{0, 6, 0}, point{0, -15, 0})
	if f := w.watch(90); f.hung > 10 {
		t.Errorf("something hung for %d steps", f.hung)
	}
}

func TestTooMuchInMotionCostsOnlyPebbles(t *testing.T) {
	w := newWorks(t, destruct.Options{MaxAwake: 10})
	for i := range 60 {
		side := []float32{0.05, 0.5}[i%2]
		def := w.ashlar(float32(i), 30, 0, point{side, side, side})
		def.Debris = true
		w.put(def)
	}
	w.run(60)
	_, left := w.weigh()
	w.expect("the mass", left, 30*ashlarDensity/8, 1e-5)
}

func TestSceneryThatWasAddedEarlierIsAFoundation(t *testing.T) {
	w := newWorks(t, destruct.Options{})
	slab := w.put(w.footing(0, 3, 0, point{9, 1, 9}))
	ids := w.build([]destruct.PropDef{w.cube(0, 3.75, 0), w.cube(0, 4.25, 0)}, lime)
	w.run(30)
	stood := w.stands()
	w.Remove(slab)
	w.run(30)
	if y := w.piece(ids[1]).Centre().Y(); !stood || y > 3.2 {
		t.Errorf("it stood: %v, and without its slab it is at %g", stood, y)
	}
}

// The cantilever is a metre long, and its root of 0.5 m each way bears 100 kPa: a moment of 2,083 N·m.
func TestEveryKindOfLoadStressesBonds(t *testing.T) {
	const ownMoment, arm = 2 * 300 * 9.81 * 0.5 / 4, 0.75
	for name, load := range map[string]func(w *works, tip destruct.ID, weight destruct.PropDef) func(){
		"a sleeper": func(w *works, _ destruct.ID, weight destruct.PropDef) func() {
			weight.Position, weight.Asleep = point{1, 5.35, 0}, true
			w.put(weight)
			return func() {}
		},
		"a joint": func(w *works, tip destruct.ID, weight destruct.PropDef) func() {
			weight.Position = point{1, 4, 0}
			_, err := w.Join(tip, w.put(weight), point{1, 4.75, 0}, point{0, 0, 1}, physics.JointDef{})
			w.check(err)
			return func() {}
		},
		"a force": func(w *works, tip destruct.ID, weight destruct.PropDef) func() {
			return func() {
				w.ApplyForce(tip, point{0, -9.81 * 0.008 * float32(weight.Material.Density), 0}, point{1, 5, 0})
			}
		},
		"a torque": func(w *works, tip destruct.ID, weight destruct.PropDef) func() {
			return func() { w.ApplyTorque(tip, point{0, 0, -arm * 9.81 * 0.008 * float32(weight.Material.Density)}) }
		},
	} {
		for share, holds := range map[float64]bool{0.9: true, 1.1: false} {
			w := newWorks(t, destruct.Options{})
			parts := w.beam(2)
			parts[1].Material.Density, parts[2].Material.Density = ashlarDensity/4, ashlarDensity/4
			tip := w.build(parts, destruct.Mortar{Tension: 1e5, Shear: 1e9, Compression: 1e9})[2]
			weight := w.ashlar(0, 0, 0, point{0.2, 0.2, 0.2})
			weight.Material.Density, weight.Tag = (share*2083-ownMoment)/arm/9.81/0.008, missileTag
			each := load(w, tip, weight)
			for range 90 {
				each()
				w.run(1)
			}
			if w.stands() != holds {
				t.Errorf("under %s at %g of its strength, it stands: %v", name, share, w.stands())
			}
		}
	}
}

// Its section's modulus is 4e-4 m³, so over 3.8 m wood's 5 MPa bear about 180 kg beside its own weight.
func TestABondedPlankSnapsInBending(t *testing.T) {
	for mass, snaps := range map[float64]bool{100: false, 260: true} {
		w := newWorks(t, destruct.Options{})
		plank := w.ashlar(0, 2.05, 0, point{4, 0.1, 0.24})
		plank.Material, plank.Unbreakable = fracture.Wood(), false
		id := w.build([]destruct.PropDef{plank, w.footing(-2, 1, 0, point{0.4, 2, 1}), w.footing(2, 1, 0, point{0.4, 2, 1})}, lime)[0]
		weight := w.ashlar(0, 2.201, 0, point{0.2, 0.2, 0.2})
		weight.Material.Density = mass / 0.008
		w.put(weight)
		w.run(120)
		if _, whole := w.Piece(id); whole == snaps {
			t.Errorf("under %g kg it is whole: %v", mass, whole)
		}
	}
}

func TestAGameCanFollowOnlyWhatMoves(t *testing.T) {
	w := busyWorld(t, 1)
	drawn, asleep := map[destruct.ID]destruct.Piece{}, map[destruct.ID]bool{}
	for p := range w.Pieces() {
		drawn[p.ID] = p
	}
	for round := range uint64(150) {
		if round < 30 {
			w.meddle(round, 1)
		} else {
			w.step(1.0 / 20)
		}
		for p := range w.Moved() {
			drawn[p.ID] = p
		}
		for _, e := range w.Events() {
			if e.Kind == destruct.Slept || e.Kind == destruct.Woke {
				if asleep[e.Piece] == (e.Kind == destruct.Slept) {
					t.Fatalf("a piece %v twice", e.Kind)
				}
				asleep[e.Piece] = e.Kind == destruct.Slept
			}
		}
		for p := range w.Pieces() {
			if was := drawn[p.ID]; was.Position != p.Position || was.Rotation != p.Rotation || was.Fade != p.Fade {
				t.Fatalf("round %d: a piece is at %v, and was last listed at %v", round, p.Position, was.Position)
			}
		}
	}
	if moved, slept := len(slices.Collect(w.Moved())), len(w.logged(destruct.Slept)); slept == 0 || moved > len(drawn)/2 {
		t.Errorf("%d pieces of %d still move, and %d slept", moved, len(drawn), slept)
	}
}

func TestAStepInWhichNothingBreaksAllocatesNothing(t *testing.T) {
	for name, build := range map[string]func(w *works){
		"a stack of brittle debris": func(w *works) {
			w.build(w.beam(2), unyielding)
			for i := range 120 {
				def := w.cube(5+0.6*float32(i%6), 0.3+0.6*float32(i/24), 0.6*float32(i/6%4))
				def.Unbreakable, def.Debris = false, true
				w.put(def)
			}
		},
		"a load on a structure": func(w *works) {
			w.build(w.beam(2), unyielding)
			w.put(w.cube(1, 5.5, 0))
		},
		"a lump that falls": func(w *works) { w.build([]destruct.PropDef{w.cube(0, 400, 0), w.cube(0.5, 400, 0)}, lime) },
		"a lump that lies":  func(w *works) { w.build([]destruct.PropDef{w.cube(0, 0.3, 0), w.cube(0.5, 0.3, 0)}, lime) },
		"a ball that bounces": func(w *works) {
			ball := w.cube(0, 2, 0)
			ball.Shape, _ = physics.Sphere(0.25)
			ball.Material.Restitution = 0.95
			w.put(ball)
		},
	} {
		w := newWorks(t, destruct.Options{Physics: physics.WorldOptions{NoSleep: true}})
		build(w)
		w.run(180)
		if allocations := testing.AllocsPerRun(1, func() {
			for range 45 {
				w.Step(1.0 / stepsPerSecond)
			}
		}); allocations > 0 {
			t.Errorf("%s: 45 steps make %g allocations", name, allocations)
		}
	}
}

func TestDebrisGoesThroughAPaneThatItBreaks(t *testing.T) {
	w := weightless(t)
	frame := destruct.Box{Low: point{-1, -1, -1}, High: point{1, -0.9, 1}}
	w.put(destruct.PropDef{Mesh: specimen.Box(point{-1, -1, -0.005}, point{1, 1, 0.005}).Mesh(), Material: fracture.Glass(), Anchors: []destruct.Box{frame}})
	w.cube(fracture.Steel(), 0.2, physics.State{Position: point{0, 0, 2}, Velocity: point{0, 0, -15}})
	w.must(w.Cut(slicer.Plane{Normal: point{0, 0, 1}, Offset: 2}))
	w.run(0.5)
	for _, p := range w.loose() {
		if p.Material.Name == "steel" && p.Centre().Z() > -0.5 {
			t.Errorf("half of the shot got to %v", p.Centre())
		}
	}
}
