package rigid

import (
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/physics/internal/pool"
	"github.com/sunder/sunder/physics/internal/tuning"
)

// Restore completes a set that has been read from a save, and reports whether it holds together.
func (s *Set) Restore() bool {
	if !s.All.Valid(func(b *Body) bool { return b.Shape != nil }) || len(s.Odometers) != len(s.All.Items) ||
		!tuning.Within(tuning.MaxCoordinate, s.Gravity) || !(s.Dt >= 0 && s.Dt <= tuning.MaxStep) {
		return false
	}
	for index := range s.All.Items {
		b, d := &s.All.Items[index], &s.Odometers[index]
		if b.Shape == nil {
			*b = Body{ID: b.ID, NextAsleep: pool.None}
		} else if !b.restore() || !d.valid() {
			return false
		}
		if int(b.ID.Index) != index || b.ID.Generation == 0 {
			return false
		}
		b.Slot, d.Centre = pool.None, b.Centre
	}
	for slot, index := range s.Awake {
		if !s.Moves(index) || s.At(index).Awake() {
			return false
		}
		s.At(index).Slot = int32(slot)
	}
	return true
}

// Has reports whether there is a body at an index.
func (s *Set) Has(index int32) bool { return s.All.Has(index) && s.At(index).Shape != nil }

// Moves reports whether there is a body at an index, that steps move while it is awake.
func (s *Set) Moves(index int32) bool {
	return s.Has(index) && s.At(index).Kind != Static && !s.At(index).Disabled
}

func (b *Body) restore() bool {
	const rounding = 1.001
	inRange := tuning.IsPose(geom.Pose{Position: b.Centre, Rotation: b.Rotation}) &&
		tuning.Within(rounding*tuning.MaxSpeed, b.Velocity) && tuning.Within(rounding*tuning.MaxSpin, b.Spin) &&
		tuning.Within(tuning.Strongest, b.Force, b.Torque, geom.V(b.Friction, b.Rolling, 0)) &&
		tuning.Within(tuning.Farthest, b.restPose.Position, b.restPose.Rotation.V, geom.V(b.restPose.Rotation.W, b.RestTime, b.Reach)) &&
		geom.Finite(b.Density, b.Damping, b.SpinDamping) && min(b.Density, b.Damping, b.SpinDamping) >= 0 &&
		min(b.Friction, b.Rolling, b.Restitution, b.RestTime, b.Reach) >= 0 && b.Restitution <= 1 && b.Locked <= AllAlong|AllAbout
	reach := b.Reach // finding it again would take as long as the shape has parts, which any number of disabled bodies may share
	if !inRange || b.setForm(b.Kind, b.Shape, b.Given) != nil {
		return false
	}
	b.Reach = reach
	b.TurnTo(b.Rotation)
	return true
}

func (d *Odometer) valid() bool {
	return tuning.Within(tuning.Strongest, geom.V(d.Travel, d.Turned, d.bounded)) && geom.Finite(d.ScaledMass) && d.ScaledMass >= 0
}
