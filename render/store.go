//go:build cgo

package render

import (
	"slices"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/scene"
)

// record is what the shaders know of one piece. It mirrors record.glsl.
type record struct {
	rows      [3]mgl32.Vec4
	cutPlane  mgl32.Vec4
	grainSize mgl32.Vec4
	state     mgl32.Vec4
}

// resident is one piece's mesh in the arenas.
type resident struct {
	outline
	vertices, indices, influences, slot span
	levels                              []level   // ever coarser
	source                              *geometry // kept until the levels are made
}

// copies are the residents of one mesh. Pieces that share a mesh need one
// each, because its vertices name their piece's slot.
type copies struct {
	residents []*resident
	wanted    int // by the next frame
	claimed   int // by the pieces of the present frame
}

type sharedTexture struct {
	name  uint32 // zero if the image can't be read
	users int
}

// instance is a piece as it is drawn in the present frame.
type instance struct {
	*resident
	piece     *scene.Piece
	world     bounds
	footprint footprint
	shown     []part // at the detail that the view needs
	skinned   bool
	posture   uint64  // a hash of its bones
	order     float32 // pieces are drawn from low to high
}

// store keeps on the GPU exactly the meshes and textures of the latest frame.
type store struct {
	device                                    *device
	staging                                   *staging
	vertices                                  arena[vertex]
	indices                                   arena[uint32]
	influences                                arena[influence]
	slots                                     freeList
	meshes                                    map[*mesh.Mesh]*copies
	textures                                  map[*mesh.Texture]*sharedTexture
	vertexArray                               uint32
	recordBuffer                              uint32
	recordView                                uint32
	records                                   []record
	palette                                   palette
	paletteBuffer, paletteView, influenceView uint32
	instances                                 []instance
}

func newStore(d *device) *store {
	s := &store{
		device: d, staging: newStaging(int(integer(gl.MAX_TEXTURE_SIZE))),
		meshes: map[*mesh.Mesh]*copies{}, textures: map[*mesh.Texture]*sharedTexture{},
		vertexArray: d.create(vertexArrayKind), recordBuffer: d.create(bufferKind), recordView: d.create(textureKind),
		paletteBuffer: d.create(bufferKind), paletteView: d.create(textureKind), influenceView: d.create(textureKind),
	}
	s.vertices.resize(d, 0)
	s.indices.resize(d, 0)
	s.influences.resize(d, 0)
	return s
}

// update makes the store match the pieces, and returns them as they are to be drawn.
func (s *store) update(pieces []scene.Piece, lag float32) []instance {
	s.evictAllBut(pieces)
	clear(s.instances)
	s.instances = s.instances[:0]
	for i := range pieces {
		s.instances = append(s.instances, instance{resident: s.claim(pieces[i].Mesh), piece: &pieces[i]})
	}
	s.coarsen()
	// Textures go last, so that the pieces of a cut inherit their parent's.
	for image, texture := range s.textures {
		if texture.users == 0 {
			s.device.destroy(textureKind, texture.name)
			delete(s.textures, image)
		}
	}
	s.vertices.trim(s.device)
	s.indices.trim(s.device)
	s.influences.trim(s.device)
	gl.BindVertexArray(s.vertexArray)
	describeArenas(&s.vertices, &s.indices)
	s.writeRecords(lag)
	return s.instances
}

func (s *store) evictAllBut(pieces []scene.Piece) {
	for i := range pieces {
		if c := s.meshes[pieces[i].Mesh]; c != nil {
			c.wanted++
		}
	}
	for m, c := range s.meshes {
		keep := min(c.wanted, len(c.residents))
		for _, r := range c.residents[keep:] {
			s.release(r)
		}
		*c = copies{residents: c.residents[:keep]}
		if keep == 0 {
			delete(s.meshes, m)
		}
	}
}

// claim returns a resident of the mesh that no other piece of this frame has.
func (s *store) claim(m *mesh.Mesh) *resident {
	c := s.meshes[m]
	if c == nil {
		c = &copies{}
		s.meshes[m] = c
	}
	if c.claimed == len(c.residents) {
		c.residents = append(c.residents, s.upload(m))
	}
	c.claimed++
	return c.residents[c.claimed-1]
}

func (s *store) upload(m *mesh.Mesh) *resident {
	slot := s.slots.take(1)
	g := s.staging.geometries.take(m)
	for i := range g.vertices {
		g.vertices[i].slot = uint32(slot.start)
	}
	for _, p := range g.parts {
		if p.texture == nil {
			continue
		}
		if s.textures[p.texture] == nil {
			s.textures[p.texture] = &sharedTexture{name: s.uploadTexture(p.texture)}
		}
		s.textures[p.texture].users++
	}
	r := &resident{outline: g.outline, vertices: s.vertices.store(s.device, g.vertices), indices: s.indices.store(s.device, g.indices), slot: slot}
	r.parts = movedBy(slices.Clone(g.parts), r.indices.start)
	if !s.device.high && g.worthCoarsening() {
		r.source = &g
	}
	if g.influences != nil {
		r.influences = s.influences.store(s.device, g.influences)
	}
	return r
}

func (s *store) uploadTexture(texture *mesh.Texture) uint32 {
	image := s.staging.pictures.take(texture)
	if image.err != nil {
		s.device.faults = append(s.device.faults, image.err)
		return 0
	}
	format := int32(gl.SRGB8_ALPHA8)
	if !s.device.high { // the shader decodes it
		format = gl.RGBA8
	}
	name := s.device.tilingTexture(baseColorUnit, image.picture, format)
	for axis, parameter := range [...]uint32{gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T} {
		if mode, ok := wrapModes[texture.Wrap[axis]]; ok {
			gl.TexParameteri(gl.TEXTURE_2D, parameter, mode)
		}
	}
	if texture.Pixelated {
		gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST)
	}
	return name
}

var wrapModes = map[mesh.Wrap]int32{mesh.Clamp: gl.CLAMP_TO_EDGE, mesh.Mirror: gl.MIRRORED_REPEAT}

func (s *store) release(r *resident) {
	s.vertices.release(r.vertices)
	s.indices.release(r.indices)
	s.influences.release(r.influences)
	s.slots.release(r.slot)
	for _, l := range r.levels {
		s.indices.release(l.indices)
	}
	for _, p := range r.parts {
		if p.texture != nil {
			s.textures[p.texture].users--
		}
	}
}

func (s *store) textureName(texture *mesh.Texture) uint32 {
	if texture == nil {
		return 0
	}
	return s.textures[texture].name
}

func (s *store) writeRecords(lag float32) {
	count := max(s.slots.top, 1)
	s.records = slices.Grow(s.records[:0], count)[:count]
	s.palette = s.palette[:0]
	for i := range s.instances {
		in := &s.instances[i]
		place := placement(in.piece, lag)
		r := &s.records[in.slot.start]
		*r = in.record(place)
		if in.skinned = in.bends(in.piece); in.skinned {
			r.grainSize[3], r.state[3] = float32(len(s.palette)), float32(in.influences.start-in.vertices.start)
			in.world, in.posture = s.palette.add(in.bones, in.piece, place, lag)
		} else {
			in.world = in.bounds.placed(place)
		}
	}
	stream(gl.TEXTURE_BUFFER, s.recordBuffer, s.records)
	bindBufferTexture(recordsUnit, s.recordView, gl.RGBA32F, s.recordBuffer)
	if len(s.palette) > 0 {
		stream(gl.TEXTURE_BUFFER, s.paletteBuffer, s.palette)
		bindBufferTexture(paletteUnit, s.paletteView, gl.RGBA32F, s.paletteBuffer)
		bindBufferTexture(influencesUnit, s.influenceView, gl.RGBA32UI, s.influences.buffer)
	}
}

func (in *instance) record(place mgl32.Mat4) record {
	piece := in.piece
	onPlane := 1e-4 * (in.bounds.centre.Len() + in.bounds.reach(mgl32.Vec3{1, 1, 1}))
	r := record{
		rows:  [3]mgl32.Vec4{place.Row(0), place.Row(1), place.Row(2)},
		state: mgl32.Vec4{saturate(piece.Heat), 1 - saturate(piece.Fade), onPlane},
	}
	if length := piece.Cut.Vec3().Len(); length > 0 {
		r.cutPlane = piece.Cut.Mul(1 / length)
	}
	for i, half := range piece.Grain.Size {
		r.grainSize[i] = max(half, 1e-4) // the shaders divide by it
	}
	return r
}

// placement returns a piece's transform, lag steps before its pose.
func placement(piece *scene.Piece, lag float32) mgl32.Mat4 {
	now, before := piece.Pose, piece.Previous
	if before.Rotation == (mgl32.Quat{}) { // it has no past
		before = now
	}
	if now.Rotation.Dot(before.Rotation) < 0 { // turn the short way round
		before.Rotation = before.Rotation.Scale(-1)
	}
	place := mgl32.QuatNlerp(now.Rotation, before.Rotation, lag).Mat4()
	place.SetCol(3, now.Position.Add(before.Position.Sub(now.Position).Mul(lag)).Vec4(1))
	return place
}
