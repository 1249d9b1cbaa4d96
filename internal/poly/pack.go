package poly

import (
	"math"

	"github.com/sunder/sunder/internal/geom"
	"github.com/sunder/sunder/internal/sets"
)

// Packer turns soups into patches. It keeps its memory between uses.
type Packer struct {
	// Drafts are the packed patches. They live in the packer's memory until [Keep] copies them.
	Drafts []Patch
	// SeamCount is above every seam ID in the drafts.
	SeamCount int

	arena             Patch
	draftOf           sets.Forest
	members           sets.Buckets
	lastFace          []int32
	pointAt, vertexAt []int32
	shellOf           sets.Forest
	holder            []int32
}

// Pack makes one draft of each connected set of faces between two breaks.
// seamsInUse is the seam count of the patches that stayed outside the soup, or zero if none did.
func (p *Packer) Pack(s *Soup, seamsInUse int) {
	if p.SeamCount = seamsInUse; seamsInUse == 0 {
		s.Seams = sets.Filled(s.Seams, len(s.Points), None)
	}
	count := p.connect(s)
	p.members.Fill(p.draftOf, count)

	a := &p.arena
	a.Points, a.Seams, a.Vertices, a.Corners, a.Faces = a.Points[:0], a.Seams[:0], a.Vertices[:0], a.Corners[:0], a.Faces[:0]
	p.pointAt, p.vertexAt = sets.Filled(p.pointAt, len(s.Points), None), sets.Filled(p.vertexAt, len(s.Vertices), None)
	p.Drafts = sets.Resize(p.Drafts, count)
	for i := range p.Drafts {
		p.draft(s, p.members.Of(i), &p.Drafts[i])
	}
}

// FacesOf returns which of the soup's faces went into a draft.
func (p *Packer) FacesOf(draft int) []int32 { return p.members.Of(draft) }

// connect numbers each face by its draft and makes a seam of each point that is used across a break.
func (p *Packer) connect(s *Soup) int {
	p.draftOf.Reset(len(s.Faces))
	p.lastFace = sets.Filled(p.lastFace, len(s.Points), None)
	forest, lastFace, runStart := p.draftOf, p.lastFace, int32(0)
	for i := range s.Faces {
		face, root := &s.Faces[i], int32(i)
		if face.Break {
			runStart = root
		}
		for _, c := range s.Corners[face.Start:face.End] {
			switch earlier := lastFace[c.Point]; {
			case earlier == root:
			case earlier >= runStart:
				root = forest.Join(root, earlier)
			case earlier != None && s.Seams[c.Point] == None:
				s.Seams[c.Point] = int32(p.SeamCount)
				p.SeamCount++
			}
			lastFace[c.Point] = root
		}
	}
	return forest.Number()
}

func (p *Packer) draft(s *Soup, members []int32, out *Patch) {
	a := &p.arena
	points, vertices, corners := a.Points, a.Vertices, a.Corners
	firstPoint, firstVertex := int32(len(points)), int32(len(vertices))
	firstCorner, firstSeam, firstFace := len(corners), len(a.Seams), len(a.Faces)
	pointAt, vertexAt := p.pointAt, p.vertexAt
	for _, i := range members {
		face := &s.Faces[i]
		for _, c := range s.Corners[face.Start:face.End] {
			// An index from before this draft began belongs to another draft.
			point, vertex := pointAt[c.Point], vertexAt[c.Vertex]
			if point < firstPoint {
				point = int32(len(points))
				pointAt[c.Point], points = point, append(points, s.Points[c.Point])
				if id := s.Seams[c.Point]; id != None {
					a.Seams = append(a.Seams, Seam{point - firstPoint, id})
				}
			}
			if vertex < firstVertex {
				vertex = int32(len(vertices))
				vertexAt[c.Vertex], vertices = vertex, append(vertices, s.Vertices[c.Vertex])
			}
			corners = append(corners, Corner{point - firstPoint, vertex - firstVertex})
		}
		a.Faces = append(a.Faces, Face{int32(len(corners) - firstCorner), face.Material})
	}
	a.Points, a.Vertices, a.Corners = points, vertices, corners
	*out = Patch{
		Box: BoundPoints(points[firstPoint:]), Points: points[firstPoint:], Seams: a.Seams[firstSeam:],
		Vertices: vertices[firstVertex:], Corners: corners[firstCorner:], Faces: a.Faces[firstFace:],
	}
}

// BoundPoints returns the box around at least one point.
func BoundPoints(points []Point) geom.Box {
	low, high := points[0], points[0]
	for _, p := range points[1:] {
		low = Point{min(low.X, p.X), min(low.Y, p.Y), min(low.Z, p.Z)}
		high = Point{max(high.X, p.X), max(high.Y, p.Y), max(high.Z, p.Z)}
	}
	return geom.Box{Min: low.Vec(), Max: high.Vec()}
}

// Shells numbers the patches by the connected surface that each belongs to.
// The labels last until the next call.
func (p *Packer) Shells(patches []*Patch, seamCount int) (labels []int32, count int) {
	p.shellOf.Reset(len(patches))
	p.holder = sets.Filled(p.holder, seamCount, None)
	holder := p.holder
	for i, patch := range patches {
		joined := int32(None)
		for _, seam := range patch.Seams {
			if other := holder[seam.ID]; other == None {
				holder[seam.ID] = int32(i)
			} else if other != joined {
				p.shellOf.Join(int32(i), other)
				joined = other
			}
		}
	}
	return p.shellOf, p.shellOf.Number()
}

// Keep replaces each draft with a lasting copy, in one exact allocation per kind of element.
func Keep(drafts []*Patch) {
	var points, seams, vertices, corners, faces int
	for _, d := range drafts {
		points, seams, vertices = points+len(d.Points), seams+len(d.Seams), vertices+len(d.Vertices)
		corners, faces = corners+len(d.Corners), faces+len(d.Faces)
	}
	slab := Patch{
		Points: make([]Point, points), Seams: make([]Seam, seams), Vertices: make([]Vertex, vertices),
		Corners: make([]Corner, corners), Faces: make([]Face, faces),
	}
	kept := make([]Patch, len(drafts))
	for i, d := range drafts {
		kept[i] = Patch{
			Box: d.Box, Points: carve(&slab.Points, d.Points), Seams: carve(&slab.Seams, d.Seams),
			Vertices: carve(&slab.Vertices, d.Vertices), Corners: carve(&slab.Corners, d.Corners), Faces: carve(&slab.Faces, d.Faces),
		}
		drafts[i] = &kept[i]
	}
}

// carve copies from into the front of the slab and takes that part off it.
func carve[T any](slab *[]T, from []T) []T {
	n := copy(*slab, from)
	part := (*slab)[:n:n]
	*slab = (*slab)[n:]
	return part
}

// PatchSize returns how many faces a patch should have. Small patches make a
// cut unpack less, and large ones make it visit fewer; the best size grows with the root of the whole.
func PatchSize(faces int) int { return geom.Clamp(int(0.6*math.Sqrt(float64(faces))), 48, 256) }

// Solid groups the soup's faces by place and packs them. It reorders the faces.
func (s *Soup) Solid(traits Traits) Solid {
	centres := make([]Point, len(s.Faces))
	for i, face := range s.Faces {
		ring := s.Ring(face)
		centres[i] = Round(s.At(ring[0].Point).Lerp(s.At(ring[len(ring)/2].Point), 0.5))
	}
	breakUp(s.Faces, centres, PatchSize(len(s.Faces)))

	var packer Packer
	packer.Pack(s, 0)
	patches := make([]*Patch, len(packer.Drafts))
	for i := range patches {
		patches[i] = &packer.Drafts[i]
	}
	Keep(patches)
	_, shells := packer.Shells(patches, packer.SeamCount)
	return Solid{Traits: traits, Patches: patches, Box: Bounds(patches), SeamCount: packer.SeamCount, Connected: shells == 1}
}

// breakUp halves the faces across their widest axis until each run has at most size of them.
func breakUp(faces []Polygon, centres []Point, size int) {
	if len(faces) <= size {
		for i := range faces {
			faces[i].Break = i == 0
		}
		return
	}
	box := BoundPoints(centres)
	axis := box.Size().LargestAxis()
	middle, lower := box.Centre().Axis(axis), 0
	for i, centre := range centres {
		if centre.Vec().Axis(axis) < middle {
			faces[i], faces[lower] = faces[lower], faces[i]
			centres[i], centres[lower] = centres[lower], centres[i]
			lower++
		}
	}
	if lower == 0 || lower == len(faces) {
		lower = len(faces) / 2
	}
	breakUp(faces[:lower], centres[:lower], size)
	breakUp(faces[lower:], centres[lower:], size)
}
