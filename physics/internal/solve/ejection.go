package solve

import (
	"github.com/sunder/sunder/physics/internal/rigid"
	"github.com/sunder/sunder/physics/internal/tuning"
)

// A wedge that heavy bodies close on would leave at many times their speed, like a pip from between
// fingers. Real ones give way first. So a body leaves its contacts no faster than the hardest bounce off them could send it.
const (
	ejectionSpeed = 10 // m/s below which no body is looked at
	ejectionGain  = 1  // m/s that it must have gained in the step
)

func (s *Solver) mayBeEjected(motion int) bool {
	velocity := s.Motions[motion].Velocity
	if velocity.Dot(velocity) < ejectionSpeed*ejectionSpeed || !s.dynamic[motion] {
		return false
	}
	return velocity.Wide().Len() > s.bodies.At(s.bodies.Awake[motion-1]).Velocity.Len()+ejectionGain
}

// slowEjected leaves alone what a joint or a force may have thrown.
func (s *Solver) slowEjected() {
	for motion := range s.ejected.All {
		index, m := s.bodies.Awake[motion-1], &s.Motions[motion]
		if len(s.endsOf.Of(motion)) < 2 || s.bodies.Odometers[index].Driven || len(s.joints.Of(index)) > 0 {
			continue
		}
		b := s.bodies.At(index)
		limit := max(ejectionSpeed, b.Velocity.Len()+float64(2*s.fastestTouching(b))+tuning.MaxPushOut)
		if share := float32(limit / m.Velocity.Wide().Len()); share < 1 {
			m.Velocity, m.Spin = m.Velocity.Scale(share), m.Spin.Scale(share)
		}
	}
}

// fastestTouching bounds the speed of what touches a body, before the step or after.
func (s *Solver) fastestTouching(b *rigid.Body) (speed float64) {
	for c := range s.contacts.TouchingOf(b) {
		index := c.Bodies[0] + c.Bodies[1] - b.ID.Index
		other, after := s.bodies.At(index), &s.Motions[s.bodies.Odometers[index].Motion]
		arm := b.Centre.Sub(other.Centre)
		speed = max(speed, other.VelocityAt(arm).Len()+float64(other.Spin.Len()*b.Reach))
		if other.InvMass < b.InvMass { // two chips that are shot out together must not excuse each other
			speed = max(speed, after.Velocity.Wide().Add(after.Spin.Wide().Cross(arm)).Len())
		}
	}
	return speed
}
