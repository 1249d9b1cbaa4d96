//go:build cgo

package render

import (
	"cmp"
	"slices"

	"github.com/sunder/sunder/internal/surface/poly"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/scene"
)

// sectionTriangles is the size past which a mesh is divided, so that a level isn't drawn whole for the sake of one corner.
const sectionTriangles = 8192

// resident is one piece's mesh on the GPU.
type resident struct {
	piece        scene.Piece // as it was when it last changed
	restingSince int         // the frame since which it has been at rest and unchanged, or zero
	rank, seenIn int         // its place among the pieces of the last frame that had it, and that frame
	membership   *member     // nil until it has settled
	nextVacant   *resident

	slot     int // of its record
	whole    bounds
	open     bool // its back faces may be seen
	bones    bones
	sections []*section
}

// section is neighbouring chunks of a mesh, which are culled, coarsened and shadowed together.
type section struct {
	chunks    []*chunk
	parts     []part
	bounds    bounds
	triangles int
	blob      int  // its place in the table
	sloped    bool // some face looks up, but not straight up
	sheer     bool // some material is see-through

	levels    []level // ever coarser
	coarsened bool    // they have been made

	cast   [cascadeCount]caster // as each cascade holds it
	castIn [cascadeCount]int    // the last frame in which it was there
}

func newResident(m *mesh.Mesh, slot int, all *chunks) *resident {
	solid := poly.SolidOf(m)
	low, high := m.Bounds()
	r := &resident{slot: slot, whole: box{low, high}.bounds(), open: solid.Open}
	var sources []source
	triangles := 0
	for i, patch := range solid.Patches {
		sources = append(sources, sourceOf(m, patch))
		triangles += len(patch.Triangles().Indices) / 3
		full := triangles >= sectionTriangles && solid.Joints == 0 // only bones can bound a skin
		if full || i == len(solid.Patches)-1 {
			r.addSection(all.claim(sources, slot), triangles)
			sources = sources[:0]
			triangles = 0
		}
	}
	return r
}

func (r *resident) addSection(chunks []*chunk, triangles int) {
	s := &section{chunks: chunks, triangles: triangles}
	around := boxOf(chunks[0].Box)
	for _, c := range chunks {
		around = around.with(boxOf(c.Box))
		s.parts = append(s.parts, c.parts...)
		s.sloped = s.sloped || c.sloped
		for _, b := range c.bones {
			r.bones.include(b)
		}
	}
	s.bounds = around.bounds()
	s.parts = joined(s.parts)
	s.sheer = slices.ContainsFunc(s.parts, func(p part) bool { return p.glass || p.blended })
	r.sections = append(r.sections, s)
}

// joined makes one part of those that have one material and lie end to end.
func joined(parts []part) []part {
	slices.SortFunc(parts, func(a, b part) int {
		return cmp.Or(cmp.Compare(a.id, b.id), cmp.Compare(a.indices.start, b.indices.start))
	})
	kept := parts[:0]
	for _, p := range parts {
		if last := len(kept) - 1; last >= 0 && kept[last].material == p.material && kept[last].indices.end() == p.indices.start {
			kept[last].indices.count += p.indices.count
		} else {
			kept = append(kept, p)
		}
	}
	return kept
}

func (r *resident) release(all *chunks) {
	for _, s := range r.sections {
		for _, c := range s.chunks {
			all.abandon(c)
		}
		for _, l := range s.levels {
			all.indices.release(l.indices)
		}
	}
}
