package damage

import (
	"github.com/sunder/sunder/destruct/internal/dynamics"
	"github.com/sunder/sunder/destruct/internal/store"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/internal/numeric/geom"
)

const (
	loadInterval   = 3   // steps between checks
	steadyChecks   = 3   // in a row, to tell a load from a blow
	overload       = 3   // times its own weight that a body bears without question
	loadGrowth     = 1.2 // a load that was borne must grow by this before it is tried again
	trialsPerCheck = 4
)

// strain follows the load on an overloaded body from check to check.
type strain struct {
	checks int     // for which it has been overloaded
	borne  float64 // N over all its contacts: the most that it is known to bear
}

// CrushLoaded breaks bodies that have been squeezed or bent past their strength for a while.
func (s *System) CrushLoaded() {
	if s.Bodies.Steps%loadInterval != 0 {
		return
	}
	pressed, forces := s.pressed()
	before, trials := s.strains, 0
	s.strains = nil
	for _, b := range pressed {
		force := forces[b.ID.Slot()]
		if force <= overload*s.Bodies.Gravity.Len()*float64(b.Mass.Total) || b.Material.Strength == 0 || s.Structures.Assembly(b) != 0 || !s.breakable(b) {
			continue
		}
		strained := before[b.ID]
		strained.checks++
		if strained.checks >= steadyChecks && force > loadGrowth*strained.borne && trials < trialsPerCheck {
			trials++
			strained.borne = force
			s.tryLoad(b)
		}
		if s.strains == nil {
			s.strains = map[store.ID]strain{}
		}
		s.strains[b.ID] = strained
	}
}

// pressed returns the bodies that bore a load in the last step, and the sum of the forces on each, by slot.
func (s *System) pressed() (bodies []*store.Body, forces []float64) {
	for contact := range s.Bodies.Physics.Contacts() {
		if forces == nil {
			forces = make([]float64, s.Bodies.Slots())
		}
		for _, b := range [2]*store.Body{s.Bodies.Of(contact.A), s.Bodies.Of(contact.B)} {
			if b == nil {
				continue
			}
			if forces[b.ID.Slot()] == 0 {
				bodies = append(bodies, b)
			}
			forces[b.ID.Slot()] += float64(contact.Force)
		}
	}
	return store.SortBySlot(bodies), forces
}

func (s *System) tryLoad(b *store.Body) {
	loads := s.loadsOn(b)
	if fracture.Stress(b.Mesh, loads) > b.Material.Strength {
		c := s.newCracking(b)
		c.loads, c.point = loads, geom.From(b.Mass.Centre)
		s.startBreak(b, c, geom.Vec{}, 0)
	}
}

// loadsOn returns the forces on a body, in its mesh's coordinates.
func (s *System) loadsOn(b *store.Body) []fracture.Load {
	var loads []fracture.Load
	frame := b.Frame()
	for contact := range s.Bodies.Physics.Contacts() {
		force := geom.From(contact.Normal).Scale(float64(contact.Force))
		if contact.A == b.Handle {
			force = force.Neg()
		} else if contact.B != b.Handle {
			continue
		}
		loads = append(loads, fracture.Load{Point: frame.Local(geom.From(contact.Point)).Vec3(), Force: frame.Rotation.Inverse().Rotate(force).Vec3()})
	}
	if supports := b.Supports(b.Bounds); b.Fixed && len(supports) > 0 {
		loads = append(loads, dynamics.Reactions(supports, loads)...)
	}
	return loads
}
