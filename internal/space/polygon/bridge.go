package polygon

import (
	"cmp"
	"math"
	"slices"

	"github.com/sunder/sunder/internal/numeric/sets"
)

// Holes are joined to the outline as in Eberly, "Triangulation by Ear Clipping" (2002).

// bands lists the outline's edges by the horizontal strips that they reach.
type bands struct {
	bottom, height int64
	edges          [][]int32
}

func (b *bands) of(y int64) int { return int((y - b.bottom) / b.height) }

// rightmost picks from the nodes from first on. A hole may pass through that point twice, and only one pass faces right.
func (t *Tiler) rightmost(first int32) int32 {
	best := first
	for i := first; int(i) < len(t.nodes); i++ {
		if p := t.nodes[i].Point; p.X > t.nodes[best].X || p == t.nodes[best].Point && t.faces(i, Point{p.X + 1, p.Y}) {
			best = i
		}
	}
	return best
}

// bridgeHoles splices each hole into the outline, which is the first outline nodes.
func (t *Tiler) bridgeHoles(outline int) {
	if len(t.holes) == 0 {
		return
	}
	low, high := t.bounds()
	count := min(len(t.holes), int(math.Sqrt(float64(len(t.nodes)))))
	t.bands.bottom, t.bands.height = low.Y, (high.Y-low.Y)/int64(count)+1
	t.bands.edges = sets.Resize(t.bands.edges, count)
	for i := range t.bands.edges {
		t.bands.edges[i] = t.bands.edges[i][:0]
	}
	for i := range outline {
		t.register(int32(i))
	}
	slices.SortStableFunc(t.holes, func(a, b int32) int { return cmp.Compare(t.nodes[b].X, t.nodes[a].X) })
	for _, hole := range t.holes {
		t.splice(t.visibleFrom(t.nodes[hole].Point), hole)
	}
}

func (t *Tiler) bounds() (low, high Point) {
	low, high = t.nodes[0].Point, t.nodes[0].Point
	for i := range t.nodes {
		p := t.nodes[i].Point
		low, high = Point{min(low.X, p.X), min(low.Y, p.Y)}, Point{max(high.X, p.X), max(high.Y, p.Y)}
	}
	return low, high
}

func (t *Tiler) register(i int32) {
	a, b := t.nodes[i].Y, t.nodes[t.nodes[i].next].Y
	for band := t.bands.of(min(a, b)); band <= t.bands.of(max(a, b)); band++ {
		t.bands.edges[band] = append(t.bands.edges[band], i)
	}
}

// splice runs the outline out to the hole, around it and back. The old nodes
// keep their edges, so the bands stay true.
func (t *Tiler) splice(outer, hole int32) {
	out, back := int32(len(t.nodes)), int32(len(t.nodes)+1)
	t.nodes = append(t.nodes, t.nodes[outer], t.nodes[hole])
	n := t.nodes
	n[n[outer].prev].next, n[out].next, n[out].ring = out, hole, none
	n[n[hole].prev].next, n[back].next, n[back].ring = back, outer, none
	n[hole].prev, n[outer].prev = out, back
	for i := out; i != outer; i = n[i].next {
		t.register(i)
	}
}

// visibleFrom returns an outline node that p can be joined to without crossing an edge.
func (t *Tiler) visibleFrom(p Point) int32 {
	edge := t.edgeRightOf(p)
	if edge == none {
		return 0 // the hole crosses its outline, so no bridge is right, and any closes the cover
	}
	a, b := t.nodes[edge].Point, t.nodes[t.nodes[edge].next].Point
	end := edge
	if b.Y == p.Y || a.Y != p.Y && b.X > a.X {
		end = t.nodes[edge].next
	}
	// Whatever hides that end lies between the ray and the line to it; the node nearest the ray is in view.
	far := t.nodes[end].Point
	up, best := int64(cmp.Compare(far.Y, p.Y)), int32(none)
	for band := t.bands.of(min(p.Y, far.Y)); band <= t.bands.of(max(p.Y, far.Y)); band++ {
		for _, i := range t.bands.edges[band] {
			q := t.nodes[i].Point
			if q.X < p.X || q.X > far.X || q.Y < min(p.Y, far.Y) || q.Y > max(p.Y, far.Y) ||
				orient(p, far, q)*up > 0 || orient(a, b, q) < 0 || !t.faces(i, p) {
				continue
			}
			if best == none || cmp.Or(orient(p, t.nodes[best].Point, q)*up, q.X-t.nodes[best].X) < 0 {
				best = i
			}
		}
	}
	if best == none {
		return end
	}
	return best
}

func (t *Tiler) edgeRightOf(p Point) int32 {
	edge, nearest := int32(none), math.Inf(1)
	for _, i := range t.bands.edges[t.bands.of(p.Y)] {
		a, b := t.nodes[i].Point, t.nodes[t.nodes[i].next].Point
		if a.Y <= p.Y && p.Y <= b.Y && a.Y < b.Y {
			if gap := float64(orient(a, b, p)) / float64(b.Y-a.Y); gap >= -4*float64(t.slack) && gap < nearest {
				edge, nearest = i, gap
			}
		}
	}
	return edge
}

// faces reports whether p lies in the inner angle at node i. That tells apart the copies that bridges leave.
func (t *Tiler) faces(i int32, p Point) bool {
	n := &t.nodes[i]
	a, b, c := t.nodes[n.prev].Point, n.Point, t.nodes[n.next].Point
	if orient(a, b, c) > 0 {
		return orient(a, b, p) >= 0 && orient(b, c, p) >= 0
	}
	return orient(a, b, p) >= 0 || orient(b, c, p) >= 0
}
