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

// copies are the residents of one mesh. Pieces that share a mesh need one
// each, because a chunk leads to a single piece.
type copies struct {
	residents []*resident
	wanted    int // by the next frame
	claimed   int // by the pieces of the present frame
}

// instance is a section of a piece as it is drawn in the present frame.
type instance struct {
	*resident
	*section
	piece     *scene.Piece
	world     bounds
	footprint footprint
	shown     []part // at the detail that the view needs
	skinned   bool
	posture   uint64  // a hash of its bones
	order     float64 // instances are drawn from low to high
}

// store keeps on the GPU exactly the meshes of the latest frame.
type store struct {
	device    *device
	chunks    *chunks
	slots     freeList
	meshes    map[*mesh.Mesh]*copies
	instances []instance

	records                    []record
	palette                    palette
	recordBuffer, recordView   uint32
	paletteBuffer, paletteView uint32
}

func newStore(d *device, staged *staging) *store {
	return &store{
		device: d, chunks: newChunks(d, staged), meshes: map[*mesh.Mesh]*copies{},
		recordBuffer: d.create(bufferKind), recordView: d.create(textureKind),
		paletteBuffer: d.create(bufferKind), paletteView: d.create(textureKind),
	}
}

// update makes the store match the pieces, and returns them as they are to be drawn.
func (s *store) update(pieces []scene.Piece, lag float32) []instance {
	s.evictAllBut(pieces)
	clear(s.instances)
	s.instances = s.instances[:0]
	s.palette = s.palette[:0]
	s.chunks.uploaded = 0
	for i := range pieces {
		s.place(s.claim(pieces[i].Mesh), &pieces[i], lag)
	}
	if s.device.profile.coarsens {
		coarsen(s.instances, s.chunks.indices)
	}
	s.chunks.sweep()
	s.chunks.bind()

	s.growRecords(1) // a buffer texture needs a buffer that isn't empty
	stream(gl.TEXTURE_BUFFER, s.recordBuffer, s.records[:max(s.slots.top, 1)])
	bindBufferTexture(recordsUnit, s.recordView, gl.RGBA32F, s.recordBuffer)
	if len(s.palette) > 0 {
		stream(gl.TEXTURE_BUFFER, s.paletteBuffer, s.palette)
		bindBufferTexture(paletteUnit, s.paletteView, gl.RGBA32F, s.paletteBuffer)
	}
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
			r.release(s.chunks)
			s.slots.release(span{r.slot, 1})
		}
		*c = copies{residents: slices.Delete(c.residents, keep, len(c.residents))}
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
		c.residents = append(c.residents, newResident(m, s.slots.take(1).start, s.chunks))
		s.growRecords(s.slots.top)
	}
	c.claimed++
	return c.residents[c.claimed-1]
}

func (s *store) growRecords(count int) {
	for len(s.records) < count {
		s.records = append(s.records, record{})
	}
}

// place writes a piece's record, and adds an instance for each of its sections.
func (s *store) place(r *resident, piece *scene.Piece, lag float32) {
	place := placement(piece, lag)
	s.records[r.slot] = recordOf(piece, place, r.whole)
	for _, section := range r.sections {
		in := instance{resident: r, section: section, piece: piece, skinned: r.bones.posedBy(piece)}
		if in.skinned {
			s.records[r.slot].grainSize[3] = float32(len(s.palette))
			in.world, in.posture = s.palette.add(r.bones, piece, place, lag)
		} else {
			in.world = section.bounds.placed(place)
		}
		s.instances = append(s.instances, in)
	}
}

func recordOf(piece *scene.Piece, place mgl32.Mat4, whole bounds) record {
	onPlane := 1e-4 * (whole.centre.Len() + whole.reach(mgl32.Vec3{1, 1, 1}))
	r := record{
		rows:  [3]mgl32.Vec4{place.Row(0), place.Row(1), place.Row(2)},
		state: mgl32.Vec4{saturate(piece.Heat), 1 - saturate(piece.Fade), onPlane, piece.Paving},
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
