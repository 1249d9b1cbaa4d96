// Package mover steps those who walk, and reports the sensors that they pass through.
package mover

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct/internal/store"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/terrain"
)

// ankle is the height, in metres, at which terrain that covers a mover may have buried it.
const ankle = 0.2

// Mover is a capsule, and where it is told to go.
type Mover struct {
	ID       store.ID
	Tag      uint64
	Capsule  physics.Mover
	Previous mgl32.Vec3
	Wanted   mgl32.Vec3 // its velocity; y is a jump

	sensors []store.ID // that it is in
}

// System holds the movers.
type System struct {
	bodies *store.Store `state:"scratch"`

	all []Mover
}

// Connect builds the system on a store.
func (s *System) Connect(bodies *store.Store) { s.bodies = bodies }

// Add gives a mover its ID.
func (s *System) Add(m Mover) store.ID {
	m.ID = s.bodies.NewID(m.Tag, m.Capsule.Position)
	s.all = append(s.all, m)
	return m.ID
}

// Find returns nil for an ID that names no mover.
func (s *System) Find(id store.ID) *Mover {
	if at := slices.IndexFunc(s.all, func(m Mover) bool { return m.ID == id }); at >= 0 {
		return &s.all[at]
	}
	return nil
}

// Remove ignores an ID that names no mover.
func (s *System) Remove(id store.ID) {
	if m := s.Find(id); m != nil {
		s.enterSensors(m, nil)
		s.all = slices.DeleteFunc(s.all, func(other Mover) bool { return other.ID == id })
	}
}

// BeginStep notes where the movers are, as their previous positions.
func (s *System) BeginStep() {
	for i := range s.all {
		s.all[i].Previous = s.all[i].Capsule.Position
	}
}

// Move takes each mover through a step. The terrain may be nil.
func (s *System) Move(dt float32, land *terrain.Volume) {
	world := s.bodies.Physics
	for i := range s.all {
		m := &s.all[i]
		if land != nil && land.Solid(m.Capsule.Position.Add(mgl32.Vec3{0, ankle, 0})) {
			world.Unearth(&m.Capsule)
		}
		_ = world.Move(&m.Capsule, m.Wanted, dt) // both were checked when they were set
		m.Wanted[1] = 0
		var around []store.ID
		for _, handle := range world.SensorsAround(&m.Capsule) {
			around = append(around, s.bodies.Of(handle).ID)
		}
		s.enterSensors(m, around)
	}
}

// enterSensors reports how the sensors that a mover is now in differ from those that it was in.
func (s *System) enterSensors(m *Mover, now []store.ID) {
	report := func(kind store.EventKind, these, unless []store.ID) {
		for _, id := range these {
			if !slices.Contains(unless, id) {
				s.bodies.Events.Add(store.Event{Kind: kind, Piece: m.ID, Other: id, Tag: m.Tag, Point: m.Capsule.Position, Velocity: m.Capsule.Velocity})
			}
		}
	}
	report(store.Left, m.sensors, now)
	report(store.Entered, now, m.sensors)
	m.sensors = now
}
