//go:build !amd64 || purego

package physics

const hasVectorKernel = false

// The solver calls these only where there is a vector kernel.

func warmStartWide([]batch, *motion)    {}
func solveWide([]batch, *motion, *pass) {}
