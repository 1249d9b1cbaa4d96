package app_test

import (
	"log"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/app"
	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/scene"
)

// This opens a window, so it is compiled with the tests but not run.
func ExamplePlay() {
	floor := assets.Block("floor", mgl32.Vec3{20, 1, 20}, mesh.DefaultMaterial(), assets.Plain)
	block := assets.Block("block", mgl32.Vec3{1, 1, 1}, mesh.DefaultMaterial(), assets.Plain)
	world := destruct.NewWorld(destruct.Options{})
	for _, def := range []destruct.PropDef{
		{Mesh: floor.Mesh, Scenery: true},
		{Mesh: block.Mesh, State: physics.State{Position: mgl32.Vec3{0, 1, 0}}},
	} {
		if _, err := world.Add(def); err != nil {
			log.Fatal(err)
		}
	}
	if err := app.Play(scene.Config{World: world}); err != nil {
		log.Fatal(err)
	}
}
