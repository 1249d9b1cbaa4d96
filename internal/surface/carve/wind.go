package carve

import (
	"math"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/numeric/sets"
)

const unknown = math.MinInt32

// wind finds how often each surface winds around the other's points.
func (c *carver) wind() {
	// The tool's own probes may unpack more points, but none that is near it.
	c.solid.wind(c.tool.box.Padded(c.margin()), c.probeTool)
	if !c.region.open {
		c.blade.wind(c.region.box.Padded(c.margin()), c.probeSolid)
	}
}

// wind spreads winding numbers along the facets' edges: from the points outside the other surface's box, and
// where there are none, from a point that is probed. A probe counts the entries of a segment that starts outside the box.
func (s *surface) wind(other geom.Box, probe func(from, to geom.Vec) int32) {
	corners := s.soup.Corners
	s.rises = sets.Filled(s.rises, len(corners), 0)
	for _, m := range s.marks {
		s.rises[m.corner] += m.rise
	}
	s.from, s.to, s.starts = s.from[:0], s.to[:0], s.starts[:0]
	for i := range s.facets {
		face := s.polygon(i)
		for corner := face.Start; corner < face.End; corner++ {
			s.starts = append(s.starts, corner)
			s.from = append(s.from, corners[corner].Point)
			s.to = append(s.to, corners[after(face, corner)].Point)
		}
	}
	s.edges.Fill(s.from, len(s.at))
	s.windings = sets.Filled(s.windings, len(s.at), unknown)
	for _, point := range s.from {
		if s.windings[point] == unknown && sidesOfBox(&other, s.at[point]) != 0 {
			s.spread(point, 0)
		}
	}
	for _, point := range s.from {
		if s.windings[point] == unknown {
			s.spread(point, probe(nearestOutside(other, s.at[point]), s.at[point]))
		}
	}
}

// spread gives a point its winding number, and from that all the points that edges lead to.
func (s *surface) spread(seed, winding int32) {
	s.windings[seed] = winding
	s.pending = append(s.pending[:0], seed)
	for i := 0; i < len(s.pending); i++ {
		from := s.pending[i]
		for _, edge := range s.edges.Of(int(from)) {
			if to := s.to[edge]; s.windings[to] == unknown {
				s.windings[to] = s.windings[from] + s.rises[s.starts[edge]]
				s.pending = append(s.pending, to)
			}
		}
	}
}

// nearestOutside returns the point of a box's surface that is nearest a point within it.
func nearestOutside(box geom.Box, p geom.Vec) geom.Vec {
	exits := [6]geom.Vec{p, p, p, p, p, p}
	exits[0].X, exits[1].Y, exits[2].Z = box.Min.X, box.Min.Y, box.Min.Z
	exits[3].X, exits[4].Y, exits[5].Z = box.Max.X, box.Max.Y, box.Max.Z
	best := exits[0]
	for _, exit := range exits[1:] {
		if exit.Sub(p).Len2() < best.Sub(p).Len2() {
			best = exit
		}
	}
	return best
}

func (c *carver) probeTool(from, to geom.Vec) (winding int32) {
	c.blade.tree.Overlapping(geom.BoxOf(from, to), func(facet int) bool {
		entries, _ := c.blade.pierce(c.blade.ring(facet), from, to)
		winding += entries
		return true
	})
	return winding
}

func (c *carver) probeSolid(from, to geom.Vec) (winding int32) {
	box, soup := geom.BoxOf(from, to), &c.region.soup
	c.region.gatherBox(box.Padded(c.margin()))
	c.solid.shakePoints(c.tolerance)
	for _, face := range soup.Faces {
		if ring := soup.Ring(face); boxOfRing(c.solid.at, ring).Overlaps(box) {
			entries, _ := c.solid.pierce(ring, from, to)
			winding += entries
		}
	}
	return winding
}
