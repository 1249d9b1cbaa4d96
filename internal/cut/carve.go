package cut

import (
	"slices"

	"github.com/sunder/sunder/internal/geom"
	"github.com/sunder/sunder/internal/poly"
)

// Carve parts the solid into what lies behind all the planes and the rest,
// which stays whole. It also returns the area of the surface between them.
func (k *Knife) Carve(solid *poly.Solid, planes []geom.Plane, material uint16) (inside, rest []Piece, area float64) {
	s := &k.soup
	k.load(solid, nil)
	var outside []poly.Polygon
	for _, plane := range planes {
		severs := k.aim(plane)
		if len(s.Faces) == 0 {
			return nil, nil, 0
		}
		if !severs {
			continue
		}
		k.followCrossings(outside)
		for _, face := range s.Faces {
			if face.Side == front && face.Material != freshCap {
				outside = append(outside, face)
			}
		}
		k.dropFront()
		k.capBack()
	}
	for _, face := range s.Faces {
		if face.Material == freshCap {
			outside, area = append(outside, k.mirror(face, material)), area+s.AreaVector(face).Len()
		}
	}
	k.paintCaps(material)
	inside = k.finish()
	s.Faces = append(s.Faces[:0], outside...)
	return inside, k.finish(), area
}

// followCrossings gives the faces that are set aside a corner wherever their
// neighbours were just split, which would otherwise leave a crack.
func (k *Knife) followCrossings(faces []poly.Polygon) {
	s := &k.soup
	made := map[[2]int32]int32{}
	for _, c := range k.crossings {
		made[[2]int32{c.low.Point, c.high.Point}], made[[2]int32{c.high.Point, c.low.Point}] = c.made.Point, c.made.Point
	}
	for f, face := range faces {
		ring := s.Ring(face)
		if k.sidesOfRing(ring)&(front|back) != front|back {
			continue
		}
		faces[f].Start = int32(len(s.Corners))
		for i, from := range ring {
			s.Corners = append(s.Corners, from)
			to := ring[after(i, len(ring))]
			if point, found := made[[2]int32{from.Point, to.Point}]; found {
				t := k.distance[from.Point] / (k.distance[from.Point] - k.distance[to.Point])
				s.Corners = append(s.Corners, poly.Corner{Point: point, Vertex: s.LerpVertex(from.Vertex, to.Vertex, t)})
			}
		}
		faces[f].End = int32(len(s.Corners))
	}
}

// mirror returns a face's other side.
func (k *Knife) mirror(face poly.Polygon, material uint16) poly.Polygon {
	s := &k.soup
	start := int32(len(s.Corners))
	for _, c := range slices.Backward(s.Ring(face)) {
		s.Corners = append(s.Corners, poly.Corner{Point: c.Point, Vertex: s.FlipVertex(c.Vertex)})
	}
	return poly.Polygon{Start: start, End: int32(len(s.Corners)), Material: material}
}
