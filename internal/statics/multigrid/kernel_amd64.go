//go:build !purego

package multigrid

import "golang.org/x/sys/cpu"

var tuned = cpu.X86.HasAVX2

func addSpring(m *Matrix, w *Vector, k float64) {
	if !tuned {
		addSpringPortable(m, w, k)
		return
	}
	addSpringWide(m, w, k)
}

func addMatrix(m, n *Matrix) {
	if !tuned {
		addMatrixPortable(m, n)
		return
	}
	addMatrixWide(m, n)
}

func dot(a, b []Vector) float64 {
	if !tuned {
		return dotPortable(a, b)
	}
	return dotWide(a, b[:len(a)])
}

func combine(a []Vector, s float64, b []Vector, t float64) {
	if !tuned {
		combinePortable(a, s, b, t)
		return
	}
	combineWide(a, s, b[:len(a)], t)
}

func restrict(cluster []int32, fine, coarse []Vector) {
	if !tuned {
		restrictPortable(cluster, fine, coarse)
		return
	}
	restrictWide(cluster, &fine[0], &coarse[0])
}

func prolong(cluster []int32, fine, coarse []Vector) {
	if !tuned {
		prolongPortable(cluster, fine, coarse)
		return
	}
	prolongWide(cluster, &fine[0], &coarse[0])
}

func apply(l *level, motion, load []Vector) {
	if !tuned || len(l.others) == 0 {
		applyPortable(l, motion, load)
		return
	}
	applyWide(l.ends, &l.others[0], &l.springs[0], &motion[0], &load[0])
}

func relax(l *level, load, motion, pull []Vector, upwards bool) {
	if !tuned {
		relaxPortable(l, load, motion, pull, upwards)
		return
	}
	first, step := l.nodes()-1, -1
	if upwards {
		first, step = 0, 1
	}
	relaxWide(l.ends, &l.others[0], &l.springs[0], &l.compliance[0], &load[0], &motion[0], &pull[0], first, step)
}

//go:noescape
func addSpringWide(m *Matrix, w *Vector, k float64)

//go:noescape
func addMatrixWide(m, n *Matrix)

//go:noescape
func dotWide(a, b []Vector) float64

//go:noescape
func combineWide(a []Vector, s float64, b []Vector, t float64)

//go:noescape
func applyWide(ends []int32, others *int32, springs *Matrix, motion, load *Vector)

//go:noescape
func relaxWide(ends []int32, others *int32, springs, compliance *Matrix, load, motion, pull *Vector, first, step int)

//go:noescape
func restrictWide(cluster []int32, fine, coarse *Vector)

//go:noescape
func prolongWide(cluster []int32, fine, coarse *Vector)
