// Package multigrid finds how rigid nodes, joined by springs, move under loads.
//
// Every motion and load is taken at one origin. A spring is then the same symmetric matrix seen from either end, the
// system is a graph Laplacian with 6x6 weights, and a rigid cluster of nodes is made by plain summing. The solver is flexible
// conjugate gradients, preconditioned by such clusters on several levels: the pairwise aggregation and K-cycle of
// Notay, "An aggregation-based algebraic multigrid method" (2010).
package multigrid

import "github.com/sunder/sunder/internal/numeric/sets"

// Ground is the end of a link that doesn't move.
const Ground = -1

// directNodes is the size of a level that is factored, and not coarsened further.
const directNodes = 12

// Link is a spring between two nodes.
type Link struct {
	A, B   int32   // B may be [Ground]
	Weight float32 // its stiffness in its weakest direction, roughly: nodes are clustered along heavy links
}

// Solver holds a system. The zero value is ready, and keeps its memory from one system to the next.
// It is not safe for concurrent use.
type Solver struct {
	levels    []*level
	depth     int // the index of the coarsest level
	coarsener coarsener
	direct    cholesky
}

// Build sets up the system of a connected graph. Spring adds the stiffness of a link to a matrix of zeros.
func (s *Solver) Build(nodes int, links []Link, spring func(link int, m *Matrix)) {
	s.depth = 0
	fine, c := s.level(0), &s.coarsener
	c.rows = sets.Resize(c.rows, len(links))
	for i, link := range links {
		c.rows[i] = max(link.A, link.B)
	}
	c.buckets.Fill(c.rows, nodes)
	fine.ends = sets.Resize(fine.ends, nodes)
	fine.others = sets.Resize(fine.others, len(links))
	fine.weight = sets.Resize(fine.weight, len(links))
	fine.springs = sets.Resize(fine.springs, len(links))
	for i := range nodes {
		_, fine.ends[i] = c.buckets.Range(i, i)
	}
	for e, i := range c.buckets.Span(0, nodes-1) {
		link := links[i]
		fine.others[e] = min(link.A, link.B)
		if link.B == Ground {
			fine.others[e] = int32(nodes)
		}
		fine.weight[e] = link.Weight
		fine.springs[e] = Matrix{}
		spring(int(i), &fine.springs[e])
	}

	for l := fine; l.nodes() > directNodes; l = s.levels[s.depth] {
		l.prepare()
		s.depth++
		c.coarsen(l, s.level(s.depth))
	}
	s.direct.factor(s.levels[s.depth])
	for _, l := range s.levels[:s.depth+1] {
		for _, vectors := range []*[]Vector{&l.load, &l.motion, &l.pull, &l.second, &l.image} {
			*vectors = zeroed(*vectors, l.nodes()+1)
		}
	}
}

func (s *Solver) level(depth int) *level {
	if depth == len(s.levels) {
		s.levels = append(s.levels, &level{})
	}
	return s.levels[depth]
}

// Progress is how far a solve has come. Error and Work are energies, so they go as the square of the forces.
type Progress struct {
	Iterations int
	Error      float64 // what the last iteration took off the error, which is about what was left before it
	Work       float64 // of the loads over the motion
}

// Solve improves motion, from the guess that it holds, until done says so or no error is left.
// With no link to the ground, the loads must balance.
func (s *Solver) Solve(load, motion []Vector, done func(Progress) bool) Progress {
	l := s.levels[0]
	n := l.nodes()
	residual, guess, direction, image := l.load, l.second, l.motion, l.image

	copy(guess, motion)
	l.multiply(guess, residual)
	combine(residual[:n], -1, load, 1)
	var progress Progress
	stiffness := 0.0
	for {
		s.cycle(0, residual, guess)
		keep := 0.0
		if stiffness > 0 {
			keep = -dot(guess, image) / stiffness
		}
		combine(direction, keep, guess, 1)
		l.multiply(direction, image)
		stiffness = dot(direction, image)
		if !(stiffness > 0) {
			progress.Error = 0
			return progress
		}
		slope := dot(direction, residual)
		step := slope / stiffness
		combine(motion, 1, direction[:n], step)
		combine(residual, 1, image, -step)
		progress = Progress{progress.Iterations + 1, step * slope, dot(load, motion)}
		if s.depth == 0 {
			progress.Error = 0 // the factor is exact
		}
		if progress.Error == 0 || done(progress) {
			return progress
		}
	}
}

// cycle sets motion to a rough answer to load: a sweep up, a correction by the clusters, and a sweep down.
func (s *Solver) cycle(depth int, load, motion []Vector) {
	if depth == s.depth {
		s.direct.solve(load, motion)
		return
	}
	l, coarse := s.levels[depth], s.levels[depth+1]
	relax(l, load, motion, l.pull, true)
	// What a node's higher neighbours have since pulled is all that is out of balance.
	clear(coarse.load)
	restrict(l.cluster, l.pull, coarse.load)
	coarse.load[coarse.nodes()] = Vector{}
	s.correct(depth + 1)
	prolong(l.cluster, motion, coarse.motion)
	relax(l, load, motion, l.pull, false)
}

// correct answers a level's load with two steps of conjugate gradients. Rigid clusters are always too
// stiff, and without this the shortfall would multiply from level to level.
func (s *Solver) correct(depth int) {
	l := s.levels[depth]
	s.cycle(depth, l.load, l.motion)
	if depth == s.depth {
		return
	}
	l.multiply(l.motion, l.image)
	stiffness := dot(l.motion, l.image)
	if !(stiffness > 0) {
		return
	}
	first := dot(l.motion, l.load) / stiffness
	combine(l.load, 1, l.image, -first)

	s.cycle(depth, l.load, l.second)
	coupling := dot(l.second, l.image)
	l.multiply(l.second, l.image)
	whole := dot(l.second, l.image)
	rest, second := whole-coupling*coupling/stiffness, 0.0
	if rest > 1e-9*whole {
		second = dot(l.second, l.load) / rest
	}
	combine(l.motion, first-second*coupling/stiffness, l.second, second)
}
