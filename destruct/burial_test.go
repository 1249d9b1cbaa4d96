package destruct_test

import (
	"math"
	"testing"

	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/terrain"
)

func TestOnlyWhatSinksUnseenThroughTheGroundTurnsToDust(t *testing.T) {
	for name, c := range map[string]struct {
		state    physics.State
		filter   physics.Filter
		crumbles bool
	}{
		"deep down":         {state: physics.State{Position: point{0, -1, 0}, Velocity: point{0.1, 0, 0}}, crumbles: true},
		"put there at rest": {state: physics.State{Position: point{0, -1, 0}}},
		"just under":        {state: physics.State{Position: point{0, -0.2, 0}}},
		"landing on it":     {state: physics.State{Position: point{0, 0.15, 0}, Velocity: point{0, -3, 0}}},
		"ignoring ground":   {state: physics.State{Position: point{0, -1, 0}}, filter: physics.Filter{Ignores: 1}},
	} {
		w := meadow(t)
		def := cubeDef(fracture.Stone(), 0.2, c.state)
		def.Filter, def.Unbreakable = c.filter, true
		id := w.put(def)
		mass := w.accounted()
		w.run(1)
		if w.has(id) == c.crumbles || (len(w.logged(destruct.Crumbled)) == 1) != c.crumbles {
			t.Errorf("%s: it is there: %v, after %d crumblings", name, w.has(id), len(w.logged(destruct.Crumbled)))
		}
		if math.Abs(w.accounted()-mass) > 1e-3 {
			t.Errorf("%s: %g kg have become %g", name, mass, w.accounted())
		}
	}
}

func TestALumpThatSinksThroughTheGroundTurnsToDust(t *testing.T) {
	w := newWorks(t, destruct.Options{})
	w.build([]destruct.PropDef{w.cube(0, 7, 0), w.cube(0.5, 7, 0)}, unyielding)
	w.run(1)
	grid := terrain.Grid{Cells: [3]int{16, 16, 16}, CellSize: 0.5, Origin: point{-4, 3, -4}}
	ground, err := destruct.NewTerrain(destruct.TerrainDef{Field: terrain.Func(func(p point) float32 { return p[1] - 9.2 }), Grid: grid})
	w.check(err)
	w.SetTerrain(ground)
	w.run(60)
	if crumbled, removed := w.count(destruct.Crumbled), w.Stats().MassRemoved; crumbled != 2 || math.Abs(removed-0.25*ashlarDensity) > 0.01 {
		t.Errorf("%d blocks crumbled, and %g kg were removed", crumbled, removed)
	}
}
