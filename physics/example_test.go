package physics_test

import (
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/physics"
)

func Example() {
	cube, err := physics.Box(mgl32.Vec3{0.5, 0.5, 0.5})
	if err != nil {
		log.Fatal(err)
	}
	world := physics.NewWorld(physics.WorldOptions{})
	if _, err = world.Add(physics.BodyDef{Kind: physics.Static, Shape: cube}); err != nil {
		log.Fatal(err)
	}
	crate, err := world.Add(physics.BodyDef{Shape: cube, State: physics.State{Position: mgl32.Vec3{0, 2, 0}}})
	if err != nil {
		log.Fatal(err)
	}

	for !world.Asleep(crate) {
		world.Step(1.0 / 60)
		for _, impact := range world.Impacts() {
			fmt.Printf("lands at %.0f m/s\n", impact.Speed)
		}
	}
	state, _ := world.State(crate)
	fmt.Printf("rests at height %.2f\n", state.Position.Y())
	// Output:
	// lands at 4 m/s
	// rests at height 1.00
}
