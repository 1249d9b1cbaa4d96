package fracture_test

import (
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/fracture"
)

func ExampleShatter() {
	// A 4 kg ball meets the vase at 15 m/s.
	blow := fracture.Impact{Point: mgl32.Vec3{0, 0, 0.25}, Energy: fracture.ImpactEnergy(4, 15, 0)}
	for _, material := range []fracture.Material{fracture.Ceramic(), fracture.Steel()} {
		result, err := fracture.Shatter(assets.Vase().Mesh, blow, material, nil)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%s: broke %v with %.0f J\n", material.Name, len(result.Pieces) > 1, result.Spent+result.Left)
	}
	// Output:
	// ceramic: broke true with 450 J
	// steel: broke false with 450 J
}
