package cut

import (
	"cmp"
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/space/bvh"
	"github.com/sunder/sunder/internal/surface/poly"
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

// bridgeGaps joins the outline's open loops, which come first, into closed ones where the gaps are small.
func bridgeGaps(s *poly.Soup, o *outline) {
	var curves []curve
	for _, l := range o.loops {
		if !l.open {
			break
		}
		c := curve{stops: o.stops[l.Start:l.End], next: none}
		c.first = s.At(c.stops[0].point)
		c.last = c.first
		for _, at := range c.stops {
			c.length += s.At(at.point).Sub(c.last).Len()
			c.last = s.At(at.point)
		}
		curves = append(curves, c)
	}
	if curves == nil {
		return
	}
	linkNearest(curves)

	o.loops = slices.Delete(o.loops, 0, len(curves))
	for i := range curves {
		if curves[i].stops == nil {
			continue
		}
		cycle := cycleThrough(curves, i)
		closed := cycle != nil && gapsAreSmall(curves, cycle)
		if !closed {
			cycle = []int{i}
			curves[i].next = none
			closed = gapsAreSmall(curves, cycle)
		}
		start := len(o.stops)
		for _, c := range cycle {
			o.stops = append(o.stops, curves[c].stops...)
			curves[c].stops = nil
		}
		o.addLoop(start, !closed, len(cycle))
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
		tree.Overlapping(box.Padded(float64(2*gapShare*curves[tip/2].length)), func(other int) bool {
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
			curves[l.from].next = l.to
			curves[l.to].joined = true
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
