package structure

import (
	"slices"

	"github.com/sunder/sunder/destruct/internal/store"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/statics"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
)

// origin is the falling assembly that some islands have come from. They keep its coordinates.
type origin struct {
	*store.Body // its compound, which has left the world
	support     geom.Vec
}

// group gives each island the bodies that it needs, and returns those that fall. Each keeps the momentum that
// its parts have. From is nil if the islands stood, and so are in the world's coordinates.
func (s *System) group(islands []*statics.Island, from *origin) (falling []*store.Body) {
	s.weighed = 0
	for _, island := range islands {
		parts := make([]*store.Body, len(island.Parts))
		for i := range parts {
			parts[i] = s.bodies.Find(store.ID(island.Parts[i].Key))
		}
		if island.Grounded {
			s.stand(island, parts)
			continue
		}
		if compound := s.fallAsOne(island, parts, from); compound != nil {
			falling = append(falling, compound)
			continue
		}
		for _, b := range parts {
			s.setLoose(b)
		}
		falling = append(falling, parts...)
	}
	return falling
}

func (s *System) newAssembly(island *statics.Island, parts []*store.Body) *assembly {
	slot := slices.Index(s.assemblies, nil)
	if slot < 0 {
		slot = len(s.assemblies)
		s.assemblies = append(s.assemblies, nil)
	}
	a := &assembly{number: int32(slot + 1), islands: []*statics.Island{island}, solving: solving{unsettled: true}}
	s.assemblies[slot] = a
	for i, b := range parts {
		s.setMember(b, member{assembly: a.number, index: int32(i)})
	}
	return a
}

func (s *System) stand(island *statics.Island, parts []*store.Body) {
	s.newAssembly(island, parts)
	for _, b := range parts {
		if !b.Fixed {
			s.bodies.SetFixed(b, true)
		}
	}
}

// fallAsOne makes a compound of an island's parts. It returns nil for a lone part, or if the physics refuses.
func (s *System) fallAsOne(island *statics.Island, parts []*store.Body, from *origin) *store.Body {
	if len(parts) < 2 {
		return nil
	}
	frame, support := physics.State{}, s.bodies.Gravity.Neg()
	if from != nil {
		frame, support = from.State, from.support
	}
	total, centre, inertia := island.Mass()
	compound := s.bodies.AddCompound(parts, mesh.Mass{Total: float32(total), Centre: centre.Vec3(), Inertia: inertia.Mat3()}, frame)
	if compound == nil {
		return nil
	}
	a := s.newAssembly(island, parts)
	a.compound, a.support = compound.ID, support
	s.setMember(compound, member{assembly: a.number})
	for _, b := range parts {
		s.bodies.Physics.SetEnabled(b.Handle, false)
		s.unfix(b)
		s.bodies.Attach(b, compound)
		s.joints.Untie(b)
	}
	return compound
}

// setLoose makes a part a body by itself, where it is.
func (s *System) setLoose(b *store.Body) {
	s.setMember(b, member{})
	s.unfix(b)
	if b.Carried() {
		s.bodies.Detach(b)
		s.joints.Untie(b)
	}
}

func (s *System) unfix(b *store.Body) {
	if b.Fixed {
		s.bodies.SetFixed(b, false)
		s.bodies.Report(store.Loosened, b)
	}
}

// dissolve forgets an assembly, and its compound. Its parts must be given other places.
func (s *System) dissolve(a *assembly) {
	if compound := s.bodies.Find(a.compound); compound != nil {
		s.setMember(compound, member{})
		s.bodies.Drop(compound)
	}
	s.assemblies[a.number-1] = nil
}

// BeginStep regroups, and takes what falls as it is then, or a blade's push would pass for a landing.
func (s *System) BeginStep() {
	s.Regroup()
	for a := range s.all() {
		if compound := s.bodies.Find(a.compound); compound != nil {
			compound.Previous = compound.State
		}
	}
}
