package carve

import (
	"math"
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/poly"
)

// A small hole in a large face would be tiled with long slivers, which each later hole would have to cross.
// So the face is first halved around the hole until the part that holds it is small too.

const (
	cellWidth  = 8       // the side of a square as large as that part, in widths of the hole
	leastWidth = 1 << 10 // of a hole, in tolerances: the parts must stay far above rounding
)

// dicer halves faces. It keeps the surface closed by giving each new point to all the faces at its edge.
type dicer struct {
	region *region
	splits map[[2]int32]split // by an edge's points, the lower first
	ends   map[int32]bool     // the points of those edges
}

type split struct {
	point int32
	along float64
}

// dice halves the large faces that the tool makes small holes in, and reports whether there were any.
func (c *carver) dice() bool {
	soup := &c.region.soup
	if soup.Skinned { // a skin has only triangles
		return false
	}
	d := dicer{region: &c.region}
	for cuts := c.solid.cuts; len(cuts) > 0; {
		facet, hole := cuts[0].facet, geom.EmptyBox()
		for ; len(cuts) > 0 && cuts[0].facet == facet; cuts = cuts[1:] {
			hole = hole.With(c.crossings.list[cuts[0].from].onSolid).With(c.crossings.list[cuts[0].to].onSolid)
		}
		face, width := c.solid.facets[facet].face, max(hole.Size().Largest(), c.tool.girth, leastWidth*c.tolerance)
		if !d.isLarge(face, width) {
			continue
		}
		if d.splits == nil {
			d.splits, d.ends = map[[2]int32]split{}, map[int32]bool{}
		}
		c.region.gatherBox(c.solid.boxes[facet].Padded(c.margin()))
		d.divide(face, hole, width)
	}
	if d.splits == nil {
		return false
	}
	for face := range soup.Faces {
		d.insertSplits(int32(face))
	}
	return true
}

func (d *dicer) isLarge(face int32, width float64) bool {
	soup := &d.region.soup
	return soup.AreaVector(soup.Faces[face]).Len() > cellWidth*cellWidth*width*width
}

// divide halves a face, and then each half that has some of the hole, while they are large.
func (d *dicer) divide(face int32, hole geom.Box, width float64) {
	soup, box := &d.region.soup, geom.EmptyBox()
	for _, c := range soup.Ring(soup.Faces[face]) {
		box = box.With(soup.At(c.Point))
	}
	if !box.Padded(float64(width/8)).Overlaps(hole) || !d.isLarge(face, width) {
		return
	}
	// A round number in the middle half is likely to be where the neighbours were halved.
	axis := box.Size().LargestAxis()
	_, exponent := math.Frexp(box.Size().Axis(axis))
	step := math.Ldexp(1, exponent-2)
	level := math.Round(box.Centre().Axis(axis)/step) * step
	d.insertSplits(face)
	if other, ok := d.halve(face, axis, level, width/4); ok {
		d.divide(face, hole, width)
		d.divide(other, hole, width)
	}
}

// halve parts a face where it passes a level on an axis, or at corners that are within snap of that.
func (d *dicer) halve(face int32, axis int, level, snap float64) (other int32, ok bool) {
	soup := &d.region.soup
	var ends []int32
	ring := soup.Ring(soup.Faces[face])
	for i, c := range ring {
		from, to := c.Point, ring[(i+1)%len(ring)].Point
		if (soup.At(from).Axis(axis) < level) != (soup.At(to).Axis(axis) < level) {
			ends = append(ends, d.splitEdge(min(from, to), max(from, to), axis, level, snap))
		}
	}
	if len(ends) != 2 {
		return 0, false
	}
	d.insertSplits(face)
	whole := soup.Faces[face]
	ring = soup.Ring(whole)
	first := slices.IndexFunc(ring, func(c poly.Corner) bool { return c.Point == ends[0] })
	second := slices.IndexFunc(ring, func(c poly.Corner) bool { return c.Point == ends[1] })
	first, second = min(first, second), max(first, second)
	if second-first < 2 || second-first > len(ring)-2 {
		return 0, false
	}
	d.region.replace(face, d.region.newFace(ring[first:second+1], whole.Material))
	return d.region.add(d.region.newFace(slices.Concat(ring[second:], ring[:first+1]), whole.Material)), true
}

// splitEdge returns the point at which an edge passes a level.
func (d *dicer) splitEdge(from, to int32, axis int, level, snap float64) int32 {
	soup := &d.region.soup
	if made, found := d.splits[[2]int32{from, to}]; found { // a face with no width may run along it twice
		return made.point
	}
	way := soup.At(to).Sub(soup.At(from))
	along := (level - soup.At(from).Axis(axis)) / way.Axis(axis)
	switch length := way.Len(); {
	case along <= 0.5 && along*length < snap:
		return from
	case (1-along)*length < snap:
		return to
	}
	point := soup.LerpPoint(from, to, along)
	d.splits[[2]int32{from, to}] = split{point, along}
	d.ends[from], d.ends[to] = true, true
	return point
}

// insertSplits gives a face the points that have been put on its edges.
func (d *dicer) insertSplits(face int32) {
	soup := &d.region.soup
	whole := soup.Faces[face]
	if !slices.ContainsFunc(soup.Ring(whole), func(c poly.Corner) bool { return d.ends[c.Point] }) {
		return
	}
	start := int32(len(soup.Corners))
	for corner := whole.Start; corner < whole.End; corner++ {
		d.appendEdge(soup.Corners[corner], soup.Corners[after(whole, corner)])
	}
	if end := int32(len(soup.Corners)); end-start > whole.End-whole.Start {
		d.region.replace(face, poly.Polygon{Start: start, End: end, Material: whole.Material})
	} else {
		soup.Corners = soup.Corners[:start]
	}
}

// appendEdge appends the corners along an edge, but for its last.
func (d *dicer) appendEdge(from, to poly.Corner) {
	soup := &d.region.soup
	low, high := from, to
	if from.Point > to.Point {
		low, high = to, from
	}
	made, found := d.splits[[2]int32{low.Point, high.Point}]
	if !found {
		soup.Corners = append(soup.Corners, from)
		return
	}
	middle := poly.Corner{Point: made.point, Vertex: soup.LerpVertex(low.Vertex, high.Vertex, made.along)}
	d.appendEdge(from, middle)
	d.appendEdge(middle, to)
}
