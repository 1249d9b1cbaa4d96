//go:build cgo

package render

import (
	"cmp"
	"slices"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/sunder/sunder/internal/surface/poly"
)

// OpenGL 4.1 doesn't tell a shader which draw of a multi-draw it is in, so an index must name both a piece and a vertex.
// Indices are therefore dealt out in pages, and a table leads from each page to its piece and its vertices, as in virtual memory.
const pageSize = 64

// page mirrors record.glsl.
type page struct {
	slot                     int32 // of its piece's record
	toVertices, toInfluences int32 // what to add to an index
	_                        int32
}

// part is triangles of one material.
type part struct {
	*material
	indices span
}

// chunk is one piece's use of a shape. It passes from a piece to whichever of
// its pieces shares the patch. So a cut uploads only the patches that it made.
type chunk struct {
	*shape
	pages span
	parts []part // one for each of the patch's runs
}

// firstIndex returns the index that names the shape's first vertex.
func (c *chunk) firstIndex() int { return c.pages.start * pageSize }

// chunks holds every patch that is on the GPU.
type chunks struct {
	shapes      *shapes
	materials   materials
	indices     *arena[uint32]
	pages       *table[page]
	spare       map[*poly.Patch][]*chunk // of pieces that have gone in this frame
	vertexArray uint32
}

func newChunks(d *device, staged *staging) *chunks {
	return &chunks{
		shapes:    newShapes(d, staged),
		materials: materials{device: d, staging: staged, bySurface: map[surface]*material{}, images: map[scaled]uint32{}},
		indices:   newArena[uint32](d), pages: newTable[page](d, pagesUnit, gl.RGBA32I),
		spare: map[*poly.Patch][]*chunk{}, vertexArray: d.create(vertexArrayKind),
	}
}

// abandon offers a chunk to the pieces that come in this frame.
func (all *chunks) abandon(c *chunk) { all.spare[c.Patch] = append(all.spare[c.Patch], c) }

// claim returns a chunk of each patch for the piece in a slot, making those that no piece has left.
func (all *chunks) claim(sources []source, slot int) []*chunk {
	claimed := make([]*chunk, 0, len(sources))
	var missing []source
	for i := range sources {
		from := &sources[i]
		spare := all.spare[from.Patch]
		if last := len(spare) - 1; last >= 0 && spare[last].looksLike(from) {
			claimed = append(claimed, spare[last])
			all.spare[from.Patch] = spare[:last]
		} else {
			missing = append(missing, *from)
		}
	}
	claimed = append(claimed, all.create(missing)...)
	for _, c := range claimed {
		first := c.firstIndex()
		all.pages.fill(c.pages, page{slot: int32(slot), toVertices: int32(c.vertices.start - first), toInfluences: int32(c.influences.start - first)})
	}
	return claimed
}

func (all *chunks) create(sources []source) []*chunk {
	made := make([]*chunk, len(sources))
	var runs []indexRun
	for i, s := range all.shapes.claim(sources) {
		c := &chunk{shape: s, pages: all.pages.take((s.vertices.count + pageSize - 1) / pageSize)}
		for _, run := range s.Triangles().Runs {
			c.parts = append(c.parts, part{material: all.materials.claim(s.surface(run))})
		}
		made[i] = c
		runs = c.appendRuns(runs, c.parts)
	}
	all.storeRuns(runs)
	return made
}

// indexRun is the triangles of one part, before they are stored.
type indexRun struct {
	*part
	local      []uint32
	firstIndex int
}

// appendRuns takes the chunk's parts, or a copy of them.
func (c *chunk) appendRuns(to []indexRun, parts []part) []indexRun {
	for k, run := range c.Triangles().Runs {
		to = append(to, indexRun{&parts[k], c.indicesOf(run), c.firstIndex()})
	}
	return to
}

// storeRuns gives parts their indices. Those of one material lie end to end, so that they can be drawn as one.
func (all *chunks) storeRuns(runs []indexRun) span {
	slices.SortStableFunc(runs, func(a, b indexRun) int { return cmp.Compare(a.id, b.id) })
	total := 0
	for _, run := range runs {
		run.indices = span{total, len(run.local)}
		total += len(run.local)
	}
	indices := make([]uint32, 0, total)
	for _, run := range runs {
		indices = appendMoved(indices, run.local, run.firstIndex)
	}
	place := all.indices.store(indices)
	for _, run := range runs {
		run.indices.start += place.start
	}
	return place
}

func appendMoved(to, indices []uint32, by int) []uint32 {
	for _, index := range indices {
		to = append(to, index+uint32(by))
	}
	return to
}

// sweep frees the chunks that no piece has claimed.
func (all *chunks) sweep() {
	for _, unclaimed := range all.spare {
		for _, c := range unclaimed {
			all.shapes.release(c.shape)
			all.pages.release(c.pages)
			for _, p := range c.parts {
				all.indices.release(p.indices)
				all.materials.release(p.material)
			}
		}
	}
	clear(all.spare)
	all.materials.settle()
	all.indices.reclaim()
}

// bind points the vertex array and the shaders at the present buffers.
func (all *chunks) bind() {
	all.shapes.bind()
	all.pages.bind()
	gl.BindVertexArray(all.vertexArray)
	gl.BindBuffer(gl.ELEMENT_ARRAY_BUFFER, all.indices.buffer)
}
