package matter_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/matter"
	"github.com/sunder/sunder/mesh/meshio"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/slicer"
)

func yard() *destruct.World {
	world := destruct.NewWorld(destruct.Options{})
	must(world.Add(destruct.PropDef{Mesh: block("", v{-20, -1, -20}, v{20, 0, 20}), Scenery: true}))
	return world
}

// run steps a world, and returns the materials that shatter.
func run(world *destruct.World, steps int) (shattered []string) {
	for range steps {
		world.Step(1.0 / 60)
		for _, e := range world.Events() {
			if e.Kind == destruct.Shattered {
				shattered = append(shattered, e.Material.Name)
			}
		}
	}
	return shattered
}

func TestACarMovesAsOneAndIsNeitherStuckDownNorDebris(t *testing.T) {
	world := yard()
	ids := must(matter.Add(world, car("car", 1), destruct.PropDef{State: physics.State{Velocity: v{8, 2, 0}}}, nil))
	run(world, 20)
	var saved bytes.Buffer
	must(0, world.Save(&saved))
	loaded := must(destruct.Load(&saved, nil))
	run(loaded, 100)
	if shattered := run(world, 100); len(ids) != 2 || shattered != nil || loaded.Hash() != world.Hash() {
		t.Fatalf("it has %d parts, %v broke, and the hashes are %x and %x", len(ids), shattered, world.Hash(), loaded.Hash())
	}
	body, _ := world.Piece(ids[0])
	wheels, _ := world.Piece(ids[1])
	if body.Position[0] < 3 || body.Position.Sub(wheels.Position).Len() > 1e-3 || world.Stats().Debris > 0 {
		t.Errorf("its body is at %v and its wheels at %v, and %d bodies are debris", body.Position, wheels.Position, world.Stats().Debris)
	}
}

func TestAnyBlowBreaksThePaneAndNotTheFrame(t *testing.T) {
	ball := destruct.PropDef{Mesh: block("", v{}, v{0.1, 0.1, 0.1}), Unbreakable: true, State: physics.State{Position: v{0.45, 0.6, 0.5}, Velocity: v{0, 0, -9}}}
	for name, blow := range map[string]func(world *destruct.World, pane destruct.ID){
		"a ball":  func(world *destruct.World, _ destruct.ID) { must(world.Add(ball)) },
		"a blast": func(world *destruct.World, _ destruct.ID) { must(0, world.Explode(v{0.5, 0.6, 0.3}, 600)) },
		"a hammer": func(world *destruct.World, pane destruct.ID) {
			must(0, world.Strike(pane, v{0.5, 0.6, 0.055}, v{0, 0, -1}, 100))
		},
	} {
		for _, anchors := range [][]destruct.Box{nil, {{High: v{1, 0.01, 0.1}}}} {
			world := yard()
			blow(world, must(matter.Add(world, window(), destruct.PropDef{Anchors: anchors}, nil))[0])
			if shattered := run(world, 15); !slices.Contains(shattered, "glass") || slices.Contains(shattered, "wood") {
				t.Errorf("under %s, with anchors %v, %v broke", name, anchors, shattered)
			}
		}
	}
}

func TestAPropOfSeveralPartsBreaksWhenItIsDropped(t *testing.T) {
	world := yard()
	must(matter.Add(world, window(), destruct.PropDef{State: physics.State{Position: v{0, 0.5, 0}, Velocity: v{0, -15, 0}}}, nil))
	if shattered := run(world, 15); !slices.Contains(shattered, "wood") {
		t.Errorf("%v broke", shattered)
	}
}

func TestACutLeavesTwoHalvesThatEachHoldTogether(t *testing.T) {
	wall := model("a", object("b", block("Plaster", v{}, v{1, 1, 0.3}), block("Wood", v{-0.1, 0.4, 0.2}, v{1.1, 0.6, 0.4})))
	for _, m := range []*meshio.Model{window(), wall} {
		for _, normal := range []v{{1, 0, 0}, v{1, 0.3, 0.9}.Normalize()} {
			world := yard()
			must(matter.Add(world, m, destruct.PropDef{State: physics.State{Position: v{0, 5, 0}}}, nil))
			must(0, world.Cut(slicer.Plane{Normal: normal, Offset: normal.Dot(v{0.5, 5.5, 0.1})}))
			run(world, 30)
			var places []v
			for piece := range world.Pieces() {
				if !piece.Scenery && !slices.ContainsFunc(places, func(p v) bool { return p.Sub(piece.Position).Len() < 1e-4 }) {
					places = append(places, piece.Position)
				}
			}
			if len(places) != 2 {
				t.Errorf("cut across %v, the pieces of %v move as %d bodies", normal, m.ObjectNames, len(places))
			}
		}
	}
}
