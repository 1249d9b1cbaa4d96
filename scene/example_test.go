package scene_test

import (
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/scene"
)

func Example() {
	world, err := scene.New(scene.Config{Scene: "tiers"})
	if err != nil {
		log.Fatal(err)
	}
	world.Do(scene.Command{Action: scene.Cut, Eye: mgl32.Vec3{0, 1.3, 6}, From: mgl32.Vec3{-0.7, 1.3, 0}, To: mgl32.Vec3{0.7, 1.3, 0}})
	for range scene.Rate / 4 {
		world.Step()
	}
	fmt.Println(world.Frame().Notice)
	// Output: 1 object into 3 pieces, with tier 3 (multiple parts)
}
