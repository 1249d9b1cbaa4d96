package destruct_test

import (
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/slicer"
)

func Example() {
	world := destruct.NewWorld(destruct.Options{})
	floor := assets.Block("floor", mgl32.Vec3{20, 1, 20}, mesh.DefaultMaterial(), assets.Plain)
	if _, err := world.Add(destruct.PropDef{Mesh: floor.Mesh, Scenery: true, State: physics.State{Position: mgl32.Vec3{0, -0.9, 0}}}); err != nil {
		log.Fatal(err)
	}
	if _, err := world.Add(destruct.PropDef{Mesh: assets.Crate().Mesh, Material: fracture.Wood(), Tag: 42}); err != nil {
		log.Fatal(err)
	}
	if err := world.Cut(slicer.Plane{Normal: mgl32.Vec3{1, 0, 0}}); err != nil {
		log.Fatal(err)
	}
	for range 60 {
		world.Step(1.0 / 60)
		for _, event := range world.Events() {
			if event.Kind == destruct.Severed {
				fmt.Println("prop", event.Tag, "was", event.Kind, "into", len(event.Children))
			}
		}
	}
	// Output: prop 42 was severed into 2
}
