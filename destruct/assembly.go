package destruct

import "github.com/sunder/sunder/destruct/internal/store"

// AddAssembly adds one prop that is of several parts, such as a window of wood and glass, and returns their IDs in order. Those that touch,
// or nearly, move as one, and are bonded to nothing else. Each is cut and broken as its own material is, and only that frees any of it.
// If one is anchored, they all stay put. None may be a platform. After an error, nothing has been added.
func (w *World) AddAssembly(parts []PropDef) ([]ID, error) {
	bodies, err := w.insertParts(parts)
	if err != nil {
		return nil, err
	}
	for i, b := range bodies {
		b.Debris, b.Original, b.Joined = parts[i].Debris, true, true
		w.bodies.Physics.SetFilter(b.Handle, w.bodies.FilterOf(b))
	}
	w.structures.Assemble(bodies)
	for _, b := range bodies {
		w.structures.WakeIfBorne(b)
	}
	return idsOf(store.PieceIDs(bodies)), nil
}
