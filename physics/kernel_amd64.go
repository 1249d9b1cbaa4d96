//go:build !purego

package physics

import "golang.org/x/sys/cpu"

var hasVectorKernel = cpu.X86.HasAVX2 && cpu.X86.HasFMA

// These do what the portable passes do, for all the lanes of a batch at once. They need at least one batch.

//go:noescape
func warmStartWide(batches []batch, motions *motion)

//go:noescape
func solveWide(batches []batch, motions *motion, p *pass)
