package destruct_test

import (
	"bytes"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/slicer"
	"github.com/sunder/sunder/terrain"
)

func (w *works) erect(parts []destruct.PropDef, options destruct.BuildingOptions) []destruct.ID {
	w.t.Helper()
	ids, err := w.AddBuilding(parts, options)
	w.check(err)
	return ids
}

// table is a slab that hovers by a gap over two piers, which hover as far over the ground.
func (w *works) table(gap float32) []destruct.PropDef {
	pier := mgl32.Vec3{0.5, 2, 0.5}
	return []destruct.PropDef{w.ashlar(-2, 1+gap, 0, pier), w.ashlar(2, 1+gap, 0, pier), w.ashlar(0, 2.25+2*gap, 0, mgl32.Vec3{4.5, 0.5, 0.5})}
}

func TestABuildingBearsItsWeightWithTheMargin(t *testing.T) {
	w := newWorks(t, destruct.Options{})
	w.erect(w.beam(12), destruct.BuildingOptions{Margin: 2})
	w.run(60)
	if !w.stands() || w.count(destruct.Cracked) > 0 {
		t.Fatal("a cantilever that is far too long for its mortar did not stand")
	}
	w.expect("the root's load", float64(w.bonds()[0].Load), 0.5, 0.02)
}

func TestABuildingBearsThePropsThatLieOnIt(t *testing.T) {
	w := newWorks(t, destruct.Options{})
	for _, y := range []float32{5.75, 6.75} {
		w.put(w.ashlar(1.5, y, 0, mgl32.Vec3{1, 1, 1}))
	}
	w.erect(w.beam(4), destruct.BuildingOptions{})
	w.run(120)
	if w.count(destruct.Cracked) > 0 {
		t.Error("it gave way under two blocks that were there before it")
	}
}

func TestALongBeamOfABuildingDoesNotSnap(t *testing.T) {
	w := newWorks(t, destruct.Options{})
	beam := w.ashlar(5.25, 5, 0, mgl32.Vec3{10, 0.2, 0.2})
	beam.Unbreakable = false
	w.erect(append(w.beam(0), beam), destruct.BuildingOptions{})
	w.run(60)
	if !w.stands() || w.count(destruct.Shattered) > 0 {
		t.Error("it snapped")
	}
}

func TestPartsThatHoverAreTiedWithinTheReach(t *testing.T) {
	for _, site := range []func(testing.TB, destruct.Options) *works{newWorks, newEarthworks} {
		for gap, stands := range map[float32]bool{0.03: true, 0.2: true, 0.5: false} {
			w := site(t, destruct.Options{})
			w.erect(w.table(gap), destruct.BuildingOptions{})
			w.run(10)
			if w.stands() != stands || stands && len(w.bonds()) < 4 {
				t.Errorf("with gaps of %g m it has %d bonds, and stands: %v", gap, len(w.bonds()), w.stands())
			}
		}
	}
}

func TestTiesPassToPiecesAndThroughASave(t *testing.T) {
	w := newWorks(t, destruct.Options{})
	ids := w.erect(w.table(0.1), destruct.BuildingOptions{})
	var file bytes.Buffer
	w.check(w.Save(&file))
	twin := loaded(t, file.Bytes(), nil)
	for _, world := range []*destruct.World{w.World, twin.World} {
		w.check(world.Cut(slicer.Plane{Normal: mgl32.Vec3{0, 0, 1}}))
	}
	w.run(60)
	twin.run(1)
	if !w.stands() || w.Hash() != twin.Hash() {
		t.Errorf("cut along its length, it stands: %v; its hash is %x, and its copy's %x", w.stands(), w.Hash(), twin.Hash())
	}
	if _, found := w.Piece(ids[2]); found {
		t.Error("the slab was not cut")
	}
}

func TestABuildingFallsWhenItLosesASupport(t *testing.T) {
	w := newWorks(t, destruct.Options{})
	w.Remove(w.erect(w.table(0.05), destruct.BuildingOptions{})[0])
	w.run(60)
	if w.stands() {
		t.Error("the slab hangs from one end")
	}
}

func TestWhatFallsAsOneLandsOnEndlessGround(t *testing.T) {
	w := newWorks(t, destruct.Options{})
	w.World = destruct.NewWorld(destruct.Options{})
	ground, err := destruct.NewTerrain(destruct.TerrainDef{Field: terrain.Land{}, Grid: terrain.Grid{CellSize: 0.25}, Endless: true})
	w.check(err)
	w.SetTerrain(ground)
	w.build([]destruct.PropDef{w.cube(50, 2, 0), w.cube(50.5, 2, 0)}, unyielding)
	w.run(90)
	if w.top() <= 0 {
		t.Error("it fell through")
	}
}

func TestBadOptionsOfABuildingAreRefused(t *testing.T) {
	for _, options := range []destruct.BuildingOptions{{Margin: 1}, {Margin: math.NaN()}, {Reach: -1}, {Reach: math.Inf(1)}, {Mortar: destruct.Mortar{Tension: 1}}} {
		w := newWorks(t, destruct.Options{})
		if _, err := w.AddBuilding(w.table(0), options); err == nil || w.Stats().Bodies != 1 {
			t.Errorf("%+v gave %v, and left %d bodies", options, err, w.Stats().Bodies)
		}
	}
}
