package cut

import (
	"math"

	"github.com/sunder/sunder/internal/numeric/sets"
	"github.com/sunder/sunder/internal/space/polygon"
	"github.com/sunder/sunder/internal/surface/poly"
)

// junction is the edges at one point.
type junction struct {
	first  int32 // of those that leave
	excess int32 // how many more leave than arrive
}

// link is what the chainer knows of an edge.
type link struct {
	sibling int32 // another edge from the same point
	used    bool
}

// chainer links the section's edges into loops, by point and never by distance.
type chainer struct {
	edges     []edge
	links     []link     // per edge
	junctions []junction // per point

	path    []int32 // each curve's edges in order, a loop's first one again, then none
	pinched bool    // a point has several edges leaving it
}

// chain adds the curves to an empty outline, the open ones first.
func (c *chainer) chain(s *poly.Soup, edges []edge, o *outline) {
	c.index(edges, len(s.Points))
	// Once the open curves are out of the way, every walk comes home.
	for i := range edges {
		start := &c.junctions[edges[i].from.point]
		if start.excess > 0 && !c.links[i].used {
			start.excess--
			c.walk(s, o, int32(i), true)
		}
	}
	for i := range edges {
		if !c.links[i].used {
			c.walk(s, o, int32(i), false)
		}
	}
}

func (c *chainer) index(edges []edge, points int) {
	c.edges = edges
	c.path = c.path[:0]
	c.pinched = false
	c.links = sets.Resize(c.links, len(edges))
	c.junctions = sets.Filled(c.junctions, points, junction{first: none})
	for i := range edges {
		start := &c.junctions[edges[i].from.point]
		c.links[i] = link{sibling: start.first}
		c.pinched = c.pinched || start.first != none
		start.first = int32(i)
		start.excess++
		c.junctions[edges[i].to.point].excess--
	}
}

// isPinch reports whether several edges leave a point.
func (c *chainer) isPinch(point int32) bool {
	first := c.junctions[point].first
	return first != none && c.links[first].sibling != none
}

// walk follows edges from first and adds the curve.
func (c *chainer) walk(s *poly.Soup, o *outline, first int32, open bool) {
	begin, home := len(c.path), first
	if open {
		home = none
	}
	for at := first; ; {
		c.links[at].used = true
		// A groove that leads nowhere divides nothing, so both its banks are dropped.
		last := len(c.path) - 1
		if last >= begin && c.edges[c.path[last]].from.point == c.edges[at].to.point {
			c.path = c.path[:last]
		} else {
			c.path = append(c.path, at)
		}
		at = c.successor(s, &o.chart, &c.edges[at], home)
		if at == none || at == first {
			break
		}
	}
	path := c.path[begin:]
	for !open && len(path) > 1 && c.edges[path[0]].to.point == c.edges[path[len(path)-1]].from.point {
		path = path[1 : len(path)-1]
	}
	c.path = append(c.path[:begin], path...)
	path = c.path[begin:]
	if len(path) == 0 {
		return
	}
	start := len(o.stops)
	for _, at := range path {
		o.stops = append(o.stops, c.edges[at].from)
	}
	if open {
		o.stops = append(o.stops, c.edges[path[len(path)-1]].to)
	} else {
		c.path = append(c.path, path[0])
	}
	c.path = append(c.path, none)
	o.addLoop(start, open, 0)
}

// successor returns the edge to follow e with. Where there is a choice it
// turns hardest left, so that regions that only touch get a loop each.
func (c *chainer) successor(s *poly.Soup, chart *poly.Chart, e *edge, home int32) int32 {
	best, sharpest := int32(none), math.Inf(-1)
	for at := c.junctions[e.to.point].first; at != none; at = c.links[at].sibling {
		if c.links[at].used && at != home {
			continue
		}
		if !c.pinched || !c.isPinch(e.to.point) {
			return at
		}
		flat := func(at stop) polygon.Point { return chart.Point(s.At(at.point)) }
		turn := polygon.Turn(flat(e.from), flat(e.to), flat(c.edges[at].to))
		if turn > sharpest {
			best, sharpest = at, turn
		}
	}
	return best
}
