//go:build !amd64 || purego

package solve

// These are called only where there is a vector kernel.

func warmStartWide([]batch, *kernelMotion)    {}
func solveWide([]batch, *kernelMotion, *pass) {}
