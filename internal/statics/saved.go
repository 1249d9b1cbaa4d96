package statics

import (
	"errors"
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/system/state"
)

// These check what is read from a saved world.
func init() {
	state.OnRead(func(s *Section) error {
		if s.count < 1 || s.count > len(s.outline) || !(s.Area > 0) || !s.Centre.Finite() || !s.Normal.Finite() {
			return errors.New("a bond is damaged")
		}
		return nil
	})
	state.OnRead(func(m *Mortar) error {
		if !(m.Reach >= 0 && m.Brittleness >= 0 && geom.Finite(m.Reach, m.Brittleness)) {
			return errors.New("a mortar is damaged")
		}
		return nil
	})
	state.OnRead(func(s *Island) error {
		parts := uint(len(s.Parts))
		absent := func(p Part) bool { return p.Gone || !p.Centre.Finite() }
		stray := func(b Bond) bool {
			return uint(b.A) >= parts || b.A == b.B || b.B != Ground && uint(b.B) >= parts || b.B == Ground && !s.Grounded || b.Section == nil || b.Mortar == nil
		}
		if parts == 0 || slices.ContainsFunc(s.Parts, absent) || slices.ContainsFunc(s.Bonds, stray) {
			return errors.New("a structure is damaged")
		}
		return nil
	})
}
