package structure

import (
	"slices"

	"github.com/sunder/sunder/destruct/internal/masonry"
	"github.com/sunder/sunder/destruct/internal/store"
	"github.com/sunder/sunder/internal/statics"
)

// slightLoss is the share of a part's mass that a hole may take, and its assembly not be solved again.
const slightLoss = 0.02

// succeed gives a standing part's place to what a tool has left of it, if that changes no bond, and reports whether it did.
// A bullet in a large building then costs no regrouping and no statics.
func (s *System) succeed(whole *store.Body, children []*store.Body) bool {
	a := s.of(whole)
	if a == nil || a.compound != 0 || len(children) == 0 || children[0] == nil || children[0].Hole == nil ||
		slices.ContainsFunc(children[1:], func(b *store.Body) bool { return b != nil }) {
		return false
	}
	if round, running := s.jobs.Take(a.job); running {
		s.Land(round)
	}
	if a.changed {
		return false
	}
	heir, place := children[0], s.memberOf(whole)
	heir.Rest = whole.Rest
	island := masonry.Succeed(a.islands[0], place.index, blockOf(heir))
	if island == nil {
		return false
	}
	a.islands = []*statics.Island{island}
	a.reloaded = a.reloaded || heir.Mass.Total < (1-slightLoss)*whole.Mass.Total
	s.setMember(heir, place)
	s.setMember(whole, member{})
	for i := range s.resting {
		if s.resting[i].Part == whole.ID {
			s.resting[i].Part = heir.ID
		}
	}
	for i := range a.jolts {
		if a.jolts[i].Part == whole.ID {
			a.jolts[i].Part = heir.ID
		}
	}
	return true
}
