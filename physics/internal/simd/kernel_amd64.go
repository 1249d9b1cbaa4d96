//go:build !purego

package simd

import (
	"unsafe"

	"golang.org/x/sys/cpu"

	"github.com/sunder/sunder/internal/numeric/geom"
)

// Available reports whether this processor runs the vector kernels.
var Available = cpu.X86.HasAVX2

// These do what the portable methods of a [Placement] do, a whole point at a time.

//go:noescape
func placeWide(p *Placement, room, points []geom.Vec)

//go:noescape
func boundWide(p *Placement, corners *[3]geom.Vec, points []geom.Vec)

// prefetchBytes asks for memory that will soon be read. It has no other effect.
//
//go:noescape
func prefetchBytes(from unsafe.Pointer, size uintptr)
