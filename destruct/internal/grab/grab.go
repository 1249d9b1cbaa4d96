// Package grab drags bodies by a point, as a damped spring would.
package grab

import (
	"slices"

	"github.com/sunder/sunder/destruct/internal/dynamics"
	"github.com/sunder/sunder/destruct/internal/store"
	"github.com/sunder/sunder/internal/numeric/geom"
)

const (
	pullRate     = 12  // per second: how fast the gap to the target closes
	pullResponse = 35  // per second: how fast the body takes up that speed
	pullDamping  = 6   // per second, of its spin
	carriedShare = 0.7 // of a ragdoll's weight that doesn't hang from the limb that is pulled
)

// Limits bound a pull, in N and m/s².
type Limits struct{ MaxForce, MaxAcceleration float32 }

// Pull draws a point of a body, in its own coordinates, towards a target in the world.
type Pull struct {
	Body          store.ID
	Point, Target geom.Vec
}

// System holds the pulls of this step and the next.
type System struct {
	bodies *store.Store `state:"scratch"`

	Limits        Limits
	next, present []Pull
}

// Connect builds the system on a store.
func (s *System) Connect(bodies *store.Store) { s.bodies = bodies }

// Add asks for a pull in the next step.
func (s *System) Add(p Pull) { s.next = append(s.next, p) }

// Holds reports whether a body is being pulled in this step.
func (s *System) Holds(id store.ID) bool {
	return slices.ContainsFunc(s.present, func(p Pull) bool { return p.Body == id })
}

// Apply gives this step's pulls their impulses.
func (s *System) Apply(dt float32) {
	s.present, s.next = s.next, nil
	for _, p := range s.present {
		if b := s.bodies.Find(p.Body); b != nil && dt > 0 && !b.Fixed && b.Phase != store.Suspended && b.Phase != store.Disabled {
			s.pull(b, p, float64(dt))
		}
	}
}

func (s *System) pull(b *store.Body, p Pull, dt float64) {
	point, gravity := b.Frame().Apply(p.Point), s.bodies.Gravity
	b = s.bodies.Carrier(b)
	s.bodies.Accelerate(b, dynamics.Motion{Spin: geom.From(b.State.Spin).Scale(-min(pullDamping*dt, 1))})
	wanted := p.Target.Sub(point).Scale(pullRate)
	change := wanted.Sub(b.Rigid().VelocityAt(point)).Scale(min(pullResponse*dt, 1)).AddScaled(gravity, -dt)
	impulse := b.Rigid().Mobility(point).Solve(change)
	limit := float64(min(s.Limits.MaxForce, s.Limits.MaxAcceleration*s.bodies.PieceMass(b))) * dt
	s.bodies.ApplyImpulse(b, impulse.Scale(min(limit/impulse.Len(), 1)), point)
	for _, other := range s.bodies.Limbs(b) {
		if other != b { // one limb is too light to lift the rest
			s.bodies.Accelerate(other, dynamics.Motion{Velocity: gravity.Scale(-carriedShare * dt)})
		}
	}
}
