package scenes

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/scene/internal/landscape"
	"github.com/sunder/sunder/scene/internal/play"
	"github.com/sunder/sunder/scene/internal/stage"
	"github.com/sunder/sunder/scene/internal/vec"
)

var timber = stage.Paint("timber", 0.16, 0.075, 0.035, 0.6)

func init() {
	stage.Register(stage.Scene{
		Name: "gallery", Order: 3, Summary: "Glass, stone, ice and wood under blows and loads",
		Hint:  "Point and press Space to throw. Hold G to lift the steel weight.",
		Home:  play.Camera{Target: mgl32.Vec3{0, 0.75, 0}, Pitch: 0.27, Distance: 6.8},
		Build: buildGallery,
	})
}

func buildGallery(s *stage.Stage) {
	landscape.Room{
		Area: landscape.Area{Low: mgl32.Vec2{-8.4, -4.6}, High: mgl32.Vec2{8.4, 9.8}},
		Wall: mgl32.Vec3{0.3, 0.37, 0.36}, Floor: mgl32.Vec3{0.36, 0.33, 0.28}, Paving: 0.8,
	}.Settle(s)
	exhibit := func(label string, x, z, front float32, build func(*stage.Stage, mgl32.Vec3)) {
		build(s, mgl32.Vec3{x, 0, z})
		s.Labels = append(s.Labels, play.Label{At: mgl32.Vec3{x, 0, z + front}, Text: label})
	}
	exhibit("Stone", -3.9, -1.5, 0.5, buildWall)
	exhibit("Ceramic", -1.75, -1.9, 0.6, buildVases)
	exhibit("Glass", 0.45, -0.7, 0.4, buildPane)
	exhibit("Press", 2.95, -1.3, 0.8, buildPress)
	exhibit("Wood", -2.35, 1.7, 0.45, buildPlank)
	exhibit("Ice", -0.6, 1.55, 0.68, buildIce)
	exhibit("Thin shelf", 1.5, 1.65, 0.55, buildShelf)
	exhibit("Steel, 500 kg", 2.8, 1.5, 0.6, buildWeight)
}

func buildIce(s *stage.Stage, at mgl32.Vec3) {
	tray := s.Fixture("tray", at, mgl32.Vec3{0.85, 0.06, 0.8}, stage.Paint("slate", 0.03, 0.07, 0.12, 0.7), stone)
	s.Place(iceBlock(0.55), ice, stage.Placing{At: tray, Yaw: 0.5})
}

func buildWeight(s *stage.Stage, at mgl32.Vec3) {
	s.Place(steelWeight(), steel, stage.Placing{At: at, Yaw: -0.2})
}

// beam lays a piece of furniture that is held by its ends, and returns the middle of its top.
func beam(s *stage.Stage, name string, at, size mgl32.Vec3) mgl32.Vec3 {
	return s.Place(assets.Block(name, size, timber, assets.Plain), wood, stage.Placing{At: at, Hold: stage.Ends, Set: true})
}

func iceBlock(side float32) assets.Prop {
	look := mesh.Material{Name: "ice", Color: mgl32.Vec4{0.6, 0.83, 1, 0.72}, Roughness: 0.12}
	return assets.Block("ice", mgl32.Vec3{side, side, side}, look, assets.Plain)
}

func steelWeight() assets.Prop {
	look := stage.Paint("steel", 0.13, 0.15, 0.19, 0.35)
	look.Metallic = 0.35
	return assets.Block("weight", mgl32.Vec3{0.4, 0.4, 0.4}, look, assets.Plain)
}

func buildPane(s *stage.Stage, at mgl32.Vec3) {
	const width, height, thickness, bar = 1.7, 1.6, 0.015, 0.09
	sill := s.Fixture("frame", at, mgl32.Vec3{width + 0.4, 0.35, 0.3}, timber, wood)
	for _, side := range []float32{-1, 1} {
		s.Fixture("frame", sill.Add(mgl32.Vec3{float32(side * (width + bar) / 2), 0, 0}), mgl32.Vec3{bar, height, bar}, timber, wood)
	}
	beam(s, "frame", sill.Add(vec.Up(height)), mgl32.Vec3{width + 0.3, bar, 0.14})

	look := mesh.Material{Name: "glass", Color: mgl32.Vec4{0.4, 0.78, 0.8, 0.38}, Roughness: 0.05}
	pane, _ := stage.Placing{At: sill}.Def(assets.Block("pane", mgl32.Vec3{width, height, thickness}, look, assets.Plain), glass)
	pane.Rooted = true
	const x, y, hold = width / 2, height / 2, thickness
	for _, edge := range [][4]float32{{-x, -y, x, -y}, {-x, y, x, y}, {-x, -y, -x, y}, {x, -y, x, y}} {
		pane.Anchors = append(pane.Anchors, destruct.Box{Low: mgl32.Vec3{edge[0] - hold, edge[1] - hold, -hold}, High: mgl32.Vec3{edge[2] + hold, edge[3] + hold, hold}})
	}
	s.Put(pane)
}

func buildVases(s *stage.Stage, at mgl32.Vec3) {
	const width, depth = 1.8, 0.5
	for _, side := range []float32{-1, 1} {
		s.Fixture("shelf", at.Add(mgl32.Vec3{float32(side * (width/2 + 0.03)), 0, 0}), mgl32.Vec3{0.06, 1.5, depth}, timber, wood)
	}
	for level, scales := range [][]float32{{0.62, 0.72, 0.62}, {0.7, 0.85, 0.7}} {
		board := beam(s, "shelf", at.Add(vec.Up(0.5+float32(0.85*float32(level)))), mgl32.Vec3{width, 0.05, depth})
		for i, scale := range scales {
			s.Place(stage.Scaled(assets.Vase(), scale), ceramic, stage.Placing{At: board.Add(mgl32.Vec3{float32(0.57 * float32(i-1)), 0, 0}), Yaw: float32(i + level)})
		}
	}
}

func buildWall(s *stage.Stage, at mgl32.Vec3) {
	const length, height, depth, joint = 0.5, 0.28, 0.24, 0.006
	for row := range 6 {
		// Odd rows start and end with half a block, to break the joints.
		edges := [][]float32{{0, 1, 2, 3, 4}, {0, 0.5, 1.5, 2.5, 3.5, 4}}[row%2]
		for i := range len(edges) - 1 {
			shade := 0.8 + float32(0.1*float32((3*i+2*row)%5))
			look := stage.Paint("stone", 0.46*shade, 0.3*shade, 0.19*shade, 0.9)
			block := assets.Block("stone", mgl32.Vec3{float32(length*(edges[i+1]-edges[i])) - joint, height, depth}, look, assets.Speckle)
			s.Place(block, stone, stage.Placing{At: at.Add(mgl32.Vec3{float32(length * (float32((edges[i]+edges[i+1])/2) - 2)), float32(height * float32(row)), 0})})
		}
	}
}

// piers stands two supports a span apart, and returns the point midway between their tops.
func piers(s *stage.Stage, at mgl32.Vec3, span, height float32) mgl32.Vec3 {
	for _, side := range []float32{-1, 1} {
		s.Fixture("pier", at.Add(mgl32.Vec3{float32(side * span / 2), 0, 0}), mgl32.Vec3{0.16, height, 0.5}, stage.Paint("pier", 0.55, 0.5, 0.43, 0.8), stone)
	}
	return at.Add(mgl32.Vec3{0, height, 0})
}

func buildPlank(s *stage.Stage, at mgl32.Vec3) {
	// Its length is along y, as the grain's is.
	plank := assets.Block("plank", mgl32.Vec3{0.05, 1.7, 0.32}, stage.Paint("pine", 0.62, 0.36, 0.14, 0.7), assets.Plain)
	s.Place(plank, wood, stage.Placing{At: piers(s, at, 1.3, 0.4), Lying: true})
}

func buildShelf(s *stage.Stage, at mgl32.Vec3) {
	slab := assets.Block("shelf", mgl32.Vec3{1.5, 0.03, 0.7}, stage.Paint("marble", 0.12, 0.33, 0.27, 0.25), assets.Veins)
	s.Place(slab, ceramic, stage.Placing{At: piers(s, at, 1.25, 0.4)})
}
