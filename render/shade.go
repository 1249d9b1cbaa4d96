//go:build cgo

package render

import (
	"math"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"
)

var sunDirection = mgl32.Vec3{-0.62, 0.66, 0.42}.Normalize()

const contactSize = 256

// shade makes the two maps that darken the scene: the sun's shadow, and the
// soft patch of lost skylight under each piece, which seats it on the ground.
type shade struct {
	size                        int32
	shadowTarget, contactTarget uint32
	solid, stippled             batch
	blobs                       flats

	centre mgl32.Vec3 // of the region that both maps cover
	radius float32
	toClip mgl32.Mat4
}

func newShade(d *device) *shade {
	s := &shade{size: 1536}
	if d.high {
		s.size = 4096
	}
	depth := d.texture(shadowUnit, gl.LINEAR, gl.CLAMP_TO_EDGE)
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.DEPTH_COMPONENT32F, s.size, s.size, 0, gl.DEPTH_COMPONENT, gl.FLOAT, nil)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE)
	s.shadowTarget = d.framebuffer()
	gl.FramebufferTexture(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, depth, 0)
	gl.DrawBuffer(gl.NONE)
	gl.ReadBuffer(gl.NONE)

	contact := d.texture(contactUnit, gl.LINEAR, gl.CLAMP_TO_EDGE)
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RG16F, contactSize, contactSize, 0, gl.RG, gl.FLOAT, nil)
	s.contactTarget = d.framebuffer()
	gl.FramebufferTexture(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, contact, 0)
	return s
}

// aim fits the maps around what the camera looks at. Their size changes in
// steps and they move by whole texels, or shadow edges would crawl.
func (s *shade) aim(view View) {
	wanted := max(1.2*float64(view.Eye.Sub(view.Target).Len()), 4)
	s.centre, s.radius = view.Target, float32(math.Exp2(math.Ceil(3*math.Log2(wanted))/3))
	turn := mgl32.LookAtV(sunDirection, mgl32.Vec3{}, mgl32.Vec3{0, 1, 0})
	at := turn.Mul4x1(s.centre.Vec4(1))
	x, y, depth := snap(at[0], s.texel()), snap(at[1], s.texel()), 4*s.radius
	s.toClip = mgl32.Ortho(x-s.radius, x+s.radius, y-s.radius, y+s.radius, -at[2]-depth, -at[2]+depth).Mul4(turn)
	contactTexel := 2 * s.radius / contactSize
	s.centre[0], s.centre[2] = snap(s.centre[0], contactTexel), snap(s.centre[2], contactTexel)
}

func (s *shade) texel() float32 { return 2 * s.radius / float32(s.size) }

func snap(x, step float32) float32 { return float32(math.Round(float64(x/step))) * step }

func (s *shade) drawShadows(d *device, instances []instance) {
	s.solid.empty()
	s.stippled.empty()
	lit := frustumOf(s.toClip)
	for i := range instances {
		in := &instances[i]
		// Level ground shades nothing, and would fill the whole map.
		if in.piece.Ground && !in.sloped || !lit.touches(in.world) {
			continue
		}
		for _, p := range in.parts {
			if p.glass || in.piece.Fade > 0 {
				s.stippled.add(in.resident, p)
			} else {
				s.solid.add(in.resident, p)
			}
		}
	}
	gl.BindFramebuffer(gl.FRAMEBUFFER, s.shadowTarget)
	gl.Viewport(0, 0, s.size, s.size)
	gl.Clear(gl.DEPTH_BUFFER_BIT)
	gl.Enable(gl.DEPTH_CLAMP) // what is far above the map still casts into it
	gl.Enable(gl.POLYGON_OFFSET_FILL)
	gl.PolygonOffset(1, 1)
	s.solid.draw(d, shader{"shadow.vert", "shadow.frag", ""})
	s.stippled.draw(d, shader{"shadow.vert", "shadow.frag", "STIPPLE"})
	gl.Disable(gl.POLYGON_OFFSET_FILL)
	gl.Disable(gl.DEPTH_CLAMP)
}

// drawContacts sums, seen from above, each piece's darkness in red and that times the height of its underside in green.
func (s *shade) drawContacts(p *painter, instances []instance) {
	s.blobs = s.blobs[:0]
	for i := range instances {
		if in := &instances[i]; !in.piece.Ground {
			s.addBlob(in)
		}
	}
	gl.BindFramebuffer(gl.FRAMEBUFFER, s.contactTarget)
	gl.Viewport(0, 0, contactSize, contactSize)
	gl.Clear(gl.COLOR_BUFFER_BIT)
	// The border stays clear, because it is stretched over all the ground beyond.
	gl.Enable(gl.SCISSOR_TEST)
	gl.Scissor(1, 1, contactSize-2, contactSize-2)
	p.draw(s.blobs, "BLOB")
	gl.Disable(gl.SCISSOR_TEST)
}

// addBlob adds the ellipse that has the same spread as the piece's box, seen from above.
func (s *shade) addBlob(in *instance) {
	const spread, margin = 1.55, 0.08
	xx, xz, zz := float32(margin*margin), float32(0), float32(margin*margin)
	for _, axis := range in.world.axes {
		xx, xz, zz = xx+axis[0]*axis[0], xz+axis[0]*axis[2], zz+axis[2]*axis[2]
	}
	// The columns of the Cholesky factor are conjugate radii of the ellipse.
	first := mgl32.Vec2{sqrt(xx), xz / sqrt(xx)}
	second := mgl32.Vec2{0, sqrt(max(zz-first[1]*first[1], 0))}
	centre, halfHeight := in.world.centre.Sub(s.centre), in.world.reach(mgl32.Vec3{0, 1, 0})
	darkness := (1 - saturate(in.piece.Fade)) * 1.6 * halfHeight / (halfHeight + 0.1)
	darkness *= saturate(6 * (1 - max(mgl32.Abs(centre[0]), mgl32.Abs(centre[2]))/s.radius))
	if darkness == 0 {
		return
	}
	// A piece in the air would lift the mean height, and so erase the shade of what lies under it.
	underside := centre[1] - halfHeight
	darkness /= 1 + 6*max(underside+0.3, 0)
	var corners [4]flatVertex
	for i, sign := range quadSigns {
		at := first.Mul(sign[0] * spread).Add(second.Mul(sign[1] * spread)).Add(mgl32.Vec2{centre[0], centre[2]})
		corners[i] = flatVertex{clip: at.Mul(1/s.radius).Vec4(0, 1), color: mgl32.Vec4{darkness, darkness * underside}, at: sign}
	}
	s.blobs.quad(corners)
}
