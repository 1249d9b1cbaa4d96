//go:build !amd64 || purego

package physics

import (
	"unsafe"

	"github.com/sunder/sunder/internal/numeric/geom"
)

const hasVectorKernel = false

// The solver calls these only where there is a vector kernel.

func warmStartWide([]batch, *motion)                               {}
func solveWide([]batch, *motion, *pass)                            {}
func placeWide(*placement, []geom.Vec, []geom.Vec)                 {}
func boundWide(*placement, *[3]geom.Vec, []geom.Vec)               {}
func soundWide(*sounding, []geom.Plane, []geom.Vec, float64) depth { return 0 }

func prefetch(unsafe.Pointer, uintptr) {}
