package cut

import (
	"cmp"
	"slices"

	"github.com/sunder/sunder/internal/bvh"
	"github.com/sunder/sunder/internal/geom"
)

// gapShare is how long the gaps in a loop may be, against its real edges. A
// scan with holes passes; a half pipe or a box with no lid is a sheet and stays one.
const gapShare = 0.25

// curve is an open run of stops, and the curve that it is joined to across a gap.
type curve struct {
	stops       []stop
	first, last geom.Vec
	length      float64
	next        int
	joined      bool // another curve leads to this one
}

// bridgeGaps joins the first count loops, which are open, into closed ones where the gaps are small.
func (k *Knife) bridgeGaps(count int) {
	if count == 0 {
		return
	}
	curves := make([]curve, count)
	for i, l := range k.loops[:count] {
		c := &curves[i]
		c.stops, c.next = k.stops[l.Start:l.End], none
		c.first, c.last = k.soup.At(c.stops[0].point), k.soup.At(c.stops[0].point)
		for _, s := range c.stops {
			c.length, c.last = c.length+k.soup.At(s.point).Sub(c.last).Len(), k.soup.At(s.point)
		}
	}
	linkNearest(curves)

	k.loops = slices.Delete(k.loops, 0, count)
	for i := range curves {
		if curves[i].stops == nil {
			continue
		}
		cycle := cycleThrough(curves, i)
		closed := cycle != nil && gapsAreSmall(curves, cycle)
		if !closed {
			cycle, curves[i].next = []int{i}, none
			closed = gapsAreSmall(curves, cycle)
		}
		start := len(k.stops)
		for _, c := range cycle {
			k.stops, curves[c].stops = append(k.stops, curves[c].stops...), nil
		}
		k.addLoop(start, !closed, len(cycle))
	}
}

// linkNearest joins ends to starts, the shortest gaps first.
func linkNearest(curves []curve) {
	type link struct {
		from, to int
		gap      float64
	}
	tips := make([]geom.Box, 0, 2*len(curves))
	for _, c := range curves {
		tips = append(tips, geom.BoxOf(c.first), geom.BoxOf(c.last))
	}
	var tree bvh.Tree
	tree.Build(tips)
	var links []link
	for tip, box := range tips {
		// Heaps of loose cards could otherwise link every pair.
		const mostTried = 64
		tried := 0
		tree.Overlapping(box.Padded(2*gapShare*curves[tip/2].length), func(other int) bool {
			gap := box.Min.Sub(tips[other].Min).Len()
			if tip%2 == 1 && other%2 == 0 {
				links = append(links, link{tip / 2, other / 2, gap})
			} else if tip%2 == 0 && other%2 == 1 {
				links = append(links, link{other / 2, tip / 2, gap})
			}
			tried++
			return tried < mostTried
		})
	}
	slices.SortStableFunc(links, func(a, b link) int { return cmp.Compare(a.gap, b.gap) })
	for _, l := range links {
		if curves[l.from].next == none && !curves[l.to].joined {
			curves[l.from].next, curves[l.to].joined = l.to, true
		}
	}
}

// cycleThrough returns the curves that lead from first back to it, or nil. It unlinks a path that doesn't.
func cycleThrough(curves []curve, first int) []int {
	cycle := []int{first}
	for at := curves[first].next; at != first; at = curves[at].next {
		if at == none {
			for _, c := range cycle {
				curves[c].next = none
			}
			return nil
		}
		cycle = append(cycle, at)
	}
	return cycle
}

func gapsAreSmall(curves []curve, cycle []int) bool {
	gaps, length := 0.0, 0.0
	for i, c := range cycle {
		gaps += curves[cycle[after(i, len(cycle))]].first.Sub(curves[c].last).Len()
		length += curves[c].length
	}
	return gaps <= gapShare*length
}
