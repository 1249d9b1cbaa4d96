//go:build !purego

package physics

import (
	"unsafe"

	"golang.org/x/sys/cpu"

	"github.com/sunder/sunder/internal/numeric/geom"
)

var hasVectorKernel = cpu.X86.HasAVX2 && cpu.X86.HasFMA

// These do what the portable passes do, for all the lanes of a batch at once. They need at least one batch.

//go:noescape
func warmStartWide(batches []batch, motions *motion)

//go:noescape
func solveWide(batches []batch, motions *motion, p *pass)

// soundWide does what [sounding.takePortably] does, four planes at a time. It needs at least four, and a point.
//
//go:noescape
func soundWide(s *sounding, planes []geom.Plane, points []geom.Vec, limit float64) depth

// These do what the portable methods of a [placement] do, a whole point at a time.

//go:noescape
func placeWide(p *placement, room, points []geom.Vec)

//go:noescape
func boundWide(p *placement, corners *[3]geom.Vec, points []geom.Vec)

// prefetch asks for memory that will soon be read. It has no other effect.
//
//go:noescape
func prefetch(from unsafe.Pointer, size uintptr)
