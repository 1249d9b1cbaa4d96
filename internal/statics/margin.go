package statics

// Strengthen raises the mortar of each bond that needs it, so that the island bears a margin times a loading.
// Bonds between the same two parts keep one mortar, since that is all that their pieces inherit.
func (s *Island) Strengthen(loading Loading, margin float64) {
	s.Solve(loading, tolerance/2)
	raised := map[[2]uint64]*Mortar{}
	for i, reaction := range s.Reactions() {
		b := &s.Bonds[i]
		keys, have := s.Keys(b), *b.Mortar
		if earlier := raised[keys]; earlier != nil {
			have = *earlier
		}
		need := have
		need.Tension = max(have.Tension, margin*reaction.Tension)
		need.Shear = max(have.Shear, margin*reaction.Shear)
		need.Compression = max(have.Compression, margin*reaction.Compression)
		if need != have {
			raised[keys] = &need
		}
	}
	for i := range s.Bonds {
		if mortar := raised[s.Keys(&s.Bonds[i])]; mortar != nil {
			s.Bonds[i].Mortar = mortar
		}
	}
}
