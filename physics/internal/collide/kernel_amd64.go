//go:build !purego

package collide

import "github.com/sunder/sunder/internal/numeric/geom"

// measureWide does what measurePortably does, four planes at a time. It needs at least four, and a point.
//
//go:noescape
func measureWide(s *faceDistances, planes []geom.Plane, points []geom.Vec, limit float64) depth
