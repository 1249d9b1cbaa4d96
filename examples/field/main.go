// Field meshes a function of one's own, a ball of gyroid lattice, and saves it.
//
//	go run ./examples/field lattice.glb
package main

import (
	"fmt"
	"log"
	"math"
	"os"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio"
	"github.com/sunder/sunder/terrain"
)

// lattice is negative inside the solid.
func lattice(p mgl32.Vec3) float32 {
	x, y, z := 8*float64(p.X()), 8*float64(p.Y()), 8*float64(p.Z())
	gyroid := math.Sin(x)*math.Cos(y) + math.Sin(y)*math.Cos(z) + math.Sin(z)*math.Cos(x)
	return max(float32(math.Abs(gyroid)-0.3)/8, p.Len()-1)
}

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: field OUT")
	}
	grid := terrain.Grid{Cells: [3]int{110, 110, 110}, CellSize: 0.02, Origin: mgl32.Vec3{-1.1, -1.1, -1.1}}
	surface, err := terrain.Bake(terrain.Func(lattice), grid, nil)
	if err != nil {
		log.Fatal(err)
	}
	solid, err := mesh.New(surface)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%d triangles around %.2f m³\n", solid.TriangleCount(), solid.Volume())
	if err := meshio.Save(os.Args[1], []meshio.Piece{{Name: "lattice", Mesh: solid}}); err != nil {
		log.Fatal(err)
	}
}
