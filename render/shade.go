//go:build cgo

package render

import (
	"image"
	"math"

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
	size                        int32
	shadowTarget, contactTarget uint32
	solid, open, sheer          casterBatch
	cutouts                     map[*material]*casterBatch
	blobs                       flats

	centre mgl32.Vec3 // of the region that both maps cover
	radius float32
	toClip mgl32.Mat4

	drawnWith      mgl32.Mat4 // the toClip of what the shadow map holds
	frame          int
	casters, spare []*section // of this frame and the last
	changed        []bounds   // where casters came or went in this frame
	moved          int        // how many casters of the last frame are elsewhere now
	renewed        bool       // the whole map was drawn in this frame
}

// caster is a section as the shadow map holds it.
type caster struct {
	world   bounds
	posture uint64
	fade    float32
	levels  int
	texels  image.Rectangle
}

// casterBatch keeps skinned casters apart, as they need a program of their own.
type casterBatch struct{ rigid, skinned batch }

func (c *casterBatch) add(in *instance, p part) {
	if in.skinned {
		c.skinned.add(p)
	} else {
		c.rigid.add(p)
	}
}

func (c *casterBatch) empty() {
	c.rigid.empty()
	c.skinned.empty()
}

func (c *casterBatch) draw(d *device, defines string) {
	c.rigid.draw(d, shader{"depth.vert", "depth.frag", defines})
	c.skinned.draw(d, shader{"depth.vert", "depth.frag", defines + " SKINNED"})
}

func newShade(d *device) *shade {
	s := &shade{size: d.profile.shadowSize, cutouts: map[*material]*casterBatch{}}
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

// aim fits the maps around what the camera looks at. They move and grow in
// steps, so that shadow edges don't crawl and the map can mostly be kept.
func (s *shade) aim(view View) {
	wanted := max(1.2*float64(view.Eye.Sub(view.Target).Len()), 4)
	s.centre, s.radius = view.Target, float32(math.Exp2(math.Ceil(3*math.Log2(wanted))/3))
	turn := mgl32.LookAtV(sunDirection, mgl32.Vec3{}, mgl32.Vec3{0, 1, 0})
	at, stride := turn.Mul4x1(s.centre.Vec4(1)), s.radius/8 // a whole number of texels
	x, y, z, depth := snap(at[0], stride), snap(at[1], stride), snap(-at[2], stride), 4*s.radius
	s.toClip = mgl32.Ortho(x-s.radius, x+s.radius, y-s.radius, y+s.radius, z-depth, z+depth).Mul4(turn)
	contactTexel := 2 * s.radius / contactSize
	s.centre[0], s.centre[2] = snap(s.centre[0], contactTexel), snap(s.centre[2], contactTexel)
}

// forget has the whole shadow map drawn again.
func (s *shade) forget() { s.drawnWith = mgl32.Mat4{} }

func (s *shade) texel() float32 { return 2 * s.radius / float32(s.size) }

func snap(x, step float32) float32 { return float32(math.Round(float64(x/step))) * step }

// drawShadows redraws only the part of the map in which a caster has come, gone or moved.
func (s *shade) drawShadows(d *device, instances []instance, land *preview) {
	stale := s.findStale(instances)
	if stale.Empty() {
		return
	}
	s.solid.empty()
	s.sheer.empty()
	s.open.empty()
	clear(s.cutouts)
	for i := range instances {
		if in := &instances[i]; in.cast.texels.Overlaps(stale) {
			s.addCaster(in)
		}
	}
	gl.BindFramebuffer(gl.FRAMEBUFFER, s.shadowTarget)
	gl.Viewport(0, 0, s.size, s.size)
	gl.Scissor(int32(stale.Min.X), int32(stale.Min.Y), int32(stale.Dx()), int32(stale.Dy()))
	gl.PolygonOffset(1, 1)
	// With DEPTH_CLAMP, what is far above the map still casts into it.
	capabilities := [...]uint32{gl.SCISSOR_TEST, gl.DEPTH_CLAMP, gl.POLYGON_OFFSET_FILL}
	for _, capability := range capabilities {
		gl.Enable(capability)
	}
	gl.Clear(gl.DEPTH_BUFFER_BIT)
	gl.Enable(gl.CULL_FACE)
	s.solid.draw(d, "")
	gl.Disable(gl.CULL_FACE)
	s.open.draw(d, "")
	s.sheer.draw(d, "STIPPLE")
	for _, casters := range s.cutouts {
		casters.draw(d, "STIPPLE CUTOUT")
	}
	land.draw("depth.frag", "DEPTH FROM_SUN")
	for _, capability := range capabilities {
		gl.Disable(capability)
	}
}

func (s *shade) addCaster(in *instance) {
	for _, p := range in.partsWithin(shadowError * s.texel()) {
		switch {
		case p.cutout && p.images[colorMap] != 0:
			if s.cutouts[p.material] == nil {
				masked := batch{look: look{material: p.material}}
				s.cutouts[p.material] = &casterBatch{masked, masked}
			}
			s.cutouts[p.material].add(in, p)
		case p.glass || in.piece.Fade > 0:
			s.sheer.add(in, p)
		case in.open || in.piece.Ground:
			s.open.add(in, p)
		default:
			s.solid.add(in, p)
		}
	}
}

// findStale notes the present casters, and returns the texels that they make out of date.
func (s *shade) findStale(instances []instance) (stale image.Rectangle) {
	whole := image.Rect(0, 0, int(s.size), int(s.size))
	s.frame++
	s.casters, s.spare = s.spare[:0], s.casters
	s.changed = s.changed[:0]
	s.moved = 0
	note := func(c caster) {
		stale = stale.Union(c.texels)
		s.changed = append(s.changed, c.world)
	}
	for i := range instances {
		in := &instances[i]
		if in.piece.Ground && !in.sloped { // level ground shades nothing, and would fill the map
			continue
		}
		now := caster{in.world, in.posture, in.piece.Fade, len(in.levels), s.texelsUnder(in.world).Intersect(whole)}
		switch {
		case in.cast == (caster{}):
			note(now)
		case in.cast != now:
			note(now)
			note(in.cast)
			if in.cast.world != now.world {
				s.moved++
			}
		}
		in.cast = now
		in.castIn = s.frame
		s.casters = append(s.casters, in.section)
	}
	for _, earlier := range s.spare {
		if earlier.castIn != s.frame {
			note(earlier.cast)
			earlier.cast = caster{}
		}
	}
	clear(s.spare)
	s.renewed = s.drawnWith != s.toClip
	s.drawnWith = s.toClip
	if s.renewed {
		return whole
	}
	return stale
}

func (s *shade) texelsUnder(b bounds) image.Rectangle {
	b = b.placed(s.toClip)
	half := mgl32.Vec2{b.reach(mgl32.Vec3{1, 0, 0}), b.reach(mgl32.Vec3{0, 1, 0})}
	texel := func(clip float32) int { return int((mgl32.Clamp(clip, -2, 2) + 1) / 2 * float32(s.size)) }
	return image.Rect(texel(b.centre[0]-half[0]), texel(b.centre[1]-half[1]), texel(b.centre[0]+half[0]), texel(b.centre[1]+half[1])).Inset(-2)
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
