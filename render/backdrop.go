//go:build cgo

package render

import (
	"image"
	"math"

	"github.com/go-gl/gl/v4.1-core/gl"
)

// movingScale is the backdrop's resolution while it moves, relative to the view's.
const movingScale = 0.5

// backdrop is a picture of the ground and sky. They fill most of the view, so in
// software it pays to keep them, and while they move, to stretch a smaller picture.
type backdrop struct {
	still, moving *plate
	seenFrom      View
	busy          bool    // so many pieces move that little could be kept
	upkeep        float32 // the share of it that moving shade has lately had painted again in each frame
	costly        bool    // that is too much for real time
}

// plate is the backdrop at one resolution.
type plate struct {
	scale                float64
	size                 image.Point
	target, color, depth uint32
	edges                *edgeFilter
	damage               damage
	ground               batches
	land                 []*landPart
}

func newBackdrop(p *painter) *backdrop {
	newPlate := func(scale float64, filter string) *plate {
		d := p.device
		return &plate{
			scale: scale, edges: newEdgeFilter(p, filter),
			target: d.framebuffer(), color: d.texture(imageUnit, gl.LINEAR, gl.CLAMP_TO_EDGE), depth: d.create(renderbufferKind),
		}
	}
	return &backdrop{still: newPlate(1, ""), moving: newPlate(movingScale, " STRETCHED")}
}

// choose returns the plate for a view. The other misses this frame's changes, and so is forgotten.
func (b *backdrop) choose(view View, moved int) *plate {
	const slowest = 1.5      // pixels a frame
	const crowd, few = 16, 4 // far apart, or the resolution would flicker
	b.busy = moved >= crowd || b.busy && moved > few
	const high, low = 0.25, 0.08
	b.costly = view.Live && (b.upkeep > high || b.costly && b.upkeep > low)
	shift := view.Eye.Sub(b.seenFrom.Eye).Len() / view.Eye.Sub(view.Target).Len() / view.pixelAngle()
	chosen, other := b.still, b.moving
	if b.seenFrom.Width > 0 && (shift > slowest || b.busy || b.costly) {
		chosen, other = other, chosen
	}
	b.seenFrom, other.damage.block = view, sceneBlock{}
	return chosen
}

// fit sizes the plate for a view, and returns the view at its own size.
func (p *plate) fit(view View) View {
	view.Width, view.Height = int(math.Ceil(float64(view.Width)*p.scale)), int(math.Ceil(float64(view.Height)*p.scale))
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
	if stale != p.edges.grid() || len(in.shade.changed) > 0 && !in.shade.renewed && len(in.land.changed) == 0 {
		const easing = 1.0 / 8
		b.upkeep += easing * (float32(area(stale))/float32(area(p.edges.grid())) - b.upkeep)
	}
	if !stale.Empty() {
		p.repaint(in, small, stale)
	}
	gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, in.painter.device.output)
	gl.BlitFramebuffer(0, 0, int32(small.Width), int32(small.Height), 0, 0, int32(in.view.Width), int32(in.view.Height), gl.COLOR_BUFFER_BIT, gl.LINEAR)
}

func area(r image.Rectangle) int { return r.Dx() * r.Dy() }

// repaint draws some tiles of a plate, and smooths the outlines of the hills in them.
func (p *plate) repaint(in *pass, small View, stale image.Rectangle) {
	toClip := small.worldToClip()
	p.ground.empty()
	for _, each := range in.visible {
		if !each.piece.Ground {
			continue
		}
		tiles := footprintOf(each.world, small, toClip).tiles.Intersect(stale)
		if tiles.Empty() {
			continue
		}
		p.ground.add(each)
		if each.sloped {
			p.edges.mark(tiles)
		}
	}
	p.land = p.land[:0]
	for _, part := range in.land.visible {
		if tiles := footprintOf(part.world, small, toClip).tiles.Intersect(stale); !tiles.Empty() {
			p.land = append(p.land, part)
			if part.sloped {
				p.edges.mark(tiles)
			}
		}
	}
	gl.Viewport(0, 0, int32(small.Width), int32(small.Height))
	gl.Enable(gl.SCISSOR_TEST)
	gl.Scissor(int32(stale.Min.X*tileSize), int32(small.Height-stale.Max.Y*tileSize), int32(stale.Dx()*tileSize), int32(stale.Dy()*tileSize))
	gl.Clear(gl.DEPTH_BUFFER_BIT)
	gl.BindVertexArray(in.meshes)
	p.ground.sort()
	p.ground.draw(in.painter.device, groundStage)
	in.drawLandAndSky(p.land)
	gl.Disable(gl.SCISSOR_TEST)
	p.edges.smoothFresh(p.target, small, pixelsOf(stale))
	gl.Enable(gl.DEPTH_TEST)
	gl.DepthMask(true)
}

// allocateLikeWindow sizes a texture with the byte order that windows have, which software copies fastest.
func allocateLikeWindow(texture uint32, size image.Point) {
	bindTexture(imageUnit, texture)
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA, int32(size.X), int32(size.Y), 0, gl.BGRA, gl.UNSIGNED_BYTE, nil)
}
