package scene

import "fmt"

// Stats sums up a world.
type Stats struct {
	Scene           string  `json:"scene"`
	Tier            int     `json:"tier"` // zero for auto
	Bodies          int     `json:"bodies"`
	Slices          int     `json:"slices"`
	Fractures       int     `json:"fractures"`
	TerrainRebuilds int     `json:"terrain_rebuilds"` // chunks remade after an edit
	MassRemoved     float64 `json:"mass_removed"`     // kg that faded, fell off the world or became dust
	StateHash       string  `json:"state_hash"`       // equal only for worlds in the same state
}

// Stats returns the counts since the world was made, and its present state.
func (w *World) Stats() Stats {
	stats := w.counts()
	stats.Scene, stats.Tier, stats.StateHash = w.stage.Name, int(w.settings.Tier), fmt.Sprintf("%016x", w.stage.Hash())
	return stats
}

// counts adds the present stage's counts to those of the stages before it.
func (w *World) counts() Stats {
	bodies, massRemoved := w.stage.Holdings()
	before, now := w.earlier, w.stage.Tally
	return Stats{
		Bodies: bodies, MassRemoved: before.MassRemoved + massRemoved,
		Slices: before.Slices + now.Slices, Fractures: before.Fractures + now.Fractures, TerrainRebuilds: before.TerrainRebuilds + now.TerrainRebuilds,
	}
}
