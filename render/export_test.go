//go:build cgo

package render

import (
	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"
)

// PreviewTriangles reads back the corners of the preview's triangles.
func (r *Renderer) PreviewTriangles() (positions, normals []mgl32.Vec3) {
	vertices := make([]previewVertex, 3*r.preview.triangles)
	gl.BindBuffer(gl.COPY_READ_BUFFER, r.preview.buffer)
	gl.GetBufferSubData(gl.COPY_READ_BUFFER, 0, len(vertices)*sizeOf[previewVertex](), address(vertices))
	for _, v := range vertices {
		positions, normals = append(positions, v.position), append(normals, v.normal)
	}
	return positions, normals
}

// Usage counts what a renderer holds on the GPU.
type Usage struct {
	Objects   int // GL objects of every kind
	Textures  int // images of materials
	Vertices  int
	Indices   int
	Bytes     int // the size of the shared buffers, used or not
	DrawCalls int // in the last frame
}

// Usage returns what the renderer holds now.
func (r *Renderer) Usage() Usage {
	s := r.store
	return Usage{
		Objects: len(r.device.live), Textures: len(s.textures), Vertices: s.vertices.used, Indices: s.indices.used,
		Bytes: s.vertices.capacity*sizeOf[vertex]() + s.indices.capacity*sizeOf[uint32](), DrawCalls: r.device.draws,
	}
}
