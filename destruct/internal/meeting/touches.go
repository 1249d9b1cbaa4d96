package meeting

import "github.com/sunder/sunder/destruct/internal/store"

// Touches reports what the watched pieces begin and cease to touch.
type Touches struct {
	bodies *store.Store `state:"scratch"`

	touching pairs
}

// Connect builds the system on a store.
func (t *Touches) Connect(bodies *store.Store) {
	t.bodies = bodies
	bodies.OnRemove(func(b *store.Body) { t.touching.forget(bodies, b, store.Parted) })
}

// Report follows the last step's touches.
func (t *Touches) Report() {
	if len(t.bodies.Physics.Touches()) == 0 && !t.touching.held {
		return
	}
	for touch := range t.bodies.Physics.Touching() {
		sides := [2]*store.Body{t.bodies.PartOf(touch.A, touch.PartA), t.bodies.PartOf(touch.B, touch.PartB)}
		if sides[0] == nil || sides[1] == nil || sides[0].PieceID() == sides[1].PieceID() {
			continue
		}
		for side, b := range sides {
			if b.Watched {
				t.touching.found = append(t.touching.found, pair{b.PieceID(), sides[1-side].PieceID()})
			}
		}
	}
	t.touching.update(t.bodies, store.Touched, store.Parted)
}

// Valid reports whether touches that have been read from a save hold together.
func (t *Touches) Valid() bool { return t.touching.valid(t.bodies) }
