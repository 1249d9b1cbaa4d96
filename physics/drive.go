package physics

// Few bodies have forces, damping or locks, so the solver lists those and the others pay nothing.

import (
	"math"

	"github.com/sunder/sunder/internal/numeric/geom"
)

// drive is what each substep does to a body besides pulling it down.
type drive struct {
	motion       *motion
	push, twist  vec     // the change of velocity and of spin
	kept, spinOn float32 // the shares of them that damping leaves
}

// lock holds 1 for each axis that a body is free on, and 0 for the others.
type lock struct {
	motion       *motion
	along, about vec
}

func (b *body) driven() bool {
	return b.kind == Dynamic && (b.locked != 0 || b.damping > 0 || b.spinDamping > 0 || b.force != geom.Vec{} || b.torque != geom.Vec{})
}

// prepareDrives uses up the forces.
func (w *World) prepareDrives() {
	s, h := &w.solver, float64(w.solver.h)
	s.drives, s.locks = s.drives[:0], s.locks[:0]
	for slot, index := range w.awake {
		if !w.drifts[index].driven {
			continue
		}
		b, m := w.bodies.at(index), &s.motions[slot+1]
		s.drives = append(s.drives, drive{
			motion: m,
			push:   narrow(capped(b.force.Scale(h*b.invMass), maxSpeed)),
			twist:  narrow(capped(b.invInertia.Apply(b.torque).Scale(h), maxSpin)),
			kept:   float32(math.Exp(-h * float64(b.damping))),
			spinOn: float32(math.Exp(-h * float64(b.spinDamping))),
		})
		b.force, b.torque = geom.Vec{}, geom.Vec{}
		if b.locked != 0 {
			s.locks = append(s.locks, lock{m, narrow(b.locked.free(AlongX)), narrow(b.locked.free(AboutX))})
		}
	}
}

func (s *solver) applyDrives() {
	for _, d := range s.drives {
		d.motion.velocity = vec{}.addScaled(d.motion.velocity.addScaled(d.push, 1), d.kept)
		d.motion.spin = vec{}.addScaled(d.motion.spin.addScaled(d.twist, 1), d.spinOn)
	}
	s.applyLocks()
}

// applyLocks must follow each impulse that a body takes, as the kernels know only one mass for all axes.
func (s *solver) applyLocks() {
	for _, l := range s.locks {
		l.motion.velocity, l.motion.spin = l.motion.velocity.mul(l.along), l.motion.spin.mul(l.about)
	}
}
