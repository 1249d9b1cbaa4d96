package scene

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/slicer"
)

func tiersStage() stage {
	return stage{
		name: "tiers", hint: "Press 1 to 5, then drag across the exhibits: red is a wrong cap.",
		home:  Camera{Target: mgl32.Vec3{0, 1.05, 0}, Pitch: 0.26, Distance: 5.5},
		build: buildTiers,
	}
}

func buildTiers(w *World) {
	w.flatGround(paint("sand", 0.5, 0.4, 0.26, 0.95)).cushion = 3.5
	// Tiers 2 and 3 get the same shape: one keeps its arms as a single piece, and the other frees each.
	stuffs := []fracture.Material{stone, stone, stone, steel, steel}
	for i, prop := range []assets.Prop{assets.Gem(), assets.Arch(), assets.Arch(), assets.Star(), assets.Pipe()} {
		foot, tier := mgl32.Vec3{1.5 * float32(i-2), 0, 0}, slicer.Tier(i+1)
		w.place(prop, stuffs[i], placing{at: w.plinth(foot, 1, 0.6), anchored: true})
		w.labels = append(w.labels, Label{foot.Add(mgl32.Vec3{0, 0.3, 0.5}), fmt.Sprintf("%d  %s", tier, tier)})
	}
}
