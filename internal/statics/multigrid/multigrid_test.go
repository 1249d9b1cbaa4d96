package multigrid

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

type system struct {
	links   []Link
	springs []Matrix
	load    []Vector
}

func randomVectors(random *rand.Rand, n int) []Vector {
	vectors := make([]Vector, n)
	for i := range 6 * n {
		vectors[i/6][i%6] = random.NormFloat64()
	}
	return vectors
}

// randomSystem is a connected graph whose stiffnesses span three orders of magnitude.
func randomSystem(random *rand.Rand, nodes int, grounded bool) *system {
	s := &system{load: randomVectors(random, nodes)}
	for i := 1; i < nodes; i++ {
		for range 1 + random.IntN(3) {
			s.links = append(s.links, Link{A: int32(max(i-1-random.IntN(8), 0)), B: int32(i)})
		}
	}
	if grounded {
		s.links = append(s.links, Link{A: random.Int32N(int32(nodes)), B: Ground})
	} else {
		s.load[0] = Vector{}
		for i := 1; i < nodes; i++ {
			s.load[0].AddScaled(&s.load[i], -1)
		}
	}
	s.springs = make([]Matrix, len(s.links))
	for i := range s.links {
		k := math.Pow(10, 3*random.Float64())
		s.links[i].Weight = float32(k)
		for _, w := range randomVectors(random, 12) {
			s.springs[i].AddSpring(&w, k)
		}
	}
	return s
}

func (s *system) solver() *Solver {
	var solver Solver
	solver.Build(len(s.load), s.links, func(link int, m *Matrix) { *m = s.springs[link] })
	return &solver
}

// eliminate solves the dense system by Gaussian elimination, with the first node held still if nothing else is.
func (s *system) eliminate(grounded bool) []Vector {
	size := 6 * len(s.load)
	rows := make([][]float64, size)
	for i := range rows {
		rows[i] = append(make([]float64, size), s.load[i/6][i%6])
		if !grounded && i < 6 {
			rows[i][i] = 1e3
		}
	}
	for e, link := range s.links {
		for k := range 36 {
			a, b, i, j := 6*int(link.A), 6*int(link.B), k/6, k%6
			entry := s.springs[e].At(i, j)
			rows[a+i][a+j] += entry
			if link.B != Ground {
				rows[b+i][b+j] += entry
				rows[a+i][b+j] -= entry
				rows[b+i][a+j] -= entry
			}
		}
	}
	for i, pivot := range rows {
		for j, row := range rows {
			share := row[i] / pivot[i]
			for k := i; j != i && share != 0 && k <= size; k++ {
				row[k] -= share * pivot[k]
			}
		}
	}
	motion := make([]Vector, len(s.load))
	for i, row := range rows {
		motion[i/6][i%6] = row[size] / row[i]
	}
	return motion
}

func expectNear(t *testing.T, what string, got, want []Vector, share float64) {
	t.Helper()
	off := slices.Clone(got)
	combinePortable(off, 1, want, -1)
	if wrong := math.Sqrt(dotPortable(off, off) / dotPortable(want, want)); !(wrong <= share) {
		t.Errorf("%s is off by a share of %g", what, wrong)
	}
}

func TestSolveAgreesWithDenseElimination(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, nodes := range []int{2, 5, 12, 13, 30, 70} {
		for _, grounded := range []bool{true, false} {
			s := randomSystem(random, nodes, grounded)
			motion := make([]Vector, nodes)
			s.solver().Solve(s.load, motion, func(p Progress) bool { return p.Error < 1e-18*p.Work || p.Iterations == 100 })
			if !grounded {
				combinePortable(motion, 1, slices.Repeat(motion[:1], nodes), -1)
			}
			expectNear(t, "the motion", motion, s.eliminate(grounded), 1e-6)
		}
	}
}

func TestInvert(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, m := range randomSystem(random, 10, true).springs {
		inverse, x := m, randomVectors(random, 1)
		inverse.invert()
		var image, back Vector
		m.addProduct(&image, &x[0])
		inverse.addProduct(&back, &image)
		expectNear(t, "a vector through a matrix and its inverse", []Vector{back}, x, 1e-12)
	}
}

func TestTunedKernelsAgreeWithPortableOnes(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	l := randomSystem(random, 40, true).solver().levels[0]
	load := randomVectors(random, 41)
	compare := func(name string, tuned, portable func(a, b []Vector)) {
		want := randomVectors(random, 82)
		for i := range want[:20] {
			want[2*i][random.IntN(6)], want[2*i+41] = math.Copysign(0, -1), Vector{}
		}
		got := slices.Clone(want)
		tuned(got[:41], got[41:])
		portable(want[:41], want[41:])
		if fmt.Sprint(got) != fmt.Sprint(want) { // which tells zero from minus zero
			t.Errorf("%s gives %v, expected %v", name, got, want)
		}
	}
	for _, upwards := range []bool{true, false} {
		compare("relax", func(a, b []Vector) { relax(l, load, a, b, upwards) }, func(a, b []Vector) { relaxPortable(l, load, a, b, upwards) })
	}
	compare("apply", func(a, b []Vector) { apply(l, a, b) }, func(a, b []Vector) { applyPortable(l, a, b) })
	compare("restrict", func(a, b []Vector) { restrict(l.cluster, a, b) }, func(a, b []Vector) { restrictPortable(l.cluster, a, b) })
	compare("prolong", func(a, b []Vector) { prolong(l.cluster, a, b) }, func(a, b []Vector) { prolongPortable(l.cluster, a, b) })
	compare("combine", func(a, b []Vector) { combine(a, 0.7, b, -0.3) }, func(a, b []Vector) { combinePortable(a, 0.7, b, -0.3) })
	compare("dot", func(a, b []Vector) { a[0][0] = dot(a, b) }, func(a, b []Vector) { a[0][0] = dotPortable(a, b) })

	got, want := l.springs[0], l.springs[0]
	addSpring(&got, &load[0], 0.7)
	addMatrix(&got, &l.springs[1])
	addSpringPortable(&want, &load[0], 0.7)
	addMatrixPortable(&want, &l.springs[1])
	for i := range got {
		if got[i] != want[i] {
			t.Errorf("entry %d of a sum of springs is %g, expected %g", i, got[i], want[i])
		}
	}
}
