//go:build cgo

package render

import (
	"fmt"
	"image"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/sunder/sunder/scene"
)

// Capture draws as [Renderer.Draw] does, but off screen, and returns the picture. It has the view's
// size whatever the window's, and is whole even if the window is hidden or covered.
func (r *Renderer) Capture(frame *scene.Frame, view View, canvas *Canvas) (*image.RGBA, error) {
	d, size := r.device, image.Pt(view.Width, view.Height)
	largest := int(min(integer(gl.MAX_RENDERBUFFER_SIZE), integer(gl.MAX_TEXTURE_SIZE)))
	if min(size.X, size.Y) < 1 || max(size.X, size.Y) > largest {
		return nil, fmt.Errorf("can't draw %dx%d pixels: this driver draws from 1 to %d each way", size.X, size.Y, largest)
	}
	color, depth := d.create(renderbufferKind), d.create(renderbufferKind)
	d.output = d.framebuffer()
	defer func() {
		d.destroy(framebufferKind, d.output)
		d.destroy(renderbufferKind, color)
		d.destroy(renderbufferKind, depth)
		d.output = 0
	}()
	allocate(d.output, gl.COLOR_ATTACHMENT0, color, gl.RGBA8, size, 0)
	allocate(d.output, gl.DEPTH_ATTACHMENT, depth, gl.DEPTH_COMPONENT24, size, 0)
	if gl.CheckFramebufferStatus(gl.FRAMEBUFFER) != gl.FRAMEBUFFER_COMPLETE {
		return nil, fmt.Errorf("the driver has no room for a picture of %dx%d pixels", size.X, size.Y)
	}
	err := r.Draw(frame, view, canvas)
	return r.Screenshot(), err
}

// Screenshot returns what was last drawn. Call it before swapping buffers.
func (r *Renderer) Screenshot() *image.RGBA {
	size := image.Pt(r.pass.view.Width, r.pass.view.Height)
	picture := image.NewRGBA(image.Rectangle{Max: size})
	upsideDown := make([]byte, len(picture.Pix))
	gl.ReadPixels(0, 0, int32(size.X), int32(size.Y), gl.RGBA, gl.UNSIGNED_BYTE, address(upsideDown))
	for y := range size.Y {
		copy(picture.Pix[y*picture.Stride:][:picture.Stride], upsideDown[(size.Y-1-y)*picture.Stride:])
	}
	for i := 3; i < len(picture.Pix); i += 4 {
		picture.Pix[i] = 0xff
	}
	return picture
}
