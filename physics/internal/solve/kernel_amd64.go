//go:build !purego

package solve

// These do what the portable passes do, for all the lanes of a batch at once. They need at least one batch.

//go:noescape
func warmStartWide(batches []batch, motions *kernelMotion)

//go:noescape
func solveWide(batches []batch, motions *kernelMotion, p *pass)
