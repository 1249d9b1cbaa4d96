package poly

import (
	"errors"
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/system/state"
)

func init() {
	state.OnRead((*Patch).check)
	state.OnRead((*Solid).check)
}

var errDamaged = errors.New("a mesh is damaged")

// check makes sure that a patch from a save can be walked. Its solid checks what depends on the layout.
func (p *Patch) check() error {
	start := int32(0)
	for _, face := range p.Faces {
		if face.End < start+3 {
			return errDamaged
		}
		start = face.End
	}
	outside := func(c Corner) bool {
		return uint(c.Point) >= uint(len(p.Points)) || uint(c.Vertex) >= uint(len(p.Vertices))
	}
	stray := func(s Seam) bool { return uint(s.Point) >= uint(len(p.Points)) }
	infinite := func(at Point) bool { return !geom.Finite(at.X, at.Y, at.Z) }
	if len(p.Faces) == 0 || int(start) != len(p.Corners) || !p.Box.Min.Finite() || !p.Box.Max.Finite() ||
		slices.ContainsFunc(p.Corners, outside) || slices.ContainsFunc(p.Seams, stray) || slices.ContainsFunc(p.Points, infinite) {
		return errDamaged
	}
	return nil
}

func (s *Solid) check() error {
	const mostSeams, mostJoints = 1 << 27, 1 << 16
	if uint(s.SeamCount) > mostSeams || uint(s.Joints) > mostJoints || len(s.Patches) > 0 && (!s.Box.Min.Finite() || !s.Box.Max.Finite()) {
		return errDamaged
	}
	unknown := func(seam Seam) bool { return uint(seam.ID) >= uint(s.SeamCount) }
	boneless := func(i Influence) bool { return int(slices.Max(i.Joints[:])) >= s.Joints }
	for _, p := range s.Patches {
		skinned := s.Joints > 0 && (len(p.Skin) != len(p.Points) || slices.ContainsFunc(p.Skin, boneless))
		if skinned || len(p.Skin) > 0 && len(p.Skin) != len(p.Points) || len(p.Extras) != s.Layout.Width()*len(p.Vertices) || slices.ContainsFunc(p.Seams, unknown) {
			return errDamaged
		}
	}
	return nil
}
