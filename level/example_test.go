package level_test

import (
	"fmt"
	"testing/fstest"

	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/level"
	"github.com/sunder/sunder/mesh/meshio"
)

func ExampleAdd() {
	// A hut that is four single faces, with no roof, floor or inside.
	files := fstest.MapFS{"hut.obj": {Data: []byte("o brick_hut\n" +
		"v 0 0 0\nv 4 0 0\nv 4 0 4\nv 0 0 4\nv 0 5 0\nv 4 5 0\nv 4 5 4\nv 0 5 4\n" +
		"f 2 1 5 6\nf 3 2 6 7\nf 4 3 7 8\nf 1 4 8 5\n")}}
	model, err := meshio.LoadOptions{Objects: true}.Load(files, "hut.obj")
	if err != nil {
		panic(err)
	}
	world := destruct.NewWorld(destruct.Options{})
	ids, err := level.Add(world, model, nil)
	if err != nil {
		panic(err)
	}
	world.Step(1.0 / 60)
	panel, _ := world.Piece(ids[len(ids)-1])
	fmt.Println("panels of", panel.Material.Name, "that stand:", len(ids) > 20 && panel.Fixed)
	// Output: panels of brick that stand: true
}
