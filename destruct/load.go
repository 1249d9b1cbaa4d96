package destruct

import (
	"github.com/sunder/sunder/destruct/internal/dynamics"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/mesh"
)

const (
	loadInterval   = 3   // steps between checks
	steadyChecks   = 3   // in a row, to tell a load from a blow
	overload       = 3   // times its own weight that a body bears without question
	loadGrowth     = 1.2 // a load that was borne must grow by this before it is tried again
	trialsPerCheck = 4
)

// strain follows the load on a body from check to check.
type strain struct {
	checks int     // for which it has been overloaded
	borne  float64 // N over all its contacts: the most that it is known to bear
}

// crushLoaded breaks bodies that have been squeezed or bent past their strength for a while.
func (w *World) crushLoaded() {
	if w.clock.steps%loadInterval != 0 {
		return
	}
	forces := make([]float64, len(w.bodies.slots))
	for contact := range w.bodies.physics.Contacts() {
		for _, b := range [2]*body{w.bodies.of(contact.A), w.bodies.of(contact.B)} {
			if b != nil {
				forces[b.id.slot] += float64(contact.Force)
			}
		}
	}
	trials, gravity := 0, w.gravity.Len()
	for b := range w.bodies.all() {
		force := forces[b.id.slot]
		if force <= overload*gravity*float64(b.mass.Total) || b.material.Strength == 0 || b.assembly != 0 || !w.breakable(b) {
			b.strain = strain{}
			continue
		}
		b.strain.checks++
		if b.strain.checks >= steadyChecks && force > loadGrowth*b.strain.borne && trials < trialsPerCheck {
			trials++
			b.strain.borne = force
			w.tryLoad(b)
		}
	}
}

func (w *World) tryLoad(b *body) {
	loads := w.loadsOn(b)
	if fracture.Stress(b.mesh, loads) <= b.material.Strength {
		return
	}
	crush := func(m *mesh.Mesh, material fracture.Material, options *fracture.Options) (fracture.Result, error) {
		return fracture.Crush(m, loads, material, options)
	}
	// The cracks are paid for by the load's work, so there is none to spare for a burst.
	still := func(_ *World, _ *body, broken shards) []dynamics.Motion {
		return make([]dynamics.Motion, len(broken.pieces))
	}
	w.breakInMotion(b, w.planBreak(b, crush), geom.From(b.mass.Centre), still)
}

// loadsOn returns the forces on a body, in its mesh's coordinates.
func (w *World) loadsOn(b *body) []fracture.Load {
	var loads []fracture.Load
	frame := b.frame()
	for contact := range w.bodies.physics.Contacts() {
		force := geom.From(contact.Normal).Scale(float64(contact.Force))
		if contact.A == b.handle {
			force = force.Neg()
		} else if contact.B != b.handle {
			continue
		}
		loads = append(loads, fracture.Load{Point: frame.Local(geom.From(contact.Point)).Vec3(), Force: frame.Rotation.Inverse().Rotate(force).Vec3()})
	}
	if supports := b.supports(b.bounds); b.fixed && len(supports) > 0 {
		loads = append(loads, dynamics.Reactions(supports, loads)...)
	}
	return loads
}
