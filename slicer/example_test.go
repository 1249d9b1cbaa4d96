package slicer_test

import (
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/slicer"
)

func ExampleCut() {
	pyramid, err := mesh.New(mesh.Data{
		Positions: []mgl32.Vec3{{-1, 0, -1}, {1, 0, -1}, {1, 0, 1}, {-1, 0, 1}, {0, 3, 0}},
		Indices:   []uint32{0, 1, 2, 3, 1, 0, 4, 2, 1, 4, 3, 2, 4, 0, 3, 4},
		Sizes:     []uint32{4, 3, 3, 3, 3},
	})
	if err != nil {
		log.Fatal(err)
	}
	result, err := slicer.Cut(pyramid, slicer.Plane{Normal: mgl32.Vec3{0, 1, 0}, Offset: 1.5}, nil)
	if err != nil {
		log.Fatal(err)
	}
	for _, piece := range result.Pieces {
		fmt.Println(piece.Side, piece.Mesh.Mass(2400).Total, "kg")
	}
	// Output:
	// front 1200 kg
	// back 8400 kg
}

func ExampleSubtract() {
	pyramid, err := mesh.New(mesh.Data{
		Positions: []mgl32.Vec3{{-1, 0, -1}, {1, 0, -1}, {1, 0, 1}, {-1, 0, 1}, {0, 3, 0}},
		Indices:   []uint32{0, 1, 2, 3, 1, 0, 4, 2, 1, 4, 3, 2, 4, 0, 3, 4},
		Sizes:     []uint32{4, 3, 3, 3, 3},
	})
	if err != nil {
		log.Fatal(err)
	}
	// The tool is flush with the base, and hollows it out.
	result, err := slicer.Subtract(pyramid, pyramid.Transformed(mgl32.Scale3D(0.5, 0.5, 0.5)), nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%d piece of %.1f m³\n", len(result.Pieces), result.Pieces[0].Mesh.Volume())
	// Output: 1 piece of 3.5 m³
}
