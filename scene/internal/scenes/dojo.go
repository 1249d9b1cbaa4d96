package scenes

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/mesh/meshio"
	"github.com/sunder/sunder/scene/internal/play"
	"github.com/sunder/sunder/scene/internal/stage"
	"github.com/sunder/sunder/scene/internal/vec"
)

const (
	matHeight   = 0.05 // m
	walkingPace = 1.1  // m/s, which the built-in walks suit
)

func init() {
	stage.Register(stage.Scene{
		Name: "dojo", Order: 6, Summary: "Characters that walk, lose limbs and fall",
		Hint:  "Drag across an arm or a leg. Shift slows time, and 6 to 8 pick a tier.",
		Home:  play.Camera{Target: mgl32.Vec3{0, 1.05, 0}, Pitch: 0.2, Distance: 5.3},
		Tiers: true, Build: buildDojo,
		Suits: func(model *meshio.Model) int {
			if !isCharacter(model.Rig) {
				return 0
			}
			return 2
		},
	})
}

// dojoSpot returns a place for each of the cast: first a ring, then one at each side, then rows beyond the gate.
func dojoSpot(i int) route {
	switch side := float32(i%2*2 - 1); {
	case i == 0:
		return route{centre: mgl32.Vec3{0, matHeight, -0.1}, radius: 0.95, heading: 0.5}
	case i <= 2:
		return route{centre: mgl32.Vec3{float32(2.1 * side), matHeight, 0.2}, heading: -0.45 * side}
	}
	return route{centre: mgl32.Vec3{2 * float32((i-3)%5-2), 0, -4.2 - 2*float32((i-3)/5)}}
}

func buildDojo(s *stage.Stage) {
	garden(max(len(s.Models)-2, 0)).Settle(s)
	layMats(s)
	raiseGate(s, mgl32.Vec3{0, 0, -2.9})
	setTargets(s)
	s.Add(walk(s))
	for i, model := range s.Models {
		present(s, model, dojoSpot(i))
	}
	if len(s.Models) == 0 {
		for i, who := range []assets.Character{assets.Figure(), assets.Robot(), assets.Figure()} {
			cast(s, who, fracture.Material{}, mgl32.Ident4(), gait{animationLike(who.Rig, "walk"), mgl32.Vec3{0, 0, walkingPace}}, dojoSpot(i))
		}
	}
}

// present shows a model at about a person's size, whatever its units. One that is no character gets a stand.
func present(s *stage.Stage, model *meshio.Model, r route) {
	const tallest, longest = 1.8, 2.1 // m
	if !isCharacter(model.Rig) {
		const standWidth = 0.7
		placeModel(s, fitted(model, mgl32.Vec3{1, 1.2, 1}), s.Plinth(r.centre, standWidth, 0.6), 0, standWidth)
		return
	}
	shown := model.Mesh
	if posed, err := model.Rig.Mesh.Posed(model.Rig.Pose(idling(model.Rig), 0)); err == nil {
		shown = posed
	}
	low, high := shown.Bounds()
	size, middle := high.Sub(low), fmath.Scale(low.Add(high), 0.5)
	scale := 1 / max(size[1]/tallest, size[0]/longest, size[2]/longest)
	fit := fmath.Mul4(mgl32.Scale3D(scale, scale, scale), mgl32.Translate3D(-middle[0], -low[1], -middle[2]))
	walk := gaitOf(model.Rig, fit)
	fit = fmath.Mul4(fmath.QuatToMat4(vec.Yaw(-walk.heading())), fit)
	cast(s, assets.Character{Name: model.Name, Rig: model.Rig, Grain: assets.Grain{Size: fmath.Scale(size, scale/2)}}, characterMaterial(s, model, shown.Transformed(fit)), fit, walk, r)
}

func layMats(s *stage.Stage) {
	const length, width, columns, rows = 2.2, 1.1, 3, 4
	size := mgl32.Vec3{length, matHeight, width}
	mats := [2]assets.Prop{
		assets.Block("mat", size, stage.Paint("rush", 0.42, 0.33, 0.13, 0.9), assets.Plain),
		assets.Block("mat", size, stage.Paint("rush", 0.29, 0.24, 0.09, 0.9), assets.Plain),
	}
	for i := range columns * rows {
		at := mgl32.Vec3{length * float32(i%columns-1), 0, width * (float32(i/columns) - 1.4)}
		s.Place(mats[i%2], wood, stage.Placing{At: at, Hold: stage.Foot, Set: true})
	}
}

// raiseGate builds a torii between paper screens. Its beams only rest on its posts, and fall with them.
func raiseGate(s *stage.Stage, at mgl32.Vec3) {
	const half = 1.25
	red, black := stage.Paint("vermilion", 0.62, 0.05, 0.02, 0.45), stage.Paint("lacquer", 0.03, 0.025, 0.025, 0.4)
	post := assets.Block("gatepost", mgl32.Vec3{0.24, 2.3, 0.24}, red, assets.Plain)
	top := at
	for _, side := range [2]float32{-1, 1} {
		top[1] = s.Place(post, wood, stage.Placing{At: at.Add(mgl32.Vec3{float32(side * half), 0, 0}), Hold: stage.Foot})[1]
		frame := assets.Block("screen frame", mgl32.Vec3{0.09, 1.75, 0.09}, black, assets.Plain)
		paper := assets.Block("screen", mgl32.Vec3{0.7, 1.65, 0.04}, stage.Paint("paper", 0.85, 0.8, 0.68, 0.9), assets.Plain)
		for i := range 3 {
			x := half + 0.48 + float32(0.8*float32(i))
			s.Place(paper, wood, stage.Placing{At: at.Add(mgl32.Vec3{float32(side * x), 0, 0}), Hold: stage.Foot, Set: true})
			s.Place(frame, wood, stage.Placing{At: at.Add(mgl32.Vec3{float32(side * (x + 0.4)), 0, 0}), Hold: stage.Foot, Set: true})
		}
	}
	top = s.Place(assets.Block("lintel", mgl32.Vec3{3.2, 0.2, 0.24}, red, assets.Plain), wood, stage.Placing{At: top})
	s.Place(assets.Block("lintel", mgl32.Vec3{3.7, 0.12, 0.36}, black, assets.Plain), wood, stage.Placing{At: top})
}

// setTargets stands things to cut clear of the ring.
func setTargets(s *stage.Stage) {
	post := assets.Log()
	thinning := mgl32.Scale3D(0.6, 1, 0.6)
	post.Name = "post"
	post.Mesh, post.Grain.Size = post.Mesh.Transformed(thinning), fmath.Mul3x1(thinning.Mat3(), post.Grain.Size)
	for _, side := range [2]float32{-1, 1} {
		at := func(x, z float32) mgl32.Vec3 { return mgl32.Vec3{side * x, matHeight, z} }
		s.Place(stage.Scaled(assets.Melon(), 0.7), melon, stage.Placing{At: s.Plinth(at(1.5, -1.8), 0.5, 0.85), Lying: true, Yaw: 0.3 * side})
		s.Place(post, wood, stage.Placing{At: at(3.1, -0.1), Hold: stage.Foot})

	}
}
