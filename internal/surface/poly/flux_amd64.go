//go:build !purego

package poly

import (
	"golang.org/x/sys/cpu"

	"github.com/sunder/sunder/internal/numeric/geom"
)

// add takes a multiple of four triangles.
func (s *fluxSums) add(triangles [][3]Point, origin *geom.Vec) {
	if len(triangles) == 0 || !cpu.X86.HasAVX2 {
		s.addPortable(triangles, origin)
		return
	}
	addFluxWide(s, &triangles[0], len(triangles), origin)
}

// addFluxWide takes four triangles at a time, and rounds as the portable loop does.
//
//go:noescape
func addFluxWide(sums *fluxSums, triangles *[3]Point, count int, origin *geom.Vec)
