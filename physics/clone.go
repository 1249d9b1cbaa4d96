package physics

import "github.com/sunder/sunder/internal/system/state"

// Clone returns an independent copy, which goes on bit for bit as the original would.
// The IDs that are valid now are valid in both; those that either makes later are foreign to the other.
// Shapes are shared. The cost follows the number of bodies and contacts.
func (w *World) Clone() *World {
	if w.tag == 0 {
		return new(World)
	}
	c := state.Clone(w)
	c.tag = worlds.Add(1)
	return c
}
