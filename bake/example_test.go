package bake_test

import (
	"fmt"
	"log"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/bake"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/mesh/meshio"
)

func Example() {
	blow := fracture.Impact{Energy: 2000}
	broken, err := fracture.Shatter(assets.Arch().Mesh, blow, fracture.Stone().Rough(), &fracture.Options{MaxPieces: 8})
	if err != nil {
		log.Fatal(err)
	}
	motion, err := bake.Motion(broken.Flat, bake.Options{Seconds: 3, Blow: &blow.Point})
	if err != nil {
		log.Fatal(err)
	}
	var pieces []meshio.Piece // for meshio.Save
	for i, keys := range motion {
		pieces = append(pieces, meshio.Piece{Name: "stone", Mesh: broken.Pieces[i], Flat: broken.Flat[i], Motion: keys})
	}
	last := pieces[0].Motion[len(pieces[0].Motion)-1]
	fmt.Println("it lasts", last.Time, "s")
	// Output: it lasts 3 s
}
