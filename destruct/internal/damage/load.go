package damage

import (
	"maps"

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
	step   int     // of the last of them
	borne  float64 // N over all its contacts: the most that it is known to bear
}

// CrushLoaded breaks bodies that have been squeezed or bent past their strength for a while.
func (s *System) CrushLoaded() {
	if s.Bodies.Steps%loadInterval != 0 {
		return
	}
	trials := 0
	s.findPressed()
	for _, b := range s.pressed {
		force := s.forceOn(b)
		if force <= overload*s.Bodies.Gravity.Len()*float64(b.Mass.Total) || mostStress(b, force) <= b.Material.Strength {
			continue
		}
		strained := s.strains[b.ID]
		strained.checks++
		strained.step = s.Bodies.Steps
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
	for _, b := range s.grit {
		s.grind(b)
	}
	clear(s.pressed) // or they would keep meshes alive
	clear(s.grit)
	maps.DeleteFunc(s.strains, func(_ store.ID, strained strain) bool { return strained.step != s.Bodies.Steps })
}

// forceOn sums those of a body's contacts in the last step, whichever way they push.
func (s *System) forceOn(b *store.Body) (force float64) {
	for contact := range s.Bodies.Physics.ContactsOf(b.Handle) {
		force += float64(contact.Force)
	}
	return force
}

// findPressed lists the bodies that touched something in the last step and that a load may break, in the order of their slots.
// Shards count only under something of the game's: a heap that went on crushing itself would never rest.
func (s *System) findPressed() {
	s.pressed, s.grit = s.pressed[:0], s.grit[:0]
	for first, second := range s.Bodies.Physics.Pairs() {
		pair := [2]*store.Body{s.Bodies.Of(first), s.Bodies.Of(second)}
		if pair[0] == nil || pair[1] == nil {
			continue
		}
		for side, b := range pair {
			by := pair[1-side]
			rubble := b.IsDebris() && (b.Breaks > 0 || s.Room <= 0)
			if isGrit(b, by) {
				s.grit = append(s.grit, b)
			} else if (!rubble || isTheGames(by) || by.Platform) && b.Material.Strength > 0 && s.Structures.Assembly(b) == 0 && s.breakable(b) {
				s.pressed = append(s.pressed, b)
			}
		}
	}
	s.pressed, s.grit = store.SortBySlot(s.pressed), store.SortBySlot(s.grit)
}

// mostStress bounds what some newtons could do to a body, bending it across its length as if it were as thin as its volume allows.
// That clears most bodies in a stack far more quickly than [fracture.Stress] would.
func mostStress(b *store.Body, force float64) float64 {
	size, volume := b.Bounds.Size().Len(), float64(b.Mass.Total)/b.Material.Density
	thinnest := volume / float64(b.Size()*b.Size())
	if !b.Fixed {
		force /= 2 // the other half holds it up
	}
	return 6 * force * size * size / (volume * thinnest)
}

func (s *System) tryLoad(b *store.Body) {
	loads := s.loadsOn(b)
	if fracture.Stress(b.Mesh, loads) > b.Material.Strength {
		s.crush(b, loads)
	}
}

// crush breaks a body under loads in its own coordinates. The pieces of a part stay lodged, for the statics to judge.
func (s *System) crush(b *store.Body, loads []fracture.Load) {
	c := s.newCracking(b)
	c.loads, c.point = loads, geom.From(b.Mass.Centre)
	if s.Structures.Assembly(b) != 0 {
		c.seam = b.OpenSeam()
	}
	s.startBreak(b, c, geom.Vec{}, scatter{})
}

// SnapBeams breaks the long parts of structures that are bent past their strength.
func (s *System) SnapBeams() {
	for _, beam := range s.Structures.TakeBeams() {
		b := s.Bodies.Find(store.ID(beam.Key))
		if s.Structures.Assembly(b) == 0 || !b.Fixed || b.Material.Strength == 0 || beam.Stress <= b.Material.Strength {
			continue
		}
		if !s.breakable(b) {
			if s.immune(b) {
				s.Structures.Reload(b)
			}
			continue
		}
		frame, loads := b.Frame(), make([]fracture.Load, len(beam.Loads))
		for i, l := range beam.Loads {
			loads[i] = fracture.Load{Point: frame.Local(l.Point).Vec3(), Force: frame.Rotation.Inverse().Rotate(l.Force).Vec3()}
		}
		s.crush(b, loads)
	}
}

// loadsOn returns the forces on a body, in its mesh's coordinates.
func (s *System) loadsOn(b *store.Body) []fracture.Load {
	var loads []fracture.Load
	frame := b.Frame()
	for contact := range s.Bodies.Physics.ContactsOf(b.Handle) {
		force := geom.From(contact.Normal).Scale(float64(contact.Force))
		if contact.A == b.Handle {
			force = force.Neg()
		}
		loads = append(loads, fracture.Load{Point: frame.Local(geom.From(contact.Point)).Vec3(), Force: frame.Rotation.Inverse().Rotate(force).Vec3()})
	}
	if supports := b.Supports(b.Bounds); b.Fixed && len(supports) > 0 {
		loads = append(loads, dynamics.Reactions(supports, loads)...)
	}
	return loads
}
