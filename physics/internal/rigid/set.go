// Package rigid owns the bodies of a world: their poses, velocities and masses, which of them are awake, and how far each has moved.
package rigid

import (
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/physics/internal/pool"
	"github.com/sunder/sunder/physics/internal/simd"
	"github.com/sunder/sunder/physics/internal/tuning"
)

// Set is the bodies of a world, and the conditions that they all move under.
type Set struct {
	Gravity geom.Vec
	Dt      float64 `state:"unhashed"` // of the step in progress, or else the last one

	All       pool.Pool[Body]
	Odometers []Odometer // per body
	Awake     []int32    // the bodies that move
}

// At returns the body at an index. The pointer holds until the next is added.
func (s *Set) At(index int32) *Body { return s.All.At(index) }

// Add keeps a body that is not awake, and gives it an ID of this world's.
func (s *Set) Add(made *Body, world uint32) *Body {
	index := s.All.Take()
	if int(index) == len(s.Odometers) {
		s.Odometers = append(s.Odometers, Odometer{})
	}
	b := s.At(index)
	made.ID, made.Proxies = pool.ID{Index: index, Generation: b.ID.Generation + 1, World: world}, b.Proxies[:0]
	*b = *made
	return b
}

// Remove frees a body that is not awake and has no proxies.
func (s *Set) Remove(b *Body) {
	*b = Body{ID: b.ID, Proxies: b.Proxies, Slot: pool.None, NextAsleep: pool.None}
	s.Odometers[b.ID.Index] = Odometer{}
	s.All.Release(b.ID.Index)
}

// Find returns nil for a stale ID.
func (s *Set) Find(id pool.ID) *Body {
	if s.All.Has(id.Index) {
		if b := s.At(id.Index); b.Shape != nil && b.ID == id {
			return b
		}
	}
	return nil
}

// ListAwake adds a body to the list of those that are awake.
func (s *Set) ListAwake(b *Body) {
	b.Slot, s.Awake = int32(len(s.Awake)), append(s.Awake, b.ID.Index)
}

// UnlistAwake takes a body off the list of those that are awake.
func (s *Set) UnlistAwake(b *Body) {
	last := s.Awake[len(s.Awake)-1]
	s.Awake[b.Slot], s.At(last).Slot = last, b.Slot
	s.Awake, b.Slot = s.Awake[:len(s.Awake)-1], pool.None
}

// Sleeps reports, during a step, whether a body is dynamic and asleep.
func (s *Set) Sleeps(index int32) bool {
	return s.Odometers[index].Motion == Immobile && s.At(index).Kind == Dynamic && !s.At(index).Awake()
}

// ExpectMoves notes how far each awake body may get in this step.
func (s *Set) ExpectMoves(_, from, to int) {
	for slot := from; slot < to; slot++ {
		b, d := s.At(s.Awake[slot]), &s.Odometers[s.Awake[slot]]
		swing := float64(b.Spin.Len() * b.Reach * s.Dt)
		d.Expected, d.Stride, d.Swing = float64(b.Velocity.Len()*s.Dt)+swing, simd.Narrow(b.Velocity.Scale(s.Dt)), float32(swing)
		d.Motion = int32(slot + 1)
		d.Outgrew = d.Outgrew || d.Expected > b.Stillness()
	}
}

// Odometer is how far a body's points have moved, at most. It tells when a contact or a box is due for a look.
// It also has what a step reads of many bodies, since it is much smaller than one.
type Odometer struct {
	Travel float64  // since it was put in place
	Turned float64  // the share of travel that turning made
	Centre geom.Vec `state:"derived"` // of mass

	// These are zero between steps, and for a body that isn't awake.
	Expected float64  `state:"scratch"` // travel in this step
	Stride   simd.Vec `state:"scratch"` // of the centre, expected in this step
	Swing    float32  `state:"scratch"` // the share of the expected travel that turning makes
	Motion   int32    `state:"scratch"` // its index in the solver
	Escaped  bool     `state:"scratch"` // a tight box has left its fat one

	Driven bool `state:"scratch"` // see [Body.Driven]; valid from when the solver runs

	bounded             float64 // travel when its tight boxes were last found
	ScaledMass          float32 // the mass that the solver gave it in its last step, or zero for its own
	Outgrew             bool    // its fat boxes need a look
	Covered, Undermined bool    // since the last step, a surface was put over it, or taken from beside it
}

// Orbits reports whether the parts of a body that turns by an angle are each followed along their own tangent. Padding
// each on all sides for the whole turn would have the stones of a tumbling wall meet everything near them.
func (b *Body) Orbits(angle float64) bool { return len(b.Shape.Parts) > 1 && angle < tuning.MostOrbit }

// Stillness returns how far a body may move before its boxes do. It is small against their padding.
func (b *Body) Stillness() float64 { return min(tuning.MaxMargin/32, b.Reach/500) }

// Moved adds a body's move, in which it turned by an angle. It reports whether its tight boxes are out of date.
func (d *Odometer) Moved(b *Body, angle float64) bool {
	d.Travel += b.Centre.Sub(d.Centre).Len() + float64(angle*b.Reach)
	d.Turned += float64(angle * b.Reach)
	d.Centre, d.Expected, d.Stride, d.Swing, d.Motion = b.Centre, 0, simd.Vec{}, 0, Immobile
	if d.Travel-d.bounded <= b.Stillness() {
		return false
	}
	d.bounded, d.Outgrew = d.Travel, true
	return true
}

// Motion is what the solver knows of a body. It fills a cache line, and the vector kernel writes its first half as one register.
type Motion struct {
	Velocity simd.Vec
	_        float32
	Spin     simd.Vec
	_        float32
	Shift    simd.Vec // since the step began
	Weight   float32  // the share of its mass that gravity pulls: 0 unless it is dynamic, and 1 unless it has its inertia scaled
	Turn     simd.Vec // likewise, as a rotation vector
	_        float32
}

// Immobile is the index of the motion that all bodies that are not awake share.
const Immobile = 0
