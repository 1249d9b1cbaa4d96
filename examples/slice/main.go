// Slice cuts a model file in two through its centre of mass, and saves the pieces.
//
//	go run ./examples/slice statue.glb halves.glb
package main

import (
	"fmt"
	"log"
	"os"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/mesh/meshio"
	"github.com/sunder/sunder/slicer"
)

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: slice MODEL OUT")
	}
	model, err := meshio.LoadFile(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	const granite = 2700 // kg/m³
	level := slicer.Plane{Normal: mgl32.Vec3{0, 1, 0}, Offset: model.Mesh.Mass(granite).Centre.Y()}
	result, err := slicer.Cut(model.Mesh, level, nil)
	if err != nil {
		log.Fatal(err)
	}
	var pieces []meshio.Piece
	for i, piece := range result.Pieces {
		fmt.Printf("%s: %.4g kg\n", piece.Side, piece.Mesh.Mass(granite).Total)
		pieces = append(pieces, meshio.Piece{Name: fmt.Sprint(model.Name, "_", i+1), Mesh: piece.Mesh, Density: granite})
	}
	if err := meshio.Save(os.Args[2], pieces); err != nil {
		log.Fatal(err)
	}
}
