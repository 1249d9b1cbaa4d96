package cut

import (
	"slices"

	"github.com/sunder/sunder/internal/poly"
	"github.com/sunder/sunder/internal/polygon"
	"github.com/sunder/sunder/internal/sets"
)

// tile covers each severed region once, for both sides' caps to share. k.tiles
// gets the stops of each convex polygon in turn.
func (k *Knife) tile() {
	k.tiles, k.tileEnds = k.tiles[:0], k.tileEnds[:0]
	emit := func(tile []int32) {
		k.tiles = append(k.tiles, tile...)
		k.tileEnds = append(k.tileEnds, len(k.tiles))
	}
	for i := range k.loops {
		l := &k.loops[i]
		switch {
		case l.open || l.spared || l.outer != none:
		case l.convex && l.hole == none:
			for stop := l.Start; stop < l.End; stop++ {
				k.tiles = append(k.tiles, stop)
			}
			emit(nil)
		default:
			if l.clockwise() { // an inside-out part gets an inside-out cap
				for stop := l.Start; stop < l.End; stop++ {
					k.flat[stop] = polygon.Point{X: k.flat[stop].Y, Y: k.flat[stop].X}
				}
			}
			k.rings = append(k.rings[:0], l.Ring)
			for hole := l.hole; hole != none; hole = k.loops[hole].hole {
				k.rings = append(k.rings, k.loops[hole].Ring)
			}
			k.tiler.Tile(k.flat, k.rings, k.slack*k.chart.Scale, emit)
		}
	}
}

// addCaps closes one side. Caps are flat shaded, and one unit of UV is one metre.
func (k *Knife) addCaps(material uint16, side uint8) {
	s := &k.soup
	normal, firstVertex := k.plane.Normal, int32(len(s.Vertices))
	if side == front {
		normal = normal.Neg()
	}
	points := sets.Resize(k.labels, len(k.stops))
	for i := range k.stops {
		corner := k.stops[i].back
		if side == front {
			corner = k.stops[i].front
		}
		points[i] = s.Corners[corner].Point
	}
	k.labels = points
	s.AddCapVertices(points, poly.Round(normal), &k.chart)
	s.Corners = slices.Grow(s.Corners, len(k.tiles))
	from := 0
	for made, to := range k.tileEnds {
		start := len(s.Corners)
		s.Corners = s.Corners[:start+to-from]
		ring := s.Corners[start:]
		for i, at := range k.tiles[from:to] {
			ring[i] = poly.Corner{Point: points[at], Vertex: firstVertex + at}
		}
		if from = to; side == front {
			slices.Reverse(ring)
		}
		if face, ok := s.CloseFace(start, material); ok {
			face.Side, face.Break = side, made%k.patchSize == 0 && len(s.Faces) > 2*k.patchSize
			s.Faces = append(s.Faces, face)
		}
	}
}
