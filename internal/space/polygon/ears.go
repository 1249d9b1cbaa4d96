package polygon

import (
	"math"

	"github.com/sunder/sunder/internal/numeric/sets"
)

// candidate is a node to try as an ear, unless it has changed since it was queued.
type candidate struct{ node, version int32 }

// grid buckets the nodes that are not convex, since only those can lie in an ear.
type grid struct {
	low     Point
	shift   uint // a cell is 1 << shift wide
	columns int
	nodes   []int32
	sorted  []blocker // by cell
	cellOf  []int32
	cells   sets.Buckets
}

type blocker struct{ x, y, node int32 }

func (g *grid) cell(p Point) (x, y int) {
	return int((p.X - g.low.X) >> (g.shift & 63)), int((p.Y - g.low.Y) >> (g.shift & 63))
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
	most := int64(2*math.Sqrt(float64(len(g.nodes)))) + 1
	for g.low, g.shift = low, 0; max(high.X-low.X, high.Y-low.Y)>>(g.shift&63) >= most; {
		g.shift++
	}
	columns, rows := g.cell(high)
	g.columns = columns + 1
	for _, i := range g.nodes {
		x, y := g.cell(t.nodes[i].Point)
		g.cellOf = append(g.cellOf, int32(y*g.columns+x))
	}
	g.cells.Fill(g.cellOf, g.columns*(rows+1))
	g.sorted = g.sorted[:0]
	for _, k := range g.cells.Span(0, g.columns*(rows+1)-1) {
		n := &t.nodes[g.nodes[k]]
		g.sorted = append(g.sorted, blocker{int32(n.X), int32(n.Y), g.nodes[k]})
	}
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
	low := Point{min(a.X, b.X, c.X) - t.slack, min(a.Y, b.Y, c.Y) - t.slack}
	high := Point{max(a.X, b.X, c.X) + t.slack, max(a.Y, b.Y, c.Y) + t.slack}
	x0, y0 := g.cell(low)
	x1, y1 := g.cell(high)
	for y := y0; y <= y1; y++ {
		start, end := g.cells.Range(y*g.columns+x0, y*g.columns+x1)
		for _, other := range g.sorted[start:end] {
			x, y := int64(other.x), int64(other.y)
			if (x-low.X)|(high.X-x)|(y-low.Y)|(high.Y-y) >= 0 && t.blocks(other.node, n) {
				return false
			}
		}
	}
	return true
}

// blocks reports whether node i lies in an ear. Where the outline touches
// itself, rounding may put such a node just outside.
func (t *Tiler) blocks(i int32, ear *node) bool {
	if i == ear.prev || i == ear.next || t.nodes[i].version == none {
		return false
	}
	a, b, c, p := t.nodes[ear.prev].Point, ear.Point, t.nodes[ear.next].Point, t.nodes[i].Point
	return t.within(c, a, p) && t.within(a, b, p) && t.within(b, c, p) && p != a && p != b && p != c && t.bend(i) <= 0
}

func (t *Tiler) within(from, to, p Point) bool {
	x, y := to.X-from.X, to.Y-from.Y
	return x*(p.Y-from.Y)-y*(p.X-from.X) >= -t.slack*max(x, -x, y, -y)
}

// clip takes node i off the outline as a triangle and returns the node after it.
func (t *Tiler) clip(i int32, last bool) int32 {
	b := &t.nodes[i]
	a, c := &t.nodes[b.prev], &t.nodes[b.next]
	h, sound := int32(len(t.halves)), t.bend(i) > 0
	closing := half{from: c.index, ring: none, prev: h + 1, next: h, opposite: none, sound: sound}
	if last {
		closing.ring, closing.opposite = c.ring, c.across
	}
	t.halves = append(t.halves,
		half{from: a.index, ring: a.ring, prev: h + 2, next: h + 1, opposite: a.across, sound: sound},
		half{from: b.index, ring: b.ring, prev: h, next: h + 2, opposite: b.across, sound: sound},
		closing)
	a.next, a.ring, a.across, c.prev = b.next, none, h+2, b.prev
	a.version, c.version, b.version = a.version+1, c.version+1, none
	t.queue = append(t.queue, candidate{b.prev, a.version}, candidate{b.next, c.version})
	return b.next
}
