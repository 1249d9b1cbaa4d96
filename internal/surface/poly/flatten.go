package poly

import (
	"math"
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/space/polygon"
)

// Chart maps a plane to the integer grid of package polygon.
type Chart struct {
	U, V   geom.Vec // unit axes, with U × V the plane's normal
	Scale  float64  // grid steps per metre
	origin geom.Vec
}

// NewChart returns a chart that holds all of the box.
func NewChart(normal geom.Vec, box geom.Box) Chart {
	u, v := normal.Basis()
	// A power of two keeps points that line up along an axis exactly in line.
	_, exponent := math.Frexp(box.Size().Len())
	return Chart{u, v, math.Ldexp(polygon.Limit, -exponent), box.Centre()}
}

// Point returns where p falls on the grid.
func (c *Chart) Point(p geom.Vec) polygon.Point {
	p = p.Sub(c.origin)
	return polygon.Point{X: int64(math.Floor(p.Dot(c.U) * c.Scale)), Y: int64(math.Floor(p.Dot(c.V) * c.Scale))}
}

// MakeConvex replaces each concave face with convex ones, and each warped face with triangles.
func (s *Soup) MakeConvex(slack float64) {
	if !slices.ContainsFunc(s.Faces, func(face Polygon) bool { return face.End-face.Start > 3 }) {
		return
	}
	var (
		tiler   polygon.Tiler
		flat    []polygon.Point
		corners []int32
	)
	faces := make([]Polygon, 0, len(s.Faces))
	for _, face := range s.Faces {
		ring := s.Ring(face)
		if len(ring) == 3 {
			faces = append(faces, face)
			continue
		}
		normal, box, warped := s.inspect(face, slack)
		chart := NewChart(normal, box)
		flat = flat[:0]
		for _, c := range ring {
			flat = append(flat, chart.Point(s.At(c.Point)))
		}
		keep := func(part Polygon) {
			if warped || s.Skinned { // any pose would warp it
				faces = s.AppendTriangles(faces, part, slack)
			} else {
				faces = append(faces, part)
			}
		}
		corners = polygon.AppendCorners(corners[:0], flat, slack*chart.Scale)
		if polygon.Convex(flat, corners) {
			keep(face)
			continue
		}
		tiler.Tile(flat, []polygon.Ring{{End: int32(len(flat)), Corners: corners}}, slack*chart.Scale, func(tile []int32) {
			start := len(s.Corners)
			for _, i := range tile {
				s.Corners = append(s.Corners, ring[i])
			}
			part, ok := s.CloseFace(start, face.Material)
			if ok {
				keep(part)
			}
		})
	}
	s.Faces = faces
}

func (s *Soup) inspect(face Polygon, slack float64) (normal geom.Vec, box geom.Box, warped bool) {
	ring := s.Ring(face)
	normal = s.AreaVector(face).Unit()
	if normal == (geom.Vec{}) {
		normal, warped = geom.V(0, 1, 0), true
	}
	plane, box := geom.PlaneThrough(s.At(ring[0].Point), normal), geom.EmptyBox()
	for _, c := range ring {
		box = box.With(s.At(c.Point))
		warped = warped || math.Abs(plane.Distance(s.At(c.Point))) > slack
	}
	return normal, box, warped
}

// AppendTriangles appends a convex face's triangles to faces, and their corners to the soup.
func (s *Soup) AppendTriangles(faces []Polygon, face Polygon, slack float64) []Polygon {
	start := int32(len(s.Corners))
	s.Corners = Triangulate(s.Corners, s.Points, s.Ring(face), slack)
	for ; int(start) < len(s.Corners); start += 3 {
		face.Start, face.End = start, start+3
		faces = append(faces, face)
		face.Break = false
	}
	return faces
}

// CloseFace makes a face of the corners from start on, less those that repeat
// the point before. If under three are left, it takes them all back: their edges cancel.
func (s *Soup) CloseFace(start int, material uint16) (face Polygon, ok bool) {
	ring := s.Corners[start:]
	kept, last := 0, ring[len(ring)-1].Point
	for _, c := range ring {
		if c.Point != last {
			ring[kept] = c
			kept++
			last = c.Point
		}
	}
	if kept < 3 {
		kept = 0
	}
	s.Corners = s.Corners[:start+kept]
	return Polygon{Start: int32(start), End: int32(len(s.Corners)), Material: material}, kept > 0
}
