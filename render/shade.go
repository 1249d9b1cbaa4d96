//go:build cgo

package render

import (
	"image"
	"math"
	"slices"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"
)

var sunDirection = mgl32.Vec3{-0.62, 0.66, 0.42}.Normalize()

const (
	contactSize = 256
	blobSpread  = 1.85 // how much wider than its piece a patch of contact shade is
	blobMargin  = 0.08 // metres
)

// shade makes the two maps that darken the scene: the sun's shadow, and the
// soft patch of lost skylight under each piece, which seats it on the ground.
type shade struct {
	shadowChanges
	shadowTarget, contactTarget uint32
	cascades                    [cascadeCount]cascade
	casters                     []*instance
	blobs                       flats

	centre mgl32.Vec3 // of the region that the contact map and the near cascade cover
	radius float32
}

func newShade(d *device) *shade {
	s, size := &shade{}, int(d.profile.shadowSize)
	s.cascades[nearCascade] = cascade{number: nearCascade, place: image.Rect(0, 0, size, size)}
	s.cascades[farCascade] = cascade{number: farCascade, place: image.Rect(size, 0, size+size/2, size/2)}
	depth := d.texture(shadowUnit, gl.LINEAR, gl.CLAMP_TO_EDGE)
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.DEPTH_COMPONENT32F, int32(size+size/2), int32(size), 0, gl.DEPTH_COMPONENT, gl.FLOAT, nil)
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

// aim fits the maps around what the camera looks at. They grow in steps, so that they can mostly be kept.
func (s *shade) aim(view View) {
	wanted := max(1.2*float64(view.Eye.Sub(view.Target).Len()), 4)
	s.radius = float32(math.Exp2(math.Ceil(3*math.Log2(wanted)) / 3))
	s.cascades[nearCascade].aim(view.Target, s.radius)
	s.cascades[farCascade].aim(view.Target, farReach*s.radius)
	contactTexel := 2 * s.radius / contactSize
	s.centre = mgl32.Vec3{snap(view.Target[0], contactTexel), view.Target[1], snap(view.Target[2], contactTexel)}
}

// forget has all the shadows drawn again.
func (s *shade) forget() {
	for i := range s.cascades {
		s.cascades[i].drawnWith = mgl32.Mat4{}
	}
}

// drawShadows spoils the scene block that is bound.
func (s *shade) drawShadows(p *pass, instances []instance) {
	s.shadowChanges = shadowChanges{changed: s.changed[:0]}
	s.casters = s.casters[:0]
	for i := range instances {
		if in := &instances[i]; !in.piece.Ground || in.sloped { // level ground shades nothing, and would fill the map
			s.casters = append(s.casters, in)
		}
	}
	gl.BindFramebuffer(gl.FRAMEBUFFER, s.shadowTarget)
	for i := range s.cascades {
		c := &s.cascades[i]
		stale := c.findStale(s.casters, &s.shadowChanges)
		if !stale.Empty() {
			p.bindBlock(sceneBlock{worldToShadow: c.toClip})
			c.redraw(p, s.casters, stale)
		}
		// The sun's rays are parallel, so what is well inside this cascade shades nothing in the next.
		inside := c.place.Inset(c.place.Dx() / 20)
		s.casters = slices.DeleteFunc(s.casters, func(in *instance) bool {
			texels := in.cast[i].texels
			return !texels.Empty() && texels.In(inside)
		})
	}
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
	xx, xz, zz := float32(blobMargin*blobMargin), float32(0), float32(blobMargin*blobMargin)
	for _, axis := range in.world.axes {
		xx, xz, zz = xx+axis[0]*axis[0], xz+axis[0]*axis[2], zz+axis[2]*axis[2]
	}
	// The columns of the Cholesky factor are conjugate radii of the ellipse.
	first := mgl32.Vec2{sqrt(xx), xz / sqrt(xx)}
	second := mgl32.Vec2{0, sqrt(max(zz-first[1]*first[1], 0))}
	centre, halfHeight := in.world.centre.Sub(s.centre), in.world.reach(mgl32.Vec3{0, 1, 0})
	darkness := (1 - saturate(in.piece.Fade)) * 1.3 * halfHeight / (halfHeight + 0.04)
	darkness /= float32(len(in.sections)) // they overlap, seen from above
	darkness *= saturate(6 * (1 - max(mgl32.Abs(centre[0]), mgl32.Abs(centre[2]))/s.radius))
	if darkness == 0 {
		return
	}
	// A piece in the air would lift the mean height, and so erase the shade of what lies under it.
	underside := centre[1] - halfHeight
	darkness /= 1 + 6*max(underside+0.3, 0)
	var corners [4]flatVertex
	for i, sign := range quadSigns {
		at := first.Mul(sign[0] * blobSpread).Add(second.Mul(sign[1] * blobSpread)).Add(mgl32.Vec2{centre[0], centre[2]})
		corners[i] = flatVertex{clip: at.Mul(1/s.radius).Vec4(0, 1), color: mgl32.Vec4{darkness, darkness * underside}, at: sign}
	}
	s.blobs.quad(corners)
}
