package cut

import (
	"cmp"
	"math"
	"slices"

	"github.com/sunder/sunder/internal/numeric/sets"
	"github.com/sunder/sunder/internal/space/polygon"
	"github.com/sunder/sunder/internal/surface/poly"
)

// loop is one curve of the section: a run of stops.
type loop struct {
	polygon.Ring
	low, high polygon.Point
	area      float64 // in grid units; negative if it runs clockwise
	gaps      int     // open stretches that were bridged
	outer     int32   // for a hole, the loop around it
	firstHole int32   // for an outer loop
	nextHole  int32   // for a hole, another in the same outer loop
	open      bool
	convex    bool
	spared    bool
}

func (l *loop) clockwise() bool { return l.area < 0 && len(l.Corners) >= 3 }

// outline is the curves in which a plane meets a surface.
type outline struct {
	chart poly.Chart
	stops []stop
	loops []loop

	// These are set by nest.
	flat     []polygon.Point // per stop
	corners  []int32         // memory for the loops' Corners
	doubtful bool            // a loop faces the wrong way or has no area
}

func (o *outline) reset(chart poly.Chart) {
	o.chart = chart
	o.stops, o.loops = o.stops[:0], o.loops[:0]
}

// addLoop makes a loop of the stops from start on.
func (o *outline) addLoop(start int, open bool, gaps int) {
	ring := polygon.Ring{Start: int32(start), End: int32(len(o.stops))}
	o.loops = append(o.loops, loop{Ring: ring, gaps: gaps, outer: none, firstHole: none, nextHole: none, open: open})
}

// nest measures the loops and gives each hole to the smallest outer loop around it.
func (o *outline) nest(s *poly.Soup, slack float64) {
	o.flat = sets.Resize(o.flat, len(o.stops))
	for i, at := range o.stops {
		o.flat[i] = o.chart.Point(s.At(at.point))
	}
	o.corners = sets.Resize(o.corners, len(o.stops))[:0]
	o.doubtful = false
	holes := false
	for i := range o.loops {
		l := &o.loops[i]
		if l.open {
			continue
		}
		ring, first := o.flat[l.Start:l.End], len(o.corners)
		o.corners = polygon.AppendCorners(o.corners, ring, slack*o.chart.Scale)
		l.Corners = o.corners[first:]
		l.area = polygon.Area(ring)
		l.convex = polygon.Convex(ring, l.Corners)
		o.doubtful = o.doubtful || len(l.Corners) < 3
		holes = holes || l.clockwise()
	}
	if holes {
		o.placeHoles()
	}
}

func (o *outline) placeHoles() {
	slices.SortStableFunc(o.loops, func(a, b loop) int { return cmp.Compare(math.Abs(a.area), math.Abs(b.area)) })
	var outers []int32
	for i := range o.loops {
		l := &o.loops[i]
		l.low, l.high = polygon.Bounds(o.flat[l.Start:l.End])
		if l.area > 0 && len(l.Corners) >= 3 {
			outers = append(outers, int32(i))
		}
	}
	for i := range o.loops {
		hole := &o.loops[i]
		if !hole.clockwise() {
			continue
		}
		larger, _ := slices.BinarySearch(outers, int32(i))
		at := slices.IndexFunc(outers[larger:], func(outer int32) bool { return o.surrounds(&o.loops[outer], hole) })
		if at < 0 {
			o.doubtful = true
			continue
		}
		hole.outer = outers[larger+at]
		outer := &o.loops[hole.outer]
		hole.nextHole = outer.firstHole
		outer.firstHole = int32(i)
	}
}

func (o *outline) surrounds(outer, hole *loop) bool {
	return outer.low.X <= hole.low.X && outer.low.Y <= hole.low.Y && hole.high.X <= outer.high.X && hole.high.Y <= outer.high.Y &&
		polygon.Encloses(o.flat[outer.Start:outer.End], o.flat[hole.Start:hole.End])
}
