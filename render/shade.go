//go:build cgo

package render

import (
	"image"
	"math"
	"slices"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/scene"
)

var sunDirection = scene.Sun()

// shade makes the two maps that darken the scene: the sun's shadow, and the
// soft patch of lost skylight under each piece, which seats it on the ground.
type shade struct {
	shadowChanges
	shadowTarget uint32
	cascades     [cascadeCount]cascade
	casters      []*instance
	reshaped     []*landPart // the casters that came or went in the landscape
	contacts     contactMap

	centre mgl32.Vec3 // of the region that the contact map and the near cascade cover
	radius float32
}

func newShade(d *device) *shade {
	s, size := &shade{}, int(d.profile.shadowSize)
	s.cascades[nearCascade] = cascade{number: nearCascade, place: image.Rect(0, 0, size, size)}
	s.cascades[farCascade] = cascade{number: farCascade, place: image.Rect(size, 0, size+size/2, size/2)}
	s.cascades[landCascade] = cascade{number: landCascade, place: image.Rect(size, size/2, size+size/2, size)}
	depth := d.texture(shadowUnit, gl.LINEAR, gl.CLAMP_TO_EDGE)
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.DEPTH_COMPONENT32F, int32(size+size/2), int32(size), 0, gl.DEPTH_COMPONENT, gl.FLOAT, nil)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE)
	s.shadowTarget = d.framebuffer()
	gl.FramebufferTexture(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, depth, 0)
	gl.DrawBuffer(gl.NONE)
	gl.ReadBuffer(gl.NONE)

	s.contacts = newContactMap(d)
	return s
}

// aim fits the maps around what the camera looks at. They grow in steps, so that they can mostly be kept.
func (s *shade) aim(view View) {
	wanted := max(1.2*float64(view.Eye.Sub(view.Target).Len()), 4)
	s.radius = float32(math.Exp2(math.Ceil(3*math.Log2(wanted)) / 3))
	s.cascades[nearCascade].aim(view.Target, s.radius)
	s.cascades[farCascade].aim(view.Target, farReach*s.radius)
	s.cascades[landCascade].aim(view.Target, max(landReach*s.radius, leastLandReach))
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
	s.reshaped = s.reshaped[:0]
	for _, part := range p.land.changed {
		if part.sloped {
			s.reshaped = append(s.reshaped, part)
		}
	}
	gl.BindFramebuffer(gl.FRAMEBUFFER, s.shadowTarget)
	for i := range s.cascades {
		c := &s.cascades[i]
		stale := c.findStale(s.casters, s.reshaped, &s.shadowChanges)
		if !stale.Empty() {
			p.bindBlock(sceneBlock{worldToShadow: c.toClip})
			c.redraw(p, s.casters, stale)
		}
		// The sun's rays are parallel, so what is well inside this cascade shades nothing in the next.
		inside := c.place.Inset(c.place.Dx() / 20)
		s.casters = slices.DeleteFunc(s.casters, func(in *instance) bool {
			texels := in.cast[i].texels
			return i == farCascade || !texels.Empty() && texels.In(inside)
		})
	}
}
