package rock

import (
	"slices"

	"github.com/sunder/sunder/terrain"
)

const (
	// Blocks are 2^shift cells wide: the finest with which the overhangs fit in mostFree nodes. With the coarsest, what doesn't fit is fixed.
	finestShift, coarsestShift = 1, 3
	mostFree                   = 1000

	rimNodes = 3 // of footed rock around an overhang that are solved with it, since the worst stress is at its root
)

// block is a cube of samples.
type block struct {
	at    index
	solid cubes
	nodes []*node
}

// node is the samples of a block that hold together.
type node struct {
	key     uint64 // its place among the graph's nodes
	block   *block
	samples cubes
	lowest  index
	touches []touch // nil until they are asked for

	free   bool // it is solved, and not fixed
	rim    int  // nodes to the nearest one that overhangs
	tested bool // for overhanging
	group  int  // of what falls together; zero for what stays
}

// graph is the ground in blocks, which are made as they are reached.
type graph struct {
	*samples
	shift  int
	blocks map[index]*block
	nodes  []*node
	free   []*node
}

func newGraph(s *samples, shift int) *graph {
	return &graph{samples: s, shift: shift, blocks: map[index]*block{}}
}

func (g *graph) side() int { return 1 << g.shift }

// nodeAt returns nil for air.
func (g *graph) nodeAt(sample index) *node {
	b := g.block(coarser(sample, g.shift))
	for _, n := range b.nodes {
		if n.samples.has(plus(sample, times(b.at, -g.side()))) {
			return n
		}
	}
	return nil
}

func (g *graph) block(at index) *block {
	if b := g.blocks[at]; b != nil {
		return b
	}
	b, first := &block{at: at}, times(at, g.side())
	g.blocks[at] = b
	signs, start := g.signs(coarser(first, chunkShift)), plus(first, times(coarser(first, chunkShift), -terrain.ChunkCells))
	for y := range g.side() {
		for z := range g.side() {
			b.solid[y] |= uint64(row(signs, start[1]+y, start[2]+z)>>start[0]) & (1<<g.side() - 1) << (8 * z)
		}
	}
	for left := b.solid; left != (cubes{}); {
		for lowest := range left.all() {
			n := &node{key: uint64(len(g.nodes)), block: b, samples: left.take(lowest), lowest: plus(first, lowest), rim: rimNodes + 1}
			g.nodes, b.nodes = append(g.nodes, n), append(b.nodes, n)
			break
		}
	}
	return b
}

// touch is where a node meets another, across one of its block's faces.
type touch struct {
	other *node
	face  int
	pairs uint64 // of samples, as a sheet
}

func (g *graph) touches(n *node) []touch {
	if n.touches != nil {
		return n.touches
	}
	n.touches = make([]touch, 0, len(faces))
	for face, step := range faces {
		axis, own, far := face%3, g.side()-1, 0
		if face >= 3 {
			own, far = far, own
		}
		sheet := n.samples.sheet(axis, own)
		if sheet == 0 {
			continue
		}
		for _, other := range g.block(plus(n.block.at, step)).nodes {
			if pairs := sheet & other.samples.sheet(axis, far); pairs != 0 {
				n.touches = append(n.touches, touch{other, face, pairs})
			}
		}
	}
	return n.touches
}

// release makes a node free, unless it lies on the grid's floor or too many are. It reports whether it is then free.
func (g *graph) release(n *node, most int) bool {
	if !n.free && len(g.free) < most && !g.onFloor(n.lowest) {
		n.free, g.free = true, append(g.free, n)
	}
	return n.free
}

// explore returns the finest graph in which the overhangs that begin at some samples are free, with a rim around them.
func explore(s *samples, overhanging []index) *graph {
	for shift := finestShift; ; shift++ {
		g := newGraph(s, shift)
		if g.spread(overhanging); len(g.free) < mostFree || shift == coarsestShift {
			return g
		}
	}
}

// spread frees all that overhangs, outwards from some samples, and only then the rim. So a long bridge is reached to its end before its abutment takes the room.
func (g *graph) spread(overhanging []index) {
	var queues [rimNodes + 1][]*node // by their rims
	reach := func(n *node, rim int) {
		if rim < n.rim {
			n.rim, queues[rim] = rim, append(queues[rim], n)
		}
	}
	for _, at := range overhanging {
		if len(queues[0]) < mostFree {
			reach(g.nodeAt(at), 0)
		}
	}
	for len(g.free) < mostFree {
		rim := slices.IndexFunc(queues[:], func(queue []*node) bool { return len(queue) > 0 })
		if rim < 0 {
			return
		}
		n := queues[rim][0]
		if queues[rim] = queues[rim][1:]; n.rim < rim || !g.release(n, mostFree) {
			continue
		}
		for _, t := range g.touches(n) {
			if t.other.rim > 0 && !t.other.tested && !g.footed(t.other.lowest) {
				reach(t.other, 0)
			}
			t.other.tested = true
			reach(t.other, rim+1)
		}
	}
}

// before returns the graph of the untouched ground, with the same border. So what edits have taken from beside the free nodes is free too.
func (g *graph) before(untouched *samples) *graph {
	old := newGraph(untouched, g.shift)
	release := func(was *node) {
		if !slices.ContainsFunc(g.block(was.block.at).nodes, func(n *node) bool { return !n.free && n.samples.meets(&was.samples) }) {
			old.release(was, 2*mostFree)
		}
	}
	for _, n := range g.free {
		for _, was := range old.block(n.block.at).nodes {
			release(was)
		}
	}
	for done := 0; done < len(old.free); {
		for _, t := range old.touches(old.free[done]) {
			release(t.other)
		}
		done++
	}
	return old
}
