package destruct

import (
	"errors"
	"iter"
	"slices"

	"github.com/sunder/sunder/destruct/internal/store"
	"github.com/sunder/sunder/internal/system/state"
)

// Snapshot is a world at one moment, background work included. It is cheap,
// since it shares the meshes, hulls and terrain, and it never changes.
type Snapshot struct {
	world   *World
	systems *systems
}

// Snapshot keeps the present moment, for undo or rollback. It waits for nothing.
func (w *World) Snapshot() *Snapshot {
	w.start()
	kept := state.Clone(&w.systems)
	kept.bodies.Events = slices.DeleteFunc(kept.bodies.Events, store.Event.ComesOrGoes)
	return &Snapshot{w, kept}
}

// Restore goes back to one of the world's own snapshots, from which it goes on bit for bit as it did
// before. IDs are valid as they were then. The next step's events list the pieces that came and went.
func (w *World) Restore(s *Snapshot) error {
	if s == nil || s.world != w {
		return errors.New("the snapshot is not of this world")
	}
	told := slices.DeleteFunc(w.bodies.Events, func(e store.Event) bool { return !e.ComesOrGoes() })
	gone, back := w.bodies.Missing(store.Removed, &s.systems.bodies), s.systems.bodies.Missing(store.Added, &w.bodies)
	state.Copy(&w.systems, s.systems)
	w.sight.Doubt()
	w.bodies.Events = slices.Concat(told, gone, back, w.bodies.Events)
	return nil
}

// Hash sums up all that the world's future depends on, but for its clock and the game's own data and functions.
// Worlds that were given the same calls have the same hash. Each mesh is gone through only the first time.
func (w *World) Hash() uint64 {
	w.start()
	return w.digests.Hash(&w.systems)
}

// Hashes yields the name and the hash of each of the world's systems, such as "bodies" and "joints", to find where two worlds differ.
func (w *World) Hashes() iter.Seq2[string, uint64] {
	w.start()
	return func(yield func(string, uint64) bool) {
		for _, system := range w.named() {
			if !yield(system.name, w.digests.Hash(system.state)) {
				return
			}
		}
	}
}
