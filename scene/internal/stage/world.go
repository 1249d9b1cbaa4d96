package stage

import (
	"encoding/binary"
	"io"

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

// Digest writes values of fixed size to a hash.
func Digest(to io.Writer, values ...any) {
	for _, value := range values {
		if err := binary.Write(to, binary.LittleEndian, value); err != nil {
			panic(err) // a hash takes anything, so the value's type is at fault
		}
	}
}

// worldSystem puts the destructible world in the list.
type worldSystem struct{ *Stage }

func (worldSystem) Do(play.Command) bool { return false }

func (w worldSystem) Step(dt float32) {
	w.World.Step(dt)
	chunks, edited := 0, false
	for _, e := range w.World.Events() {
		switch e.Kind {
		case destruct.Severed, destruct.Slashed:
			w.Tally.Slices++
			w.history.confirm(w.Steps)
			edited = edited || e.Kind == destruct.Slashed
		case destruct.Shattered:
			w.Tally.Fractures++
		case destruct.Dug, destruct.Cratered:
			edited = true
		case destruct.Added:
			if piece, _ := w.World.Piece(e.Piece); piece.Terrain {
				chunks++
			}
		default:
		}
	}
	if edited {
		w.Tally.TerrainRebuilds += chunks
	}
}

func (w worldSystem) Draw(f *play.Frame) {
	pose := func(s physics.State) play.Pose { return play.Pose{Position: s.Position, Rotation: s.Rotation} }
	f.Terrain = w.World.Terrain()
	for p := range w.World.Pieces() {
		if p.Disabled {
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

func (w worldSystem) Hash(to io.Writer) {
	next := w.source
	Digest(to, w.World.Hash(), next.Uint64())
}

func (w worldSystem) Save() func() {
	snapshot, source := w.World.Snapshot(), w.source
	return func() {
		w.source = source
		w.Check("undo", w.World.Restore(snapshot))
	}
}

func (w worldSystem) Holdings() (bodies int, massRemoved float64) {
	stats := w.World.Stats()
	return stats.Bodies, stats.MassRemoved
}
