// Village loads a village, sees that it stands, and blows it up. With no file, it makes a street of three cottages.
//
//	go run ./examples/village [-scale 3] [village.glb]
package main

import (
	"flag"
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/level"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio"
	"github.com/sunder/sunder/physics"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func main() {
	scale := flag.Float64("scale", 1, "metres for each of the file's units")
	flag.Parse()
	model := street()
	if flag.NArg() > 0 {
		model = must(meshio.LoadOptions{Objects: true, Scale: *scale}.LoadFile(flag.Arg(0)))
	}
	village := must(level.Prepare(model, nil))

	world := destruct.NewWorld(destruct.Options{})
	ground := physics.State{Position: mgl32.Vec3{0, village.Floor - 0.5, 0}}
	must(world.Add(destruct.PropDef{Mesh: block("ground", 2000, 1, 2000), State: ground, Scenery: true}))
	must(village.Add(world))
	wait(world, "As it was built")

	low, size := village.Sight.Low, village.Sight.High.Sub(village.Sight.Low)
	for _, along := range []float32{0.1, 0.5, 0.9} {
		if err := world.Explode(mgl32.Vec3{low[0] + float32(along*size[0]), village.Floor + 1, low[2] + float32(size[2]/2)}, 2e6); err != nil {
			log.Fatal(err)
		}
		wait(world, "After a bomb")
	}
}

// wait lets two seconds pass, and says how much stands.
func wait(world *destruct.World, when string) {
	for range 120 {
		world.Step(1.0 / 60)
	}
	tonnes := map[bool]float32{}
	for piece := range world.Pieces() {
		if !piece.Scenery {
			tonnes[piece.Fixed] += piece.Mass.Total / 1000
		}
	}
	fmt.Printf("%s, %.0f t stand and %.0f t are loose.\n", when, tonnes[true], tonnes[false])
}

// street is drawn as downloads are: filled boxes that are pushed into each other, with only names to say what they are made of.
func street() *meshio.Model {
	model := &meshio.Model{Name: "street"}
	walls, roof, chimney := block("plaster", 4, 5, 5), block("roof tiles", 4.6, 0.2, 5.6), block("brick", 0.6, 2, 0.6)
	for _, x := range []float32{-7, 0, 7} {
		model.Objects = append(model.Objects,
			meshio.Object{Name: "cottage", Mesh: walls, Position: mgl32.Vec3{x, 2.5, 0}},
			meshio.Object{Name: "roof", Mesh: roof, Position: mgl32.Vec3{x, 5.05, 0}},
			meshio.Object{Name: "chimney", Mesh: chimney, Position: mgl32.Vec3{x + 1.5, 5.5, 0}})
	}
	return model
}

func block(material string, x, y, z float32) *mesh.Mesh {
	look := mesh.DefaultMaterial()
	look.Name = material
	return assets.Block(material, mgl32.Vec3{x, y, z}, look, assets.Plain).Mesh
}
