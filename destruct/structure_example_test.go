package destruct_test

import (
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio"
	"github.com/sunder/sunder/physics"
)

// A ledge of blocks stands out from a wall until it is too long for its mortar.
func ExampleWorld_AddStructure() {
	block := assets.Block("block", mgl32.Vec3{0.5, 0.5, 0.5}, mesh.DefaultMaterial(), assets.Plain).Mesh
	for _, blocks := range []int{4, 6} {
		world := destruct.NewWorld(destruct.Options{})
		parts := []destruct.PropDef{{Mesh: block, Scenery: true}}
		for i := range blocks {
			parts = append(parts, destruct.PropDef{Mesh: block, State: physics.State{Position: mgl32.Vec3{0.5 * float32(i+1), 0, 0}}})
		}
		ids, err := world.AddStructure(parts, destruct.Mortar{Tension: 1e6, Shear: 1.5e6, Compression: 2e7})
		if err != nil {
			log.Fatal(err)
		}
		for range 30 {
			world.Step(1.0 / 60)
		}
		tip, _ := world.Piece(ids[blocks])
		fmt.Println(blocks, "blocks stand:", tip.Fixed)
	}
	// Output:
	// 4 blocks stand: true
	// 6 blocks stand: false
}

// The objects of a file are the parts: here, a pillar that was broken in advance.
func ExampleWorld_AddStructure_model() {
	folder, err := os.MkdirTemp("", "pillar")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(folder) //nolint:errcheck // it is temporary
	pillar := assets.Block("pillar", mgl32.Vec3{0.5, 3, 0.5}, mesh.DefaultMaterial(), assets.Plain).Mesh
	chunks, _ := fracture.Divide(pillar, fracture.Plan{Pieces: 20, Exact: true}, fracture.Stone(), nil)
	var pieces []meshio.Piece
	for _, chunk := range chunks {
		pieces = append(pieces, meshio.Piece{Mesh: chunk.Mesh})
	}
	path := filepath.Join(folder, "pillar.glb")
	if err := meshio.Save(path, pieces); err != nil {
		panic(err)
	}

	model, err := meshio.LoadOptions{Objects: true}.LoadFile(path)
	if err != nil {
		panic(err)
	}
	floor := assets.Block("floor", mgl32.Vec3{9, 1, 9}, mesh.DefaultMaterial(), assets.Plain).Mesh
	parts := []destruct.PropDef{{Mesh: floor, Scenery: true, State: physics.State{Position: mgl32.Vec3{0, -2, 0}}}}
	for _, object := range model.Objects {
		parts = append(parts, destruct.PropDef{Mesh: object.Mesh, State: physics.State{Position: object.Position, Rotation: object.Rotation}})
	}
	world := destruct.NewWorld(destruct.Options{})
	if _, err := world.AddStructure(parts, destruct.Mortar{Tension: 1e6, Shear: 1.5e6, Compression: 2e7}); err != nil {
		panic(err)
	}
	for range 30 {
		world.Step(1.0 / 60)
	}
	standing := 0
	for piece := range world.Pieces() {
		if piece.Fixed && !piece.Scenery {
			standing++
		}
	}
	fmt.Println(standing, "pieces stand")
	// Output: 20 pieces stand
}
