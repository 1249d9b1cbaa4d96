package terrain_test

import (
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/terrain"
)

func ExampleVolume_Dig() {
	floor := terrain.Func(func(p mgl32.Vec3) float32 { return p.Y() - 3.1 })
	ground, _, err := terrain.NewVolume(floor, terrain.Grid{Cells: [3]int{64, 32, 64}, CellSize: 0.25})
	if err != nil {
		log.Fatal(err)
	}
	crater, err := ground.Dig(mgl32.Vec3{6, 3.1, 6}, 1, 100)
	if err != nil {
		log.Fatal(err)
	}
	bottom, _, _ := crater.Volume.Raycast(mgl32.Vec3{6, 7, 6}, mgl32.Vec3{0, -1, 0}, 10)
	fmt.Printf("%d chunk rebuilt, down to %.1f m\n", len(crater.Chunks), bottom.Y())
	// Output: 1 chunk rebuilt, down to 2.1 m
}
