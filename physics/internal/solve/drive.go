package solve

// Few bodies have forces, damping or locks, so the solver lists those and the others pay nothing.

import (
	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/system/task"
	"github.com/sunder/sunder/physics/internal/rigid"
	"github.com/sunder/sunder/physics/internal/simd"
	"github.com/sunder/sunder/physics/internal/tuning"
)

// drive is what each substep does to a body besides pulling it down.
type drive struct {
	motion       *rigid.Motion
	push, twist  simd.Vec // the change of velocity and of spin
	kept, spinOn float32  // the shares of them that damping leaves
}

// lock holds 1 for each axis that a body is free on, and 0 for the others.
type lock struct {
	motion       *rigid.Motion
	along, about simd.Vec
}

// prepareDrives uses up the forces.
func (s *Solver) prepareDrives() {
	h := float64(s.h)
	s.drives, s.locks = s.drives[:0], s.locks[:0]
	for slot := range s.driven.All {
		b, m := s.bodies.At(s.bodies.Awake[slot]), &s.Motions[slot+1]
		s.drives = append(s.drives, drive{
			motion: m,
			push:   simd.Narrow(b.Force.Scale(h * b.InvMass).Capped(tuning.MaxSpeed)),
			twist:  simd.Narrow(b.InvInertia.Apply(b.Torque).Scale(h).Capped(tuning.MaxSpin)),
			kept:   float32(fmath.Exp(float64(-h * float64(b.Damping)))),
			spinOn: float32(fmath.Exp(float64(-h * float64(b.SpinDamping)))),
		})
		b.Force, b.Torque = geom.Vec{}, geom.Vec{}
		if b.Locked != 0 {
			s.locks = append(s.locks, lock{m, simd.Narrow(b.Locked.Free(rigid.AlongX)), simd.Narrow(b.Locked.Free(rigid.AboutX))})
		}
	}
}

func (s *Solver) applyDrives() {
	task.Share(s.workers, s, (*Solver).driveBodies, motionGrain, 0, len(s.drives))
	s.applyLocks()
}

func (s *Solver) driveBodies(_, from, to int) {
	for _, d := range s.drives[from:to] {
		d.motion.Velocity = simd.Vec{}.AddScaled(d.motion.Velocity.AddScaled(d.push, 1), d.kept)
		d.motion.Spin = simd.Vec{}.AddScaled(d.motion.Spin.AddScaled(d.twist, 1), d.spinOn)
	}
}

// applyLocks must follow each impulse that a body takes, as the kernels know only one mass for all axes.
func (s *Solver) applyLocks() {
	if len(s.locks) > 0 {
		task.Share(s.workers, s, (*Solver).lockBodies, motionGrain, 0, len(s.locks))
	}
}

func (s *Solver) lockBodies(_, from, to int) {
	for _, l := range s.locks[from:to] {
		l.motion.Velocity, l.motion.Spin = l.motion.Velocity.Mul(l.along), l.motion.Spin.Mul(l.about)
	}
}
