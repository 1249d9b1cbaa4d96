package poly

import (
	"math"
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/numeric/sets"
)

// Packer turns soups into patches. It keeps its working memory between uses.
type Packer struct {
	// SeamCount is above every seam ID in the last patches.
	SeamCount int

	patchOf          sets.Forest
	members          sets.Buckets
	label            []int32
	points, vertices renumbering
	ends             []patchEnd
	shellOf          sets.Forest
	holder           []int32
}

// patchEnd is where a patch's elements end in the renumberings.
type patchEnd struct{ points, vertices int32 }

// renumbering lists the soup's elements that each patch uses, in order of first use.
type renumbering struct {
	at     []int32 // per element of the soup: its latest place in source
	source []int32
	count  int32
}

func (r *renumbering) reset(elements int) {
	r.at = sets.Filled(r.at, elements, None)
	r.source = sets.Resize(r.source, elements+elements/4)
	r.count = 0
}

// reserve makes room for a patch, each of whose corners might bring a new element.
func (r *renumbering) reserve(corners int) {
	r.source = slices.Grow(r.source[:r.count], corners+1)
	r.source = r.source[:cap(r.source)]
}

// Whether a corner brings a new element is unpredictable, so these two select and never branch.

func (r *renumbering) renumberPoints(corners []Corner) {
	r.reserve(len(corners))
	at, source, first, count := r.at, r.source, r.count, r.count
	for i := range corners {
		corners[i].Point, count = place(at, source, corners[i].Point, first, count)
	}
	r.count = count
}

func (r *renumbering) renumberVertices(corners []Corner) {
	r.reserve(len(corners))
	at, source, first, count := r.at, r.source, r.count, r.count
	for i := range corners {
		corners[i].Vertex, count = place(at, source, corners[i].Vertex, first, count)
	}
	r.count = count
}

// place returns an element's index in the patch that starts at first, and the new count.
func place(at, source []int32, element, first, count int32) (local, newCount int32) {
	index := at[element]
	isNew := (index - first) >> 31 // all ones or zero
	index += (count - index) & isNew
	at[element], source[count] = index, element
	return index - first, count - isNew
}

// Pack appends a patch for each connected set of faces between two breaks. Each slab of them takes one exact allocation per
// kind of element. seamsInUse is the seam count of the patches that stayed outside the soup, or zero if none did.
func (p *Packer) Pack(patches []*Patch, s *Soup, seamsInUse int) []*Patch {
	p.SeamCount = seamsInUse
	if seamsInUse == 0 {
		s.Seams = sets.Filled(s.Seams, len(s.Points), None)
	}
	count, corners := p.connect(s)
	p.members.Fill(p.patchOf, count)
	p.points.reset(len(s.Points))
	p.vertices.reset(len(s.Vertices))
	p.ends = append(p.ends[:0], patchEnd{})

	shared := len(patches)
	for first := 0; first < count; {
		end, size := p.nextSlab(s, first, count, corners)
		patches = p.packFaces(patches, s, first, end, size)
		first = end
		corners -= size
	}
	// Which points are seams is known only once every patch has taken its own.
	packed := patches[shared:]
	for first := 0; first < count; {
		end := first + 1
		for end < count && packed[end].slab == packed[first].slab {
			end++
		}
		p.packElements(s, packed[first:end], p.ends[first:end+1])
		first = end
	}
	return patches
}

// nextSlab returns the end of the patches that share a slab with the first, and their corners, out of those that are left.
func (p *Packer) nextSlab(s *Soup, first, count, cornersLeft int) (end, corners int) {
	if cornersLeft <= 2*slabCorners {
		return count, cornersLeft
	}
	for end = first; corners < slabCorners; end++ {
		for _, f := range p.members.Of(end) {
			corners += int(s.Faces[f].End - s.Faces[f].Start)
		}
	}
	return end, corners
}

// packFaces appends one slab's patches with their faces and corners, and notes which points and vertices each needs.
func (p *Packer) packFaces(patches []*Patch, s *Soup, first, end, cornerCount int) []*Patch {
	memory := &slab{cornerCount}
	made := make([]Patch, end-first)
	corners := make([]Corner, cornerCount)
	faces := make([]Face, len(p.members.Span(first, end-1)))
	for i := range made {
		patch, members := &made[i], p.members.Of(first+i)
		patch.slab = memory
		patch.Faces = carve(&faces, len(members))
		patch.Corners = carve(&corners, copyFaces(s, members, patch.Faces, corners))
		p.points.renumberPoints(patch.Corners)
		p.vertices.renumberVertices(patch.Corners)
		p.ends = append(p.ends, patchEnd{p.points.count, p.vertices.count})
		patches = append(patches, patch)
	}
	return patches
}

// FacesOf returns which of the soup's faces went into a patch.
func (p *Packer) FacesOf(patch int) []int32 { return p.members.Of(patch) }

// connect numbers each face by its patch.
func (p *Packer) connect(s *Soup) (patches, corners int) {
	p.patchOf.Reset(len(s.Faces))
	p.label = sets.Filled(p.label, len(s.Points), None) // a face of the patch that last used the point
	forest, label, all, faces, runStart := p.patchOf, p.label, s.Corners, s.Faces, int32(0)
	for i := range faces {
		face, root := &faces[i], int32(i)
		if face.Break {
			runStart = root
		}
		ring := all[face.Start:face.End]
		corners += len(ring)
		if len(ring) == 3 {
			// The usual triangle meets at most one label from its run. Earlier ones wrap around to the top.
			a, b, c := &label[ring[0].Point], &label[ring[1].Point], &label[ring[2].Point]
			lowest := int32(min(uint32(root-runStart), uint32(*a-runStart), uint32(*b-runStart), uint32(*c-runStart))) + runStart
			if max(*a, *b, *c) <= lowest {
				*a, *b, *c = lowest, lowest, lowest
				forest[i] = lowest
				continue
			}
		}
		root = joinLabels(forest, label, ring, root, runStart)
		for _, c := range ring {
			label[c.Point] = root
		}
	}
	return forest.Number(), corners
}

func joinLabels(forest sets.Forest, label []int32, ring []Corner, root, runStart int32) int32 {
	for _, c := range ring {
		earlier := label[c.Point]
		if earlier >= runStart && earlier != root {
			root = forest.Join(root, earlier)
		}
	}
	return root
}

// copyFaces writes one patch's faces and corners, and returns the number of corners.
func copyFaces(s *Soup, members []int32, faces []Face, corners []Corner) int {
	n := 0
	for i, f := range members {
		face := &s.Faces[f]
		ring := s.Corners[face.Start:face.End]
		if len(ring) == 3 {
			out := corners[n : n+3]
			out[0], out[1], out[2] = ring[0], ring[1], ring[2]
			n += 3
		} else {
			n += copy(corners[n:], ring)
		}
		faces[i] = Face{int32(n), face.Material}
	}
	return n
}

// packElements copies out one slab's points and vertices, and makes a seam of each point that several patches have.
// Ends starts with that of the patch before.
func (p *Packer) packElements(s *Soup, patches []*Patch, ends []patchEnd) {
	first, last := ends[0], ends[len(patches)]
	pointSource := p.points.source[first.points:last.points]
	vertexSource := p.vertices.source[first.vertices:last.vertices]
	points, vertices := pick(s.Points, pointSource), pick(s.Vertices, vertexSource)
	var skin []Influence
	if s.Skinned {
		skin = pick(s.Skin, pointSource)
	}
	var extras []float32
	width := s.Layout.Width()
	if width > 0 {
		extras = make([]float32, 0, width*len(vertexSource))
		for _, vertex := range vertexSource {
			extras = append(extras, s.Layout.Of(s.Extras, vertex)...)
		}
	}
	seams := make([]Seam, p.nameSeams(s.Seams, pointSource, first.points)+1)
	for i, patch := range patches {
		start, end := ends[i], ends[i+1]
		patch.Seams = carve(&seams, listSeams(seams, s.Seams, p.points.source[start.points:end.points]))
		patch.Points = carve(&points, int(end.points-start.points))
		patch.Vertices = carve(&vertices, int(end.vertices-start.vertices))
		patch.Box = BoundPoints(patch.Points)
		if width > 0 {
			patch.Extras = carve(&extras, width*len(patch.Vertices))
		}
		if s.Skinned {
			patch.Skin = carve(&skin, len(patch.Points))
		}
	}
}

// nameSeams gives an ID to each point that has none and is used again later. Source
// starts at offset in the renumbering. It returns how many of these uses have an ID.
func (p *Packer) nameSeams(ids, source []int32, offset int32) int {
	count, lastUse := int32(len(source)), p.points.at
	for i, from := range source {
		unnamed := ids[from] >> 31
		if unnamed&(lastUse[from]-offset-int32(i)) != 0 { // one branch, and a rare one
			ids[from] = int32(p.SeamCount)
			p.SeamCount++
			unnamed = 0
		}
		count += unnamed
	}
	return int(count)
}

func listSeams(seams []Seam, ids, source []int32) int {
	n := 0
	for local, from := range source {
		id := ids[from]
		seams[n] = Seam{int32(local), id}
		n += int(id>>31) + 1 // none is overwritten by the next
	}
	return n
}

func pick[T any](from []T, indices []int32) []T {
	picked := make([]T, len(indices))
	for i, index := range indices {
		picked[i] = from[index]
	}
	return picked
}

// carve takes the first n elements off a list.
func carve[T any](list *[]T, n int) []T {
	part := (*list)[:n:n]
	*list = (*list)[n:]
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
	holder, forest := p.holder, p.shellOf
	for i, patch := range patches {
		root := int32(i)
		for _, seam := range patch.Seams {
			// Seams that are new and those of the same shell pass by one test, which is then predictable.
			other := holder[seam.ID]
			if (other^root)&^(other>>31) != 0 {
				root = forest.Join(root, other)
			}
			holder[seam.ID] = root
		}
	}
	return p.shellOf, p.shellOf.Number()
}
