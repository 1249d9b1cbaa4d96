package scene

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/assets"
)

func sandboxStage() stage {
	return stage{
		name: "sandbox", hint: "Drag all the way across anything to cut it, or press Space to throw a ball at it. Hold Shift to slow the world.",
		home:        Camera{Target: mgl32.Vec3{0, 1, 0}, Pitch: 0.2, Distance: 5.1},
		showsModels: true, build: buildSandbox,
	}
}

func buildSandbox(w *World) {
	w.flatGround(paint("grass", 0.16, 0.25, 0.07, 0.95)).cushion = 3.5
	at := func(x, z float32) mgl32.Vec3 { return mgl32.Vec3{x, 0, z} }
	w.centrepiece(at(0, 0))

	w.place(assets.Statue(), stone, placing{at: w.plinth(at(-1.9, -1.6), 0.95, 0.45), yaw: 0.35, anchored: true})
	w.place(assets.Melon(), melon, placing{at: w.place(assets.Crate(), wood, placing{at: at(1.75, -0.3), yaw: -0.45}), lying: true, yaw: 0.3})
	w.place(assets.Melon(), melon, placing{at: at(1.55, 1.1), lying: true, yaw: -0.7})
	w.place(assets.Log(), wood, placing{at: at(-1.75, 0.9), lying: true, yaw: 0.55})
	w.place(assets.Pipe(), steel, placing{at: at(-3.1, -0.5), anchored: true})
	w.place(assets.Ring(), steel, placing{at: w.plinth(at(3.1, -1.1), 0.6, 0.6), yaw: -0.4, anchored: true})
	for i, p := range []mgl32.Vec3{at(1.2, -2.6), at(1.65, -2.2), at(2.05, -2.9), at(2.5, -2.4)} {
		w.place(assets.Bamboo(), wood, placing{at: p.Sub(mgl32.Vec3{0, 0.07 * float32(i%3), 0}), yaw: float32(i), anchored: true})
	}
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
		top := w.plinth(spot, 1.3, max(1-prop.Grain.Size[1], 0.3))
		w.place(prop, ceramic, placing{at: top, yaw: 0.6})
	}
}
