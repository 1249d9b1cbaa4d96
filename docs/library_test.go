// Package docs holds the manual. Its tests compile and run the snippets in library.md, networking.md, terrain.md and the README.
package docs

import (
	"bytes"
	"fmt"
	"log"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/level"
	"github.com/sunder/sunder/matter"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/physics/soft"
	"github.com/sunder/sunder/slicer"
	"github.com/sunder/sunder/terrain"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func TestTheSnippetsAreTheCodeBelow(t *testing.T) {
	squeeze := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	source := squeeze(string(must(os.ReadFile("library_test.go"))) + string(must(os.ReadFile("../examples/window/main.go"))))
	pages := slices.Concat(must(os.ReadFile("library.md")), must(os.ReadFile("networking.md")), must(os.ReadFile("terrain.md")), must(os.ReadFile("../README.md")))
	blocks := strings.Split(string(pages), "```go\n")[1:]
	for _, block := range blocks {
		if snippet, _, _ := strings.Cut(block, "```"); !strings.Contains(source, squeeze(snippet)) {
			t.Errorf("this snippet is not compiled:\n%s", snippet)
		}
	}
	if len(blocks) == 0 {
		t.Error("there are no snippets")
	}
}

const levelOBJ = `o floor
v -9 0 -9
v -9 0 9
v 9 0 9
v 9 0 -9
f 1 2 3 4
o pot
v 0 0 0
v 1 0 0
v 0 1 0
v 0 0 1
f 5 7 6
f 5 6 8
f 5 8 7
f 6 7 8
`

func TestTheWorldSnippetsRun(t *testing.T) {
	files := fstest.MapFS{"level.obj": {Data: []byte(levelOBJ)}}
	eye, from, to := mgl32.Vec3{0, 0.3, 5}, mgl32.Vec3{-2, 0.3, 0}, mgl32.Vec3{2, 0.3, 0}
	buffers, drawn, heard := map[destruct.ID]mesh.Data{}, 0, 0
	draw := func(mesh.Data, mesh.Range, mgl32.Vec3, mgl32.Quat) { drawn++ }
	playSound := func(string, mgl32.Vec3, float64) { heard++ }

	world := destruct.NewWorld(destruct.Options{})
	level := must(meshio.LoadOptions{Objects: true}.Load(files, "level.obj"))
	for i, object := range level.Objects {
		must(world.Add(destruct.PropDef{
			Mesh:     object.Mesh,
			State:    physics.State{Position: object.Position, Rotation: object.Rotation},
			Scenery:  object.Name == "floor",
			Material: fracture.Ceramic(),
			Tag:      uint64(i),
		}))
	}

	plane, limits := slicer.Stroke(eye, from, to)
	err := world.Cut(plane, limits...)

	for range 3 {
		world.Step(1.0 / 60)
		for _, e := range world.Events() {
			switch e.Kind {
			case destruct.Added:
				buffers[e.Piece] = e.Mesh.Triangles()
			case destruct.Removed:
				delete(buffers, e.Piece)
			case destruct.Severed, destruct.Shattered, destruct.Struck:
				playSound(e.Material.Name, e.Point, e.Energy)
			}
		}
		for piece := range world.Pieces() {
			data := buffers[piece.ID]
			for _, run := range data.Ranges() {
				draw(data, run, piece.Position, piece.Rotation)
			}
		}
	}
	if err != nil || len(buffers) != 3 || drawn == 0 || heard == 0 {
		t.Errorf("there are %d buffers, %d draws and %d sounds: %v", len(buffers), drawn, heard, err)
	}

	before := world.Hash()
	snapshot := world.Snapshot()
	world.Step(1.0 / 60)
	err = world.Restore(snapshot)
	if err != nil || world.Hash() != before {
		t.Errorf("the restore gave another world: %v", err)
	}

	var file bytes.Buffer
	err = world.Save(&file)
	loaded := must(destruct.Load(&file, nil))

	if err != nil || traceOf(loaded, 3) != traceOf(world, 3) || !strings.HasPrefix(traceOf(world, 3), "3 bodies ") {
		t.Errorf("the load gave\n%sand not\n%s%v", traceOf(loaded, 0), traceOf(world, 0), err)
	}
}

func TestTheModelSnippetRuns(t *testing.T) {
	files := fstest.MapFS{"window.obj": {Data: []byte(strings.NewReplacer("floor", "pane", "pot", "frame").Replace(levelOBJ))}}
	world := destruct.NewWorld(destruct.Options{})
	model := must(meshio.LoadOptions{Several: true}.Load(files, "window.obj"))
	ids := must(matter.Add(world, model, destruct.PropDef{Tag: 7}, nil))
	if len(ids) != 2 {
		t.Errorf("there are %d parts", len(ids))
	}
}

func TestTheWeaponSnippetRuns(t *testing.T) {
	world, eye, aim := destruct.NewWorld(destruct.Options{}), mgl32.Vec3{0, 0, 1.5}, mgl32.Vec3{0, 0, -1}
	must(world.Add(destruct.PropDef{Mesh: assets.Block("wall", mgl32.Vec3{4, 3, 0.5}, mesh.Material{}, assets.Plain).Mesh}))
	doorway, at := assets.Block("doorway", mgl32.Vec3{1, 2, 1}, mesh.Material{}, assets.Plain).Mesh, mgl32.Vec3{1, 0, 0}
	check := func(err error) { must(0, err) }

	check(world.Carve(doorway, physics.State{Position: at}))
	check(world.Shoot(destruct.Shot{Origin: eye, Direction: aim, Energy: 3500}))
	if hit, met := world.Raycast(eye, aim, 2, physics.Filter{}); met {
		check(world.Strike(hit.Piece, hit.Point, aim, 400))
	}

	world.Step(0)
	if carved := slices.DeleteFunc(world.Events(), func(e destruct.Event) bool { return e.Kind != destruct.Carved }); len(carved) < 2 {
		t.Errorf("%d pieces were carved", len(carved))
	}
}

func traceOf(world *destruct.World, step int) string {
	trace := new(strings.Builder)
	for system, hash := range world.Hashes() {
		fmt.Fprintf(trace, "%d %s %016x\n", step, system, hash)
	}
	return trace.String()
}

func TestThePlayerAndTerrainSnippetsRun(t *testing.T) {
	const debris = 1 << 1
	world := destruct.NewWorld(destruct.Options{DebrisLayers: debris})
	player := must(world.AddMover(destruct.MoverDef{Filter: physics.Filter{Ignores: debris}}))
	world.Walk(player, mgl32.Vec3{0, 0, -3})

	land := terrain.Land{Noise: terrain.Noise{Seed: 1}, Height: -2, Amplitude: 1}
	grid := terrain.Grid{Cells: [3]int{64, 32, 64}, CellSize: 0.25, Origin: mgl32.Vec3{-8, -6, -8}}
	world.SetTerrain(must(destruct.NewTerrain(destruct.TerrainDef{Field: land, Grid: grid})))
	err := world.Dig(mgl32.Vec3{0, -2, 0}, 1, 0.2)

	rig := assets.Figure().Rig
	walk := must(rig.Animation("walk"))
	guard := must(world.AddCharacter(destruct.CharacterDef{Rig: rig, Animation: walk}))

	for range 60 {
		world.Step(1.0 / 60)
	}
	walked, _ := world.Mover(player)
	if _, standing := world.Piece(guard); err != nil || standing || !walked.OnGround || walked.Position.Z() > -2 {
		t.Errorf("the player is %+v, and the guard stands in the air: %t; %v", walked, standing, err)
	}
}

func TestTheTerrainSnippetRuns(t *testing.T) {
	world := destruct.NewWorld(destruct.Options{})

	world.SetTerrain(must(destruct.NewTerrain(destruct.TerrainDef{
		Field:   terrain.Land{Noise: terrain.Noise{Seed: 3, Frequency: 0.02}, Amplitude: 3},
		Grid:    terrain.Grid{CellSize: 0.25},
		Endless: true,
		Layers:  []destruct.TerrainLayer{destruct.Turf(), destruct.Soil()},
	})))
	hit, found := world.Raycast(mgl32.Vec3{5000, 50, -5000}, mgl32.Vec3{0, -1, 0}, 100, physics.Filter{})

	if piece, _ := world.Piece(hit.Piece); !found || piece.Material.Name != "turf" {
		t.Errorf("the ray meets %+v", piece)
	}
}

func TestTheLowerSnippetsRun(t *testing.T) {
	m := assets.Gem().Mesh

	halves := must(slicer.Cut(m, slicer.Plane{Normal: mgl32.Vec3{0, 1, 0}}, nil))
	shards := must(fracture.Shatter(m, fracture.Impact{Energy: 500}, fracture.Glass(), nil))
	shape := must(physics.Decompose(halves.Pieces[0].Mesh, 0))

	if len(halves.Pieces) != 2 || len(shards.Pieces) < 2 || shape == nil {
		t.Errorf("there are %d halves and %d shards", len(halves.Pieces), len(shards.Pieces))
	}

	outline := []mgl32.Vec2{{1, 1}, {2, 1}, {2, 2}, {1, 2}}

	tank := soft.NewWorld(soft.WorldOptions{High: mgl32.Vec2{4, 3}})
	jelly := must(tank.Add(soft.BodyDef{Outline: outline}))
	tank.Step(1.0 / 60)
	pieces := tank.Slice(jelly, mgl32.Vec2{0, 1.5}, mgl32.Vec2{4, 1.5})

	if len(pieces) != 2 {
		t.Errorf("the jelly is in %d pieces", len(pieces))
	}
}

//nolint:errcheck // the README leaves the errors out, and the count shows that there were none
func TestTheReadmeSnippetRuns(t *testing.T) {
	village := &meshio.Model{Mesh: assets.Crate().Mesh.Transformed(mgl32.Translate3D(0, -2, 0))}
	vase, plane, drawn := assets.Vase().Mesh, slicer.Plane{Normal: mgl32.Vec3{0, 1, 0}}, 0
	draw := func(*mesh.Mesh, mgl32.Vec3, mgl32.Quat) { drawn++ }
	parts := len(must(level.Prepare(village, nil)).Parts)

	world := destruct.NewWorld(destruct.Options{})
	level.Add(world, village, nil)
	world.Add(destruct.PropDef{Mesh: vase, Material: fracture.Ceramic()})
	world.Cut(plane)
	world.Step(1.0 / 60)
	for piece := range world.Pieces() {
		draw(piece.Mesh, piece.Position, piece.Rotation)
	}

	if drawn != parts+2 {
		t.Errorf("%d pieces were drawn, for a level of %d parts and the halves of a vase", drawn, parts)
	}
}
