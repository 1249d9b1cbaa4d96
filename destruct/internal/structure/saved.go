package structure

import (
	"slices"

	"github.com/sunder/sunder/destruct/internal/job"
	"github.com/sunder/sunder/destruct/internal/store"
)

// Valid reports whether structures that have been read from a save hold together.
func (s *System) Valid() bool {
	if len(s.members) > s.bodies.Slots() || s.turn < 0 || s.turn > len(s.assemblies) {
		return false
	}
	placed := make([]bool, len(s.members)) // in an island, or as a compound
	for slot, a := range s.assemblies {
		if a != nil && (int(a.number) != slot+1 || !s.validAssembly(a, placed)) {
			return false
		}
	}
	unaccounted := slices.Clone(s.members)
	for b := range s.bodies.All() {
		m := s.memberOf(b)
		if m.assembly != 0 && !placed[b.ID.Slot()] || m.assembly == 0 && (b.Carried() || b.Role == store.Compound) || m.bonded && b.Role != store.Prop {
			return false
		}
		if m != (member{}) {
			unaccounted[b.ID.Slot()] = member{}
		}
	}
	for ticket, work := range s.jobs.All() {
		if round, ok := work.(*Round); ok && !s.validRound(ticket, round) {
			return false
		}
	}
	return !slices.ContainsFunc(unaccounted, func(m member) bool { return m != member{} }) && s.validReplacements()
}

func (s *System) numbered(number int32) bool { return number > 0 && int(number) <= len(s.assemblies) }

func (s *System) validAssembly(a *assembly, placed []bool) bool {
	if len(a.islands) == 0 || len(a.islands) > 1 && !a.changed {
		return false
	}
	if a.compound != 0 {
		compound := s.bodies.Find(a.compound)
		if s.memberOf(compound).assembly != a.number || compound.Role != store.Compound {
			return false
		}
		placed[compound.ID.Slot()] = true
	}
	for _, island := range a.islands {
		for i, part := range island.Parts {
			b := s.bodies.Find(store.ID(part.Key))
			m := s.memberOf(b)
			if !s.Bonded(b) && a.changed {
				continue
			}
			if m.assembly != a.number || b.Role != store.Prop || b.Group != a.compound || b.Fixed != (a.compound == 0) ||
				placed[b.ID.Slot()] || len(a.islands) == 1 && int(m.index) != i {
				return false
			}
			placed[b.ID.Slot()] = true
		}
	}
	return true
}

func (s *System) validRound(ticket job.Ticket, round *Round) bool {
	if !s.numbered(round.assembly) {
		return false
	}
	a := s.assemblies[round.assembly-1]
	return a == nil || a.job != ticket || a.islands[0] == round.island
}

func (s *System) validReplacements() bool {
	seen := map[store.ID]bool{}
	for _, r := range s.replacements {
		if r.assembly != 0 && (!s.numbered(r.assembly) || s.assemblies[r.assembly-1] == nil) {
			return false
		}
		for _, id := range r.children {
			if seen[id] || !s.memberOf(s.bodies.Find(id)).bonded {
				return false
			}
			seen[id] = true
		}
	}
	return true
}
