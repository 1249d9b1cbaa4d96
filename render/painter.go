//go:build cgo

package render

import (
	"image"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
)

// painter draws unlit shapes and text.
type painter struct {
	device                      *device
	vertexArray, buffer, glyphs uint32
}

func newPainter(d *device) *painter {
	p := &painter{device: d, vertexArray: d.create(vertexArrayKind), buffer: d.create(bufferKind)}
	var v flatVertex
	gl.BindVertexArray(p.vertexArray)
	gl.BindBuffer(gl.ARRAY_BUFFER, p.buffer)
	attribute[flatVertex](0, 4, gl.FLOAT, unsafe.Offsetof(v.clip))
	attribute[flatVertex](1, 4, gl.FLOAT, unsafe.Offsetof(v.color))
	attribute[flatVertex](2, 2, gl.FLOAT, unsafe.Offsetof(v.at))
	attribute[flatVertex](3, 4, gl.FLOAT, unsafe.Offsetof(v.shape))
	p.glyphs = d.texture(imageUnit, gl.NEAREST, gl.CLAMP_TO_EDGE)
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.R8, atlasSize, atlasSize, 0, gl.RED, gl.UNSIGNED_BYTE, nil)
	return p
}

// draw blends shapes in with a variant of flat.frag.
func (p *painter) draw(shapes flats, variant string) {
	if len(shapes) == 0 || !p.device.use(shader{"flat.vert", "flat.frag", variant}) {
		return
	}
	gl.BindVertexArray(p.vertexArray)
	stream(gl.ARRAY_BUFFER, p.buffer, shapes)
	gl.Enable(gl.BLEND)
	gl.DrawArrays(gl.TRIANGLES, 0, int32(len(shapes)))
	gl.Disable(gl.BLEND)
	p.device.draws++
}

func (p *painter) drawLayer(l *layer) {
	p.draw(l.sheets, "")
	p.draw(l.strokes, "ROUNDED")
}

func (p *painter) drawCanvas(c *Canvas) {
	p.draw(c.panels, "ROUNDED")
	bindTexture(imageUnit, p.glyphs)
	if rows := c.atlas.dirty; !rows.Empty() {
		pixels := c.atlas.image.Pix[rows.Min.Y*atlasSize:]
		gl.TexSubImage2D(gl.TEXTURE_2D, 0, 0, int32(rows.Min.Y), atlasSize, int32(rows.Dy()), gl.RED, gl.UNSIGNED_BYTE, address(pixels))
		c.atlas.dirty = image.Rectangle{}
	}
	p.draw(c.text, "GLYPH")
}
