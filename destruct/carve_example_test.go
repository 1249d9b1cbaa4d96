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
)

// addWall adds one that is 4 m wide and 3 m high, about a point on the z axis, and is held by its foot.
func addWall(world *destruct.World, material fracture.Material, thickness, z float32) {
	_, err := world.Add(destruct.PropDef{
		Mesh:     assets.Block("wall", mgl32.Vec3{4, 3, thickness}, mesh.DefaultMaterial(), assets.Plain).Mesh,
		Material: material,
		State:    physics.State{Position: mgl32.Vec3{0, 0, z}},
		Anchors:  []destruct.Box{{Low: mgl32.Vec3{-2, -1.5, -1}, High: mgl32.Vec3{2, -1.4, 1}}},
	})
	if err != nil {
		log.Fatal(err)
	}
}

func ExampleWorld_Carve() {
	world := destruct.NewWorld(destruct.Options{})
	addWall(world, fracture.Brick(), 0.2, 0)
	doorway := assets.Block("doorway", mgl32.Vec3{1, 2, 1}, mesh.DefaultMaterial(), assets.Plain).Mesh
	if err := world.Carve(doorway, physics.State{Position: mgl32.Vec3{0, -0.4, 0}}); err != nil {
		log.Fatal(err)
	}
	_, blocked := world.Raycast(mgl32.Vec3{0, 0, 5}, mgl32.Vec3{0, 0, -1}, 10, physics.Filter{})
	fmt.Printf("%.0f kg have gone, and the way is blocked: %t\n", world.Stats().MassRemoved, blocked)
	// Output: 760 kg have gone, and the way is blocked: false
}

func ExampleWorld_Shoot() {
	world := destruct.NewWorld(destruct.Options{})
	addWall(world, fracture.Wood(), 0.02, 0)
	addWall(world, fracture.Stone(), 0.3, -2)
	if err := world.Shoot(destruct.Shot{Origin: mgl32.Vec3{0, 0, 5}, Direction: mgl32.Vec3{0, 0, -1}, Energy: 3500}); err != nil {
		log.Fatal(err)
	}
	world.Step(1.0 / 60)
	for _, event := range world.Events() {
		if event.Kind == destruct.Struck || event.Kind == destruct.Pierced {
			fmt.Printf("%v %s at z = %.2f, with %.0f J\n", event.Kind, event.Material.Name, event.Point.Z(), event.Energy)
		}
	}
	// Output:
	// struck wood at z = 0.01, with 97 J
	// pierced wood at z = -0.01, with 3403 J
	// struck stone at z = -1.85, with 3403 J
}

func ExampleWorld_Strike() {
	world := destruct.NewWorld(destruct.Options{})
	addWall(world, fracture.Brick(), 0.2, 0)
	eye, aim := mgl32.Vec3{0, 0, 1}, mgl32.Vec3{0, 0, -1}
	for blows := 0; ; blows++ {
		hit, met := world.Raycast(eye, aim, 2, physics.Filter{})
		if !met {
			fmt.Println("through after", blows, "blows")
			break
		}
		if err := world.Strike(hit.Piece, hit.Point, aim, 400); err != nil {
			log.Fatal(err)
		}
		for range 60 {
			world.Step(1.0 / 60)
		}
	}
	// Output: through after 3 blows
}
