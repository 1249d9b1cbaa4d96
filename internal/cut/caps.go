package cut

import (
	"slices"

	"github.com/sunder/sunder/internal/poly"
	"github.com/sunder/sunder/internal/polygon"
)

// tile covers each severed region once, for both sides' caps to share. k.tiles
// gets the stops of each convex polygon, followed by none.
func (k *Knife) tile() {
	k.tiles = k.tiles[:0]
	emit := func(tile []int32) { k.tiles = append(append(k.tiles, tile...), none) }
	for i := range k.loops {
		l := &k.loops[i]
		switch {
		case l.open || l.spared || l.outer != none:
		case l.convex && l.hole == none:
			for stop := l.Start; stop < l.End; stop++ {
				k.tiles = append(k.tiles, stop)
			}
			k.tiles = append(k.tiles, none)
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
	look := poly.Vertex{Normal: poly.Round(normal), Color: poly.White()}
	s.Vertices = slices.Grow(s.Vertices, len(k.stops))[:len(s.Vertices)+len(k.stops)]
	vertices, u, v := s.Vertices[firstVertex:], k.chart.U, k.chart.V
	for i := range k.stops {
		p := s.At(k.stops[i].point)
		vertices[i] = look
		vertices[i].U, vertices[i].V = float32(p.Dot(u)), float32(-p.Dot(v))
	}

	start, made := len(s.Corners), 0
	for _, at := range k.tiles {
		if at != none {
			corner := k.stops[at].back
			if side == front {
				corner = k.stops[at].front
			}
			s.Corners = append(s.Corners, poly.Corner{Point: s.Corners[corner].Point, Vertex: firstVertex + at})
			continue
		}
		if side == front {
			slices.Reverse(s.Corners[start:])
		}
		if face, ok := s.CloseFace(start, material); ok {
			face.Side, face.Break = side, made%k.patchSize == 0 && len(s.Faces) > 2*k.patchSize
			s.Faces, made = append(s.Faces, face), made+1
		}
		start = len(s.Corners)
	}
}
