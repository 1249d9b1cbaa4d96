package carve

import (
	"cmp"
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/numeric/sets"
	"github.com/sunder/sunder/internal/surface/poly"
)

// link is an edge of an outline, between corners in the region's soup. On the tool's faces they have no vertices yet.
type link struct {
	from, to poly.Corner
	atEdge   bool // it is part of the face's own edge
}

// outlinedFace is a face of which the result has something other than it had before.
type outlinedFace struct {
	face       int32 // in the region, or none for one of the tool's
	normal     geom.Vec
	start, end int // its links
}

// outline is the links around what is kept of each face that changes. Each link has one that runs the other way,
// on another of these faces or on one that doesn't change, and as many of a face's links leave a point as reach it.
type outline struct {
	faces []outlinedFace
	links []link
	looks []int32 // per crossing: its vertex on the face in hand
}

// after returns the next corner of a face.
func after(face poly.Polygon, corner int32) int32 {
	if corner+1 == face.End {
		return face.Start
	}
	return corner + 1
}

// traceOutlines outlines the solid outside the tool, and the tool, turned inside out, within the solid.
func (c *carver) traceOutlines() {
	o := &c.outline
	o.faces, o.links = o.faces[:0], o.links[:0]
	o.looks = sets.Resize(o.looks, len(c.crossings.list))
	c.traceSurface(&c.solid)
	if !c.region.open {
		c.traceSurface(&c.blade)
	}
}

func (c *carver) traceSurface(s *surface) {
	slices.SortFunc(s.marks, func(a, b mark) int {
		if a.corner != b.corner {
			return int(a.corner - b.corner)
		}
		return cmp.Or(cmp.Compare(a.along, b.along), int(a.crossing-b.crossing))
	})
	slices.SortStableFunc(s.cuts, func(a, b chord) int { return int(a.facet - b.facet) })
	o, cuts := &c.outline, s.cuts
	for facet := range s.facets {
		count := 0
		for count < len(cuts) && int(cuts[count].facet) == facet {
			count++
		}
		if count == 0 && s.windings[s.ring(facet)[0].Point] == 0 {
			continue
		}
		made := outlinedFace{face: s.facets[facet].face, normal: s.facets[facet].slab.normal, start: len(o.links)}
		if s.isTool {
			made.face, made.normal = none, made.normal.Neg()
		}
		c.linkEdges(s, s.polygon(facet))
		c.linkChords(s, cuts[:count])
		cuts = cuts[count:]
		made.end = len(o.links)
		o.faces = append(o.faces, made)
	}
}

// linkEdges adds each stretch of a face's edges as often as it is kept.
func (c *carver) linkEdges(s *surface, face poly.Polygon) {
	o, x := &c.outline, &c.crossings
	outside, firstPoint := int32(1), int32(0) // how often a part outside the other surface is kept
	if s.isTool {
		outside, firstPoint = 0, x.firstToolPoint
	}
	inRegion := func(corner poly.Corner) poly.Corner {
		return poly.Corner{Point: firstPoint + corner.Point, Vertex: corner.Vertex}
	}
	first, _ := slices.BinarySearchFunc(s.marks, face.Start, func(m mark, corner int32) int { return int(m.corner - corner) })
	marks := s.marks[first:]
	for corner := face.Start; corner < face.End; corner++ {
		from, to := s.soup.Corners[corner], s.soup.Corners[after(face, corner)]
		count := 0
		for count < len(marks) && marks[count].corner == corner {
			count++
		}
		low, high := from, to
		if from.Point > to.Point {
			low, high = to, from
			slices.Reverse(marks[:count])
		}
		last, winding := inRegion(from), s.windings[from.Point]
		for _, m := range marks[:count] {
			if !s.isTool {
				o.looks[m.crossing] = s.soup.LerpVertex(low.Vertex, high.Vertex, m.along)
			}
			next := c.cornerAt(m.crossing)
			o.link(last, next, outside-winding, true)
			last = next
			winding += m.rise
		}
		o.link(last, inRegion(to), outside-winding, true)
		marks = marks[count:]
	}
}

func (c *carver) linkChords(s *surface, chords []chord) {
	// A crossing inside the face starts one chord and ends another.
	for _, chord := range chords {
		if x := &c.crossings.list[chord.from]; !s.isTool && x.ofTool {
			c.outline.looks[chord.from] = x.addLook(s.soup)
		}
	}
	for _, chord := range chords {
		c.outline.link(c.cornerAt(chord.from), c.cornerAt(chord.to), 1, false)
	}
}

func (c *carver) cornerAt(crossing int32) poly.Corner {
	return poly.Corner{Point: c.crossings.firstPoint + crossing, Vertex: c.outline.looks[crossing]}
}

// link adds an edge a number of times, and backwards if that is below zero.
func (o *outline) link(from, to poly.Corner, times int32, atEdge bool) {
	if times < 0 {
		from, to, times = to, from, -times
	}
	for range times {
		o.links = append(o.links, link{from, to, atEdge})
	}
}
