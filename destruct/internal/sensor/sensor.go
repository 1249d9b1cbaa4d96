// Package sensor follows which pieces are inside which sensors.
package sensor

import (
	"slices"

	"github.com/sunder/sunder/destruct/internal/store"
)

// visit is a piece inside a sensor.
type visit struct {
	sensor, piece store.ID
	leaving       bool // the physics has lost it, which is no news while a job holds it still
}

// System reports pieces as they enter and leave.
type System struct {
	bodies *store.Store `state:"scratch"`

	visits  []visit
	leaving bool // some visit is
}

// Connect builds the system on a store.
func (s *System) Connect(bodies *store.Store) {
	s.bodies = bodies
	bodies.OnRemove(func(b *store.Body) {
		s.end(func(v visit) bool { return v.sensor == b.ID || v.piece == b.PieceID() })
	})
}

// Report follows the last step's crossings.
func (s *System) Report() {
	for _, crossing := range s.bodies.Physics.Crossings() {
		region, b := s.bodies.Of(crossing.Sensor), s.bodies.Of(crossing.Body)
		if region == nil || b == nil || !b.IsPiece() {
			continue
		}
		at := slices.IndexFunc(s.visits, func(v visit) bool { return v.sensor == region.ID && v.piece == b.ID })
		if at >= 0 {
			s.visits[at].leaving = !crossing.Entered
			s.leaving = true
		} else if crossing.Entered {
			s.visits = append(s.visits, visit{sensor: region.ID, piece: b.ID})
			s.report(store.Entered, s.visits[len(s.visits)-1])
		}
	}
	if s.leaving {
		s.end(func(v visit) bool { return v.leaving && s.bodies.Find(v.piece).Phase != store.Suspended })
		s.leaving = slices.ContainsFunc(s.visits, func(v visit) bool { return v.leaving })
	}
}

// end reports and forgets the visits that are over.
func (s *System) end(over func(visit) bool) {
	for _, v := range s.visits {
		if over(v) {
			s.report(store.Left, v)
		}
	}
	s.visits = slices.DeleteFunc(s.visits, over)
}

func (s *System) report(kind store.EventKind, v visit) {
	e := s.bodies.Describe(kind, s.bodies.Find(v.piece))
	e.Other = v.sensor
	s.bodies.Events.Add(e)
}

// Valid reports whether visits that have been read from a save are by pieces that exist.
func (s *System) Valid() bool {
	return !slices.ContainsFunc(s.visits, func(v visit) bool { return s.bodies.Find(v.piece) == nil })
}
