package store

import (
	"slices"

	"github.com/sunder/sunder/destruct/internal/dynamics"
	"github.com/sunder/sunder/destruct/internal/job"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/physics"
)

// SetState changes a body unless the physics refuses the state.
func (s *Store) SetState(b *Body, to physics.State) error {
	if err := s.Physics.SetState(b.Handle, to); err != nil {
		return err
	}
	s.refresh(b)
	if b.Role == Compound {
		s.carry(b)
	}
	return nil
}

// Accelerate adds a motion to a loose body. One that is not finite leaves it as it was.
func (s *Store) Accelerate(b *Body, m dynamics.Motion) {
	if !b.Fixed && !b.Carried() {
		_ = s.SetState(b, b.Rigid().Plus(m))
	}
}

// ApplyImpulse pushes a body, with all that falls with it, at a point in the world.
func (s *Store) ApplyImpulse(b *Body, impulse, point geom.Vec) {
	b = s.Carrier(b)
	s.Accelerate(b, b.Rigid().Response(impulse, point))
}

// SetKind changes what moves a prop, whatever its anchors say.
func (s *Store) SetKind(b *Body, kind physics.Kind) error {
	if err := s.Physics.SetKind(b.Handle, kind); err != nil {
		return err
	}
	if b.Phase == Suspended {
		s.Release(b)
	}
	own := *b.Traits
	own.Platform = kind == physics.Kinematic
	own.Rooted = false
	b.Traits = &own
	s.SetFixed(b, kind != physics.Dynamic)
	return nil
}

// SetFixed makes a body stay put or fall, and leaves its traits alone.
func (s *Store) SetFixed(b *Body, fixed bool) {
	b.Fixed = fixed
	_ = s.Physics.SetKind(b.Handle, b.Kind()) // it has been dynamic before, or is already of that kind
	s.Physics.SetFilter(b.Handle, s.FilterOf(b))
	s.refresh(b)
	s.Shaken = true
	s.Revision++
}

// SetFilter changes what a piece collides with.
func (s *Store) SetFilter(b *Body, filter physics.Filter) {
	own := *b.Traits
	own.Filter = filter
	for _, limb := range s.Limbs(b) {
		limb.Traits = &own
		s.Physics.SetFilter(limb.Handle, s.FilterOf(limb))
	}
	if compound := s.Carrier(b); compound != b {
		_ = s.Physics.SetTraits(compound.Handle, slices.Index(compound.Members, b.ID), s.carriedTraits(b)) // it has taken that material before
	}
}

// SetEnabled takes a piece out of the simulation or puts it back, and ends any job or fading.
func (s *Store) SetEnabled(b *Body, enabled bool) {
	for _, limb := range s.Limbs(b) {
		s.Release(limb)
		s.Physics.SetEnabled(limb.Handle, enabled)
		limb.Phase = Disabled
		limb.Fade = 0
		if enabled {
			limb.Phase = Active
		}
	}
	s.Shaken = s.Shaken || b.Fixed
	s.Revision++
}

// Suspend claims a body for a job, and holds it still.
func (s *Store) Suspend(b *Body, ticket job.Ticket) {
	b.Phase = Suspended
	b.Job = ticket
	s.Physics.SetEnabled(b.Handle, false)
}

// Suspended reports whether an ID names a body that a job holds still.
func (s *Store) Suspended(id ID) bool {
	b := s.Find(id)
	return b != nil && b.Phase == Suspended
}

// Release frees a body from whatever job it waits for, which then leaves it alone.
func (s *Store) Release(b *Body) {
	if b.Phase == Suspended {
		s.Physics.SetEnabled(b.Handle, true)
	}
	if b.Waiting() {
		b.Phase = Active
		b.Job = 0
	}
}

// Collect releases and returns a body that has waited for a job. It is nil if the game has since taken it back.
func (s *Store) Collect(id ID, ticket job.Ticket) *Body {
	b := s.Find(id)
	if b == nil || b.Job != ticket {
		return nil
	}
	s.Release(b)
	return b
}
