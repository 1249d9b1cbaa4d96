package multigrid

import "github.com/sunder/sunder/internal/numeric/sets"

// graph lists each edge once, in the row of its higher node. An edge to the ground leads to the node after the last.
type graph struct {
	ends   []int32 // of each row's edges
	others []int32
	weight []float32
}

func (g *graph) nodes() int { return len(g.ends) }

func (g *graph) row(i int) (from, to int32) {
	if i > 0 {
		from = g.ends[i-1]
	}
	return from, g.ends[i]
}

// level is the system at one coarseness. Its vectors have one more entry than it has nodes, for the ground.
type level struct {
	graph
	springs    []Matrix // of each edge
	compliance []Matrix // of each node, with its neighbours held still
	cluster    []int32  // each node's node on the next level

	load, motion []Vector // what the level above asks, and the answer
	pull         []Vector // of each node's higher neighbours during a sweep; zero between cycles
	second       []Vector // the second direction of a K-cycle
	image        []Vector // the stiffness times a direction
}

// prepare makes a level with its springs in place ready for cycles.
func (l *level) prepare() {
	n := l.nodes()
	l.compliance = zeroed(l.compliance, n+1)
	for i := range n {
		from, to := l.row(i)
		for e := from; e < to; e++ {
			addMatrix(&l.compliance[i], &l.springs[e])
			addMatrix(&l.compliance[l.others[e]], &l.springs[e])
		}
	}
	for i := range n {
		l.compliance[i].invert()
	}
}

func zeroed[T any](s []T, n int) []T {
	s = sets.Resize(s, n)
	clear(s)
	return s
}

// relaxPortable is a Gauss-Seidel sweep over the nodes, upwards or downwards. Each node moves to balance its
// load, its entry in pull, which it clears, and its lower neighbours, and
// then adds its own pull on those to their entries.
func relaxPortable(l *level, load, motion, pull []Vector, upwards bool) {
	n := l.nodes()
	for step := range n {
		i := n - 1 - step
		if upwards {
			i = step
		}
		sum := load[i]
		from, to := l.row(i)
		for e := from; e < to; e++ {
			l.springs[e].addProduct(&sum, &motion[l.others[e]])
		}
		sum.AddScaled(&pull[i], 1)
		pull[i], motion[i] = Vector{}, Vector{}
		l.compliance[i].addProduct(&motion[i], &sum)
		for e := from; e < to; e++ {
			l.springs[e].addProduct(&pull[l.others[e]], &motion[i])
		}
	}
}

// applyPortable adds to load what it takes to hold the nodes at a motion.
// Working from differences keeps a large rigid motion from drowning the strain.
func applyPortable(l *level, motion, load []Vector) {
	for i := range l.nodes() {
		var sum Vector
		from, to := l.row(i)
		for e := from; e < to; e++ {
			var force Vector
			stretch := motion[i]
			stretch.AddScaled(&motion[l.others[e]], -1)
			l.springs[e].addProduct(&force, &stretch)
			sum.AddScaled(&force, 1)
			load[l.others[e]].AddScaled(&force, -1)
		}
		load[i].AddScaled(&sum, 1)
	}
}

// multiply sets load to the stiffness times motion.
func (l *level) multiply(motion, load []Vector) {
	clear(load)
	apply(l, motion, load)
	load[l.nodes()] = Vector{}
}
