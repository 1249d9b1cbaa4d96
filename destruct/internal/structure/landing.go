package structure

import (
	"slices"

	"github.com/sunder/sunder/destruct/internal/dynamics"
	"github.com/sunder/sunder/destruct/internal/store"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/physics"
)

// steadyJerk is the m/s³ at which the support of what falls may change. Anything quicker is a landing, and goes by its energy.
const steadyJerk = 40

// Load is a force on a part, in the world.
type Load struct {
	Part         store.ID
	Point, Force geom.Vec
}

// loadOf returns a contact's force on the body at one side of it.
func loadOf(contact physics.Contact, side int, b *store.Body) Load {
	return Load{b.ID, geom.From(contact.Point), geom.From(contact.Normal).Scale(float64(contact.Force) * float64(2*side-1))}
}

// Landing is what the last step did to slow a falling assembly. No one collision
// tells that: a tower that lands on rubble meets only things that are far lighter than itself.
type Landing struct {
	Compound *store.Body
	Stop     dynamics.Motion // what it gained, but for its fall
}

// Weigh turns the last step's contacts into loads, and returns the landings of all that falls and touches something. They hold until the next call.
func (s *System) Weigh(dt float32) []Landing {
	clear(s.landings)
	s.landings = s.landings[:0]
	if !slices.ContainsFunc(s.assemblies, func(a *assembly) bool { return a != nil }) {
		s.backlog, s.resting, s.pushes = 0, nil, nil
		return nil
	}
	if s.bodies.Steps%weighingInterval == 0 {
		s.weighResting(float64(dt))
	}
	for a := range s.all() {
		compound := s.bodies.Find(a.compound)
		if compound == nil || s.bodies.Asleep(compound) {
			continue
		}
		if compound.Phase == store.Fading || !s.isPressed(compound) {
			a.support = geom.Vec{}
		} else {
			s.landings = append(s.landings, s.land(a, compound, float64(dt)))
		}
		a.reloaded = a.reloaded || s.bearingOf(a, compound).differs(a.solved, compound)
	}
	return s.landings
}

// bearing is what the stresses in a falling assembly follow from, in its own coordinates.
type bearing struct{ support, spin geom.Vec }

func (s *System) bearingOf(a *assembly, compound *store.Body) bearing {
	inward := compound.Frame().Rotation.Inverse()
	return bearing{inward.Rotate(a.support), inward.Rotate(geom.From(compound.State.Spin))}
}

// differs reports whether a compound's parts have been given a noticeably other acceleration.
func (b bearing) differs(before bearing, compound *store.Body) bool {
	const noticed = 0.2 // m/s²
	turning := float64(b.spin.Sub(before.spin).Len()*(1+b.spin.Add(before.spin).Len())) * float64(compound.Shape.Reach())
	return b.support.Sub(before.support).Len()+float64(turning) > noticed
}

func (s *System) isPressed(b *store.Body) bool {
	for range s.bodies.Physics.ContactsOf(b.Handle) {
		return true
	}
	return false
}

// land moves an assembly's support towards its stop, but only as fast as a steady load could change.
func (s *System) land(a *assembly, compound *store.Body, dt float64) Landing {
	stop := dynamics.Motion{
		Velocity: geom.From(compound.State.Velocity.Sub(compound.Previous.Velocity)).AddScaled(s.bodies.Gravity, -dt),
		Spin:     geom.From(compound.State.Spin.Sub(compound.Previous.Spin)),
	}
	change := stop.Velocity.Scale(1 / dt).Sub(a.support)
	a.support = a.support.AddScaled(change, min(1, steadyJerk*dt/change.Len()))
	return Landing{compound, stop}
}

// ContactsOn returns the last step's on the parts of a compound.
func (s *System) ContactsOn(compound *store.Body) (loads []Load) {
	for contact := range s.bodies.Physics.ContactsOf(compound.Handle) {
		for side, b := range s.bodies.InContact(contact) {
			if b != nil && b.Group == compound.ID {
				loads = append(loads, loadOf(contact, side, b))
			}
		}
	}
	return loads
}

// balance makes some contacts add up to a whole. That adds their friction, which the physics doesn't report, and takes out their jolts.
func balance(loads []Load, whole geom.Vec) {
	var sum float64
	for _, l := range loads {
		whole = whole.Sub(l.Force)
		sum += l.Force.Len()
	}
	for i := range loads {
		loads[i].Force = loads[i].Force.AddScaled(whole, loads[i].Force.Len()/sum)
	}
}
