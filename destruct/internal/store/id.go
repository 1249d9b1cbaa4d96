package store

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// ID names a body or a joint. Zero names none.
//
// It is a slot, under a stamp that sums up all that has been added so far. So worlds that are given the same calls
// give the same IDs, even across a save or a rollback, and an ID from any other history names nothing.
type ID uint64

const (
	slotBits = 24
	noSlot   = 1<<slotBits - 1 // in the ID of what is no body
)

// Slot returns a body's place in the table. No two bodies in a world have the same one at once.
func (id ID) Slot() int { return int(id & noSlot) }

// mix adds values to the stamp, with SplitMix64's multiplier and a shift that brings high bits down.
func (s *Store) mix(values ...uint64) {
	for _, value := range values {
		mixed := (s.stamp ^ value + 0x9e3779b97f4a7c15) * 0xbf58476d1ce4e5b9
		s.stamp = mixed ^ mixed>>29
	}
}

func (s *Store) mixFloats(values ...float32) {
	for _, value := range values {
		s.mix(uint64(math.Float32bits(value)))
	}
}

func (s *Store) stamped(slot int) ID { return ID(s.stamp<<slotBits | 1<<63 | uint64(slot)) }

// NewID returns an ID for something that is no body, and that has a tag and a place to tell it from others.
func (s *Store) NewID(tag uint64, place mgl32.Vec3) ID {
	s.mix(tag)
	s.mixFloats(place[:]...)
	return s.stamped(noSlot)
}

func (s *Store) newBodyID(b *Body, slot int) ID {
	s.mix(b.Tag, uint64(b.Role))
	s.mixFloats(b.Mass.Total, b.State.Rotation.W, float32(b.Material.FractureEnergy))
	for _, v := range [...]mgl32.Vec3{b.State.Position, b.State.Rotation.V, b.State.Velocity, b.Mass.Centre, b.Bounds.Size().Vec3()} {
		s.mixFloats(v[:]...)
	}
	return s.stamped(slot)
}
