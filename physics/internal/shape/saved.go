package shape

import (
	"errors"
	"math"
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/system/state"
	"github.com/sunder/sunder/physics/internal/tuning"
)

func init() {
	state.OnRead((*Surface).restore)
	state.OnRead((*Shape).restore)
}

var errDamaged = errors.New("a shape is damaged")

// restore completes a surface from a save, or refuses it.
func (s *Surface) restore() error {
	for i := range s.Triangles {
		t, wings := s.Triangles[i].Wide(), &s.Triangles[i].wings
		if !tuning.Within(tuning.MaxCoordinate, t.A, t.B, t.C) || t.AreaVector().Unit() == (geom.Vec{}) ||
			!tuning.Within(2, wings[0].Wide(), wings[1].Wide(), wings[2].Wide()) {
			return errDamaged
		}
	}
	if len(s.Triangles) == 0 {
		return errDamaged
	}
	s.index()
	return nil
}

// restore completes a shape from a save, or refuses it.
func (s *Shape) restore() error {
	switch {
	case len(s.Parts) == 1 && s.IsSurface():
		*s = *s.Parts[0].Surface.shape()
	case len(s.Parts) == 0 || slices.ContainsFunc(s.Parts, Part.damaged):
		return errDamaged
	default:
		*s = *New(s.Parts)
	}
	return nil
}

// damaged reports whether a part is no hull, sphere or capsule.
func (c Part) damaged() bool {
	if c.Surface != nil || c.Source < 0 || c.Traits.damaged() || !tuning.Within(tuning.Farthest, c.Centre) {
		return true
	}
	if c.Hull != nil {
		return c.IsCapsule() || c.Inner != c.Hull.Inner || c.Outer != c.Hull.Outer
	}
	const rounding = 1e-6
	return !(c.Inner >= tuning.MinRadius/2 && c.Outer <= 2*tuning.MaxCoordinate && math.Abs(c.Outer-c.Inner-c.Half.Len()) <= rounding*c.Outer)
}
