package scene

import (
	"encoding/binary"
	"fmt"
	"hash/fnv"
)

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
	stats := w.tally
	stats.Scene, stats.Tier, stats.Bodies = w.stage.name, int(w.tier), len(w.bodies)
	hash := fnv.New64a()
	for _, b := range w.bodies {
		// Values of fixed size always encode, and a hash never fails to take them.
		_ = binary.Write(hash, binary.LittleEndian, b.state)
		_ = binary.Write(hash, binary.LittleEndian, b.mass)
	}
	for _, c := range w.characters {
		_ = binary.Write(hash, binary.LittleEndian, c.skin)
		if c.life != nil {
			_ = binary.Write(hash, binary.LittleEndian, c.life.clock)
		}
	}
	if w.land != nil {
		for _, p := range w.land.patches {
			_ = binary.Write(hash, binary.LittleEndian, p.hash)
		}
	}
	if t, ok := w.toy.(*tank); ok {
		t.hash(hash)
		stats.Bodies += len(t.jellies)
	}
	stats.StateHash = fmt.Sprintf("%016x", hash.Sum64())
	return stats
}
