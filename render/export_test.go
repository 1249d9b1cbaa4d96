//go:build cgo

package render

import (
	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"
)

// PreviewTriangles reads back the corners of the preview's triangles, and gives its box.
func (r *Renderer) PreviewTriangles() (positions, normals []mgl32.Vec3, low, high mgl32.Vec3) {
	vertices := make([]previewVertex, 3*r.pass.land.preview.triangles)
	gl.BindBuffer(gl.COPY_READ_BUFFER, r.pass.land.preview.buffer)
	gl.GetBufferSubData(gl.COPY_READ_BUFFER, 0, len(vertices)*sizeOf[previewVertex](), address(vertices))
	for _, v := range vertices {
		positions, normals = append(positions, v.position), append(normals, v.normal.Vec3())
	}
	return positions, normals, r.pass.land.preview.box.low, r.pass.land.preview.box.high
}

// Usage counts what a renderer holds on the GPU.
type Usage struct {
	Objects   int // GL objects of every kind
	Textures  int // images of materials
	Vertices  int
	LandBytes int // the size of its buffers
	Land      int // vertices of the landscape
	Indices   int // not counting the copies that clusters have
	Bytes     int // the size of the shared buffers, used or not
	DrawCalls int // in the last frame
}

// Usage returns what the renderer holds now.
func (r *Renderer) Usage() Usage {
	s := r.store.chunks
	used := Usage{
		Objects: len(r.device.live), Textures: len(s.materials.images), Vertices: s.shapes.vertices.live, Indices: s.indices.live,
		Bytes: s.shapes.vertices.capacity*sizeOf[vertex]() + s.indices.capacity*sizeOf[uint32](), DrawCalls: r.device.draws,
	}
	used.LandBytes = r.pass.land.vertices.capacity*sizeOf[landVertex]() + r.pass.land.indices.capacity*sizeOf[uint32]()
	used.Land = r.pass.land.vertices.live
	used.Bytes += r.store.records.bytes() + r.store.blobs.bytes() + s.pages.bytes()
	for _, c := range r.store.clusters.all {
		used.Indices -= c.merged.count
	}
	return used
}

func (t *table[T]) bytes() (sum int) {
	for _, c := range t.copies {
		sum += c.size * sizeOf[T]()
	}
	return sum
}

// SettlingFrames is how many frames draw a piece before the one in which it joins a cluster.
const SettlingFrames = settlingFrames

// Ranges returns how many ranges of indices the last frame's multi-draws had, which is what a driver that unrolls them would draw.
func (r *Renderer) Ranges() int { return r.device.ranges }

// Settled returns how many pieces are in clusters, and in the largest.
func (r *Renderer) Settled() (pieces, most int) {
	for _, c := range r.store.clusters.all {
		pieces += len(c.members)
		most = max(most, len(c.members))
	}
	return pieces, most
}

// Uploaded returns how many vertices the last frame sent to the GPU.
func (r *Renderer) Uploaded() int { return r.store.chunks.shapes.uploaded }

// Drawn returns how many triangles were in view in the last frame.
func (r *Renderer) Drawn() (triangles int) {
	for _, in := range r.pass.visible {
		for _, p := range in.shown {
			triangles += p.indices.count / 3
		}
	}
	return triangles
}

// Dissolving reports whether the last frame mixed two views of the landscape.
func (r *Renderer) Dissolving() bool { return !r.pass.land.fadeStart.IsZero() }

// Programs returns how many shaders have been compiled.
func (r *Renderer) Programs() int { return len(r.device.programs) }
