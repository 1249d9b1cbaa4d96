//go:build !amd64 || purego

package hull

import "github.com/sunder/sunder/internal/numeric/geom"

// Lowest returns which point lies lowest along a direction, and how high that is.
func Lowest(points []geom.Vec, direction geom.Vec) (index int, height float64) {
	return lowestPortable(points, direction)
}

// boxOf is [geom.BoxOf] for one or more finite points.
func boxOf(points []geom.Vec) geom.Box { return boxOfPortable(points) }
