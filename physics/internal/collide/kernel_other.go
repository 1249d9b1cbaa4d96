//go:build !amd64 || purego

package collide

import "github.com/sunder/sunder/internal/numeric/geom"

// measureWide is called only where there is a vector kernel.
func measureWide(*faceDistances, []geom.Plane, []geom.Vec, float64) depth { return 0 }
