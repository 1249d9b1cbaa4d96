package carve

import (
	"cmp"
	"math"
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/space/polygon"
	"github.com/sunder/sunder/internal/surface/poly"
)

// tiler covers the loops of one face at a time with convex polygons.
type tiler struct {
	tiler   polygon.Tiler
	chainer chainer
	flat    []polygon.Point // per corner of the chainer's loops
	loops   []flatLoop
	rings   []polygon.Ring
	corners []int32
	points  []int32
	faces   []poly.Polygon
}

// flatLoop is a loop in its face's plane.
type flatLoop struct {
	polygon.Ring
	area      float64
	low, high polygon.Point
	atEdge    bool
	isHole    bool
	nextHole  int // of an outer loop its first hole, and of a hole the next; or none
}

// tileFaces puts the outlined faces into the region. Nothing has changed
// if zipping left none of the tool's, and the solid's are as large as they were.
func (c *carver) tileFaces() (changed bool, err error) {
	soup, walls, firstTile := &c.region.soup, 0.0, len(c.region.soup.Faces)
	var rim uint64 // the tiles must have the same as the faces that they replace
	for _, face := range c.outline.faces {
		material, before, slack := uint16(wall), 0.0, 0.0
		if face.face != none {
			old := soup.Faces[face.face]
			material, before, slack = old.Material, soup.AreaVector(old).Len(), snapReach*c.tolerance*sizeOf(soup, old)
			rim += rimOf(soup.Ring(old))
			c.region.replace(face.face, poly.Polygon{})
		}
		area := c.tileFace(face, material)
		changed = changed || math.Abs(area-before) > slack
		if material == wall {
			walls += area - before
		}
	}
	for _, tile := range soup.Faces[firstTile:] {
		rim -= rimOf(soup.Ring(tile))
	}
	if rim != 0 && !c.region.open {
		return false, errOpened
	}
	if changed {
		c.result.Area += walls
	}
	return changed, nil
}

// rimOf returns a checksum of a ring's edges, in which an edge cancels its opposite.
func rimOf(ring []poly.Corner) (sum uint64) {
	from := scramble(uint64(ring[len(ring)-1].Point))
	for _, c := range ring {
		to := scramble(uint64(c.Point))
		sum += from*(to>>29) - to*(from>>29)
		from = to
	}
	return sum
}

// tileFace returns the area that it covered.
func (c *carver) tileFace(face outlinedFace, material uint16) (area float64) {
	t, soup := &c.tiler, &c.region.soup
	if face.normal == (geom.Vec{}) {
		face.normal = geom.V(0, 1, 0)
	}
	t.chainer.chain(soup, c.outline.links[face.start:face.end], face.normal)
	chart := t.flatten(soup, face.normal, c.tolerance)
	if face.face == none {
		t.addCapVertices(soup, face.normal, &chart)
	}
	t.nest()
	t.cover(c.tolerance*chart.Scale, func(tile []int32) {
		start := len(soup.Corners)
		for _, i := range tile {
			soup.Corners = append(soup.Corners, t.chainer.corners[i])
		}
		if made, ok := soup.CloseFace(start, material); ok {
			facing := soup.AreaVector(made)
			if area += facing.Len(); facing.Dot(face.normal) < 0 {
				c.turnNormals(made)
			}
			c.addFace(made)
		}
	})
	return area
}

// turnNormals is for a tile that faces the other way than the face that it is part of. Shrinking turns
// a film inside out, so a face of the tool that lies in one stands in, reversed, for the side that it takes.
func (c *carver) turnNormals(tile poly.Polygon) {
	soup := &c.region.soup
	if soup.AreaVector(tile).Len() <= c.tolerance*sizeOf(soup, tile) {
		return // which way a sliver faces is mostly rounding
	}
	ring := soup.Ring(tile)
	for i := range ring {
		ring[i].Vertex = soup.FlipVertex(ring[i].Vertex)
	}
}

func (c *carver) addFace(face poly.Polygon) {
	soup, t := &c.region.soup, &c.tiler
	if !soup.Skinned {
		c.region.add(face)
		return
	}
	t.faces = soup.AppendTriangles(t.faces[:0], face, c.tolerance) // other poses would warp any larger face
	for _, triangle := range t.faces {
		c.region.add(triangle)
	}
}

// flatten lays out the chainer's loops, the largest first.
func (t *tiler) flatten(soup *poly.Soup, normal geom.Vec, tolerance float64) poly.Chart {
	box := geom.EmptyBox()
	for _, c := range t.chainer.corners {
		box = box.With(soup.At(c.Point))
	}
	chart := poly.NewChart(normal, box.Padded(tolerance))
	t.flat, t.loops = t.flat[:0], t.loops[:0]
	for _, c := range t.chainer.corners {
		t.flat = append(t.flat, chart.Point(soup.At(c.Point)))
	}
	for _, l := range t.chainer.loops {
		points := t.flat[l.start:l.end]
		made := flatLoop{Ring: polygon.Ring{Start: l.start, End: l.end}, area: polygon.Area(points), atEdge: l.atEdge, nextHole: none}
		made.low, made.high = polygon.Bounds(points)
		t.loops = append(t.loops, made)
	}
	slices.SortStableFunc(t.loops, func(a, b flatLoop) int { return cmp.Compare(math.Abs(b.area), math.Abs(a.area)) })
	return chart
}

func (t *tiler) addCapVertices(soup *poly.Soup, normal geom.Vec, chart *poly.Chart) {
	t.points = t.points[:0]
	for i, c := range t.chainer.corners {
		t.chainer.corners[i].Vertex = int32(len(soup.Vertices) + i)
		t.points = append(t.points, c.Point)
	}
	soup.AddCapVertices(t.points, poly.Round(normal), chart)
}

// nest makes each loop a hole in the smallest outer loop around it that runs the other way, if there is one.
func (t *tiler) nest() {
	for i := range t.loops {
		l := &t.loops[i]
		for j := i - 1; j >= 0 && !l.atEdge && !l.isHole; j-- {
			if outer := &t.loops[j]; !outer.isHole && (outer.area > 0) != (l.area > 0) && t.encloses(outer, l) {
				l.isHole, l.nextHole = true, outer.nextHole
				outer.nextHole = i
			}
		}
	}
}

// encloses goes by most of three points, since rounding may put one just outside.
func (t *tiler) encloses(outer, inner *flatLoop) bool {
	if inner.high.X < outer.low.X || inner.high.Y < outer.low.Y || inner.low.X > outer.high.X || inner.low.Y > outer.high.Y {
		return false
	}
	around, points, votes := t.flat[outer.Start:outer.End], t.flat[inner.Start:inner.End], 0
	for third := range 3 {
		if polygon.Encloses(around, points[third*len(points)/3:]) {
			votes++
		}
	}
	return votes >= 2
}

// cover emits the corners of each convex polygon. Every edge of a loop is used once, and every diagonal twice.
func (t *tiler) cover(slack float64, emit func(tile []int32)) {
	for i := range t.loops {
		outer := &t.loops[i]
		if outer.isHole {
			continue
		}
		t.rings, t.corners = t.rings[:0], t.corners[:0]
		for l := i; l != none; l = t.loops[l].nextHole {
			t.addRing(t.loops[l].Ring, outer.area < 0, slack)
		}
		if len(t.rings) > 1 || !polygon.Convex(t.flat[outer.Start:outer.End], t.rings[0].Corners) {
			t.tiler.Tile(t.flat, t.rings, slack, emit)
			continue
		}
		t.points = t.points[:0]
		for at := outer.Start; at < outer.End; at++ {
			t.points = append(t.points, at)
		}
		emit(t.points)
	}
}

// addRing finds a ring's corners. A part that is inside out is mirrored, and so gets tiles that are too.
func (t *tiler) addRing(ring polygon.Ring, mirror bool, slack float64) {
	points := t.flat[ring.Start:ring.End]
	if mirror {
		for i, p := range points {
			points[i] = polygon.Point{X: p.Y, Y: p.X}
		}
	}
	first := len(t.corners)
	t.corners = polygon.AppendCorners(t.corners, points, slack)
	ring.Corners = t.corners[first:]
	t.rings = append(t.rings, ring)
}
