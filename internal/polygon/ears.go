package polygon

import (
	"math"

	"github.com/sunder/sunder/internal/sets"
)

// candidate is a node to try as an ear, unless it has changed since it was queued.
type candidate struct{ node, version int32 }

// grid buckets the nodes that are not convex, since only those can lie in an ear.
type grid struct {
	low     Point
	shift   uint // a cell is 1 << shift wide
	columns int
	nodes   []int32
	cellOf  []int32
	cells   sets.Buckets
}

func (g *grid) cell(p Point) (x, y int) {
	return int((p.X - g.low.X) >> g.shift), int((p.Y - g.low.Y) >> g.shift)
}

func (t *Tiler) bend(i int32) int64 {
	n := &t.nodes[i]
	return orient(t.nodes[n.prev].Point, n.Point, t.nodes[n.next].Point)
}

func (t *Tiler) indexBlockers() {
	g := &t.grid
	g.nodes, g.cellOf = g.nodes[:0], g.cellOf[:0]
	for i := range t.nodes {
		if t.bend(int32(i)) <= 0 {
			g.nodes = append(g.nodes, int32(i))
		}
	}
	low, high := t.bounds()
	low, high = Point{low.X - t.slack, low.Y - t.slack}, Point{high.X + t.slack, high.Y + t.slack}
	most := int64(math.Sqrt(float64(len(g.nodes)))) + 1
	for g.low, g.shift = low, 0; max(high.X-low.X, high.Y-low.Y)>>g.shift >= most; {
		g.shift++
	}
	columns, rows := g.cell(high)
	g.columns = columns + 1
	for _, i := range g.nodes {
		x, y := g.cell(t.nodes[i].Point)
		g.cellOf = append(g.cellOf, int32(y*g.columns+x))
	}
	g.cells.Fill(g.cellOf, g.columns*(rows+1))
}

// clipEars triangulates the outline. A clipped ear sends its neighbours to the
// back of the queue, which keeps triangles small and strips linear in time.
func (t *Tiler) clipEars() {
	t.indexBlockers()
	left, alive, stalls := len(t.nodes), int32(0), 0
	for left > 2 {
		t.queue = t.queue[:0]
		for range left {
			t.queue, alive = append(t.queue, candidate{alive, t.nodes[alive].version}), t.nodes[alive].next
		}
		before := left
		for i := 0; i < len(t.queue) && left > 2; i++ {
			if c := t.queue[i]; c.version == t.nodes[c.node].version && (left == 3 || t.isEar(c.node)) {
				alive, left = t.clip(c.node, left == 3), left-1
			}
		}
		if left < before {
			continue
		}
		// Only an outline that crosses itself has no ear. Forcing more each time bounds the passes.
		stalls++
		alive = t.smallest(alive, left)
		for forced := 0; forced <= stalls/4 && left > 2; forced++ {
			alive, left = t.clip(alive, left == 3), left-1
		}
	}
}

func (t *Tiler) smallest(from int32, count int) int32 {
	best, least := from, int64(math.MaxInt64)
	for range count {
		if bend := t.bend(from); max(bend, -bend) < least {
			best, least = from, max(bend, -bend)
		}
		from = t.nodes[from].next
	}
	return best
}

// isSpike reports whether the outline doubles back at node i. That covers
// nothing, and must go before its neighbours, whose angles it falsifies.
func (t *Tiler) isSpike(i int32) bool {
	n := &t.nodes[i]
	return t.bend(i) == 0 && onward(t.nodes[n.prev].Point, n.Point, t.nodes[n.next].Point) <= 0
}

func (t *Tiler) isEar(i int32) bool {
	n, g := &t.nodes[i], &t.grid
	a, b, c := t.nodes[n.prev].Point, n.Point, t.nodes[n.next].Point
	if orient(a, b, c) <= 0 {
		return t.isSpike(i)
	}
	if t.isSpike(n.prev) || t.isSpike(n.next) {
		return false
	}
	// Where the outline touches itself, rounding may put a node just outside the ear that it blocks.
	margin := func(from, to Point) int64 { return -t.slack * max(to.X-from.X, from.X-to.X, to.Y-from.Y, from.Y-to.Y) }
	ab, bc, ca := margin(a, b), margin(b, c), margin(c, a)
	low := Point{min(a.X, b.X, c.X) - t.slack, min(a.Y, b.Y, c.Y) - t.slack}
	high := Point{max(a.X, b.X, c.X) + t.slack, max(a.Y, b.Y, c.Y) + t.slack}
	x0, y0 := g.cell(low)
	x1, y1 := g.cell(high)
	for y := y0; y <= y1; y++ {
		for _, k := range g.cells.Span(y*g.columns+x0, y*g.columns+x1) {
			other := &t.nodes[g.nodes[k]]
			p := other.Point
			if other.version != none && orient(c, a, p) >= ca && orient(a, b, p) >= ab && orient(b, c, p) >= bc &&
				low.X <= p.X && p.X <= high.X && low.Y <= p.Y && p.Y <= high.Y &&
				p != a && p != b && p != c && t.bend(g.nodes[k]) <= 0 {
				return false
			}
		}
	}
	return true
}

// clip takes node i off the outline as a triangle and returns the node after it.
func (t *Tiler) clip(i int32, last bool) int32 {
	b := &t.nodes[i]
	a, c := &t.nodes[b.prev], &t.nodes[b.next]
	h, sound := int32(len(t.halves)), t.bend(i) > 0
	closing := half{from: c.index, ring: none, prev: h + 1, next: h, twin: none, sound: sound}
	if last {
		closing.ring, closing.twin = c.ring, c.across
	}
	t.halves = append(t.halves,
		half{from: a.index, ring: a.ring, prev: h + 2, next: h + 1, twin: a.across, sound: sound},
		half{from: b.index, ring: b.ring, prev: h, next: h + 2, twin: b.across, sound: sound},
		closing)
	a.next, a.ring, a.across, c.prev = b.next, none, h+2, b.prev
	a.version, c.version, b.version = a.version+1, c.version+1, none
	t.queue = append(t.queue, candidate{b.prev, a.version}, candidate{b.next, c.version})
	return b.next
}
