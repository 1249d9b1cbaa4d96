package store

import (
	"slices"

	"github.com/sunder/sunder/destruct/internal/dynamics"
	"github.com/sunder/sunder/destruct/internal/prop"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
)

// Carrier returns the body that the physics moves for one: its compound, or itself.
func (s *Store) Carrier(b *Body) *Body {
	if b.Carried() {
		return s.Find(b.Group)
	}
	return b
}

// PartOf is [Store.Of] for the piece that has a part of a shape. It is nil if that has just left its compound.
func (s *Store) PartOf(handle physics.BodyID, part int) *Body {
	b := s.Of(handle)
	if b == nil || b.Role != Compound {
		return b
	}
	if part < len(b.Members) {
		if member := s.Find(b.Members[part]); member != nil && member.Group == b.ID {
			return member
		}
	}
	return nil
}

// InImpact returns the parts that collided. Either is nil if it has gone.
func (s *Store) InImpact(impact physics.Impact) [2]*Body {
	return [2]*Body{s.PartOf(impact.A, impact.PartA), s.PartOf(impact.B, impact.PartB)}
}

// InContact returns the parts that touch. Either is nil if it has gone.
func (s *Store) InContact(contact physics.Contact) [2]*Body {
	return [2]*Body{s.PartOf(contact.A, contact.PartA), s.PartOf(contact.B, contact.PartB)}
}

// Parts returns those that a compound still has, and none for any other body.
func (s *Store) Parts(compound *Body) []*Body {
	if compound.Role != Compound {
		return nil
	}
	parts := make([]*Body, 0, len(compound.Members))
	for _, id := range compound.Members {
		if b := s.Find(id); b != nil && b.Group == compound.ID {
			parts = append(parts, b)
		}
	}
	return parts
}

// AddCompound adds a body with the shapes and the momentum of some parts, for [Store.Attach] to give them to.
// Their rest poses and the mass are in the coordinates of a frame. It returns nil if the physics refuses that.
func (s *Store) AddCompound(parts []*Body, mass mesh.Mass, frame physics.State) *Body {
	shapes, bounds := make([]physics.Part, len(parts)), geom.EmptyBox()
	for i, b := range parts {
		bounds = bounds.Union(b.Bounds.Moved(b.Rest))
		shapes[i] = physics.Part{Shape: b.Shape, Position: b.Rest.Position.Vec3(), Rotation: b.Rest.Rotation.Quat32(), Traits: s.carriedTraits(b)}
	}
	shape, err := physics.Compound(shapes...)
	if err != nil {
		return nil
	}
	first := parts[0]
	c := &Body{
		Traits:   &prop.Traits{Material: first.Material, Filter: first.Filter, Damping: first.Damping, SpinDamping: first.SpinDamping, Unbreakable: true},
		Geometry: &prop.Geometry{Shape: shape, Mass: mass, Bounds: bounds},
		Role:     Compound, Members: PieceIDs(parts), State: physics.State{Position: frame.Position, Rotation: frame.Rotation},
	}
	c.Debris = !slices.ContainsFunc(parts, func(b *Body) bool { return b.Original && !b.Debris && !b.Fixed })
	c.Watched = slices.ContainsFunc(parts, func(b *Body) bool { return b.Watched })
	c.State = c.Rigid().Plus(c.Rigid().Gather(len(parts), func(i int) dynamics.Body { return parts[i].Rigid() }))
	if s.Insert(c, false) != nil {
		return nil
	}
	return c
}

// carriedTraits returns what a part has of its own in a compound: all that it would have if it fell alone.
func (s *Store) carriedTraits(b *Body) *physics.Traits {
	return &physics.Traits{Friction: float32(b.Material.Friction), Restitution: float32(b.Material.Restitution), Filter: s.looseFilterOf(b)}
}

// Attach has a compound move one of its members from now on.
func (s *Store) Attach(b, compound *Body) {
	if b.Carried() {
		s.NoteOrigin(b, b.Group)
	}
	b.Group = compound.ID
	s.carryPart(compound.Frame(), compound.Rigid().Centre(), compound, b)
}

// Detach makes a part move by itself, from where its compound has taken it.
func (s *Store) Detach(b *Body) {
	s.Place(b)
	s.NoteOrigin(b, b.Group)
	b.Group = 0
	s.Physics.SetFilter(b.Handle, s.FilterOf(b))
	s.Physics.SetEnabled(b.Handle, true)
	s.Revision++
}

// Place brings a body's own handle up to date, if a compound moves it.
func (s *Store) Place(b *Body) {
	if b.Carried() {
		_ = s.SetState(b, b.State) // its compound's state was in range
	}
}

// carry gives a compound's parts the states that follow from its own.
func (s *Store) carry(compound *Body) {
	frame, centre := compound.Frame(), compound.Rigid().Centre()
	for _, id := range compound.Members {
		if b := s.Find(id); b != nil && b.Group == compound.ID {
			s.carryPart(frame, centre, compound, b)
		}
	}
}

func (s *Store) carryPart(frame geom.Pose, centre geom.Vec, compound, b *Body) {
	pose := frame.Mul(b.Rest)
	motion := dynamics.Motion{Velocity: geom.From(compound.State.Velocity), Spin: geom.From(compound.State.Spin)}
	b.State = StateAt(pose)
	b.State.Velocity = motion.At(pose.Apply(geom.From(b.Mass.Centre)).Sub(centre)).Velocity.Vec3()
	b.State.Spin = compound.State.Spin
	s.Touch(b)
}
