package scene

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/internal/geom"
	"github.com/sunder/sunder/mesh/meshio"
)

const (
	dojoName    = "dojo"
	matHeight   = 0.05 // m
	walkingPace = 1.1  // m/s, which the built-in walks suit
)

func dojoStage() stage {
	return stage{
		name: dojoName, hint: "Drag across an arm or a leg. Shift slows time, and 6 to 8 pick a tier.",
		home:  Camera{Target: mgl32.Vec3{0, 1.05, 0}, Pitch: 0.15, Distance: 4.7},
		build: buildDojo,
	}
}

func hasRig(model *meshio.Model) bool { return model.Rig != nil }

// dojoSpot returns a place for each of the cast: first a ring, then one at each side, then rows beyond the gate.
func dojoSpot(i int) route {
	switch side := float64(i%2*2 - 1); {
	case i == 0:
		return route{centre: geom.V(0, matHeight, -0.1), radius: 0.95, speed: walkingPace, heading: 0.5}
	case i <= 2:
		return route{centre: geom.V(1.95*side, matHeight, 0.75), heading: -0.45 * side}
	}
	return route{centre: geom.V(2*float64((i-3)%5-2), 0, -4.2-2*float64((i-3)/5))}
}

func buildDojo(w *World) {
	w.settle(sandboxSite(w.config.Seed, max(len(w.config.Models)-2, 0)))
	w.layMats()
	w.raiseGate(mgl32.Vec3{0, 0, -2.9})
	w.setTargets()
	for i, model := range w.config.Models {
		w.present(model, dojoSpot(i))
	}
	if len(w.config.Models) > 0 {
		return
	}
	figure, robot, opposite := assets.Figure(), assets.Robot(), dojoSpot(0)
	opposite.heading += math.Pi
	w.cast(figure, mgl32.Ident4(), dojoSpot(0))
	w.cast(robot, mgl32.Ident4(), opposite)
	w.cast(robot, mgl32.Ident4(), dojoSpot(1))
	w.cast(figure, mgl32.Ident4(), dojoSpot(2))
}

func (w *World) cast(who assets.Character, fit mgl32.Mat4, r route) {
	if _, err := w.enliven(who, fit, r); err != nil {
		w.Warn(fmt.Sprintf("%s: %v", who.Name, err))
	}
}

// present shows a model at about a person's size, whatever its units. One with no rig gets a stand.
func (w *World) present(model *meshio.Model, r route) {
	const tallest, longest = 1.8, 2.1 // m
	if model.Rig.Check() != nil {
		const standWidth = 0.7
		w.placeModel(fitted(model, mgl32.Vec3{1, 1.2, 1}), w.plinth(r.centre.Vec3(), standWidth, 0.6), 0, standWidth)
		return
	}
	shown := model.Mesh
	if posed, err := model.Rig.Mesh.Posed(model.Rig.Pose(idling(model.Rig), 0)); err == nil {
		shown = posed
	}
	low, high := shown.Bounds()
	size, middle := high.Sub(low), low.Add(high).Mul(0.5)
	scale := 1 / max(size[1]/tallest, size[0]/longest, size[2]/longest)
	fit := mgl32.Scale3D(scale, scale, scale).Mul4(mgl32.Translate3D(-middle[0], -low[1], -middle[2]))
	w.cast(assets.Character{Name: model.Name, Rig: model.Rig, Grain: assets.Grain{Size: size.Mul(scale / 2)}}, fit, r)
}

func (w *World) layMats() {
	const length, width, columns, rows = 2.2, 1.1, 3, 4
	size := mgl32.Vec3{length, matHeight, width}
	mats := [2]assets.Prop{
		assets.Block("mat", size, paint("rush", 0.42, 0.33, 0.13, 0.9), assets.Plain),
		assets.Block("mat", size, paint("rush", 0.29, 0.24, 0.09, 0.9), assets.Plain),
	}
	for i := range columns * rows {
		at := mgl32.Vec3{length * float32(i%columns-1), 0, width * (float32(i/columns) - 1.4)}
		w.place(mats[i%2], wood, placing{at: at, scenery: true})
	}
}

// raiseGate builds a torii between paper screens. Its beams only rest on its posts, and fall with them.
func (w *World) raiseGate(at mgl32.Vec3) {
	const half = 1.25
	red, black := paint("vermilion", 0.62, 0.05, 0.02, 0.45), paint("lacquer", 0.03, 0.025, 0.025, 0.4)
	post := assets.Block("gatepost", mgl32.Vec3{0.24, 2.3, 0.24}, red, assets.Plain)
	top := at
	for _, side := range [2]float32{-1, 1} {
		top[1] = w.place(post, wood, placing{at: at.Add(mgl32.Vec3{side * half, 0, 0}), anchored: true})[1]
		frame := assets.Block("screen frame", mgl32.Vec3{0.09, 1.75, 0.09}, black, assets.Plain)
		paper := assets.Block("screen", mgl32.Vec3{0.7, 1.65, 0.04}, paint("paper", 0.85, 0.8, 0.68, 0.9), assets.Plain)
		for i := range 3 {
			x := half + 0.48 + 0.8*float32(i)
			w.place(paper, wood, placing{at: at.Add(mgl32.Vec3{side * x, 0, 0}), scenery: true})
			w.place(frame, wood, placing{at: at.Add(mgl32.Vec3{side * (x + 0.4), 0, 0}), scenery: true})
		}
	}
	top = w.place(assets.Block("lintel", mgl32.Vec3{3.2, 0.2, 0.24}, red, assets.Plain), wood, placing{at: top})
	w.place(assets.Block("lintel", mgl32.Vec3{3.7, 0.12, 0.36}, black, assets.Plain), wood, placing{at: top})
}

// setTargets stands things to cut clear of the ring.
func (w *World) setTargets() {
	post := assets.Log()
	post.Name, post.Mesh, post.Grain.Size = "post", post.Mesh.Transformed(mgl32.Scale3D(0.6, 1, 0.6)), mgl32.Vec3{0.6 * post.Grain.Size[0], post.Grain.Size[1], 0.6 * post.Grain.Size[2]}
	for _, side := range [2]float32{-1, 1} {
		at := func(x, z float32) mgl32.Vec3 { return mgl32.Vec3{side * x, matHeight, z} }
		w.place(scaled(assets.Melon(), 0.7), melon, placing{at: w.plinth(at(1.75, -1.45), 0.5, 0.85), lying: true, yaw: 0.3 * side})
		w.place(post, wood, placing{at: at(2.85, 0.35), anchored: true})
		for i, p := range []mgl32.Vec3{at(2.95, -1.2), at(3.15, -0.85), at(3.2, -1.6)} {
			w.place(assets.Bamboo(), wood, placing{at: p.Sub(mgl32.Vec3{0, 0.03 * float32(i), 0}), yaw: float32(i), anchored: true})
		}
	}
}
