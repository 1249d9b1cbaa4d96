//go:build cgo

package render

import (
	"fmt"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/sunder/sunder/internal/surface/poly"
	"github.com/sunder/sunder/mesh"
)

// shape is the vertices of a patch on the GPU. All the pieces that show the patch share it.
type shape struct {
	source
	users                int
	vertices, influences span
	indices              []uint32 // counted from its first vertex, in the order of the patch's runs
	bones                bones
	sloped               bool
}

// indicesOf returns the triangles of one of the patch's runs.
func (s *shape) indicesOf(run poly.Run) []uint32 { return s.indices[3*run.First:][:3*run.Count] }

// shapeKey tells apart the meshes that share a patch and not their materials.
type shapeKey struct {
	patch     *poly.Patch
	materials *mesh.Material
}

func (s *source) key() shapeKey { return shapeKey{s.Patch, unsafe.SliceData(s.materials)} }

// shapes holds every vertex that is on the GPU.
type shapes struct {
	device       *device
	staging      *staging
	byKey        map[shapeKey]*shape
	vertices     *arena[vertex]
	influences   *arena[influence]
	uploaded     int // vertices, in this frame
	mostVertices int // that the driver lets a shader read

	verticesView, influencesView uint32
}

func newShapes(d *device, staged *staging) *shapes {
	const texelBytes = 16
	return &shapes{
		device: d, staging: staged, byKey: map[shapeKey]*shape{}, vertices: newArena[vertex](d), influences: newArena[influence](d),
		mostVertices: int(integer(gl.MAX_TEXTURE_BUFFER_SIZE)) / (sizeOf[vertex]() / texelBytes),
		verticesView: d.create(textureKind), influencesView: d.create(textureKind),
	}
}

// claim returns the shape of each patch, and uploads those that are new in one write.
func (all *shapes) claim(sources []source) []*shape {
	claimed := make([]*shape, len(sources))
	var fresh []*shape
	var vertices []vertex
	var influences []influence
	for i, from := range sources {
		s := all.byKey[from.key()]
		if s == nil || !s.looksLike(&from) {
			g := all.staging.geometry(from)
			s = &shape{
				source: from, indices: g.indices, bones: g.bones, sloped: g.sloped,
				vertices: span{len(vertices), len(g.vertices)}, influences: span{len(influences), len(g.influences)},
			}
			vertices = append(vertices, g.vertices...)
			influences = append(influences, g.influences...)
			fresh = append(fresh, s)
			all.byKey[from.key()] = s
		}
		s.users++
		claimed[i] = s
	}
	vertexPlace, influencePlace := all.vertices.store(vertices), all.influences.store(influences)
	for _, s := range fresh {
		s.vertices.start += vertexPlace.start
		s.influences.start += influencePlace.start
	}
	if vertexPlace.start <= all.mostVertices && vertexPlace.end() > all.mostVertices {
		all.device.faults = append(all.device.faults, fmt.Errorf("the scene has more than the %d vertices that this driver can draw", all.mostVertices))
	}
	all.uploaded += len(vertices)
	return claimed
}

func (all *shapes) release(s *shape) {
	s.users--
	if s.users > 0 {
		return
	}
	all.vertices.release(s.vertices)
	all.influences.release(s.influences)
	if all.byKey[s.key()] == s {
		delete(all.byKey, s.key())
	}
}

// bind gives back the space that has come free, and points the shaders at the present buffers.
func (all *shapes) bind() {
	all.vertices.reclaim()
	all.influences.reclaim()
	bindBufferTexture(verticesUnit, all.verticesView, gl.RGBA32UI, all.vertices.buffer)
	bindBufferTexture(influencesUnit, all.influencesView, gl.RGBA32UI, all.influences.buffer)
}
