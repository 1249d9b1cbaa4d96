//go:build !purego

package hull

import (
	"golang.org/x/sys/cpu"

	"github.com/sunder/sunder/internal/numeric/geom"
)

// Lowest returns which point lies lowest along a direction, and how high that is.
func Lowest(points []geom.Vec, direction geom.Vec) (index int, height float64) {
	const worthwhile = 8
	if len(points) < worthwhile || !cpu.X86.HasAVX2 {
		return lowestPortable(points, direction)
	}
	return lowestWide(&points[0], len(points), direction.X, direction.Y, direction.Z)
}

// lowestWide takes four points at a time, with no branch to mispredict. It needs at least four.
//
//go:noescape
func lowestWide(points *geom.Vec, count int, x, y, z float64) (index int, height float64)

// boxOf is [geom.BoxOf] for one or more finite points.
func boxOf(points []geom.Vec) (box geom.Box) {
	boxOfWide(&points[0], len(points), &box)
	return box
}

// boxOfWide takes a point's coordinates two at a time, with instructions that every x86-64 has.
//
//go:noescape
func boxOfWide(points *geom.Vec, count int, box *geom.Box)
