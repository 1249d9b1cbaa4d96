package destruct_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/internal/specimen"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/slicer"
	"github.com/sunder/sunder/terrain"
)

// busyWorld has some of everything.
func busyWorld(t testing.TB, workers int) *trial {
	w := newTrial(t, destruct.Options{Seed: 3, MaxBodies: 150, Physics: physics.WorldOptions{Workers: workers}})
	w.lay(terrain.Func(point.Y))
	for i, material := range []fracture.Material{fracture.Ceramic(), fracture.Wood().Rough(), fracture.Glass(), fracture.Stone()} {
		w.cube(material, 0.6, physics.State{Position: point{float32(i) - 2, 0.3, -1}})
	}
	swing := w.cube(fracture.Ice(), 0.4, physics.State{Position: point{1, 2, 1}})
	_, err := w.Join(swing, destruct.ID{}, point{0, 2.5, 1}, point{0, 0, 1}, physics.JointDef{})
	w.must(err)
	w.enter(assets.Robot(), 0)
	return w
}

// meddle does something at random before each of some steps.
func (w *trial) meddle(seed uint64, steps int) {
	random := rand.New(rand.NewPCG(seed, 5))
	for range steps {
		way := specimen.Direction(random)
		switch random.IntN(16) {
		case 0:
			w.swipe(slicer.Auto, point{-3, 0.4 + 0.3*way[0], 0}, point{3, 0.4 + 0.3*way[1], 0})
		case 1:
			w.cube(fracture.Steel(), 0.2, physics.State{Position: point{2 * way[0], 0.6, 3}, Velocity: point{0, -2, -25}})
		case 2:
			w.must(w.Dig(point{3 * way[0], 0, 3 * way[2]}, 0.7, 0.2))
		case 3:
			w.must(w.Explode(point{3 * way[0], 0.5, 3 * way[2]}, 5000))
		}
		w.step(1.0 / stepsPerSecond)
	}
}

func TestARestoredWorldGoesOnAsItDidOnAnyCores(t *testing.T) {
	for seed := range uint64(3) {
		one, four := busyWorld(t, 1), busyWorld(t, 4)
		one.meddle(seed, 25)
		four.meddle(seed, 25)
		one.swipe(slicer.Auto, point{-3, 0.2, 0}, point{3, 0.3, 0}) // so that the snapshot has work under way
		four.swipe(slicer.Auto, point{-3, 0.2, 0}, point{3, 0.3, 0})
		snapshot, then := one.Snapshot(), one.Hash()
		one.meddle(seed+100, 20)
		one.must(one.Restore(snapshot))
		if one.Hash() != then {
			t.Errorf("seed %d: the hash was %x, and is restored as %x", seed, then, one.Hash())
		}
		one.meddle(seed+1, 25)
		four.meddle(seed+1, 25)
		if one.Hash() != four.Hash() || one.Hash() == then || one.Stats() != four.Stats() {
			t.Errorf("seed %d: restored on one core it is %+v, and on four %+v", seed, one.Stats(), four.Stats())
		}
	}
}

func TestAddedAndRemovedAreAllThatARendererNeeds(t *testing.T) {
	w := busyWorld(t, 1)
	snapshot := w.Snapshot()
	w.meddle(1, 40)
	w.must(w.Restore(snapshot))
	w.meddle(2, 40)
	meshes := map[destruct.ID]*mesh.Mesh{}
	for _, e := range w.log {
		if _, known := meshes[e.Piece]; e.Kind == destruct.Added && known || e.Kind == destruct.Removed && !known {
			t.Fatalf("a piece was %v twice", e.Kind)
		}
		switch e.Kind {
		case destruct.Added:
			meshes[e.Piece] = e.Mesh
		case destruct.Removed:
			delete(meshes, e.Piece)
		default:
		}
	}
	pieces := slices.Collect(w.Pieces())
	if len(meshes) != len(pieces) || slices.ContainsFunc(pieces, func(p destruct.Piece) bool { return meshes[p.ID] != p.Mesh }) {
		t.Errorf("the events leave %d meshes, which are not those of the %d pieces", len(meshes), len(pieces))
	}
}

func TestARestoreTakesBackWhatWasAboutToBeReported(t *testing.T) {
	w := weightless(t)
	w.must(w.Explode(point{1, 0, 0}, 1))
	snapshot := w.Snapshot()
	w.must(w.Explode(point{2, 0, 0}, 1))
	w.must(w.Restore(snapshot))
	w.run(0.1)
	if blasts := w.logged(destruct.Exploded); len(blasts) != 1 || blasts[0].Point.X() != 1 {
		t.Errorf("the explosions are %+v", blasts)
	}
}

func TestMistakesAreErrors(t *testing.T) {
	nan, cube := float32(math.NaN()), specimen.Cube(0.5).Mesh()
	var w destruct.World // the zero world works
	add := func(def destruct.PropDef) error {
		_, err := w.Add(def)
		return err
	}
	stranger := weightless(t)
	foreign := stranger.cube(fracture.Stone(), 1, physics.State{})
	_, noRig := w.AddCharacter(destruct.CharacterDef{})
	_, noShape := w.AddSensor(destruct.SensorDef{})
	_, noField := destruct.NewTerrain(destruct.TerrainDef{})
	_, noEnd := w.Join(foreign, destruct.ID{}, point{}, point{0, 1, 0}, physics.JointDef{})
	for name, err := range map[string]error{
		"no mesh": add(destruct.PropDef{}), "an empty mesh": add(destruct.PropDef{Mesh: &mesh.Mesh{}}),
		"a mesh of NaN":        add(destruct.PropDef{Mesh: cube.Transformed(mgl32.Scale3D(nan, 1, 1))}),
		"a place of NaN":       add(destruct.PropDef{Mesh: cube, State: physics.State{Position: point{nan, 0, 0}}}),
		"a negative density":   add(destruct.PropDef{Mesh: cube, Material: fracture.Material{Density: -1}}),
		"an anchor inside out": add(destruct.PropDef{Mesh: cube, Anchors: []destruct.Box{{Low: point{1, 1, 1}}}}),
		"no plane":             w.Cut(slicer.Plane{}), "no tier": w.CutWith(destruct.Blade{Plane: slicer.Plane{Normal: point{1, 0, 0}}, Tier: 99}),
		"no terrain": w.Dig(point{}, 1, 1), "no energy": w.Explode(point{}, 0), "no rig": noRig, "no shape": noShape, "no field": noField,
		"another world's piece": w.SetState(foreign, physics.State{}), "another world's end": noEnd,
		"another world's snapshot": w.Restore(stranger.Snapshot()), "no snapshot": w.Restore(nil), "no character": w.Animate(foreign, nil, 0),
	} {
		if err == nil {
			t.Errorf("%s is no error", name)
		}
	}
	if err := add(destruct.PropDef{Mesh: cube}); err != nil {
		t.Fatal(err)
	}
	w.Remove(foreign)
	w.Step(nan)
	if w.Stats().Bodies != 1 {
		t.Errorf("the world has %+v", w.Stats())
	}
}

func TestSceneryCollidesByItsTrianglesEvenWhereItIsThin(t *testing.T) {
	w := onFloor(t)
	// A room's corner, whose walls are 10 cm thick.
	corner := specimen.Prism(0, 2, mgl32.Vec2{-2, -2}, mgl32.Vec2{2, -2}, mgl32.Vec2{2, -1.9}, mgl32.Vec2{-1.9, -1.9}, mgl32.Vec2{-1.9, 2}, mgl32.Vec2{-2, 2})
	lying := physics.State{Rotation: mgl32.QuatRotate(-math.Pi/2, point{1, 0, 0})}
	w.put(destruct.PropDef{Mesh: corner.Mesh(), Scenery: true, State: lying})
	inside := w.cube(fracture.Wood(), 0.1, physics.State{Position: point{-1.84, 0.06, 0}})
	outside := w.cube(fracture.Wood(), 0.1, physics.State{Position: point{-2.06, 0.06, 1}})
	thrown := w.cube(fracture.Steel(), 0.1, physics.State{Position: point{0, 1, -1}, Velocity: point{-40, 0, 0}})
	w.run(1)
	if a, b, c := w.piece(inside).Centre(), w.piece(outside).Centre(), w.piece(thrown).Centre(); mgl32.Abs(a.X()+1.84) > 0.01 || mgl32.Abs(b.X()+2.06) > 0.01 || c.X() < -1.9 {
		t.Errorf("the cubes are at %v, %v and %v", a, b, c)
	}
}

func TestAPlatformCarriesItsLoad(t *testing.T) {
	w := newTrial(t, destruct.Options{})
	lift := cubeDef(fracture.Steel(), 2, physics.State{Position: point{0, -1, 0}, Velocity: point{0, 0.5, 0}})
	lift.Platform = true
	w.put(lift)
	load := w.cube(fracture.Wood(), 0.4, physics.State{Position: point{0, 0.2, 0}})
	w.run(2)
	if y := w.piece(load).Centre().Y(); mgl32.Abs(y-1.2) > 0.02 {
		t.Errorf("the load is at %g", y)
	}
}

func TestASensorReportsAPieceOnItsWayThrough(t *testing.T) {
	w := weightless(t)
	shape, err := physics.Sphere(0.5)
	w.must(err)
	sensor, err := w.AddSensor(destruct.SensorDef{Shape: shape})
	w.must(err)
	id := w.cube(fracture.Wood(), 0.2, physics.State{Position: point{-1, 0, 0}, Velocity: point{2, 0, 0}})
	w.run(0.5)
	entered, early := w.logged(destruct.Entered), len(w.logged(destruct.Left))
	w.run(0.5)
	if len(entered) != 1 || entered[0].Piece != id || entered[0].Other != sensor || early != 0 || len(w.logged(destruct.Left)) != 1 || w.piece(id).Velocity.X() != 2 {
		t.Errorf("the events are %+v", w.log)
	}
}

func TestADisabledPieceIsOutOfPlayUntilItIsEnabled(t *testing.T) {
	w := newTrial(t, destruct.Options{})
	id := w.cube(fracture.Wood(), 1, physics.State{})
	w.SetEnabled(id, false)
	w.must(w.Cut(slicer.Plane{Normal: point{0, 1, 0}}))
	w.run(0.5)
	if _, met := w.Raycast(point{0, 5, 0}, point{0, -1, 0}, 10, physics.Filter{}); met || w.piece(id).Position != (point{}) {
		t.Error("it was met, or fell")
	}
	w.SetEnabled(id, true)
	w.run(0.5)
	w.must(w.SetKind(id, physics.Static))
	w.run(0.5)
	if p := w.piece(id); !p.Fixed || mgl32.Abs(p.Position.Y()+1.23) > 0.03 {
		t.Errorf("after half a second's fall it is at %v", p.Position)
	}
}
