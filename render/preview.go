//go:build cgo

package render

import (
	"cmp"
	"fmt"
	"slices"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/space/cubes"
	"github.com/sunder/sunder/scene"
	"github.com/sunder/sunder/terrain"
)

// The most cells and triangles that a preview has; past either, its grid is made coarser.
const (
	softwareCells    = 1 << 18
	hardwareCells    = 1 << 24
	previewTriangles = 1 << 22
)

// previewVertex is what march.geom writes.
type previewVertex struct{ position, normal mgl32.Vec3 }

// preview is land that the GPU samples into a 3D texture, polygonises into a
// feedback buffer, and draws from there. The CPU only learns the triangle count.
type preview struct {
	device                         *device
	volume, cases, target          uint32
	buffer, query                  uint32
	vertexArray, noVertices        uint32
	mostCells, capacity, triangles int
	shown                          scene.Preview
}

func newPreview(d *device) *preview {
	p := &preview{
		device: d, volume: d.create(textureKind), target: d.create(framebufferKind),
		buffer: d.create(bufferKind), query: d.create(queryKind),
		vertexArray: d.create(vertexArrayKind), noVertices: d.create(vertexArrayKind),
		mostCells: hardwareCells,
	}
	if inSoftware() {
		p.mostCells = softwareCells
	}
	p.cases = d.texture(casesUnit, gl.NEAREST, gl.CLAMP_TO_EDGE)
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.R8UI, 16, 256, 0, gl.RED_INTEGER, gl.UNSIGNED_BYTE, address(packedCases()))

	var v previewVertex
	gl.BindVertexArray(p.vertexArray)
	gl.BindBuffer(gl.ARRAY_BUFFER, p.buffer)
	attribute[previewVertex](0, 3, gl.FLOAT, unsafe.Offsetof(v.position))
	attribute[previewVertex](1, 3, gl.FLOAT, unsafe.Offsetof(v.normal))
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

// update rebuilds the triangles if the settings have changed, and reports whether they had.
func (p *preview) update(wanted scene.Preview) bool {
	if wanted == p.shown {
		return false
	}
	p.shown, p.triangles = wanted, 0
	wanted.Grid.CellSize = cmp.Or(wanted.Grid.CellSize, 1)
	if g := wanted.Grid; slices.Min(g.Cells[:]) < 1 || slices.Max(g.Cells[:]) > terrain.MaxCells || !(g.CellSize > 0) {
		p.device.faults = append(p.device.faults, fmt.Errorf("can't preview %v cells of size %g", g.Cells, g.CellSize))
		return true
	}
	for stride := 1; ; stride++ {
		g := coarsened(wanted.Grid, stride)
		if cellCount(g) <= p.mostCells && (!p.sample(wanted.Land, g) || p.polygonise(g)) {
			return true
		}
	}
}

func cellCount(g terrain.Grid) int { return g.Cells[0] * g.Cells[1] * g.Cells[2] }

// coarsened returns a grid over the same space with cells stride times as wide.
func coarsened(g terrain.Grid, stride int) terrain.Grid {
	for axis, n := range g.Cells {
		g.Cells[axis] = (n + stride - 1) / stride
	}
	g.CellSize *= float32(stride)
	return g
}

// useOnGrid makes current a program that includes volume.glsl.
func (p *preview) useOnGrid(s shader, g terrain.Grid) bool {
	if !p.device.use(s) {
		return false
	}
	gl.Uniform3i(p.device.uniform(s, "cells"), int32(g.Cells[0]), int32(g.Cells[1]), int32(g.Cells[2]))
	gl.Uniform3fv(p.device.uniform(s, "origin"), 1, &g.Origin[0])
	gl.Uniform1f(p.device.uniform(s, "cellSize"), g.CellSize)
	gl.BindVertexArray(p.noVertices)
	return true
}

// sample fills the volume, a layer at a time. It reports false if its program is broken.
func (p *preview) sample(land terrain.Land, g terrain.Grid) bool {
	s := shader{"slab.vert", "land.frag", ""}
	if !p.useOnGrid(s, g) {
		return false
	}
	p.describeLand(s, land)
	gl.Uniform1f(p.device.uniform(s, "level"), g.Level)

	width, height, depth := int32(g.Cells[0]+3), int32(g.Cells[1]+3), int32(g.Cells[2]+3)
	gl.ActiveTexture(gl.TEXTURE0 + volumeUnit)
	gl.BindTexture(gl.TEXTURE_3D, p.volume)
	gl.TexParameteri(gl.TEXTURE_3D, gl.TEXTURE_MIN_FILTER, gl.NEAREST)
	gl.TexParameteri(gl.TEXTURE_3D, gl.TEXTURE_MAG_FILTER, gl.NEAREST)
	gl.TexImage3D(gl.TEXTURE_3D, 0, gl.R32F, width, height, depth, 0, gl.RED, gl.FLOAT, nil)
	gl.BindFramebuffer(gl.FRAMEBUFFER, p.target)
	gl.Viewport(0, 0, width, height)
	layer := p.device.uniform(s, "layer")
	for z := range depth {
		gl.FramebufferTextureLayer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, p.volume, 0, z)
		gl.Uniform1i(layer, z)
		gl.DrawArrays(gl.TRIANGLES, 0, 3)
		p.device.draws++
	}
	gl.BindFramebuffer(gl.FRAMEBUFFER, 0)
	return true
}

// polygonise marches the volume, and reports false if there are too many triangles to keep.
func (p *preview) polygonise(g terrain.Grid) bool {
	if !p.useOnGrid(shader{"march.vert", "march.geom", ""}, g) {
		return true
	}
	p.reserve(min(8*g.Cells[0]*g.Cells[2], previewTriangles)) // enough for hills, with their walls and floor
	made := p.march(g)
	if made > previewTriangles {
		return false
	}
	if made > p.capacity { // those that didn't fit were counted, but dropped
		p.reserve(made + made/4)
		made = p.march(g)
	}
	p.triangles = made
	return true
}

func (p *preview) reserve(triangles int) {
	if triangles > p.capacity {
		p.capacity = triangles
		gl.BindBuffer(gl.ARRAY_BUFFER, p.buffer)
		gl.BufferData(gl.ARRAY_BUFFER, 3*triangles*sizeOf[previewVertex](), nil, gl.DYNAMIC_COPY)
	}
}

// march returns the number of triangles that the volume has, whether they fit in the buffer or not.
func (p *preview) march(g terrain.Grid) int {
	gl.BindBufferBase(gl.TRANSFORM_FEEDBACK_BUFFER, 0, p.buffer)
	gl.Enable(gl.RASTERIZER_DISCARD)
	gl.BeginQuery(gl.PRIMITIVES_GENERATED, p.query)
	gl.BeginTransformFeedback(gl.TRIANGLES)
	gl.DrawArrays(gl.POINTS, 0, int32(cellCount(g)))
	gl.EndTransformFeedback()
	gl.EndQuery(gl.PRIMITIVES_GENERATED)
	gl.Disable(gl.RASTERIZER_DISCARD)
	gl.BindBufferBase(gl.TRANSFORM_FEEDBACK_BUFFER, 0, 0)
	p.device.draws++
	var made uint32
	gl.GetQueryObjectuiv(p.query, gl.QUERY_RESULT, &made)
	return int(made)
}

// draw draws the triangles with a variant of preview.vert, and leaves its own vertex array bound. A nil preview has none.
func (p *preview) draw(fragment, defines string) {
	if p == nil || p.triangles == 0 || !p.device.use(shader{"preview.vert", fragment, defines}) {
		return
	}
	gl.BindVertexArray(p.vertexArray)
	gl.Enable(gl.CULL_FACE)
	gl.DrawArrays(gl.TRIANGLES, 0, int32(3*p.triangles))
	gl.Disable(gl.CULL_FACE)
	p.device.draws++
}

func (p *preview) close() {
	for _, o := range []object{
		{framebufferKind, p.target}, {textureKind, p.volume}, {textureKind, p.cases}, {bufferKind, p.buffer},
		{queryKind, p.query}, {vertexArrayKind, p.vertexArray}, {vertexArrayKind, p.noVertices},
	} {
		p.device.destroy(o.kind, o.name)
	}
}
