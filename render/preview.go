//go:build cgo

package render

import (
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/space/cubes"
	"github.com/sunder/sunder/terrain"
)

// previewCells is the size of a preview's box: a whole number of chunks.
var previewCells = [3]int{128, 80, 128}

// previewVertex is what march.geom writes, and landscape.vert reads.
type previewVertex struct {
	position mgl32.Vec3
	normal   mgl32.Vec4 // its w, and the depth, are as from terrain.Volume.Cover
	depth    float32
}

// preview is a box of a landscape whose samples the GPU polygonises into a feedback buffer, and draws from there.
// The CPU only learns the triangle count.
type preview struct {
	device                  *device
	volume, cases           uint32
	buffer, query           uint32
	vertexArray, noVertices uint32
	capacity, triangles     int

	ground *terrain.Volume
	first  [3]int // the sample at the box's low corner
	box    box
}

func newPreview(d *device) *preview {
	p := &preview{
		device: d, volume: d.create(textureKind), buffer: d.create(bufferKind), query: d.create(queryKind),
		vertexArray: d.create(vertexArrayKind), noVertices: d.create(vertexArrayKind),
	}
	p.cases = d.texture(casesUnit, gl.NEAREST, gl.CLAMP_TO_EDGE)
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.R8UI, 16, 256, 0, gl.RED_INTEGER, gl.UNSIGNED_BYTE, address(packedCases()))

	var v previewVertex
	gl.BindVertexArray(p.vertexArray)
	gl.BindBuffer(gl.ARRAY_BUFFER, p.buffer)
	attribute[previewVertex](0, 3, gl.FLOAT, unsafe.Offsetof(v.position))
	attribute[previewVertex](1, 4, gl.FLOAT, unsafe.Offsetof(v.normal))
	attribute[previewVertex](2, 1, gl.FLOAT, unsafe.Offsetof(v.depth))
	return p
}

// packedCases lays the CPU's table out as march.geom reads it.
func packedCases() [][16]uint8 {
	rows, edges := make([][16]uint8, 256), cubes.Edges()
	for i, c := range cubes.Table() {
		for k, edge := range c.Edges[:3*c.Count] {
			rows[i][k] = edges[edge][0] + 8*edges[edge][1]
		}
		rows[i][15] = c.Count
	}
	return rows
}

// update rebuilds the triangles if the ground has changed or the target has moved by a chunk, and reports whether it did.
func (p *preview) update(ground *terrain.Volume, target mgl32.Vec3) bool {
	grid := ground.Grid()
	for axis, cells := range previewCells {
		target[axis] -= float32(cells-terrain.ChunkCells) / 2 * grid.CellSize
	}
	first := ground.ChunkAt(target)
	var low, high mgl32.Vec3
	for axis, cells := range previewCells {
		first[axis] *= terrain.ChunkCells
		low[axis], high[axis] = float32(first[axis]), float32(first[axis]+cells)
	}
	if ground == p.ground && first == p.first {
		return false
	}
	p.ground, p.first, p.triangles = ground, first, 0
	p.box = box{grid.Origin.Add(low.Mul(grid.CellSize)), grid.Origin.Add(high.Mul(grid.CellSize))}
	if err := p.sample(); err != nil {
		p.device.faults = append(p.device.faults, err)
		return true
	}
	p.polygonise()
	return true
}

// sample fills the volume as volume.glsl describes it.
func (p *preview) sample() error {
	var first, size [3]int
	for axis, cells := range previewCells {
		first[axis], size[axis] = p.first[axis]-1, cells+3
	}
	count := size[0] * size[1] * size[2]
	values := make([]float32, 2*count)
	for i, ground := range []*terrain.Volume{p.ground, p.ground.Untouched()} {
		if err := ground.Read(values[i*count:][:count], first, size, 1); err != nil {
			return err
		}
	}
	gl.ActiveTexture(gl.TEXTURE0 + volumeUnit)
	gl.BindTexture(gl.TEXTURE_3D, p.volume)
	gl.TexParameteri(gl.TEXTURE_3D, gl.TEXTURE_MIN_FILTER, gl.NEAREST)
	gl.TexParameteri(gl.TEXTURE_3D, gl.TEXTURE_MAG_FILTER, gl.NEAREST)
	gl.TexImage3D(gl.TEXTURE_3D, 0, gl.R32F, int32(size[0]), int32(size[1]), int32(2*size[2]), 0, gl.RED, gl.FLOAT, address(values))
	return nil
}

func (p *preview) polygonise() {
	d, s := p.device, shader{"march.vert", "march.geom", ""}
	if !d.use(s) {
		return
	}
	gl.Uniform3i(d.uniform(s, "cells"), int32(previewCells[0]), int32(previewCells[1]), int32(previewCells[2]))
	gl.Uniform3fv(d.uniform(s, "origin"), 1, &p.box.low[0])
	gl.Uniform1f(d.uniform(s, "cellSize"), p.ground.Grid().CellSize)
	gl.BindVertexArray(p.noVertices)
	gl.BindFramebuffer(gl.FRAMEBUFFER, 0)                  // nothing is drawn in it, but it must be complete
	p.reserve(8 * previewCells[0] * previewCells[2])       // enough for hills and cliffs
	if p.triangles = p.march(); p.triangles > p.capacity { // those that didn't fit were counted, but dropped
		p.reserve(p.triangles + p.triangles/4)
		p.march()
	}
}

func (p *preview) reserve(triangles int) {
	if triangles > p.capacity {
		p.capacity = triangles
		gl.BindBuffer(gl.ARRAY_BUFFER, p.buffer)
		gl.BufferData(gl.ARRAY_BUFFER, 3*triangles*sizeOf[previewVertex](), nil, gl.DYNAMIC_COPY)
	}
}

// march returns the number of triangles that the volume has, whether they fit in the buffer or not.
func (p *preview) march() int {
	gl.BindBufferBase(gl.TRANSFORM_FEEDBACK_BUFFER, 0, p.buffer)
	gl.Enable(gl.RASTERIZER_DISCARD)
	gl.BeginQuery(gl.PRIMITIVES_GENERATED, p.query)
	gl.BeginTransformFeedback(gl.TRIANGLES)
	gl.DrawArrays(gl.POINTS, 0, int32(previewCells[0]*previewCells[1]*previewCells[2]))
	gl.EndTransformFeedback()
	gl.EndQuery(gl.PRIMITIVES_GENERATED)
	gl.Disable(gl.RASTERIZER_DISCARD)
	gl.BindBufferBase(gl.TRANSFORM_FEEDBACK_BUFFER, 0, 0)
	p.device.draws++
	var made uint32
	gl.GetQueryObjectuiv(p.query, gl.QUERY_RESULT, &made)
	return int(made)
}

// bind gives box.glsl its uniforms, in a program that is current.
func (p *preview) bind(s shader) {
	gl.Uniform3fv(p.device.uniform(s, "boxLow"), 1, &p.box.low[0])
	gl.Uniform3fv(p.device.uniform(s, "boxHigh"), 1, &p.box.high[0])
}

// draw uses the current program, and leaves its own vertex array bound.
func (p *preview) draw() {
	gl.BindVertexArray(p.vertexArray)
	gl.DrawArrays(gl.TRIANGLES, 0, int32(3*p.triangles))
	p.device.draws++
}

func (p *preview) close() {
	for _, o := range []object{
		{textureKind, p.volume}, {textureKind, p.cases}, {bufferKind, p.buffer},
		{queryKind, p.query}, {vertexArrayKind, p.vertexArray}, {vertexArrayKind, p.noVertices},
	} {
		p.device.destroy(o.kind, o.name)
	}
}
