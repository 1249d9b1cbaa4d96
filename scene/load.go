package scene

import (
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/internal/geom"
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
	force  float64 // N over all its contacts
	checks int     // for which that has been an overload
	borne  float64 // the most that it is known to bear
}

// breakLoaded crushes bodies that have been squeezed or bent past their strength for a while.
func (w *World) breakLoaded() {
	if w.steps%loadInterval != 0 {
		return
	}
	for _, b := range w.bodies {
		b.strain.force = 0
	}
	for contact := range w.physics.Contacts() {
		for _, b := range [2]*body{w.byID[contact.A], w.byID[contact.B]} {
			if b != nil {
				b.strain.force += float64(contact.Force)
			}
		}
	}
	trials := 0
	for _, b := range w.bodies {
		s := &b.strain
		if !b.breakable() || b.material.Strength == 0 || s.force < overload*gravity*float64(b.mass.Total) {
			s.checks, s.borne = 0, 0
			continue
		}
		if s.checks++; s.checks >= steadyChecks && s.force > loadGrowth*s.borne && trials < trialsPerCheck {
			trials++
			s.borne = s.force
			w.tryLoad(b)
		}
	}
}

func (w *World) tryLoad(b *body) {
	loads := w.loadsOn(b)
	if fracture.Stress(b.mesh, loads) <= b.material.Strength {
		return
	}
	b.busy = true
	whole, options := b.form, w.breakOptions(b)
	w.startJob(4*b.mesh.TriangleCount(), func() func() {
		result := whole.wrecked(fracture.Crush(whole.mesh, loads, whole.material, options))
		return func() {
			b.busy = false
			w.refuse(b.name, result.err, &swing{})
			if len(result.pieces) > 0 && w.holds(b) {
				// The cracks are paid for by the load's work, so there is none to spare for a burst.
				w.replace(b, result.pieces, make([]motion, len(result.pieces)), b.centre())
			}
		}
	})
}

// loadsOn returns the forces on a body, in its mesh's coordinates.
func (w *World) loadsOn(b *body) []fracture.Load {
	var loads []fracture.Load
	frame := b.frame()
	for contact := range w.physics.Contacts() {
		force := geom.From(contact.Normal).Scale(float64(contact.Force))
		if contact.A == b.id {
			force = force.Neg()
		} else if contact.B != b.id {
			continue
		}
		loads = append(loads, fracture.Load{
			Point: frame.Local(geom.From(contact.Point)).Vec3(), Force: frame.Rotation.Inverse().Rotate(force).Vec3(),
		})
	}
	if b.anchored {
		loads = append(loads, reactions(b.form, loads)...)
	}
	return loads
}

// reactions returns the forces that balance some loads, if the corners of a form's anchors are equal springs.
func reactions(f *form, loads []fracture.Load) []fracture.Load {
	var corners []geom.Vec
	var middle geom.Vec
	for _, anchor := range f.anchors {
		if !anchor.Overlaps(f.box) {
			continue
		}
		ends := [2]geom.Vec{anchor.Min.Max(f.box.Min), anchor.Max.Min(f.box.Max)}
		for i := range 8 {
			corner := geom.V(ends[i&1].X, ends[i>>1&1].Y, ends[i>>2].Z)
			corners, middle = append(corners, corner), middle.Add(corner)
		}
	}
	share := 1 / float64(len(corners))
	middle = middle.Scale(share)
	var force, torque geom.Vec
	for _, load := range loads {
		force = force.Add(geom.From(load.Force))
		torque = torque.Add(geom.From(load.Point).Sub(middle).Cross(geom.From(load.Force)))
	}
	var stiffness geom.Mat
	for _, corner := range corners {
		stiffness = stiffness.Add(swept(corner.Sub(middle)))
	}
	twist := stiffness.Inverse().Apply(torque)
	balance := make([]fracture.Load, len(corners))
	for i, corner := range corners {
		balance[i] = fracture.Load{Point: corner.Vec3(), Force: twist.Cross(corner.Sub(middle)).AddScaled(force, share).Neg().Vec3()}
	}
	return balance
}
