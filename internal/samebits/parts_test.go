package samebits

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/interior"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/physics/soft"
	"github.com/sunder/sunder/scene"
	"github.com/sunder/sunder/slicer"
	"github.com/sunder/sunder/terrain"
)

type point = mgl32.Vec3

func functions(t *trace) {
	random := rand.New(rand.NewPCG(1, 1))
	var results []float64
	for range 500 {
		x, share := 10*fmath.NormFloat64(random), random.Float64()
		results = append(results, fmath.Sin(x), fmath.Cos(1e6*x), fmath.Tan(x), fmath.Atan2(x, share), fmath.Asin(share), fmath.Acos(share),
			fmath.Exp(x), fmath.Log(share), fmath.Log10(share), fmath.Pow(share, x), fmath.Cbrt(x), fmath.Hypot(x, share))
	}
	note(t, "fmath", results)
}

func builtInAssets(t *trace) {
	for _, prop := range []assets.Prop{assets.Crate(), assets.Gem(), assets.Log(), assets.Melon(), assets.Sign(), assets.Vase()} {
		note(t, "asset "+prop.Name, prop)
	}
	note(t, "asset robot", assets.Robot())
}

func interiors(t *trace) {
	for _, substance := range []string{"stone", "wood"} {
		note(t, "interior "+substance, must(interior.Textured(interior.FromSurface(assets.Crate().Mesh), substance)))
	}
}

func breaks(t *trace) {
	for _, material := range fracture.Materials() {
		note(t, "break "+material.Name, must(fracture.Divide(assets.Gem().Mesh, fracture.Plan{Pieces: 8}, material.Rough(), nil)))
	}
}

// files saves a prop and a character in every format, and loads those and a file of our own that needs more arithmetic.
func files(t *trace) {
	load := func(path string) {
		model := must(meshio.LoadFile(path))
		note(t, "file "+filepath.Base(path), model.Mesh)
		solid, _, err := model.Mesh.Solidify(nil)
		check(err)
		note(t, "solid "+filepath.Base(path), solid)
	}
	folder := t.TempDir()
	for _, format := range meshio.Formats() {
		path := filepath.Join(folder, "log."+strings.TrimPrefix(format, "."))
		check(meshio.Save(path, []meshio.Piece{{Name: "log", Mesh: assets.Log().Mesh}}))
		load(path)
	}
	path := filepath.Join(folder, "robot.glb")
	check(meshio.Save(path, []meshio.Piece{{Name: "robot", Mesh: assets.Gem().Mesh, Rig: assets.Robot().Rig}}))
	note(t, "saved robot.glb", must(os.ReadFile(path)))
	note(t, "rig in robot.glb", must(meshio.LoadFile(path)).Rig)
	load("testdata/turned.gltf")
}

// siege has one of everything that a world holds.
func siege(t *trace) {
	at := func(x, y, z float32) physics.State { return physics.State{Position: point{x, y, z}} }
	block := func(x, y, z float32) *mesh.Mesh {
		return assets.Block("block", point{x, y, z}, mesh.Material{}, assets.Plain).Mesh
	}
	w := destruct.NewWorld(destruct.Options{Seed: 3})
	land := terrain.Land{Noise: terrain.Noise{Seed: 1}, Height: -2, Amplitude: 1}
	w.SetTerrain(must(destruct.NewTerrain(destruct.TerrainDef{Field: land, Grid: terrain.Grid{Cells: [3]int{24, 12, 24}, CellSize: 0.5, Origin: point{-9, -5, -6}}})))
	tower, brick := []destruct.PropDef{{Mesh: block(6, 1, 6), State: at(2, -0.5, 0), Scenery: true}}, block(0.5, 0.5, 0.5)
	for i := range 24 {
		tower = append(tower, destruct.PropDef{Mesh: brick, State: at(float32(i%2*2)/4, float32(i/4*2+1)/4, float32(i/2%2*2)/4)})
	}
	must(w.AddStructure(tower, destruct.Mortar{Tension: 1e5, Shear: 2e5, Compression: 3e6}))
	must(w.Add(destruct.PropDef{Mesh: assets.Vase().Mesh, Material: fracture.Ceramic(), State: physics.State{Position: point{4, 1, -2}, Velocity: point{0, -9, 0}}}))
	must(w.Add(destruct.PropDef{Mesh: assets.Melon().Mesh, Material: fracture.Melon(), State: physics.State{Position: point{-3, -0.5, 0}, Spin: point{3, 0, 1}}}))
	sign := must(w.Add(destruct.PropDef{Mesh: assets.Sign().Mesh, Material: fracture.Wood(), State: at(-5, 1.5, 0)}))
	must(w.Join(sign, destruct.ID{}, point{-4, 2, 0}, point{0, 0, 1}, physics.JointDef{}))
	rig := assets.Robot().Rig
	must(w.AddCharacter(destruct.CharacterDef{Rig: rig, Animation: must(rig.Animation("walk")), State: at(3, 0, 1)}))
	mover := must(w.AddMover(destruct.MoverDef{Position: point{-6, -0.5, 3}}))
	w.Walk(mover, point{2, 0, -1})
	for step := range 90 {
		switch step {
		case 10:
			check(w.Cut(slicer.Plane{Normal: point{0.1, 1, 0.2}, Offset: 1.6}))
		case 20:
			check(w.Dig(point{-5, -2, 2}, 1.5, 1))
		case 40:
			check(w.Explode(point{0.9, 0.4, 0.9}, 5e4))
		}
		w.Step(1.0 / 60)
		if step%30 == 0 {
			note(t, fmt.Sprint("world at step ", step), w.Hash())
		}
	}
	for system, hash := range w.Hashes() {
		note(t, "world's "+system, hash)
	}
}

// gunfire shoots, strikes and carves a sheet of each material.
func gunfire(t *trace) {
	w, sheet := destruct.NewWorld(destruct.Options{}), assets.Block("sheet", point{1.5, 1.5, 0.02}, mesh.Material{}, assets.Plain).Mesh
	for i, material := range []fracture.Material{fracture.Glass(), fracture.Wood(), fracture.Brick(), fracture.Steel()} {
		check(w.SetKind(must(w.Add(destruct.PropDef{Mesh: sheet, Material: material, State: physics.State{Position: point{0, 0, -float32(i)}}})), physics.Static))
	}
	eye, aim := point{0.3, 0.2, 4}, point{-0.05, 0.02, -1}
	check(w.Shoot(destruct.Shot{Origin: eye, Direction: aim, Energy: 3500}))
	check(w.Carve(assets.Ring().Mesh, physics.State{Position: point{0.2, 0, -1}, Rotation: fmath.QuatRotate(0.4, point{1, 0, 0})}))
	hit, _ := w.Raycast(point{-0.4, 0, -1.5}, aim, 1, physics.Filter{})
	check(w.Strike(hit.Piece, hit.Point, aim, 300))
	for range 10 {
		w.Step(1.0 / 60)
	}
	note(t, "gunfire", w.Hash())
}

// rockfall undermines endless ground, far from the origin, until its roof of soil falls in.
func rockfall(t *trace) {
	w := destruct.NewWorld(destruct.Options{})
	land := terrain.Land{Noise: terrain.Noise{Seed: 1}, Amplitude: 0.2}
	layers := []destruct.TerrainLayer{destruct.Turf(), destruct.Soil()}
	w.SetTerrain(must(destruct.NewTerrain(destruct.TerrainDef{Field: land, Grid: terrain.Grid{CellSize: 0.3}, Endless: true, Layers: layers})))
	for i := range 9 {
		check(w.Dig(point{float32(9000 + i%3*2), -2.1, float32(i/3*2 - 7000)}, 1.7, 100))
	}
	fell := false
	for range 55 {
		w.Step(1.0 / 60)
		fell = fell || slices.ContainsFunc(w.Events(), func(e destruct.Event) bool { return e.Kind == destruct.Cracked })
	}
	if !fell {
		t.Error("the roof stands")
	}
	note(t, "rockfall", w.Hash())
	note(t, "noise past its lattice", terrain.At(terrain.Noise{Frequency: 1}, point{5e9, 0.5, -3e12}))
}

func jellies(t *trace) {
	w := soft.NewWorld(soft.WorldOptions{Low: mgl32.Vec2{-1, 0}, High: mgl32.Vec2{1, 5}})
	for i := range 3 {
		var outline []mgl32.Vec2
		for j := range 12 {
			spoke := fmath.Rotate(fmath.QuatRotate(float32(j)*0.52, point{0, 0, 1}), point{0.4, 0, 0})
			outline = append(outline, fmath.AddScaled(spoke.Vec2(), mgl32.Vec2{0.1, 0.9}, float32(i+1)))
		}
		must(w.Add(soft.BodyDef{Outline: outline}))
	}
	for step := range 60 {
		if step == 40 {
			w.Slice(w.Bodies()[0], mgl32.Vec2{0, -1}, mgl32.Vec2{0.2, 5})
		}
		w.Step(1.0 / 60)
	}
	var states []soft.State
	for _, id := range w.Bodies() {
		body, _ := w.State(id)
		states = append(states, body)
	}
	note(t, "soft bodies", states)
}

func scenes(t *trace) {
	for _, name := range scene.Names() {
		w := must(scene.New(scene.Config{Scene: name, Seed: 1}))
		w.Do(scene.Command{Action: scene.Cut, Eye: point{0, 1.5, 8}, From: point{-3, 0.7, 0}, To: point{3, 1.1, 0}})
		for range 5 {
			w.Step()
		}
		note(t, "scene "+name, w.Stats().StateHash)
	}
}
