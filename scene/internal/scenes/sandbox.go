package scenes

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/mesh/meshio"
	"github.com/sunder/sunder/scene/internal/landscape"
	"github.com/sunder/sunder/scene/internal/play"
	"github.com/sunder/sunder/scene/internal/stage"
	"github.com/sunder/sunder/scene/internal/vec"
)

func init() {
	stage.Register(stage.Scene{
		Name: "sandbox", Order: 1, Summary: "A garden of things to cut, break and dig up",
		Hint:  "Drag all the way across anything to cut it. Space throws, and E digs.",
		Home:  play.Camera{Target: mgl32.Vec3{0, 1, 0}, Pitch: 0.2, Distance: 5.1},
		Suits: func(*meshio.Model) int { return 1 }, Build: buildSandbox,
	})
}

// garden is a clearing between two banks, which is deeper if it must hold rows of models.
func garden(models int) landscape.Meadow {
	back := 9 + 2*float32(max(models-1, 0)/modelsInRow)
	bank := func(x, z, radius float32) float32 { return vec.Ramp(radius, 0, vec.Hypot(x, z)) }
	return landscape.Meadow{
		Clearing: landscape.Area{Low: mgl32.Vec2{-7, -back}, High: mgl32.Vec2{7, 12}}, CellSize: 0.2,
		Mounds: func(x, z float32) float32 {
			return float32(1.5*bank(x-11.5, z+7, 6.5)) + float32(1.2*bank(x+12, z+2, 6))
		},
		Outcrops: []landscape.Outcrop{landscape.Mushroom(mgl32.Vec3{-5, 0, -6.5})},
	}
}

func buildSandbox(s *stage.Stage) {
	garden(len(s.Models)).Settle(s)
	at := func(x, z float32) mgl32.Vec3 { return mgl32.Vec3{x, 0, z} }
	switch len(s.Models) {
	case 0:
		s.Place(assets.Vase(), ceramic, stage.Placing{At: s.Plinth(at(0, 0), 0.8, 0.6)})
	case 1:
		standModel(s, s.Models[0], at(0, 0), 0)
	default:
		lineUp(s) // the garden's own props would hide them
		return
	}
	s.Place(assets.Statue(), stone, stage.Placing{At: s.Plinth(at(-1.9, -1.6), 0.95, 0.45), Yaw: 0.35, Hold: stage.Foot})
	s.Place(assets.Melon(), melon, stage.Placing{At: s.Place(assets.Crate(), wood, stage.Placing{At: at(1.75, -0.3), Yaw: -0.45}), Lying: true, Yaw: 0.3})
	s.Place(assets.Melon(), melon, stage.Placing{At: at(1.55, 1.1), Lying: true, Yaw: -0.7})
	s.Place(assets.Log(), wood, stage.Placing{At: at(-1.75, 0.9), Lying: true, Yaw: 0.55})
	s.Place(assets.Pipe(), steel, stage.Placing{At: at(-3.1, -0.5), Hold: stage.Foot})
	s.Place(assets.Ring(), steel, stage.Placing{At: s.Plinth(at(3.1, -1.1), 0.6, 0.6), Yaw: -0.4, Hold: stage.Foot})
	for i, p := range []mgl32.Vec3{at(-0.92, -2.5), at(-1.2, -3), at(-1.4, -2.7), at(-1.7, -3.1)} {
		s.Place(assets.Bamboo(), wood, stage.Placing{At: p.Sub(mgl32.Vec3{0, float32(0.07 * float32(i%3)), 0}), Yaw: float32(i), Hold: stage.Foot})
	}
	gallows(s, at(2.19, -3.2))
}

const modelsInRow = 5

// lineUp stands the user's models side by side, in rows that rise towards the back, and backs the camera off to see them.
func lineUp(s *stage.Stage) {
	const apart, rise = 2, 0.6 // m
	for i, model := range s.Models {
		row, column := i/modelsInRow, i%modelsInRow
		inRow := min(len(s.Models)-row*modelsInRow, modelsInRow)
		at := mgl32.Vec3{apart * (float32(column) - float32(float32(inRow-1)/2)), 0, -apart * float32(row)}
		standModel(s, model, at, float32(rise*float32(min(row, 3))))
	}
	s.Home.Distance = max(s.Home.Distance, 0.8*apart*float32(min(len(s.Models), modelsInRow)))
	if len(s.Models) > modelsInRow {
		s.Home.Pitch = 0.4
	}
}

func standModel(s *stage.Stage, model *meshio.Model, at mgl32.Vec3, raised float32) {
	const standWidth = 1.3
	prop := fitted(model, mgl32.Vec3{1.7, 1.5, 1.7})
	// A flat model needs a higher stand to be in the middle of the view.
	top := s.Plinth(at, standWidth, raised+max(1-prop.Grain.Size[1], 0.3))
	placeModel(s, prop, top, 0.6, standWidth)
}
