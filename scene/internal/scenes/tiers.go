package scenes

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/scene/internal/landscape"
	"github.com/sunder/sunder/scene/internal/play"
	"github.com/sunder/sunder/scene/internal/stage"
	"github.com/sunder/sunder/slicer"
)

func init() {
	stage.Register(stage.Scene{
		Name: "tiers", Order: 2, Summary: "Five slicers, and the shape that needs each",
		Hint:  "Press 1 to 5, then drag across the exhibits: red is a wrong cap.",
		Home:  play.Camera{Target: mgl32.Vec3{0, 1.05, 0}, Pitch: 0.26, Distance: 5.5},
		Tiers: true, Build: buildTiers,
	})
}

func buildTiers(s *stage.Stage) {
	court := play.Court{Low: mgl32.Vec2{-5.25, -2.25}, High: mgl32.Vec2{5.25, 3.75}, Color: mgl32.Vec3{0.5, 0.4, 0.26}, Paving: 0.75}
	landscape.Meadow{Clearing: landscape.Around(10), Court: court}.Settle(s)
	// Tiers 2 and 3 both take a section of several loops: one keeps what is above as a single piece, and the other frees each part.
	materials := []fracture.Material{stone, steel, stone, steel, steel}
	for i, prop := range []assets.Prop{assets.Gem(), assets.Ring(), assets.Arch(), assets.Star(), assets.Pipe()} {
		foot, tier := mgl32.Vec3{float32(1.5 * float32(i-2)), 0, 0}, slicer.Tier(i+1)
		s.Place(prop, materials[i], stage.Placing{At: s.Plinth(foot, 1, 0.6), Hold: stage.Foot})
		s.Labels = append(s.Labels, play.Label{At: foot.Add(mgl32.Vec3{0, 0.3, 0.5}), Text: fmt.Sprintf("%d  %s", tier, tier)})
	}
}
