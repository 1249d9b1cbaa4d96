//go:build !amd64 || purego

package poly

import "github.com/sunder/sunder/internal/numeric/geom"

// add takes a multiple of four triangles.
func (s *fluxSums) add(triangles [][3]Point, origin *geom.Vec) { s.addPortable(triangles, origin) }
