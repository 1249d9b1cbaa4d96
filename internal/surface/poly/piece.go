package poly

import "slices"

// slab stands for the memory that some patches share. While one of them is in use, the collector keeps it all.
type slab struct{ corners int }

const (
	// slabCorners is where a slab is full: about 350 KB. Slabs of neighbouring patches let a large
	// piece release what it has lost, and spare most small ones a copy.
	slabCorners = 1 << 14
	// A piece is copied if it keeps alive over this many times its own corners, and spareCorners more.
	mostKept     = 4
	spareCorners = 1 << 10
	// sharedMaterials is the longest list of materials that every piece keeps as it is.
	sharedMaterials = 256
)

// NewPiece is [NewMesh] for part of a larger mesh. A piece that uses little of the memory it shares
// is copied out of it. One with fewer faces than a long list has materials keeps only its own, and the interior.
func NewPiece[M any](solid Solid, materials []M, interior uint16) *Mesh[M] {
	if len(materials) > sharedMaterials {
		faces, _ := solid.Counts()
		if faces < len(materials) {
			solid = solid.copied()
			return NewMesh(solid, dropUnusedMaterials(solid.Patches, materials, interior))
		}
	}
	own, kept := cornersKept(solid.Patches)
	// Slabs are not saved, so they may decide where a piece lies, but not how its seams are numbered.
	if kept > mostKept*own+spareCorners || solid.hasSparseSeams() {
		solid = solid.copied()
	}
	return NewMesh(solid, materials)
}

// cornersKept counts the patches' own corners, and those of all the slabs that they lie in.
func cornersKept(patches []*Patch) (own, kept int) {
	seen := map[*slab]bool{}
	var last *slab
	for _, p := range patches {
		own += len(p.Corners)
		switch {
		case p.slab == nil:
			kept += len(p.Corners)
		case p.slab != last && !seen[p.slab]:
			seen[p.slab] = true
			kept += p.slab.corners
		}
		last = p.slab
	}
	return own, kept
}

// copied returns the solid in memory of its own.
func (s *Solid) copied() Solid {
	solid := *s
	solid.Patches = make([]*Patch, 0, len(s.Patches))
	for rest := s.Patches; len(rest) > 0; {
		count, corners := 0, 0
		for count < len(rest) && corners < slabCorners {
			corners += len(rest[count].Corners)
			count++
		}
		solid.Patches = appendCopies(solid.Patches, rest[:count], &slab{corners})
		rest = rest[count:]
	}
	if solid.hasSparseSeams() {
		solid.SeamCount = renumberSeams(solid.Patches)
	}
	return solid
}

// Alone returns a copy that shares no memory with other patches.
func (p *Patch) Alone() *Patch { return appendCopies(nil, []*Patch{p}, nil)[0] }

func appendCopies(copies, patches []*Patch, memory *slab) []*Patch {
	made := make([]Patch, len(patches))
	for i, from := range patches {
		to := &made[i]
		to.Box, to.slab = from.Box, memory
		to.fluxes.Store(from.fluxes.Load())
		to.surfaces.Store(from.surfaces.Load())
		to.triangles.Store(from.triangles.Load())
		copies = append(copies, to)
	}
	copyField(made, patches, func(p *Patch) *[]Point { return &p.Points })
	copyField(made, patches, func(p *Patch) *[]Influence { return &p.Skin })
	copyField(made, patches, func(p *Patch) *[]Seam { return &p.Seams })
	copyField(made, patches, func(p *Patch) *[]Vertex { return &p.Vertices })
	copyField(made, patches, func(p *Patch) *[]float32 { return &p.Extras })
	copyField(made, patches, func(p *Patch) *[]Corner { return &p.Corners })
	copyField(made, patches, func(p *Patch) *[]Face { return &p.Faces })
	return copies
}

// copyField copies one list of each patch, into one allocation.
func copyField[T any](to []Patch, from []*Patch, field func(*Patch) *[]T) {
	total := 0
	for _, p := range from {
		total += len(*field(p))
	}
	if total == 0 {
		return
	}
	memory := make([]T, total)
	for i, p := range from {
		list := carve(&memory, len(*field(p)))
		copy(list, *field(p))
		*field(&to[i]) = list
	}
}

// hasSparseSeams reports whether the count of seams, which a cut's working memory follows, is far above those in use.
func (s *Solid) hasSparseSeams() bool {
	const mostPerUse, spare = 8, 1 << 10
	uses := 0
	for _, p := range s.Patches {
		uses += len(p.Seams)
	}
	return s.SeamCount > mostPerUse*uses+spare
}

// renumberSeams returns the new count.
func renumberSeams(patches []*Patch) int {
	ids := map[int32]int32{}
	for _, p := range patches {
		for i, seam := range p.Seams {
			id, found := ids[seam.ID]
			if !found {
				id = int32(len(ids))
				ids[seam.ID] = id
			}
			p.Seams[i].ID = id
		}
	}
	return len(ids)
}

// dropUnusedMaterials renumbers the faces of fresh patches, and returns their materials in the old order.
func dropUnusedMaterials[M any](patches []*Patch, materials []M, interior uint16) []M {
	used := []uint16{interior}
	for _, p := range patches {
		for _, face := range p.Faces {
			if face.Material != used[len(used)-1] {
				used = append(used, face.Material)
			}
		}
	}
	slices.Sort(used)
	used = slices.Compact(used)
	for _, p := range patches {
		p.triangles.Store(nil)
		for i, face := range p.Faces {
			index, _ := slices.BinarySearch(used, face.Material)
			p.Faces[i].Material = uint16(index)
		}
	}
	kept := make([]M, len(used))
	for i, index := range used {
		kept[i] = materials[index]
	}
	return kept
}
