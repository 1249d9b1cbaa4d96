//go:build cgo

package render

import (
	"image"

	"github.com/go-gl/gl/v4.1-core/gl"
)

// backdropScale is the backdrop's resolution, relative to the view's.
const backdropScale = 0.6

// backdrop is a smaller picture of the ground and sky. They fill most of the
// view but have little fine detail, so in software it pays to stretch them.
type backdrop struct {
	size                 image.Point
	target, color, depth uint32
}

func newBackdrop(d *device) *backdrop {
	return &backdrop{target: d.framebuffer(), color: d.create(renderbufferKind), depth: d.create(renderbufferKind)}
}

// paint has draw fill the backdrop, and stretches that over the window.
func (b *backdrop) paint(view View, draw func()) {
	size := image.Pt(int(float32(view.Width)*backdropScale)+1, int(float32(view.Height)*backdropScale)+1)
	if size != b.size {
		b.size = size
		allocate(b.target, gl.COLOR_ATTACHMENT0, b.color, gl.RGBA8, size, 0)
		allocate(b.target, gl.DEPTH_ATTACHMENT, b.depth, gl.DEPTH_COMPONENT24, size, 0)
	}
	gl.BindFramebuffer(gl.FRAMEBUFFER, b.target)
	gl.Viewport(0, 0, int32(size.X), int32(size.Y))
	gl.Clear(gl.DEPTH_BUFFER_BIT)
	draw()
	gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, 0)
	gl.BlitFramebuffer(0, 0, int32(size.X), int32(size.Y), 0, 0, int32(view.Width), int32(view.Height), gl.COLOR_BUFFER_BIT, gl.LINEAR)
}
