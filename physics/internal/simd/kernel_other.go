//go:build !amd64 || purego

package simd

import (
	"unsafe"

	"github.com/sunder/sunder/internal/numeric/geom"
)

// Available reports whether this processor runs the vector kernels.
const Available = false

// These are called only where it does.

func placeWide(*Placement, []geom.Vec, []geom.Vec)   {}
func boundWide(*Placement, *[3]geom.Vec, []geom.Vec) {}

func prefetchBytes(unsafe.Pointer, uintptr) {}
