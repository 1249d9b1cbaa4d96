//go:build !amd64 || purego

package multigrid

func addSpring(m *Matrix, w *Vector, k float64) { addSpringPortable(m, w, k) }

func addMatrix(m, n *Matrix) { addMatrixPortable(m, n) }

func dot(a, b []Vector) float64 { return dotPortable(a, b) }

func combine(a []Vector, s float64, b []Vector, t float64) { combinePortable(a, s, b, t) }

func apply(l *level, motion, load []Vector) { applyPortable(l, motion, load) }

func relax(l *level, load, motion, pull []Vector, upwards bool) {
	relaxPortable(l, load, motion, pull, upwards)
}

func restrict(cluster []int32, fine, coarse []Vector) { restrictPortable(cluster, fine, coarse) }

func prolong(cluster []int32, fine, coarse []Vector) { prolongPortable(cluster, fine, coarse) }
