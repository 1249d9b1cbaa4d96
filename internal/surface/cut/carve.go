package cut

import (
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/poly"
)

// Carve parts the solid into what lies behind all the planes and the rest,
// which stays whole. It also returns the area of the surface between them.
func (k *Knife) Carve(solid *poly.Solid, planes []geom.Plane, material uint16) (inside, rest []Piece, area float64) {
	s := &k.soup
	k.begin(solid)
	for _, p := range solid.Patches {
		s.Add(p, false)
	}
	var outside []poly.Polygon
	for _, plane := range planes {
		severs := k.traceNext(plane, 0)
		if len(s.Faces) == 0 {
			return nil, nil, 0
		}
		if !severs {
			continue
		}
		insertCrossings(s, outside, &k.points, &k.splitter.crossings)
		for _, face := range s.Faces {
			if face.Side == front && face.Material != freshCap {
				outside = append(outside, face)
			}
		}
		k.keepBack()
	}
	for _, face := range s.Faces {
		if face.Material == freshCap {
			outside = append(outside, mirror(s, face, material))
			area += s.AreaVector(face).Len()
		}
	}
	paintCaps(s, material)
	inside = k.parts()
	s.Faces = append(s.Faces[:0], outside...)
	return inside, k.parts(), area
}

// insertCrossings gives the faces that are set aside a corner wherever their
// neighbours were just split, which would otherwise leave a crack.
func insertCrossings(s *poly.Soup, faces []poly.Polygon, points *classification, made *crossings) {
	for f, face := range faces {
		ring := s.Ring(face)
		if points.sidesOf(ring)&bothSides != bothSides {
			continue
		}
		faces[f].Start = int32(len(s.Corners))
		for i, from := range ring {
			s.Corners = append(s.Corners, from)
			to := ring[after(i, len(ring))]
			low, high := from, to
			if low.Point > high.Point {
				low, high = high, low
			}
			point := made.find(low, high).Point
			if point != none {
				vertex := s.LerpVertex(from.Vertex, to.Vertex, points.share(from.Point, to.Point))
				s.Corners = append(s.Corners, poly.Corner{Point: point, Vertex: vertex})
			}
		}
		faces[f].End = int32(len(s.Corners))
	}
}

// mirror returns a face's other side.
func mirror(s *poly.Soup, face poly.Polygon, material uint16) poly.Polygon {
	start := int32(len(s.Corners))
	for _, c := range slices.Backward(s.Ring(face)) {
		s.Corners = append(s.Corners, poly.Corner{Point: c.Point, Vertex: s.FlipVertex(c.Vertex)})
	}
	return poly.Polygon{Start: start, End: int32(len(s.Corners)), Material: material}
}
