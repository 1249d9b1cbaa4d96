package poly

import (
	"math"

	"github.com/sunder/sunder/internal/geom"
	"github.com/sunder/sunder/internal/sets"
)

// Packer turns soups into patches. It keeps its working memory between uses.
type Packer struct {
	// SeamCount is above every seam ID in the last patches.
	SeamCount int

	patchOf          sets.Forest
	members          sets.Buckets
	label            []int32
	points, vertices renumbering
	ends             [][2]int32 // per patch: where its points and its vertices end
	shellOf          sets.Forest
	holder           []int32
}

// renumbering lists the soup's elements that each patch uses, in order of first use.
type renumbering struct {
	at     []int32 // per element of the soup: its latest place in source
	source []int32
}

func (r *renumbering) reset(elements, corners int) {
	r.at, r.source = sets.Filled(r.at, elements, None), sets.Resize(r.source, corners+1)
}

// Pack makes a patch of each connected set of faces between two breaks, with one exact allocation per kind of element.
// seamsInUse is the seam count of the patches that stayed outside the soup, or zero if none did.
func (p *Packer) Pack(s *Soup, seamsInUse int) []Patch {
	if p.SeamCount = seamsInUse; seamsInUse == 0 {
		s.Seams = sets.Filled(s.Seams, len(s.Points), None)
	}
	count, cornerCount := p.connect(s)
	p.members.Fill(p.patchOf, count)
	p.points.reset(len(s.Points), cornerCount)
	p.vertices.reset(len(s.Vertices), cornerCount)
	p.ends = append(p.ends[:0], [2]int32{})

	patches, corners, faces := make([]Patch, count), make([]Corner, cornerCount), make([]Face, len(s.Faces))
	for i := range patches {
		members := p.members.Of(i)
		patches[i].Faces = carve(&faces, len(members))
		patches[i].Corners = carve(&corners, p.renumber(s, members, patches[i].Faces, corners))
	}
	p.fill(s, patches)
	return patches
}

// FacesOf returns which of the soup's faces went into a patch.
func (p *Packer) FacesOf(patch int) []int32 { return p.members.Of(patch) }

// connect numbers each face by its patch.
func (p *Packer) connect(s *Soup) (patches, corners int) {
	p.patchOf.Reset(len(s.Faces))
	p.label = sets.Filled(p.label, len(s.Points), None) // a face of the patch that last used the point
	forest, label, runStart := p.patchOf, p.label, int32(0)
	for i := range s.Faces {
		face := &s.Faces[i]
		if face.Break {
			runStart = int32(i)
		}
		// Labels from before the run wrap around to the top, so the usual face, which meets one label, needs no branch per corner.
		ring, lowest, highest := s.Corners[face.Start:face.End], uint32(int32(i)-runStart), int32(None)
		for _, c := range ring {
			lowest, highest = min(lowest, uint32(label[c.Point]-runStart)), max(highest, label[c.Point])
		}
		root := int32(lowest) + runStart
		if forest[i] = root; highest > root {
			for _, c := range ring {
				if earlier := label[c.Point]; earlier >= runStart {
					root = forest.Join(root, earlier)
				}
			}
		}
		for _, c := range ring {
			label[c.Point] = root
		}
		corners += len(ring)
	}
	return forest.Number(), corners
}

// renumber writes one patch's faces and corners, and returns the number of corners. Whether a
// corner brings a new point is unpredictable, so this computes with the answer and never branches on it.
func (p *Packer) renumber(s *Soup, members []int32, faces []Face, corners []Corner) int {
	first := p.ends[len(p.ends)-1]
	firstPoint, firstVertex, points, vertices, n := first[0], first[1], first[0], first[1], 0
	pointAt, pointSource, vertexAt, vertexSource := p.points.at, p.points.source, p.vertices.at, p.vertices.source
	for i, f := range members {
		face := &s.Faces[f]
		for _, c := range s.Corners[face.Start:face.End] {
			point, vertex := pointAt[c.Point], vertexAt[c.Vertex]
			newPoint, newVertex := (point-firstPoint)>>31, (vertex-firstVertex)>>31 // all ones or zero
			point, vertex = point+(points-point)&newPoint, vertex+(vertices-vertex)&newVertex
			pointAt[c.Point], pointSource[points], points = point, c.Point, points-newPoint
			vertexAt[c.Vertex], vertexSource[vertices], vertices = vertex, c.Vertex, vertices-newVertex
			corners[n] = Corner{point - firstPoint, vertex - firstVertex}
			n++
		}
		faces[i] = Face{int32(n), face.Material}
	}
	p.ends = append(p.ends, [2]int32{points, vertices})
	return n
}

// fill copies out the points and vertices, and makes a seam of each point that several patches have.
func (p *Packer) fill(s *Soup, patches []Patch) {
	total := p.ends[len(patches)]
	points, vertices := make([]Point, total[0]), make([]Vertex, total[1])
	for i, from := range p.vertices.source[:total[1]] {
		vertices[i] = s.Vertices[from]
	}
	seamCount := 0
	for i, from := range p.points.source[:total[0]] {
		points[i] = s.Points[from]
		if s.Seams[from] == None && p.points.at[from] != int32(i) {
			s.Seams[from] = int32(p.SeamCount)
			p.SeamCount++
		}
		seamCount += int(s.Seams[from]>>31) + 1
	}
	seams := make([]Seam, seamCount+1)
	for i := range patches {
		patch, start, end, n := &patches[i], p.ends[i], p.ends[i+1], 0
		for local, from := range p.points.source[start[0]:end[0]] {
			seams[n] = Seam{int32(local), s.Seams[from]}
			n += int(s.Seams[from]>>31) + 1
		}
		patch.Seams, patch.Points, patch.Vertices = carve(&seams, n), carve(&points, int(end[0]-start[0])), carve(&vertices, int(end[1]-start[1]))
		patch.Box = BoundPoints(patch.Points)
	}
}

// carve takes the first n elements off a slab.
func carve[T any](slab *[]T, n int) []T {
	part := (*slab)[:n:n]
	*slab = (*slab)[n:]
	return part
}

// BoundPoints returns the box around at least one point.
func BoundPoints(points []Point) geom.Box {
	// Go's min and max of floats are slow, for the sake of NaN, so this compares their bits.
	x0, y0, z0 := rank(points[0].X), rank(points[0].Y), rank(points[0].Z)
	x1, y1, z1 := x0, y0, z0
	for i := range points {
		x, y, z := rank(points[i].X), rank(points[i].Y), rank(points[i].Z)
		x0, y0, z0, x1, y1, z1 = min(x0, x), min(y0, y), min(z0, z), max(x1, x), max(y1, y), max(z1, z)
	}
	return geom.Box{Min: geom.V(unrank(x0), unrank(y0), unrank(z0)), Max: geom.V(unrank(x1), unrank(y1), unrank(z1))}
}

// rank maps floats to integers in the same order.
func rank(x float32) int32 { return flipNegative(int32(math.Float32bits(x))) }

func unrank(r int32) float64 { return float64(math.Float32frombits(uint32(flipNegative(r)))) }

func flipNegative(bits int32) int32 { return bits ^ bits>>31&math.MaxInt32 }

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

// PatchSize returns how many faces a patch should have. Small patches make a
// cut unpack less, and large ones make it visit fewer; the best size grows with the root of the whole.
func PatchSize(faces int) int { return geom.Clamp(int(0.4*math.Sqrt(float64(faces))), 32, 256) }

// Solid groups the soup's faces by place and packs them. It reorders the faces.
func (s *Soup) Solid(traits Traits) Solid {
	centres := make([]Point, len(s.Faces))
	for i, face := range s.Faces {
		ring := s.Ring(face)
		centres[i] = Round(s.At(ring[0].Point).Lerp(s.At(ring[len(ring)/2].Point), 0.5))
	}
	breakUp(s.Faces, centres, PatchSize(len(s.Faces)))

	var packer Packer
	packed := packer.Pack(s, 0)
	patches := make([]*Patch, len(packed))
	for i := range patches {
		patches[i] = &packed[i]
	}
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
