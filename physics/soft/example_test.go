package soft_test

import (
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/physics/soft"
)

func ExampleWorld_Slice() {
	world := soft.NewWorld(soft.WorldOptions{High: mgl32.Vec2{4, 4}})
	jelly, err := world.Add(soft.BodyDef{Outline: []mgl32.Vec2{{1, 0}, {3, 0}, {3, 1}, {1, 1}}})
	if err != nil {
		log.Fatal(err)
	}
	for _, id := range world.Slice(jelly, mgl32.Vec2{1.5, -1}, mgl32.Vec2{1.5, 2}) {
		piece, _ := world.State(id)
		fmt.Printf("%.2f m²\n", piece.Area)
	}
	// Output:
	// 0.50 m²
	// 1.50 m²
}
