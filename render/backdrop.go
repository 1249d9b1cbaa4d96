//go:build cgo

package render

import (
	"image"

	"github.com/go-gl/gl/v4.1-core/gl"
)

// The backdrop's resolution, relative to the view's. Motion hides the lower one.
const (
	stillScale  = 0.6
	movingScale = 0.42
)

// backdrop is a smaller picture of the ground and sky. They fill most of the view
// but have little fine detail, so in software it pays to stretch them, and to keep them.
type backdrop struct {
	still, moving *plate
	seenFrom      View
	busy          bool // so many pieces move that little could be kept
}

// plate is the backdrop at one resolution.
type plate struct {
	scale                float32
	size                 image.Point
	target, color, depth uint32
	edges                *edgeFilter
	damage               damage
	ground               batches
}

func newBackdrop(p *painter) *backdrop {
	newPlate := func(scale float32) *plate {
		d := p.device
		return &plate{
			scale: scale, edges: newEdgeFilter(p, " BACKDROP"),
			target: d.framebuffer(), color: d.texture(imageUnit, gl.LINEAR, gl.CLAMP_TO_EDGE), depth: d.create(renderbufferKind),
		}
	}
	return &backdrop{still: newPlate(stillScale), moving: newPlate(movingScale)}
}

// choose returns the plate for a view. The other misses this frame's changes, and so is forgotten.
func (b *backdrop) choose(view View, moved int) *plate {
	const slowest = 1.5      // pixels a frame
	const crowd, few = 16, 4 // far apart, or the resolution would flicker
	b.busy = moved >= crowd || b.busy && moved > few
	shift := view.Eye.Sub(b.seenFrom.Eye).Len() / view.Eye.Sub(view.Target).Len() / view.pixelAngle()
	chosen, other := b.still, b.moving
	if b.seenFrom.Width > 0 && (shift > slowest || b.busy) {
		chosen, other = other, chosen
	}
	b.seenFrom, other.damage.block = view, sceneBlock{}
	return chosen
}

// fit sizes the plate for a view, and returns the view at its own size.
func (p *plate) fit(view View) View {
	view.Width, view.Height = int(float32(view.Width)*p.scale)+1, int(float32(view.Height)*p.scale)+1
	if size := image.Pt(view.Width, view.Height); size != p.size {
		p.size = size
		allocate(p.target, gl.DEPTH_ATTACHMENT, p.depth, gl.DEPTH_COMPONENT24, size, 0)
		allocateLikeWindow(p.color, size)
		gl.FramebufferTexture(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, p.color, 0)
	}
	return view
}

// draw brings the backdrop up to date, and stretches it over the output.
func (b *backdrop) draw(in *pass) {
	p := b.choose(in.view, in.shade.moved)
	small := p.fit(in.view)
	p.edges.begin(small)
	gl.BindFramebuffer(gl.FRAMEBUFFER, p.target)
	stale := p.damage.find(small, in).Intersect(p.edges.grid())
	if !stale.Empty() {
		p.repaint(in, small, stale)
	}
	gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, in.painter.device.output)
	gl.BlitFramebuffer(0, 0, int32(small.Width), int32(small.Height), 0, 0, int32(in.view.Width), int32(in.view.Height), gl.COLOR_BUFFER_BIT, gl.LINEAR)
}

// repaint draws some tiles of a plate, and smooths the outlines of the hills in them.
func (p *plate) repaint(in *pass, small View, stale image.Rectangle) {
	p.ground.empty()
	for _, each := range in.visible {
		if !each.piece.Ground {
			continue
		}
		tiles := footprintOf(each.world, small, in.block.worldToClip).tiles.Intersect(stale)
		if tiles.Empty() {
			continue
		}
		p.ground.add(each)
		if each.sloped {
			p.edges.mark(tiles)
		}
	}
	if in.preview != nil {
		p.edges.mark(stale)
	}
	gl.Viewport(0, 0, int32(small.Width), int32(small.Height))
	gl.Enable(gl.SCISSOR_TEST)
	gl.Scissor(int32(stale.Min.X*tileSize), int32(small.Height-stale.Max.Y*tileSize), int32(stale.Dx()*tileSize), int32(stale.Dy()*tileSize))
	gl.Clear(gl.DEPTH_BUFFER_BIT)
	gl.BindVertexArray(in.meshes)
	p.ground.sort()
	p.ground.draw(in.painter.device, groundStage)
	in.drawPreviewAndSky()
	gl.Disable(gl.SCISSOR_TEST)
	p.edges.smooth(p.target, small)
	gl.Enable(gl.DEPTH_TEST)
	gl.DepthMask(true)
}

// allocateLikeWindow sizes a texture with the byte order that windows have, which software copies fastest.
func allocateLikeWindow(texture uint32, size image.Point) {
	bindTexture(imageUnit, texture)
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA, int32(size.X), int32(size.Y), 0, gl.BGRA, gl.UNSIGNED_BYTE, nil)
}
