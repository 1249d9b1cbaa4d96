package meshio_test

import (
	"fmt"
	"testing/fstest"

	"github.com/sunder/sunder/mesh/meshio"
)

func ExampleLoad() {
	files := fstest.MapFS{"corner.obj": {Data: []byte(`
		mtllib corner.mtl
		v 0 0 0
		v 3 0 0
		v 0 2 0
		v 0 0 1
		f 1 3 2
		f 1 2 4
		f 1 4 3
		f 2 3 4`)}}
	model, err := meshio.Load(files, "corner.obj")
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Printf("%s has volume %.1f\n", model.Name, model.Mesh.Volume())
	fmt.Println(model.Warnings[0])
	// Output:
	// corner has volume 1.0
	// the material library "corner.mtl" is missing
}
