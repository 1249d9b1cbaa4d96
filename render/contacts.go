//go:build cgo

package render

import (
	"slices"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"
)

const (
	contactSize = 256
	blobSpread  = 1.85 // how much wider than its piece a patch of contact shade is
	blobMargin  = 0.08 // metres
)

// blob is the soft patch of lost skylight under a section. It mirrors blob.vert.
type blob struct {
	underside mgl32.Vec3 // the middle of the bottom of its box
	darkness  float32
	radii     [2]mgl32.Vec2 // conjugate ones of an ellipse, in x and z
}

// blobOf returns the ellipse that has the same spread as the section's box, seen from above.
func blobOf(in *instance) blob {
	if in.piece.Ground {
		return blob{}
	}
	xx, xz, zz := float32(blobMargin*blobMargin), float32(0), float32(blobMargin*blobMargin)
	for _, axis := range in.world.axes {
		xx, xz, zz = xx+axis[0]*axis[0], xz+axis[0]*axis[2], zz+axis[2]*axis[2]
	}
	// The columns of the Cholesky factor are conjugate radii of the ellipse.
	first := mgl32.Vec2{sqrt(xx), xz / sqrt(xx)}
	second := mgl32.Vec2{0, sqrt(max(zz-first[1]*first[1], 0))}
	halfHeight := in.world.reach(mgl32.Vec3{0, 1, 0})
	darkness := (1 - saturate(in.piece.Fade)) * 1.3 * halfHeight / (halfHeight + 0.04)
	darkness /= float32(len(in.sections)) // they overlap, seen from above
	return blob{in.world.centre.Sub(mgl32.Vec3{0, halfHeight, 0}), darkness, [2]mgl32.Vec2{first.Mul(blobSpread), second.Mul(blobSpread)}}
}

// contactMap sums, seen from above, each piece's darkness in red and that times the height of its underside in green.
type contactMap struct {
	target    uint32
	drawnWith mgl32.Vec4 // the scene block's focus
}

func newContactMap(d *device) contactMap {
	texture := d.texture(contactUnit, gl.LINEAR, gl.CLAMP_TO_EDGE)
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RG16F, contactSize, contactSize, 0, gl.RG, gl.FLOAT, nil)
	target := d.framebuffer()
	gl.FramebufferTexture(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, texture, 0)
	return contactMap{target: target}
}

// draw keeps the map while nothing changes. It needs the pass's scene block.
func (c *contactMap) draw(p *pass, blobs *table[blob], instances []instance) {
	d := p.painter.device
	if c.drawnWith == p.block.focus && blobs.changedIn != d.fences.present() {
		return
	}
	c.drawnWith = p.block.focus
	gl.BindFramebuffer(gl.FRAMEBUFFER, c.target)
	gl.Viewport(0, 0, contactSize, contactSize)
	gl.Clear(gl.COLOR_BUFFER_BIT)
	over := func(in instance) bool {
		above := mgl32.Vec3{p.shade.centre[0], in.world.centre[1], p.shade.centre[2]}
		return !in.piece.Ground && in.world.box().distance(above) < 1.5*p.shade.radius // which reaches the corners
	}
	if !slices.ContainsFunc(instances, over) || !d.use(shader{"blob.vert", "flat.frag", "BLOB"}) {
		return
	}
	// The border stays clear, because it is stretched over all the ground beyond.
	gl.Enable(gl.SCISSOR_TEST)
	gl.Scissor(1, 1, contactSize-2, contactSize-2)
	gl.Enable(gl.BLEND)
	gl.BindVertexArray(p.noVertices)
	gl.DrawArrays(gl.TRIANGLES, 0, int32(6*blobs.free.top))
	d.draws++
	gl.Disable(gl.BLEND)
	gl.Disable(gl.SCISSOR_TEST)
}
