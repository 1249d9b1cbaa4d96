package polygon

const none = -1

// Ring is one outline of a region: the points from Start to End, and those
// among them, counted from Start, that are corners.
type Ring struct {
	Start, End int32
	Corners    []int32
}

// Tiler covers regions with convex polygons. It keeps its memory between uses.
type Tiler struct {
	nodes  []node
	halves []half
	holes  []int32
	bands  bands
	grid   grid
	queue  []candidate
	tile   []int32
	slack  int64
}

// node is a corner of the outline that is still to be covered.
type node struct {
	Point
	index      int32 // in the caller's points
	prev, next int32
	ring       int32 // the ring that the edge to next follows, or none for a diagonal or bridge
	across     int32 // the finished half-edge beyond the edge to next, or none
	version    int32 // changes when a neighbour does; none once clipped
}

// half is one side of a finished tile.
type half struct {
	from, ring int32
	prev, next int32 // next is none once the edge is dissolved or emitted
	opposite   int32
	sound      bool // its triangle has area and faces the right way
}

// Tile covers the region inside rings[0], which runs counter-clockwise, and
// outside the other rings, which run clockwise. It emits each convex polygon as
// point indices, valid during that call. Every point is used, corner or not.
// Parts of the outline that come within slack of each other are taken to touch.
func (t *Tiler) Tile(points []Point, rings []Ring, slack float64, emit func(tile []int32)) {
	t.slack = int64(min(slack, Limit))
	t.nodes, t.halves, t.holes = t.nodes[:0], t.halves[:0], t.holes[:0]
	for r, ring := range rings {
		first, n := int32(len(t.nodes)), int32(len(ring.Corners))
		for i, corner := range ring.Corners {
			index := ring.Start + corner
			t.nodes = append(t.nodes, node{
				Point: points[index], index: index, ring: int32(r), across: none,
				prev: first + (int32(i)+n-1)%n, next: first + (int32(i)+1)%n,
			})
		}
		if r > 0 {
			t.holes = append(t.holes, t.rightmost(first))
		}
	}
	t.bridgeHoles(len(rings[0].Corners))
	t.clipEars()
	t.dissolve(points)
	for h := range t.halves {
		if t.halves[h].next != none {
			emit(t.trace(int32(h), rings))
		}
	}
}

// dissolve removes each diagonal that no convex corner needs (Hertel and
// Mehlhorn, 1983). Fewer diagonals give later cuts less to split.
func (t *Tiler) dissolve(points []Point) {
	halves := t.halves
	convex := func(in, out int32) bool {
		a, b, c := points[halves[in].from], points[halves[out].from], points[halves[halves[out].next].from]
		side := orient(a, b, c)
		return side > 0 || side == 0 && onward(a, b, c) > 0
	}
	for i := range halves {
		h := &halves[i]
		if h.opposite == none {
			continue
		}
		opposite := &halves[h.opposite]
		if h.sound && opposite.sound && convex(h.prev, opposite.next) && convex(opposite.prev, h.next) {
			halves[h.prev].next, halves[opposite.next].prev = opposite.next, h.prev
			halves[opposite.prev].next, halves[h.next].prev = h.next, opposite.prev
			h.next, opposite.next = none, none
		}
	}
}

// trace walks one tile, putting back the points that lie between corners.
func (t *Tiler) trace(first int32, rings []Ring) []int32 {
	t.tile = t.tile[:0]
	for h := &t.halves[first]; h.next != none; {
		next := &t.halves[h.next]
		t.tile = append(t.tile, h.from)
		if h.ring != none {
			ring := &rings[h.ring]
			for i := ring.after(h.from); i != next.from; i = ring.after(i) {
				t.tile = append(t.tile, i)
			}
		}
		h.next, h = none, next
	}
	return t.tile
}

func (r *Ring) after(i int32) int32 {
	if i+1 == r.End {
		return r.Start
	}
	return i + 1
}
