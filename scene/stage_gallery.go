package scene

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/internal/geom"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
)

var timber = paint("timber", 0.16, 0.075, 0.035, 0.6)

func galleryStage() stage {
	return stage{
		name: "gallery", hint: "Point and press Space to throw. Hold G to lift the steel weight.",
		home:  Camera{Target: mgl32.Vec3{0, 0.75, 0}, Pitch: 0.27, Distance: 6.8},
		build: buildGallery,
	}
}

func buildGallery(w *World) {
	w.flatGround(paint("paving", 0.36, 0.33, 0.28, 0.9))
	exhibit := func(label string, x, z, front float32, build func(mgl32.Vec3)) {
		build(mgl32.Vec3{x, 0, z})
		w.labels = append(w.labels, Label{mgl32.Vec3{x, 0, z + front}, label})
	}
	exhibit("Stone", -3.9, -1.5, 0.5, w.buildWall)
	exhibit("Ceramic", -1.75, -1.9, 0.6, w.buildVases)
	exhibit("Glass", 0.45, -0.7, 0.4, w.buildPane)
	exhibit("Press", 2.95, -1.3, 0.8, w.buildPress)
	exhibit("Wood", -2.35, 1.7, 0.45, w.buildPlank)
	exhibit("Ice", -0.6, 1.55, 0.55, func(at mgl32.Vec3) {
		w.place(iceBlock(0.55), ice, placing{at: w.fixture("tray", at, mgl32.Vec3{0.85, 0.06, 0.8}, paint("slate", 0.03, 0.07, 0.12, 0.7)), yaw: 0.5})
	})
	exhibit("Thin shelf", 1.5, 1.65, 0.55, w.buildShelf)
	exhibit("Steel, 500 kg", 2.8, 1.5, 0.6, func(at mgl32.Vec3) { w.place(steelWeight(), steel, placing{at: at, yaw: -0.2}) })
}

// fixture stands a block of scenery at a point and returns the middle of its top.
func (w *World) fixture(name string, at, size mgl32.Vec3, look mesh.Material) mgl32.Vec3 {
	return w.place(assets.Block(name, size, look, assets.Plain), stone, placing{at: at, scenery: true})
}

func iceBlock(side float32) assets.Prop {
	look := mesh.Material{Name: "ice", Color: mgl32.Vec4{0.6, 0.83, 1, 0.72}, Roughness: 0.12}
	return assets.Block("ice", mgl32.Vec3{side, side, side}, look, assets.Plain)
}

func steelWeight() assets.Prop {
	look := paint("steel", 0.13, 0.15, 0.19, 0.35)
	look.Metallic = 0.35
	return assets.Block("weight", mgl32.Vec3{0.4, 0.4, 0.4}, look, assets.Plain)
}

func (w *World) buildPane(at mgl32.Vec3) {
	const width, height, thickness, bar = 1.7, 1.6, 0.015, 0.09
	sill := w.fixture("frame", at, mgl32.Vec3{width + 0.4, 0.35, 0.3}, timber)
	for _, side := range []float32{-1, 1} {
		w.fixture("frame", sill.Add(mgl32.Vec3{side * (width + bar) / 2, 0, 0}), mgl32.Vec3{bar, height, bar}, timber)
	}
	w.fixture("frame", sill.Add(mgl32.Vec3{0, height, 0}), mgl32.Vec3{width + 0.3, bar, 0.14}, timber)

	look := mesh.Material{Name: "glass", Color: mgl32.Vec4{0.4, 0.78, 0.8, 0.38}, Roughness: 0.05}
	pane := assets.Block("pane", mgl32.Vec3{width, height, thickness}, look, assets.Plain)
	k := &kind{name: pane.Name, grain: pane.Grain, material: glass}
	corners := []geom.Vec{{X: -width / 2, Y: -height / 2}, {X: width / 2, Y: -height / 2}, {X: width / 2, Y: height / 2}, {X: -width / 2, Y: height / 2}}
	for i, corner := range corners {
		k.anchors = append(k.anchors, geom.BoxOf(corner, corners[(i+1)%4]).Padded(thickness))
	}
	w.add(newForm(k, pane.Mesh), physics.State{Position: sill.Add(mgl32.Vec3{0, height / 2, 0})})
}

func (w *World) buildVases(at mgl32.Vec3) {
	const width, depth = 1.8, 0.5
	for _, side := range []float32{-1, 1} {
		w.fixture("shelf", at.Add(mgl32.Vec3{side * (width/2 + 0.03), 0, 0}), mgl32.Vec3{0.06, 1.5, depth}, timber)
	}
	for level, scales := range [][]float32{{0.62, 0.72, 0.62}, {0.7, 0.85, 0.7}} {
		board := w.fixture("shelf", at.Add(mgl32.Vec3{0, 0.5 + 0.85*float32(level), 0}), mgl32.Vec3{width, 0.05, depth}, timber)
		for i, scale := range scales {
			w.place(scaled(assets.Vase(), scale), ceramic, placing{at: board.Add(mgl32.Vec3{0.57 * float32(i-1), 0, 0}), yaw: float32(i + level)})
		}
	}
}

func (w *World) buildWall(at mgl32.Vec3) {
	const length, height, depth, joint = 0.5, 0.28, 0.24, 0.006
	for row := range 6 {
		// Odd rows start and end with half a block, to break the joints.
		edges := [][]float32{{0, 1, 2, 3, 4}, {0, 0.5, 1.5, 2.5, 3.5, 4}}[row%2]
		for i := range len(edges) - 1 {
			shade := 0.8 + 0.1*float32((3*i+2*row)%5)
			look := paint("stone", 0.46*shade, 0.3*shade, 0.19*shade, 0.9)
			block := assets.Block("stone", mgl32.Vec3{length*(edges[i+1]-edges[i]) - joint, height, depth}, look, assets.Speckle)
			w.place(block, stone, placing{at: at.Add(mgl32.Vec3{length * ((edges[i]+edges[i+1])/2 - 2), height * float32(row), 0})})
		}
	}
}

// piers stands two supports a span apart, and returns the point midway between their tops.
func (w *World) piers(at mgl32.Vec3, span, height float32) mgl32.Vec3 {
	for _, side := range []float32{-1, 1} {
		w.fixture("pier", at.Add(mgl32.Vec3{side * span / 2, 0, 0}), mgl32.Vec3{0.16, height, 0.5}, paint("pier", 0.55, 0.5, 0.43, 0.8))
	}
	return at.Add(mgl32.Vec3{0, height, 0})
}

func (w *World) buildPlank(at mgl32.Vec3) {
	// Its length is along y, as the grain's is.
	plank := assets.Block("plank", mgl32.Vec3{0.05, 1.7, 0.32}, paint("pine", 0.62, 0.36, 0.14, 0.7), assets.Plain)
	w.place(plank, wood, placing{at: w.piers(at, 1.3, 0.4), lying: true})
}

func (w *World) buildShelf(at mgl32.Vec3) {
	slab := assets.Block("shelf", mgl32.Vec3{1.5, 0.03, 0.7}, paint("marble", 0.12, 0.33, 0.27, 0.25), assets.Veins)
	w.place(slab, ceramic, placing{at: w.piers(at, 1.25, 0.4)})
}
