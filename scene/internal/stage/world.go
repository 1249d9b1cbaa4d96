package stage

import (
	"cmp"
	"encoding/hex"
	"math/rand/v2"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/scene/internal/play"
	"github.com/sunder/sunder/slicer"
)

// coolingTime is the seconds for which a cut glows.
const coolingTime = 1.2

var melon = fracture.Melon().Name

// Look is what the demo knows of a prop, as its [destruct.PropDef.Data]. Every piece shares it.
type Look struct {
	Name   string
	Grain  assets.Grain
	Set    bool    // it is furniture, and not one of the exhibits
	Ground bool    // it is shaded as landscape
	Paving float32 // m across its flagstones
	Pace   float32 // m/s at which it walks while it lives
}

// LookOf returns a piece's look. One from a game's own world goes by its material.
func LookOf(data any, material *fracture.Material) Look {
	if look, ok := data.(*Look); ok {
		return *look
	}
	if material == nil || material.Name == "" {
		return Look{Name: "piece"}
	}
	return Look{Name: material.Name}
}

// source is the stage's random numbers, which can be written as text.
type source struct{ rand.PCG }

func (s *source) MarshalText() ([]byte, error) {
	bytes, err := s.MarshalBinary()
	return hex.AppendEncode(nil, bytes), err
}

func (s *source) UnmarshalText(text []byte) error {
	bytes, err := hex.AppendDecode(nil, text)
	if err != nil {
		return err
	}
	return s.UnmarshalBinary(bytes)
}

// worldSystem puts the destructible world in the list.
type worldSystem struct{ *Stage }

func (worldSystem) Do(play.Command) bool { return false }

func (w worldSystem) Step(dt float32) {
	before := w.World.Terrain()
	w.World.Step(dt)
	if after := w.World.Terrain(); after != before && after != nil {
		chunks, _ := after.Changed(before)
		w.Tally.TerrainRebuilds += len(chunks)
	}
	for _, e := range w.World.Events() {
		switch e.Kind {
		case destruct.Severed, destruct.Slashed:
			w.Tally.Slices++
			w.history.confirm(w.Steps)
		case destruct.Shattered:
			w.Tally.Fractures++
		default:
		}
	}
}

func (w worldSystem) Draw(f *play.Frame) {
	pose := func(s physics.State) play.Pose { return play.Pose{Position: s.Position, Rotation: s.Rotation} }
	f.Terrain = w.World.Terrain()
	f.Landscape = w.Landscape
	endless := f.Terrain != nil && f.Terrain.Endless()
	if endless {
		f.Landscape = &play.Landscape{Ground: f.Terrain, Palette: cmp.Or(w.palette, play.PaletteOf(w.World.TerrainLooks()))}
	}
	for p := range w.World.Pieces() {
		if p.Disabled || p.Terrain && endless { // those chunks are only for what is near them to touch
			continue
		}
		look := LookOf(p.Data, p.Material)
		piece := play.Piece{
			Name: look.Name, Mesh: p.Mesh, Pose: pose(p.State), Previous: pose(p.Previous), Skin: p.Skin, PreviousSkin: p.PreviousSkin,
			Grain: look.Grain, Ground: look.Ground || p.Terrain, Paving: look.Paving, Fade: p.Fade,
			Scenery: p.Scenery || look.Set && p.Fixed && p.Cut == slicer.Plane{},
		}
		if p.Cut != (slicer.Plane{}) {
			piece.Cut, piece.Heat = p.Cut.Normal.Vec4(p.Cut.Offset), heatOf(p.Material, p.Age)
		}
		f.Pieces = append(f.Pieces, piece)
	}
}

// heatOf returns how brightly a cut of some age glows. Wet flesh doesn't, or a melon would open orange.
func heatOf(material *fracture.Material, age float32) float32 {
	if material != nil && material.Name == melon {
		return 0
	}
	return max(1-age/coolingTime, 0)
}

// State leaves out the world itself, which has its own snapshots, hash and saves.
func (w worldSystem) State() State { return State{Name: "chance", Scene: &w.source} }

func (w worldSystem) Holdings() (bodies int, massRemoved float64) {
	stats := w.World.Stats()
	return stats.Bodies, stats.MassRemoved
}
