package cut

import (
	"cmp"
	"math"
	"slices"

	"github.com/sunder/sunder/internal/polygon"
	"github.com/sunder/sunder/internal/sets"
)

// loop is one curve of the section: a run of stops.
type loop struct {
	polygon.Ring
	low, high polygon.Point
	area      float64 // in grid units; negative if it runs clockwise
	gaps      int     // open stretches that were bridged
	outer     int32   // for a hole, the loop around it
	hole      int32   // for an outer loop its first hole, and for a hole the next
	open      bool
	convex    bool
	spared    bool
}

// degree counts the section edges that leave a point, and how many more leave than arrive.
type degree struct{ out, excess int32 }

// chain links the section's edges into loops, by point and never by distance.
func (k *Knife) chain() {
	n := len(k.soup.Points)
	k.head, k.degree = sets.Filled(k.head, n, none), sets.Filled(k.degree, n, degree{})
	k.stops, k.path, k.pinched = k.stops[:0], k.path[:0], false
	for i := range k.edges {
		e := &k.edges[i]
		e.next, k.head[e.from] = k.head[e.from], int32(i)
		k.pinched = k.pinched || e.next != none
		k.degree[e.from].out++
		k.degree[e.from].excess++
		k.degree[e.to].excess--
	}
	// Once the open curves are out of the way, every walk comes home.
	for i := range k.edges {
		if e := &k.edges[i]; !e.used && k.degree[e.from].excess > 0 {
			k.degree[e.from].excess--
			k.walk(int32(i), true)
		}
	}
	open := len(k.loops)
	for i := range k.edges {
		if !k.edges[i].used {
			k.walk(int32(i), false)
		}
	}
	k.bridgeGaps(open)
	k.flatten()
}

func (k *Knife) flatten() {
	k.flat = sets.Resize(k.flat, len(k.stops))
	for i, s := range k.stops {
		k.flat[i] = k.chart.Point(k.soup.At(s.point))
	}
}

// walk follows edges from first and adds the curve.
func (k *Knife) walk(first int32, open bool) {
	begin, home := len(k.path), first
	if open {
		home = none
	}
	for at := first; ; {
		e := &k.edges[at]
		e.used = true
		// A groove that leads nowhere divides nothing, so both its banks are dropped.
		if last := len(k.path) - 1; last >= begin && k.edges[k.path[last]].from == e.to {
			k.path = k.path[:last]
		} else {
			k.path = append(k.path, at)
		}
		if at = k.successor(e, home); at == none || at == first {
			break
		}
	}
	path := k.path[begin:]
	for !open && len(path) > 1 && k.edges[path[0]].to == k.edges[path[len(path)-1]].from {
		path = path[1 : len(path)-1]
	}
	k.path = append(k.path[:begin], path...)
	if path = k.path[begin:]; len(path) == 0 {
		return
	}
	start := len(k.stops)
	for _, at := range path {
		k.stops = append(k.stops, k.edges[at].start)
	}
	if open {
		k.stops = append(k.stops, k.edges[path[len(path)-1]].end)
	} else {
		k.path = append(k.path, path[0])
	}
	k.path = append(k.path, none)
	k.addLoop(start, open, 0)
}

func (k *Knife) addLoop(start int, open bool, gaps int) {
	ring := polygon.Ring{Start: int32(start), End: int32(len(k.stops))}
	k.loops = append(k.loops, loop{Ring: ring, gaps: gaps, outer: none, hole: none, open: open})
}

// successor returns the edge to follow e with. Where there is a choice it
// turns hardest left, so that regions that only touch get a loop each.
func (k *Knife) successor(e *edge, home int32) int32 {
	best, sharpest := int32(none), math.Inf(-1)
	for at := k.head[e.to]; at != none; at = k.edges[at].next {
		if k.edges[at].used && at != home {
			continue
		}
		if k.degree[e.to].out == 1 {
			return at
		}
		flat := func(point int32) polygon.Point { return k.chart.Point(k.soup.At(point)) }
		if turn := polygon.Turn(flat(e.from), flat(e.to), flat(k.edges[at].to)); turn > sharpest {
			best, sharpest = at, turn
		}
	}
	return best
}

// nest measures the loops and gives each hole to the smallest outer loop around it.
func (k *Knife) nest() {
	k.corners, k.doubtful = sets.Resize(k.corners, len(k.stops))[:0], false
	holes := false
	for i := range k.loops {
		if l := &k.loops[i]; !l.open {
			ring, first := k.flat[l.Start:l.End], len(k.corners)
			k.corners = polygon.AppendCorners(k.corners, ring, k.slack*k.chart.Scale)
			l.Corners, l.area = k.corners[first:], polygon.Area(ring)
			l.convex = polygon.Convex(ring, l.Corners)
			k.doubtful = k.doubtful || len(l.Corners) < 3
			holes = holes || l.clockwise()
		}
	}
	if !holes {
		return
	}
	slices.SortStableFunc(k.loops, func(a, b loop) int { return cmp.Compare(math.Abs(a.area), math.Abs(b.area)) })
	var outers []int32
	for i := range k.loops {
		l := &k.loops[i]
		if l.low, l.high = polygon.Bounds(k.flat[l.Start:l.End]); l.area > 0 && len(l.Corners) >= 3 {
			outers = append(outers, int32(i))
		}
	}
	for i := range k.loops {
		if hole := &k.loops[i]; hole.clockwise() {
			larger, _ := slices.BinarySearch(outers, int32(i))
			at := slices.IndexFunc(outers[larger:], func(o int32) bool { return k.surrounds(&k.loops[o], hole) })
			if at < 0 {
				k.doubtful = true
				continue
			}
			hole.outer = outers[larger+at]
			hole.hole, k.loops[hole.outer].hole = k.loops[hole.outer].hole, int32(i)
		}
	}
}

func (l *loop) clockwise() bool { return l.area < 0 && len(l.Corners) >= 3 }

func (k *Knife) surrounds(outer, hole *loop) bool {
	return outer.low.X <= hole.low.X && outer.low.Y <= hole.low.Y && hole.high.X <= outer.high.X && hole.high.Y <= outer.high.Y &&
		polygon.Encloses(k.flat[outer.Start:outer.End], k.flat[hole.Start:hole.End])
}
