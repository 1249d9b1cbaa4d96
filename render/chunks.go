//go:build cgo

package render

import (
	"cmp"
	"slices"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/sunder/sunder/internal/surface/poly"
)

// part is triangles of one material. Indices count from the start of the vertex arena, so no draw needs a base vertex.
type part struct {
	*material
	indices span
}

// chunk is a patch on the GPU. It belongs to one piece at a time, and passes from a piece to
// whichever of its pieces shares the patch. So a cut uploads only the patches that it made.
type chunk struct {
	source
	number               int
	vertices, influences span
	parts                []part // one for each of the patch's runs
	bones                bones
	sloped               bool
}

// owner leads the shaders from a vertex's chunk to its piece. It mirrors record.glsl.
type owner struct {
	slot         int32
	toInfluences int32 // from the index of a vertex to that of its influence
}

// chunks holds every patch that is on the GPU.
type chunks struct {
	staging    *staging
	materials  materials
	vertices   *arena[vertex]
	indices    *arena[uint32]
	influences *arena[influence]
	numbers    freeList
	spare      map[*poly.Patch][]*chunk // of pieces that have gone in this frame
	uploaded   int                      // vertices, in this frame

	owners                                 []owner // by number
	ownersChanged                          bool
	vertexArray                            uint32
	ownerBuffer, ownerView, influencesView uint32
}

func newChunks(d *device, staged *staging) *chunks {
	return &chunks{
		staging:   staged,
		materials: materials{device: d, staging: staged, bySurface: map[surface]*material{}, images: map[scaled]uint32{}},
		vertices:  newArena[vertex](d), indices: newArena[uint32](d), influences: newArena[influence](d),
		spare: map[*poly.Patch][]*chunk{}, owners: make([]owner, 1), ownersChanged: true,
		vertexArray: d.create(vertexArrayKind), ownerBuffer: d.create(bufferKind),
		ownerView: d.create(textureKind), influencesView: d.create(textureKind),
	}
}

// abandon offers a chunk to the pieces that come in this frame.
func (all *chunks) abandon(c *chunk) { all.spare[c.Patch] = append(all.spare[c.Patch], c) }

// claim returns a chunk of each patch for the piece in a slot, uploading those that no piece has left.
func (all *chunks) claim(sources []source, slot int) []*chunk {
	claimed := make([]*chunk, 0, len(sources))
	var fresh []*geometry
	for i := range sources {
		from := &sources[i]
		spare := all.spare[from.Patch]
		if last := len(spare) - 1; last >= 0 && spare[last].looksLike(from) {
			claimed = append(claimed, spare[last])
			all.spare[from.Patch] = spare[:last]
		} else {
			fresh = append(fresh, all.staging.geometry(*from))
		}
	}
	claimed = append(claimed, all.upload(fresh)...)
	for len(all.owners) < all.numbers.top {
		all.owners = append(all.owners, owner{})
	}
	for _, c := range claimed {
		all.owners[c.number] = owner{int32(slot), int32(c.influences.start - c.vertices.start)}
	}
	all.ownersChanged = true
	return claimed
}

// upload stores patches side by side, so that they can be drawn as one.
func (all *chunks) upload(fresh []*geometry) []*chunk {
	made := make([]*chunk, len(fresh))
	var vertices []vertex
	var influences []influence
	for i, g := range fresh {
		made[i] = &chunk{
			source: g.source, number: all.numbers.take(1).start, bones: g.bones, sloped: g.sloped,
			vertices: span{len(vertices), len(g.vertices)}, influences: span{len(influences), len(g.influences)},
		}
		for k := range g.vertices {
			g.vertices[k].chunk = uint32(made[i].number)
		}
		vertices = append(vertices, g.vertices...)
		influences = append(influences, g.influences...)
	}
	vertexPlace, influencePlace := all.vertices.store(vertices), all.influences.store(influences)
	for _, c := range made {
		c.vertices.start += vertexPlace.start
		c.influences.start += influencePlace.start
	}
	all.uploadIndices(made, fresh)
	all.uploaded += len(vertices)
	return made
}

// uploadIndices gives new chunks their parts, and keeps those of one material together.
func (all *chunks) uploadIndices(made []*chunk, fresh []*geometry) {
	type pending struct {
		*part
		local       []uint32
		firstVertex int
	}
	var parts []pending
	for i, c := range made {
		runs := c.Triangles().Runs
		c.parts = make([]part, len(runs))
		for k, run := range runs {
			c.parts[k].material = all.materials.claim(c.surface(run))
			parts = append(parts, pending{&c.parts[k], fresh[i].indices[3*run.First:][:3*run.Count], c.vertices.start})
		}
	}
	slices.SortStableFunc(parts, func(a, b pending) int { return cmp.Compare(a.id, b.id) })
	var indices []uint32
	for _, p := range parts {
		p.indices = span{len(indices), len(p.local)}
		indices = appendMoved(indices, p.local, p.firstVertex)
	}
	place := all.indices.store(indices)
	for _, p := range parts {
		p.indices.start += place.start
	}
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
			all.vertices.release(c.vertices)
			all.influences.release(c.influences)
			all.numbers.release(span{c.number, 1})
			for _, p := range c.parts {
				all.indices.release(p.indices)
				all.materials.release(p.material)
			}
		}
	}
	clear(all.spare)
	all.materials.settle()
	all.vertices.reclaim()
	all.indices.reclaim()
	all.influences.reclaim()
}

// bind points the vertex array and the shaders at the present buffers.
func (all *chunks) bind() {
	if all.ownersChanged {
		stream(gl.TEXTURE_BUFFER, all.ownerBuffer, all.owners[:max(all.numbers.top, 1)])
		all.ownersChanged = false
	}
	bindBufferTexture(ownersUnit, all.ownerView, gl.RG32I, all.ownerBuffer)
	bindBufferTexture(influencesUnit, all.influencesView, gl.RGBA32UI, all.influences.buffer)

	var v vertex
	gl.BindVertexArray(all.vertexArray)
	gl.BindBuffer(gl.ARRAY_BUFFER, all.vertices.buffer)
	gl.BindBuffer(gl.ELEMENT_ARRAY_BUFFER, all.indices.buffer)
	attribute[vertex](0, 3, gl.FLOAT, unsafe.Offsetof(v.position))
	attribute[vertex](1, 4, gl.SHORT, unsafe.Offsetof(v.normal))
	attribute[vertex](2, 4, gl.FLOAT, unsafe.Offsetof(v.uv))
	attribute[vertex](3, 4, gl.UNSIGNED_SHORT, unsafe.Offsetof(v.color))
	attribute[vertex](4, 4, gl.UNSIGNED_BYTE, unsafe.Offsetof(v.finish))
	gl.EnableVertexAttribArray(5)
	gl.VertexAttribIPointerWithOffset(5, 1, gl.UNSIGNED_INT, int32(sizeOf[vertex]()), unsafe.Offsetof(v.chunk))
}
