package poly

import (
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/numeric/sets"
)

// None stands for no index.
const None = -1

// Polygon is a face in a soup.
type Polygon struct {
	Start, End int32 // its corners
	Material   uint16
	Side       uint8 // free for the slicer
	Break      bool  // no patch holds both this face and an earlier one
}

// Soup is a flat, changeable mesh in which each position appears once.
type Soup struct {
	Points   []Point
	Skinned  bool
	Skin     []Influence // per point, if skinned
	Seams    []int32     // per point: its seam ID, or None
	Vertices []Vertex
	Layout   Layout
	Extras   []float32 // per vertex
	Corners  []Corner
	Faces    []Polygon

	pointOfSeam []int32 // valid only where Seams points back, so it is never cleared
	local       []int32
}

// Reset empties the soup, ready for patches of the solid.
func (s *Soup) Reset(solid *Solid) {
	s.Skinned = solid.Joints > 0
	s.Layout = solid.Layout
	s.Points, s.Seams, s.Skin = s.Points[:0], s.Seams[:0], s.Skin[:0]
	s.Vertices, s.Extras = s.Vertices[:0], s.Extras[:0]
	s.Corners, s.Faces = s.Corners[:0], s.Faces[:0]
	s.pointOfSeam = sets.Resize(s.pointOfSeam, solid.SeamCount)
}

// Unpack returns the whole solid as a soup.
func Unpack(solid *Solid) *Soup {
	var points, vertices, corners, faces int
	for _, p := range solid.Patches {
		points += len(p.Points)
		vertices += len(p.Vertices)
		corners += len(p.Corners)
		faces += len(p.Faces)
	}
	s := &Soup{
		Points: make([]Point, points), Seams: make([]int32, points), Vertices: make([]Vertex, vertices),
		Corners: make([]Corner, corners), Faces: make([]Polygon, faces),
	}
	s.Reset(solid)
	for _, p := range solid.Patches {
		s.Add(p, true)
	}
	return s
}

// Add appends a patch, welded to the earlier ones along their seams. Unless it
// is kept apart, packing may fuse it with the one before.
func (s *Soup) Add(p *Patch, apart bool) {
	local := sets.Filled(s.local, len(p.Points), None)
	s.local = local
	count := len(s.Points)
	points := slices.Grow(s.Points, len(p.Points))[:count+len(p.Points)]
	ids, pointOfSeam := slices.Grow(s.Seams, len(p.Points))[:len(points)], s.pointOfSeam
	for _, seam := range p.Seams {
		at := pointOfSeam[seam.ID]
		if int(at) >= count || ids[at] != seam.ID {
			at = int32(count)
			count++
			points[at], ids[at] = p.Points[seam.Point], seam.ID
			pointOfSeam[seam.ID] = at
		}
		local[seam.Point] = at
	}
	for i, at := range local {
		if at == None {
			points[count], ids[count] = p.Points[i], None
			local[i] = int32(count)
			count++
		}
	}
	s.Points, s.Seams = points[:count], ids[:count]
	if s.Skinned {
		s.Skin = slices.Grow(s.Skin, len(p.Points))[:count]
		for i, at := range local {
			s.Skin[at] = p.Skin[i]
		}
	}

	firstVertex, firstCorner, firstFace := int32(len(s.Vertices)), int32(len(s.Corners)), len(s.Faces)
	s.Vertices = append(s.Vertices, p.Vertices...)
	s.Extras = append(s.Extras, p.Extras...)
	s.Corners = slices.Grow(s.Corners, len(p.Corners))[:int(firstCorner)+len(p.Corners)]
	corners := s.Corners[firstCorner:]
	for i, c := range p.Corners {
		corners[i] = Corner{local[c.Point], c.Vertex + firstVertex}
	}
	s.Faces = slices.Grow(s.Faces, len(p.Faces))[:firstFace+len(p.Faces)]
	faces, start := s.Faces[firstFace:], firstCorner
	for i, face := range p.Faces {
		f := &faces[i]
		f.Start, f.End = start, face.End+firstCorner
		f.Material = face.Material
		f.Side, f.Break = 0, false
		start = face.End + firstCorner
	}
	faces[0].Break = apart
}

// AddPoint appends a position and returns its index. In a skinned soup, the caller adds its influence.
func (s *Soup) AddPoint(p Point) int32 {
	s.Points, s.Seams = append(s.Points, p), append(s.Seams, None)
	return int32(len(s.Points) - 1)
}

// CopyPoint appends a point that is like point i but not joined to it.
func (s *Soup) CopyPoint(i int32) int32 {
	if s.Skinned {
		s.Skin = append(s.Skin, s.Skin[i])
	}
	return s.AddPoint(s.Points[i])
}

// CopyPoints appends a copy of each point from first on, none of which is a seam.
func (s *Soup) CopyPoints(first int) {
	if s.Skinned {
		s.Skin = append(s.Skin, s.Skin[first:]...)
	}
	s.Points, s.Seams = append(s.Points, s.Points[first:]...), append(s.Seams, s.Seams[first:]...)
}

// LerpPoint appends the point a share t of the way from point a to point b.
func (s *Soup) LerpPoint(a, b int32, t float64) int32 {
	if s.Skinned {
		s.Skin = append(s.Skin, s.Skin[a].Lerp(&s.Skin[b], float32(t)))
	}
	return s.AddPoint(Round(s.At(a).Lerp(s.At(b), t)))
}

// At returns the position of point i.
func (s *Soup) At(i int32) geom.Vec { return s.Points[i].Vec() }

// Ring returns a face's corners.
func (s *Soup) Ring(face Polygon) []Corner { return s.Corners[face.Start:face.End] }

// AreaVector returns a face's normal, as long as its area.
func (s *Soup) AreaVector(face Polygon) geom.Vec { return AreaVector(s.Points, s.Ring(face)) }

// AreaVector returns a ring's normal, as long as its area.
func AreaVector(points []Point, ring []Corner) geom.Vec {
	apex := points[ring[0].Point].Vec()
	var sum, last geom.Vec
	for _, c := range ring[1:] {
		next := points[c.Point].Vec().Sub(apex)
		sum = sum.Add(last.Cross(next))
		last = next
	}
	return sum.Scale(0.5)
}
