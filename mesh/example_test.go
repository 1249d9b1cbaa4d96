package mesh_test

import (
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/mesh"
)

func ExampleNew() {
	corner, err := mesh.New(mesh.Data{
		Positions: []mgl32.Vec3{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
		Indices:   []uint32{0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3},
	})
	if err != nil {
		log.Fatal(err)
	}
	mass := corner.Mass(600)
	fmt.Println(corner.Closed(), mass.Total, mass.Centre)
	// Output: true 100 [0.25 0.25 0.25]
}
