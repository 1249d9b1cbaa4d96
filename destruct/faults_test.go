package destruct_test

import (
	"math"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/terrain"
)

var smallGrid = terrain.Grid{Cells: [3]int{24, 24, 24}, CellSize: 0.25, Origin: point{-3, -3, -3}}

func TestClodsFromACliffStartAboveTheFloorBesideIt(t *testing.T) {
	cliff, err := destruct.NewTerrain(destruct.TerrainDef{Field: terrain.Func(point.X), Grid: smallGrid})
	if err != nil {
		t.Fatal(err)
	}
	for _, thickness := range []float32{0.02, 2} {
		w := newWorks(t, destruct.Options{})
		w.SetTerrain(cliff)
		w.put(w.footing(0, 1-thickness/2, 0, point{40, thickness, 40}))
		w.check(w.Explode(point{0.1, 1.1, 0}, 5e4))
		clods := 0
		for range 10 {
			w.run(1)
			for _, e := range w.Events() {
				if e.Kind != destruct.Cratered {
					continue
				}
				for _, id := range e.Children {
					clods++
					if y := w.piece(id).Centre().Y(); y < 1 {
						t.Errorf("a clod starts at %g, under the top of a floor %g m thick", y, thickness)
					}
				}
			}
		}
		if clods == 0 {
			t.Error("there were no clods")
		}
	}
}

func TestNumbersThatNoWorldCanHoldAreErrors(t *testing.T) {
	w := weightless(t)
	rig := assets.Figure().Rig
	for name, fit := range map[string]mgl32.Mat4{
		"NaN": mgl32.Scale3D(1, float32(math.NaN()), 1), "infinite": mgl32.Translate3D(float32(math.Inf(1)), 0, 0),
		"flat": mgl32.Scale3D(1, 0, 1), "vast": mgl32.Scale3D(1e30, 1e30, 1e30),
	} {
		if _, err := w.AddCharacter(destruct.CharacterDef{Rig: rig, Fit: fit}); err == nil {
			t.Errorf("a fit that is %s is no error", name)
		}
	}
	for _, density := range []float64{1e300, 1e38, 1e-300} {
		material := fracture.Stone()
		material.Density = density
		anchored := cubeDef(material, 1, physics.State{})
		anchored.Anchors = []destruct.Box{{High: point{1, 1, 1}}}
		_, loose := w.Add(cubeDef(material, 1, physics.State{}))
		_, fixed := w.Add(anchored)
		_, character := w.AddCharacter(destruct.CharacterDef{Rig: rig, Material: material})
		_, ground := destruct.NewTerrain(destruct.TerrainDef{Field: terrain.Func(point.Y), Grid: smallGrid, Material: material})
		for _, err := range []error{loose, fixed, character, ground} {
			if err == nil || !strings.Contains(err.Error(), "density") {
				t.Errorf("a density of %g gives: %v", density, err)
			}
		}
	}
	for name, field := range map[string]terrain.Field{"interface": nil, "function": terrain.Func(nil), "pointer": (*terrain.Land)(nil)} {
		_, world := destruct.NewTerrain(destruct.TerrainDef{Field: field, Grid: smallGrid})
		_, _, volume := terrain.NewVolume(field, smallGrid)
		_, baked := terrain.Bake(field, smallGrid, nil)
		if world == nil || volume == nil || baked == nil {
			t.Errorf("a nil %s for a field gives %v, %v and %v", name, world, volume, baked)
		}
	}
	if w.Stats().Bodies != 0 {
		t.Errorf("the world has %+v", w.Stats())
	}
}

func TestAPanicInTheBackgroundIsAnEvent(t *testing.T) {
	var faulty atomic.Bool
	ground, err := destruct.NewTerrain(destruct.TerrainDef{Field: terrain.Func(point.Y), Grid: smallGrid, Paint: func(surface mesh.Data) mesh.Data {
		if faulty.Load() {
			panic("the game's own fault")
		}
		return surface
	}})
	w := weightless(t)
	w.must(err)
	w.SetTerrain(ground)
	for _, fault := range []bool{true, false} {
		faulty.Store(fault)
		w.must(w.Dig(point{}, 2, 0.5))
		w.land()
	}
	if failed := w.logged(destruct.Failed); len(failed) != 1 || !strings.Contains(failed[0].Err.Error(), "the game's own fault") || len(w.logged(destruct.Dug)) != 1 {
		t.Errorf("the failures are %+v", failed)
	}
}

// BenchmarkIdleStep times a step in which nothing moves, among props that sleep.
func BenchmarkIdleStep(b *testing.B) {
	for _, props := range []int{200, 20_000} {
		w, def := onFloor(b), cubeDef(fracture.Wood(), 0.5, physics.State{})
		for i := range props {
			def.Position, def.Asleep, def.Debris = point{float32(i%150 - 75), 0.25, float32(i/150 - 75)}, true, i < 1500
			w.put(def)
		}
		w.run(0.1)
		b.Run(strconv.Itoa(props), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				w.Step(1.0 / stepsPerSecond)
			}
		})
	}
}
