// Game cuts a stack of crates, fires a cannonball at a vase, and walks a player through the debris and up some stairs.
package main

import (
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/examples/game/courtyard"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/slicer"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func main() {
	world := must(courtyard.New())
	plane, limits := slicer.Stroke(mgl32.Vec3{0, 1.6, 4}, mgl32.Vec3{0.5, 1.5, 0}, mgl32.Vec3{2.3, 1, 0})
	if err := world.Cut(plane, limits...); err != nil {
		log.Fatal(err)
	}
	shot := physics.State{Position: mgl32.Vec3{0, 0.6, 3}, Velocity: mgl32.Vec3{0, 0, -20}}
	must(world.Add(destruct.PropDef{Mesh: assets.Ball("shot", 0.08, mesh.DefaultMaterial()).Mesh, Material: fracture.Steel(), State: shot}))

	player := must(world.AddMover(destruct.MoverDef{Position: mgl32.Vec3{0, 0, 4}}))
	world.Walk(player, mgl32.Vec3{0, 0, -2})
	for step := range 5 * 60 {
		world.Step(1.0 / 60)
		for _, e := range world.Events() {
			if e.Kind == destruct.Severed || e.Kind == destruct.Shattered {
				fmt.Printf("step %d: %s with tag %d is %s into %d\n", step, e.Material.Name, e.Tag, e.Kind, len(e.Children))
			}
		}
	}
	end, _ := world.Mover(player)
	fmt.Printf("The player is %.1f m up, past %d pieces of debris.\n", end.Position.Y(), world.Stats().Debris)
}
