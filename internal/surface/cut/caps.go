package cut

import (
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/numeric/sets"
	"github.com/sunder/sunder/internal/space/polygon"
	"github.com/sunder/sunder/internal/surface/poly"
)

// capper closes the severed regions of an outline.
type capper struct {
	tiles    []int32 // the stops of each convex polygon in turn
	tileEnds []int

	tiler  polygon.Tiler
	rings  []polygon.Ring
	points []int32        // per stop, on one side
	spare  []poly.Polygon // memory for the next list of faces
}

// tile covers each severed region of a nested outline once, for both sides' caps to share.
func (c *capper) tile(o *outline, slack float64) {
	c.tiles, c.tileEnds = c.tiles[:0], c.tileEnds[:0]
	for i := range o.loops {
		l := &o.loops[i]
		switch {
		case l.open || l.spared || l.outer != none:
		case l.convex && l.firstHole == none:
			for at := l.Start; at < l.End; at++ {
				c.tiles = append(c.tiles, at)
			}
			c.tileEnds = append(c.tileEnds, len(c.tiles))
		default:
			c.tileRegion(o, l, slack)
		}
	}
}

func (c *capper) tileRegion(o *outline, outer *loop, slack float64) {
	if outer.clockwise() { // an inside-out part gets an inside-out cap
		for at := outer.Start; at < outer.End; at++ {
			o.flat[at] = polygon.Point{X: o.flat[at].Y, Y: o.flat[at].X}
		}
	}
	c.rings = append(c.rings[:0], outer.Ring)
	for hole := outer.firstHole; hole != none; hole = o.loops[hole].nextHole {
		c.rings = append(c.rings, o.loops[hole].Ring)
	}
	c.tiler.Tile(o.flat, c.rings, slack*o.chart.Scale, func(tile []int32) {
		c.tiles = append(c.tiles, tile...)
		c.tileEnds = append(c.tileEnds, len(c.tiles))
	})
}

// addCaps closes one side of the plane that has this normal, in runs of patchSize faces.
func (c *capper) addCaps(s *poly.Soup, o *outline, normal geom.Vec, side uint8, material uint16, patchSize int) {
	if side == front {
		normal = normal.Neg()
	}
	c.points = sets.Resize(c.points, len(o.stops))
	points := c.points
	for i := range o.stops {
		corner := o.stops[i].back
		if side == front {
			corner = o.stops[i].front
		}
		points[i] = s.Corners[corner].Point
	}
	firstVertex := int32(len(s.Vertices))
	s.AddCapVertices(points, poly.Round(normal), &o.chart)

	s.Corners = slices.Grow(s.Corners, len(c.tiles))
	from := 0
	for made, to := range c.tileEnds {
		start := len(s.Corners)
		s.Corners = s.Corners[:start+to-from]
		ring := s.Corners[start:]
		for i, at := range c.tiles[from:to] {
			ring[i] = poly.Corner{Point: points[at], Vertex: firstVertex + at}
		}
		from = to
		if side == front {
			slices.Reverse(ring)
		}
		face, ok := s.CloseFace(start, material)
		if ok {
			face.Side = side
			face.Break = made%patchSize == 0 && len(s.Faces) > 2*patchSize
			s.Faces = append(s.Faces, face)
		}
	}
}

// triangulate leaves the soup only triangles, and returns where the caps then start.
func (c *capper) triangulate(s *poly.Soup, firstCap int, slack float64) int {
	polygons := s.Faces
	s.Faces, c.spare = c.spare[:0], polygons
	add := func(faces []poly.Polygon) {
		for _, face := range faces {
			if face.End-face.Start == 3 {
				s.Faces = append(s.Faces, face)
			} else {
				s.Faces = s.AppendTriangles(s.Faces, face, slack)
			}
		}
	}
	add(polygons[:firstCap])
	firstTriangle := len(s.Faces)
	add(polygons[firstCap:])
	return firstTriangle
}
