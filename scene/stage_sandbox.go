package scene

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/internal/geom"
	"github.com/sunder/sunder/terrain"
)

func sandboxStage() stage {
	return stage{
		name: "sandbox", hint: "Drag all the way across anything to cut it. Space throws, and E digs.",
		home:        Camera{Target: mgl32.Vec3{0, 1, 0}, Pitch: 0.2, Distance: 5.1},
		showsModels: true, build: buildSandbox,
	}
}

// sandboxSite has hills around a level clearing, which is deeper if it must hold rows of models.
func sandboxSite(seed uint64, models int) *site {
	// No sample lies at the clearing's height, where the surface would be ambiguous.
	grid := terrain.Grid{Cells: [3]int{128, 48, 112}, CellSize: 0.2, Origin: mgl32.Vec3{-12.8, -3.5, -16}}
	hills := terrain.Land{Noise: terrain.Noise{Seed: seed, Frequency: 0.14, Octaves: 3}, Height: 1.25, Amplitude: 1.7}
	rock, back := mgl32.Vec3{-5, 0, -6.5}, 3.5+2*float32((models+3)/5)
	relief := func(x, z float32) float32 {
		fromProps := hypot(max(mgl32.Abs(x)-5, 0), max(-z-back, 0))
		return geom.Ramp(0, 5.5, fromProps) * geom.Ramp(1.5, 5, hypot(x-rock[0], z-rock[2]))
	}
	return newSite(grid, hills, 4, relief, mushroom(rock))
}

func buildSandbox(w *World) {
	w.settle(sandboxSite(w.config.Seed, len(w.config.Models)))
	at := func(x, z float32) mgl32.Vec3 { return mgl32.Vec3{x, 0, z} }
	w.centrepiece(at(0, 0))

	w.place(assets.Statue(), stone, placing{at: w.plinth(at(-1.9, -1.6), 0.95, 0.45), yaw: 0.35, anchored: true})
	w.place(assets.Melon(), melon, placing{at: w.place(assets.Crate(), wood, placing{at: at(1.75, -0.3), yaw: -0.45}), lying: true, yaw: 0.3})
	w.place(assets.Melon(), melon, placing{at: at(1.55, 1.1), lying: true, yaw: -0.7})
	w.place(assets.Log(), wood, placing{at: at(-1.75, 0.9), lying: true, yaw: 0.55})
	w.place(assets.Pipe(), steel, placing{at: at(-3.1, -0.5), anchored: true})
	w.place(assets.Ring(), steel, placing{at: w.plinth(at(3.1, -1.1), 0.6, 0.6), yaw: -0.4, anchored: true})
	for i, p := range []mgl32.Vec3{at(-0.92, -2.5), at(-1.2, -3), at(-1.4, -2.7), at(-1.7, -3.1)} {
		w.place(assets.Bamboo(), wood, placing{at: p.Sub(mgl32.Vec3{0, 0.07 * float32(i%3), 0}), yaw: float32(i), anchored: true})
	}
	w.gallows(at(2.19, -3.2))
}

// centrepiece stands the user's models side by side, or else a vase.
func (w *World) centrepiece(at mgl32.Vec3) {
	models := w.config.Models
	if len(models) == 0 {
		w.place(assets.Vase(), ceramic, placing{at: w.plinth(at, 0.8, 0.6)})
		return
	}
	for i, model := range models {
		// The first takes the middle, and the rest line up behind the other props.
		spot := at
		if i > 0 {
			spot = at.Add(mgl32.Vec3{2 * (float32((i-1)%5) - 2), 0, -4.2 - 2*float32((i-1)/5)})
		}
		prop := fitted(model, mgl32.Vec3{1.7, 1.5, 1.7})
		// A flat model needs a higher stand to be in the middle of the view.
		const standWidth = 1.3
		top := w.plinth(spot, standWidth, max(1-prop.Grain.Size[1], 0.3))
		w.placeModel(prop, top, 0.6, standWidth)
	}
}
