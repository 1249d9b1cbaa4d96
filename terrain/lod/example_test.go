package lod_test

import (
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/terrain"
	"github.com/sunder/sunder/terrain/lod"
)

func Example() {
	ground, err := terrain.NewEndless(terrain.Land{Amplitude: 2}, 0.5) // in a game, world.Terrain()
	if err != nil {
		log.Fatal(err)
	}
	viewer, err := lod.NewViewer(lod.Options{Tolerance: 0.01})
	if err != nil {
		log.Fatal(err)
	}
	view, err := viewer.Whole(ground, mgl32.Vec3{0, 5, 0}) // in each frame of a game, Current
	if err != nil {
		log.Fatal(err)
	}
	var triangles int
	var east float32
	for _, part := range view.Parts {
		for from, to := range part.Ranges() {
			triangles += len(part.Indices[from:to]) / 3 // draw these
		}
		east = max(east, part.High.X())
	}
	fmt.Println(triangles < 100_000, east >= 4000)
	// Output: true true
}
