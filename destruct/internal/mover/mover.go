// Package mover steps those who walk, gives each a body, and reports the sensors that they pass through and what crushes them.
package mover

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct/internal/prop"
	"github.com/sunder/sunder/destruct/internal/store"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/terrain"
)

const (
	ankle   = 0.2 // m up, at which terrain that covers a mover may have buried it
	cushion = 5   // m/s of a collision that its legs and its flesh soak up, so that a jump breaks nothing
)

// Mover is a capsule, and where it is told to go.
type Mover struct {
	ID       store.ID // of its body
	Capsule  physics.Mover
	Previous mgl32.Vec3
	Wanted   mgl32.Vec3 // its velocity; y is a jump

	sensors []store.ID // that it is in
}

// System holds the movers.
type System struct {
	bodies *store.Store `state:"scratch"`

	all []Mover // in the order of their bodies' slots
}

// Connect builds the system on a store.
func (s *System) Connect(bodies *store.Store) { s.bodies = bodies }

// describe gives a body the traits and the geometry of a capsule, unless the physics refuses its settings.
func describe(b *store.Body, capsule *physics.Mover, tag uint64) error {
	shape, mass, err := capsule.Collider()
	if err != nil {
		return err
	}
	flesh := fracture.Rubber()
	flesh.Name, flesh.Restitution = "flesh", 0
	low, high := capsule.Bounds()
	half := geom.From(high.Sub(low)).Scale(0.5)
	b.Traits = &prop.Traits{Tag: tag, Material: flesh, Filter: capsule.Filter, Unbreakable: true, Cushion: cushion}
	b.Geometry = &prop.Geometry{Shape: shape, Mass: mass, Bounds: geom.Box{Min: half.Neg(), Max: half}}
	return nil
}

// Add gives a capsule a body, and returns the ID of both.
func (s *System) Add(capsule physics.Mover, tag uint64) (store.ID, error) {
	b := &store.Body{Role: store.Mover, State: physics.State{Position: capsule.Position}}
	if err := describe(b, &capsule, tag); err != nil {
		return 0, err
	}
	if err := s.bodies.Insert(b, false); err != nil {
		return 0, err
	}
	capsule.Body = b.Handle
	at, _ := s.search(b.ID)
	s.all = slices.Insert(s.all, at, Mover{ID: b.ID, Capsule: capsule, Previous: capsule.Position})
	s.embody(&s.all[at], b)
	b.Previous = b.State
	return b.ID, nil
}

// Set gives a mover another capsule. An error changes nothing.
func (s *System) Set(m *Mover, capsule physics.Mover, tag uint64) error {
	b := s.bodies.Find(m.ID)
	capsule.Body = b.Handle
	if capsule == m.Capsule && tag == b.Tag {
		return nil // a game may set it in every frame
	}
	if err := describe(b, &capsule, tag); err != nil {
		return err
	}
	if capsule.Position != m.Capsule.Position {
		m.Previous = capsule.Position
	}
	m.Capsule = capsule
	s.embody(m, b)
	return nil
}

func (s *System) embody(m *Mover, b *store.Body) {
	_ = s.bodies.Physics.Embody(&m.Capsule) // its settings have been checked
	b.State, _ = s.bodies.Physics.State(b.Handle)
}

func (s *System) search(id store.ID) (int, bool) {
	return slices.BinarySearchFunc(s.all, id.Slot(), func(m Mover, slot int) int { return m.ID.Slot() - slot })
}

// Find returns nil for an ID that names no mover.
func (s *System) Find(id store.ID) *Mover {
	if at, found := s.search(id); found && s.all[at].ID == id {
		return &s.all[at]
	}
	return nil
}

// Remove ignores an ID that names no mover.
func (s *System) Remove(id store.ID) {
	if m := s.Find(id); m != nil {
		s.enterSensors(m, nil)
		s.bodies.Remove(s.bodies.Find(id))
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
		s.reportCrush(m)
		var around []store.ID
		for _, handle := range world.SensorsAround(&m.Capsule) {
			around = append(around, s.bodies.Of(handle).ID)
		}
		s.enterSensors(m, around)
	}
}

func (s *System) reportCrush(m *Mover) {
	crush := m.Capsule.Crush
	if by := s.bodies.PartOf(crush.Body, crush.Part); by != nil {
		e := s.bodies.Describe(store.Crushed, s.bodies.Find(m.ID))
		e.Other, e.Point, e.Normal = by.PieceID(), crush.Point, geom.From(crush.Normal).Neg().Vec3()
		s.bodies.Events.Add(e)
	}
}

// enterSensors reports how the sensors that a mover is now in differ from those that it was in.
func (s *System) enterSensors(m *Mover, now []store.ID) {
	report := func(kind store.EventKind, these, unless []store.ID) {
		for _, id := range these {
			if !slices.Contains(unless, id) {
				tag := s.bodies.Find(m.ID).Tag
				s.bodies.Events.Add(store.Event{Kind: kind, Piece: m.ID, Other: id, Tag: tag, Point: m.Capsule.Position, Velocity: m.Capsule.Velocity})
			}
		}
	}
	report(store.Left, m.sensors, now)
	report(store.Entered, now, m.sensors)
	m.sensors = now
}

// Valid reports whether movers that have been read from a save are in order, and match the bodies that are movers'.
func (s *System) Valid() bool {
	next := 0
	for b := range s.bodies.All() {
		if b.Role != store.Mover {
			continue
		}
		if next == len(s.all) || s.all[next].ID != b.ID || s.all[next].Capsule.Body != b.Handle || b.Phase != store.Active {
			return false
		}
		next++
	}
	return next == len(s.all)
}
