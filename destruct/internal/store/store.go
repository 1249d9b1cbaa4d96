// Package store holds a world's bodies, their IDs and their events, and keeps them in step with the physics.
// Every other system is built on it, and names bodies by ID from one step to the next.
package store

import (
	"cmp"
	"fmt"
	"iter"
	"math"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/physics"
)

// rollingResistance stops round shards from rolling for ever.
const rollingResistance = 0.03

// Config is what a store is told once.
type Config struct {
	Gravity      geom.Vec
	DebrisLayers uint32
	DustSize     float32
	MostChildren int // loose ones, of one body
}

// Store is the table of bodies, and the physics that moves them.
type Store struct {
	Config
	Physics *physics.World `state:"required"`
	Events  Log            `state:"unhashed"`

	// The clock is left out of the hash, so that a world in which nothing happens keeps its own.
	Steps   int     `state:"unhashed"` // in which time passed
	Seconds float64 `state:"unhashed"`

	// Revision grows whenever a body comes, goes, or changes what moves it. While it stays the same, a system can skip its checks.
	Revision int
	// Shaken is set when something fixed goes or moves, and cleared by whoever then looks at what it held.
	Shaken      bool
	MassRemoved float64

	hasFloor bool
	deepest  float64 // the farthest that any prop has reached along gravity when it was added

	slots []*Body // nil where free
	free  []int32
	stamp uint64
	moved []ID // since the end of the step before last
	told  int  // how many of those had by the end of the last

	onRemove  []func(*Body)     `state:"scratch"`
	onReplace []func(*Replaced) `state:"scratch"`
	onTouch   func(*Body)       `state:"scratch"`
}

// New returns an empty store. Its IDs follow from the seed.
func New(config Config, options physics.WorldOptions, seed uint64) Store {
	s := Store{Config: config, Physics: physics.NewWorld(options)}
	s.mix(seed, math.Float64bits(config.Gravity.Len()))
	return s
}

// Find returns nil for an ID that names no body here.
func (s *Store) Find(id ID) *Body {
	if slot := id.Slot(); slot < len(s.slots) && s.slots[slot] != nil && s.slots[slot].ID == id {
		return s.slots[slot]
	}
	return nil
}

// InSlot returns the body in a slot, or nil.
func (s *Store) InSlot(slot int) *Body {
	if slot < len(s.slots) {
		return s.slots[slot]
	}
	return nil
}

// Of returns the body that has a handle in the physics, or nil if it has gone.
func (s *Store) Of(handle physics.BodyID) *Body {
	slot := s.Physics.UserData(handle)
	if slot < uint64(len(s.slots)) && s.slots[slot] != nil && s.slots[slot].Handle == handle {
		return s.slots[slot]
	}
	return nil
}

// All yields the bodies in the order of their slots. The loop may add and remove them.
func (s *Store) All() iter.Seq[*Body] {
	return func(yield func(*Body) bool) {
		for slot := range len(s.slots) {
			if slot < len(s.slots) && s.slots[slot] != nil && !yield(s.slots[slot]) {
				return
			}
		}
	}
}

// Slots returns a number that every body's slot is below.
func (s *Store) Slots() int { return len(s.slots) }

// Moving yields the bodies that the last step can have moved, or that have woken since. The loop must not change the world.
func (s *Store) Moving() iter.Seq[*Body] {
	return func(yield func(*Body) bool) {
		for handle := range s.Physics.Moving() {
			if b := s.Of(handle); b != nil && !yield(b) {
				return
			}
		}
	}
}

// Insert gives a body its ID and hands it to the physics, unless that refuses it.
func (s *Store) Insert(b *Body, asleep bool) error {
	slot := len(s.slots)
	if len(s.free) > 0 {
		slot = int(s.free[len(s.free)-1])
	} else if slot == noSlot {
		return fmt.Errorf("a world holds at most %d bodies", noSlot)
	}
	handle, err := s.Physics.Add(physics.BodyDef{
		Kind: b.Kind(), Shape: b.Shape, State: b.State, Mass: b.Mass, UserData: uint64(slot),
		Friction: float32(b.Material.Friction), Restitution: float32(b.Material.Restitution), Rolling: rollingResistance,
		Filter: s.FilterOf(b), Sensor: b.Role == Sensor, Asleep: asleep, Watched: b.Watched,
		Damping: b.Damping, SpinDamping: b.SpinDamping, Locked: b.Locked,
	})
	if err != nil {
		return err
	}
	if slot == len(s.slots) {
		s.slots = append(s.slots, nil)
	} else {
		s.free = s.free[:len(s.free)-1]
	}
	s.slots[slot] = b
	s.Revision++
	b.ID = s.newBodyID(b, slot)
	b.Handle = handle
	b.Born = s.Seconds
	b.Dozing = asleep && !b.Fixed
	b.State, _ = s.Physics.State(handle)
	b.Previous = b.State
	s.Touch(b)
	if b.Data != nil && b.DataOf == 0 {
		b.DataOf = uint64(b.ID) // nothing shares the traits until their first body is in
	}
	if b.Role == Prop || b.Role == Chunk {
		s.Report(Added, b)
	}
	return nil
}

// Drop deletes one body, and tells nobody.
func (s *Store) Drop(b *Body) {
	s.Physics.Remove(b.Handle)
	s.slots[b.ID.Slot()] = nil
	s.free = append(s.free, int32(b.ID.Slot()))
	s.Revision++
}

// OnRemove has a system told of each piece, sensor or mover that is about to be removed.
func (s *Store) OnRemove(forget func(*Body)) { s.onRemove = append(s.onRemove, forget) }

// Remove takes a piece out of the world, all its limbs included. Its mass is the caller's to account for.
func (s *Store) Remove(b *Body) {
	for _, forget := range s.onRemove {
		forget(b)
	}
	if b.Role != Sensor && b.Role != Mover {
		s.Report(Removed, s.Find(b.PieceID()))
	}
	for _, limb := range s.Limbs(b) {
		s.Drop(limb)
	}
	s.Shaken = s.Shaken || b.Fixed && b.Role != Limb
}

// Discard takes a piece, or all the parts of a compound, out of the world for good.
func (s *Store) Discard(b *Body) {
	if b.Role == Compound {
		for _, part := range s.Parts(b) {
			s.Discard(part)
		}
		return
	}
	if !b.Scenery {
		s.MassRemoved += float64(s.PieceMass(b))
	}
	s.Remove(b)
}

// Limbs returns the bodies that come and go with one: those of its character, or else itself alone.
func (s *Store) Limbs(b *Body) []*Body {
	if b.Role != Limb {
		return []*Body{b}
	}
	ids := s.Find(b.Group).Members
	limbs := make([]*Body, len(ids))
	for i, id := range ids {
		limbs[i] = s.Find(id)
	}
	return limbs
}

// PieceMass returns the kg of the piece that a body is, or is a limb of.
func (s *Store) PieceMass(b *Body) float32 { return cmp.Or(b.FigureMass, b.Mass.Total) }

// FilterOf returns what a body collides with.
func (s *Store) FilterOf(b *Body) physics.Filter {
	if b.Fixed {
		return b.Filter
	}
	return s.looseFilterOf(b)
}

func (s *Store) looseFilterOf(b *Body) physics.Filter {
	filter := b.Filter
	if b.Debris && s.DebrisLayers != 0 {
		filter.Layers = s.DebrisLayers
	}
	return filter
}

// Asleep reports whether steps are leaving a body where it is. One that a job holds still is not.
func (s *Store) Asleep(b *Body) bool {
	return b.Phase != Suspended && s.Physics.Asleep(s.Carrier(b).Handle)
}

// Age returns the seconds since a body was added.
func (s *Store) Age(b *Body) float32 { return float32(s.Seconds - b.Born) }

// NoteDepth counts a body that the game has added as a part of its level, for [Store.Below].
func (s *Store) NoteDepth(b *Body) {
	down, frame := s.Gravity.Unit(), b.Frame()
	_, reach := geom.Plane{Normal: frame.Rotation.Inverse().Rotate(down)}.Span(b.Bounds)
	if depth := frame.Position.Dot(down) + reach; !s.hasFloor || depth > s.deepest {
		s.hasFloor, s.deepest = true, depth
	}
}

// Below reports whether a body has fallen some metres below the whole level.
func (s *Store) Below(b *Body, depth float64) bool {
	return s.Gravity != geom.Vec{} && b.Rigid().Centre().Dot(s.Gravity.Unit()) > s.deepest+depth
}

// BeginStep notes where the bodies are, as their previous states.
func (s *Store) BeginStep() {
	for _, id := range s.moved {
		if b := s.Find(id); b != nil {
			b.Previous = b.State
		}
	}
	s.moved = s.moved[:copy(s.moved, s.moved[s.told:])]
	s.told = 0
}

// EndStep notes that the game may now ask what has changed. What changes later counts for the next step too.
func (s *Store) EndStep() { s.told = len(s.moved) }

// Advance steps the physics and the clock. The bodies are out of date until [Store.Sync].
func (s *Store) Advance(dt float32) {
	s.Physics.Step(dt)
	s.Steps++
	s.Seconds += float64(dt)
}

// Sync takes the states of the bodies that move from the physics, and reports those that sleep or wake.
func (s *Store) Sync() {
	for b := range s.Moving() {
		s.refresh(b)
		if b.Role == Compound && b.State != b.Previous {
			s.carry(b)
		}
		if !b.Fixed && b.Dozing != s.Physics.Asleep(b.Handle) {
			s.reportDozing(b, !b.Dozing)
		}
	}
}

func (s *Store) reportDozing(b *Body, dozing bool) {
	for _, part := range s.Parts(b) {
		s.reportDozing(part, dozing)
	}
	switch {
	case !b.IsPiece() || b.Dozing == dozing:
	case dozing:
		s.Report(Slept, b)
	default:
		s.Report(Woke, b)
	}
	b.Dozing = dozing
}

// Changed returns the pieces that have been placed, have moved or have faded in the last step and the calls around it, in the order of their slots.
func (s *Store) Changed() (pieces []*Body) {
	for _, id := range s.moved {
		if b := s.Find(id); b != nil && b.Drawn() {
			pieces = append(pieces, s.Find(b.PieceID()))
		}
	}
	return SortBySlot(pieces)
}

// Touch counts a body as changed in this step.
func (s *Store) Touch(b *Body) {
	s.moved = append(s.moved, b.ID)
	if s.onTouch != nil {
		s.onTouch(b)
	}
}

// OnTouch has one system told of each body that comes, moves or fades.
func (s *Store) OnTouch(note func(*Body)) { s.onTouch = note }

func (s *Store) refresh(b *Body) {
	b.State, _ = s.Physics.State(b.Handle)
	s.Touch(b)
}
