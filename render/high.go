//go:build cgo

package render

import (
	"image"

	"github.com/go-gl/gl/v4.1-core/gl"
)

// highPipeline draws off screen with several samples a pixel.
type highPipeline struct {
	device                         *device
	size                           image.Point
	target, color, depth           uint32 // multisampled
	resolved, flatColor, flatDepth uint32 // with one sample, in textures that glass looks through
	lenses                         batch
}

func newHighPipeline(p *painter) pipeline {
	d := p.device
	return &highPipeline{
		device: d, target: d.framebuffer(), color: d.create(renderbufferKind), depth: d.create(renderbufferKind),
		resolved:  d.framebuffer(),
		flatColor: d.texture(imageUnit, gl.LINEAR, gl.CLAMP_TO_EDGE),
		flatDepth: d.texture(depthUnit, gl.NEAREST, gl.CLAMP_TO_EDGE),
	}
}

func (h *highPipeline) draw(p *pass) {
	h.fit(image.Pt(p.view.Width, p.view.Height))
	gl.BindFramebuffer(gl.FRAMEBUFFER, h.target)
	gl.Viewport(0, 0, int32(h.size.X), int32(h.size.Y))
	gl.Clear(gl.DEPTH_BUFFER_BIT)
	p.drawStage(propStage)
	p.drawStage(groundStage)
	p.drawLandAndSky(p.land.visible)
	p.drawFading()
	h.refract(p)
	p.drawGlassAndEffects()

	// Samples can only be averaged into the same format, and the window's is unknown.
	h.copy(h.target, h.resolved, gl.COLOR_BUFFER_BIT)
	h.copy(h.resolved, h.device.output, gl.COLOR_BUFFER_BIT)
	gl.BindFramebuffer(gl.FRAMEBUFFER, h.device.output)
}

func (h *highPipeline) fit(size image.Point) {
	if size == h.size {
		return
	}
	h.size = size
	samples := min(4, integer(gl.MAX_SAMPLES))
	allocate(h.target, gl.COLOR_ATTACHMENT0, h.color, gl.RGBA8, size, samples)
	allocate(h.target, gl.DEPTH_ATTACHMENT, h.depth, gl.DEPTH_COMPONENT24, size, samples)

	gl.BindFramebuffer(gl.FRAMEBUFFER, h.resolved)
	bindTexture(imageUnit, h.flatColor)
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, int32(size.X), int32(size.Y), 0, gl.RGBA, gl.UNSIGNED_BYTE, nil)
	gl.FramebufferTexture(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, h.flatColor, 0)
	bindTexture(depthUnit, h.flatDepth)
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.DEPTH_COMPONENT24, int32(size.X), int32(size.Y), 0, gl.DEPTH_COMPONENT, gl.UNSIGNED_INT, nil)
	gl.FramebufferTexture(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, h.flatDepth, 0)
}

func (h *highPipeline) copy(from, to, buffers uint32) {
	width, height := int32(h.size.X), int32(h.size.Y)
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, from)
	gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, to)
	gl.BlitFramebuffer(0, 0, width, height, 0, 0, width, height, buffers, gl.NEAREST)
}

// refract repaints what lies behind solid glass as its near faces bend it. Their own shine is blended on afterwards.
func (h *highPipeline) refract(p *pass) {
	h.lenses.empty()
	for _, in := range p.visible { // the nearest glass comes last, and so wins
		for _, part := range in.shown {
			if part.glass && !part.unlit && !in.open && !in.skinned {
				h.lenses.add(part)
			}
		}
	}
	if len(h.lenses.counts) == 0 {
		return
	}
	h.copy(h.target, h.resolved, gl.COLOR_BUFFER_BIT|gl.DEPTH_BUFFER_BIT)
	gl.BindFramebuffer(gl.FRAMEBUFFER, h.target)
	bindTexture(imageUnit, h.flatColor)
	gl.BindVertexArray(p.meshes)
	gl.Enable(gl.CULL_FACE)
	asGlass(func() { h.lenses.draw(h.device, shader{"piece.vert", "refraction.frag", ""}) })
	gl.Disable(gl.CULL_FACE)
}
