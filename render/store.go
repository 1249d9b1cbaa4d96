//go:build cgo

package render

import (
	"math"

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

// instance is a section of a piece, or a cluster of pieces, as it is drawn in the present frame.
type instance struct {
	*resident
	*section
	piece     *scene.Piece
	world     bounds
	footprint footprint
	shown     []part // at the detail that the view needs
	skinned   bool
	cluster   *cluster // that it stands for, or nil
	posture   uint64   // changes with its bones, or its members
	order     float64  // instances are drawn from low to high
}

// store keeps on the GPU exactly the meshes of the latest frame.
type store struct {
	device    *device
	chunks    *chunks
	roster    roster
	clusters  clusters
	instances []instance

	records                    *table[record]
	blobs                      *table[blob]
	palette                    palette
	paletteBuffer, paletteView uint32
}

func newStore(d *device, staged *staging) *store {
	all := newChunks(d, staged)
	return &store{
		device: d, chunks: all, clusters: clusters{chunks: all},
		roster:  roster{resting: map[restingPlace]*resident{}, vacant: map[*mesh.Mesh]*resident{}},
		records: newTable[record](d, recordsUnit, gl.RGBA32F), blobs: newTable[blob](d, blobsUnit, gl.RGBA32F),
		paletteBuffer: d.create(bufferKind), paletteView: d.create(textureKind),
	}
}

// update makes the store match the pieces, and returns them as they are to be drawn.
func (s *store) update(pieces []scene.Piece, view View) []instance {
	clear(s.instances)
	s.instances = s.instances[:0]
	s.palette = s.palette[:0]
	s.chunks.shapes.uploaded = 0

	s.roster.recognise(pieces)
	s.roster.reassign(pieces, (*resident).leave, s.evict)
	for _, i := range s.roster.unsettled { // after the evictions, so that the pieces of a cut inherit their parent's chunks
		if s.roster.residents[i] == nil {
			s.roster.assign(i, s.admit(pieces[i].Mesh), &pieces[i])
		}
		s.place(s.roster.residents[i], view.Lag)
	}
	if s.device.profile.coarsens {
		coarsen(s.instances, s.chunks.indices)
	}
	s.settle()
	s.clusters.update(view.Eye)
	for _, c := range s.clusters.all {
		s.instances = append(s.instances, c.whole)
	}
	s.chunks.sweep()
	s.bind()
	return s.instances
}

func (s *store) bind() {
	s.chunks.bind()
	s.records.bind()
	s.blobs.bind()
	if len(s.palette) > 0 {
		stream(gl.TEXTURE_BUFFER, s.paletteBuffer, s.palette)
		bindBufferTexture(paletteUnit, s.paletteView, gl.RGBA32F, s.paletteBuffer)
	}
}

func (s *store) admit(m *mesh.Mesh) *resident {
	r := newResident(m, s.records.take(1).start, s.chunks)
	for _, each := range r.sections {
		each.blob = s.blobs.take(1).start
	}
	return r
}

func (s *store) evict(r *resident) {
	r.release(s.chunks)
	s.records.release(span{r.slot, 1})
	for _, each := range r.sections {
		s.blobs.release(span{each.blob, 1})
	}
}

// place writes a piece's record, and adds an instance for each of its sections.
func (s *store) place(r *resident, lag float32) {
	piece := &r.piece
	if r.restingSince > 0 {
		lag = 0 // or rounding would stir it
	}
	place := placement(piece, r.whole.centre, lag)
	written := recordOf(piece, place, r.whole)
	for _, section := range r.sections {
		in := instance{resident: r, section: section, piece: piece, skinned: r.bones.posedBy(piece)}
		if in.skinned {
			written.grainSize[3] = float32(len(s.palette))
			in.world, in.posture = s.palette.add(r.bones, piece, place, lag)
		} else {
			in.world = section.bounds.placed(place)
		}
		s.blobs.set(section.blob, blobOf(&in))
		s.instances = append(s.instances, in)
	}
	s.records.set(r.slot, written)
}

// settle moves the instances that have settled into clusters.
func (s *store) settle() {
	loose, joins := s.instances[:0], 0
	for i := range s.instances {
		if in := &s.instances[i]; joins < joinsPerFrame && s.hasSettled(in) {
			s.clusters.join(*in)
			joins++
		} else {
			loose = append(loose, *in)
		}
	}
	clear(s.instances[len(loose):])
	s.instances = loose
}

func (s *store) hasSettled(in *instance) bool {
	if in.restingSince == 0 || s.roster.frame-in.restingSince < settlingFrames || in.piece.Fade != 0 || in.piece.Ground {
		return false
	}
	waiting := s.device.profile.coarsens && in.awaitsLevels()
	finite := in.world.centre.Len()+in.world.radius() <= math.MaxFloat32 // or it would spoil the bounds of the others
	return finite && len(in.sections) == 1 && in.triangles <= memberTriangles && !waiting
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

// placement returns a piece's transform, lag steps before its pose. It is the middle of the mesh that moves
// in a straight line, or a spinning clod, whose origin may be tens of metres away, would be flung about between steps.
func placement(piece *scene.Piece, middle mgl32.Vec3, lag float32) mgl32.Mat4 {
	now, before := piece.Pose, previousPose(piece)
	if now.Rotation.Dot(before.Rotation) < 0 { // turn the short way round
		before.Rotation = before.Rotation.Scale(-1)
	}
	turn := mgl32.QuatNlerp(now.Rotation, before.Rotation, lag)
	position := now.Position.Add(before.Position.Sub(now.Position).Mul(lag))
	if lag != 0 && now.Rotation != before.Rotation {
		end := now.Rotation.Rotate(middle)
		straight := end.Add(before.Rotation.Rotate(middle).Sub(end).Mul(lag))
		position = position.Add(straight.Sub(turn.Rotate(middle)))
	}
	place := turn.Mat4()
	place.SetCol(3, position.Vec4(1))
	return place
}
