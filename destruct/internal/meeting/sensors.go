package meeting

import "github.com/sunder/sunder/destruct/internal/store"

// Sensors reports pieces as they enter and leave sensors.
type Sensors struct {
	bodies *store.Store `state:"scratch"`

	visits pairs
}

// Connect builds the system on a store.
func (s *Sensors) Connect(bodies *store.Store) {
	s.bodies = bodies
	bodies.OnRemove(func(b *store.Body) { s.visits.forget(bodies, b, store.Left) })
}

// Report follows the last step's crossings.
func (s *Sensors) Report() {
	if len(s.bodies.Physics.PartCrossings()) == 0 && !s.visits.held {
		return
	}
	for inside := range s.bodies.Physics.Sensed() {
		if region, b := s.bodies.Of(inside.Sensor), s.bodies.PartOf(inside.Body, inside.Part); region != nil && b != nil && b.IsPiece() {
			s.visits.found = append(s.visits.found, pair{b.ID, region.ID})
		}
	}
	s.visits.update(s.bodies, store.Entered, store.Left)
}

// Valid reports whether visits that have been read from a save hold together.
func (s *Sensors) Valid() bool { return s.visits.valid(s.bodies) }
