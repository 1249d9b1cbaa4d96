package mesh_test

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/specimen"
)

func ExampleMesh_Solidify() {
	// Two unit cubes overlap by half, and one has lost a face.
	left, right := specimen.Box(mgl32.Vec3{0, 0, 0}, mgl32.Vec3{1, 1, 1}), specimen.Box(mgl32.Vec3{0.5, 0, 0}, mgl32.Vec3{1.5, 1, 1})
	model := left[1:].With(right).Mesh()

	solid, report, err := model.Solidify(nil)
	if err != nil {
		panic(err)
	}
	fmt.Printf("%s: %.1f m³\n", report, solid.Volume())
	// Output: filled 1 hole, merged 2 overlapping shells: 1.5 m³
}
