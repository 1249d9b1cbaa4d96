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
