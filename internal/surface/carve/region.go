package carve

import (
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/numeric/sets"
	"github.com/sunder/sunder/internal/surface/poly"
)

// patchSize is the most faces in a new patch. It is small, since the next hole is likely to be near.
const patchSize = 48

// What has become of a patch.
const (
	packed uint8 = iota
	unpacked
	altered
)

// region is the part of a body that has been unpacked.
type region struct {
	body
	states []uint8 // per patch
	seams  int
	soup   poly.Soup
	owners []int32 // per face of the soup: its patch, or none for a new face
	packer poly.Packer
}

// reset starts on one of a solid's bodies.
func (r *region) reset(solid *poly.Solid, b body) {
	r.body, r.seams = b, solid.SeamCount
	r.states = sets.Filled(r.states, len(b.patches), packed)
	r.owners = r.owners[:0]
	r.soup.Reset(solid)
}

// gather unpacks each further patch whose box is wanted.
func (r *region) gather(wanted func(*geom.Box) bool) {
	for i, patch := range r.patches {
		if r.states[i] != packed || !wanted(&patch.Box) {
			continue
		}
		r.states[i] = unpacked
		r.soup.Add(patch, false)
		for range patch.Faces {
			r.owners = append(r.owners, int32(i))
		}
	}
}

func (r *region) gatherBox(box geom.Box) {
	r.gather(func(other *geom.Box) bool { return box.Overlaps(*other) })
}

// newFace copies corners into the soup.
func (r *region) newFace(ring []poly.Corner, material uint16) poly.Polygon {
	start := int32(len(r.soup.Corners))
	r.soup.Corners = append(r.soup.Corners, ring...)
	return poly.Polygon{Start: start, End: int32(len(r.soup.Corners)), Material: material}
}

// replace puts a face in the place of another. One with no corners leaves a gap.
func (r *region) replace(face int32, with poly.Polygon) {
	if owner := r.owners[face]; owner != none {
		r.states[owner] = altered
	}
	r.soup.Faces[face] = with
}

func (r *region) add(face poly.Polygon) int32 {
	r.soup.Faces = append(r.soup.Faces, face)
	r.owners = append(r.owners, none)
	return int32(len(r.owners) - 1)
}

// pack returns the patches that were not altered, and after them some new ones that hold all other faces.
func (r *region) pack() (patches []*poly.Patch, made int) {
	s := &r.soup
	faces := s.Faces[:0]
	for i, face := range s.Faces {
		if owner := r.owners[i]; face.End > face.Start && (owner == none || r.states[owner] == altered) {
			faces = append(faces, face)
		}
	}
	s.Faces = faces

	const spare = 8 // patches: most holes make no more
	patches = make([]*poly.Patch, 0, len(r.patches)+spare)
	for i, patch := range r.patches {
		if r.states[i] != altered {
			patches = append(patches, patch)
		}
	}
	shared := len(patches)
	if len(faces) > 0 {
		s.Group(max(patchSize, poly.PatchSize(len(faces))))
	}
	patches = r.packer.Pack(patches, s, r.seams)
	// The next holes will replace some of them, which the others must not keep alive.
	for i := shared; i < len(patches); i++ {
		patches[i] = patches[i].Alone()
	}
	return patches, len(patches) - shared
}
