//go:build cgo

package render

import (
	"image"
	"math"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"
)

// The cascades of the sun's shadow, which lie side by side in one texture, as sunlight.glsl expects.
const (
	nearCascade = iota
	farCascade  // half as many texels across, and farReach times as wide
	landCascade // as many texels as that, and wide enough for hills and canyons; only the landscape casts in it
	cascadeCount

	farReach       = 4
	landReach      = 24
	leastLandReach = 250 // m
)

// cascade is a shadow map that is redrawn only where a caster has come, gone or moved.
type cascade struct {
	number int
	place  image.Rectangle // in the texture
	radius float32
	toClip mgl32.Mat4

	drawnWith      mgl32.Mat4 // the toClip of what it holds
	casters, spare []*section // of this frame and the last
	frame          int

	solid, open, sheer casterBatch
	cutouts            map[*material]*casterBatch
	land               []*landPart
}

// caster is a section as a cascade holds it.
type caster struct {
	world   bounds
	posture uint64
	fade    float32
	levels  int
	texels  image.Rectangle
}

// shadowChanges are what the cascades found to be out of date in one frame.
type shadowChanges struct {
	changed []shadowChange
	moved   int  // how many casters of the last frame are elsewhere now
	renewed bool // a whole cascade was drawn
}

// shadowChange is where a caster came or went.
type shadowChange struct {
	world bounds
	texel float32 // m, in the cascade that holds it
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

// aim moves the cascade in steps, so that shadow edges don't crawl and it can mostly be kept.
func (c *cascade) aim(centre mgl32.Vec3, radius float32) {
	turn := mgl32.LookAtV(sunDirection, mgl32.Vec3{}, mgl32.Vec3{0, 1, 0})
	at, stride := turn.Mul4x1(centre.Vec4(1)), radius/8 // a whole number of texels
	x, y, z, depth := snap(at[0], stride), snap(at[1], stride), snap(-at[2], stride), 4*radius
	c.radius = radius
	c.toClip = mgl32.Ortho(x-radius, x+radius, y-radius, y+radius, z-depth, z+depth).Mul4(turn)
}

func snap(x, step float32) float32 { return float32(math.Round(float64(x/step))) * step }

func (c *cascade) texel() float32 { return 2 * c.radius / float32(c.place.Dx()) }

// texelsUnder may reach beyond the cascade's place.
func (c *cascade) texelsUnder(b bounds) image.Rectangle {
	span := func(axis int) (low, high int) {
		row := c.toClip.Row(axis)
		middle, half := row.Dot(b.centre.Vec4(1)), b.reach(row.Vec3())
		texel := func(clip float32) int { return int((mgl32.Clamp(clip, -2, 2) + 1) / 2 * float32(c.place.Dx())) }
		return texel(middle - half), texel(middle + half)
	}
	left, right := span(0)
	bottom, top := span(1)
	return image.Rect(left, bottom, right, top).Inset(-2).Add(c.place.Min)
}

// findStale notes the present casters, and returns the texels that they make out of date.
func (c *cascade) findStale(casters []*instance, land []*landPart, changes *shadowChanges) (stale image.Rectangle) {
	c.frame++
	c.casters, c.spare = c.spare[:0], c.casters
	note := func(each *caster) {
		if !each.texels.Empty() {
			stale = stale.Union(each.texels)
			changes.changed = append(changes.changed, shadowChange{each.world, c.texel()})
		}
	}
	for _, in := range casters {
		held := &in.cast[c.number]
		now := caster{in.world, in.posture, in.piece.Fade, len(in.levels), c.texelsUnder(in.world).Intersect(c.place)}
		if *held != now {
			note(&now)
			note(held)
			if c.number == nearCascade && in.cluster == nil && *held != (caster{}) && held.world != now.world {
				changes.moved++
			}
			*held = now
		}
		in.castIn[c.number] = c.frame
		c.casters = append(c.casters, in.section)
	}
	for _, earlier := range c.spare {
		if earlier.castIn[c.number] != c.frame {
			note(&earlier.cast[c.number])
			earlier.cast[c.number] = caster{}
		}
	}
	clear(c.spare)
	for _, part := range land {
		note(&caster{world: part.world, texels: c.texelsUnder(part.world).Intersect(c.place)})
	}
	if c.drawnWith != c.toClip {
		c.drawnWith = c.toClip
		changes.renewed = true
		return c.place
	}
	return stale
}

// redraw needs the shadow's framebuffer, and a scene block with the cascade's matrix.
func (c *cascade) redraw(p *pass, casters []*instance, stale image.Rectangle) {
	c.land = c.land[:0]
	for _, part := range p.land.casters {
		if c.texelsUnder(part.world).Overlaps(stale) {
			c.land = append(c.land, part)
		}
	}
	c.solid.empty()
	c.sheer.empty()
	c.open.empty()
	c.cutouts = map[*material]*casterBatch{}
	for _, in := range casters {
		switch {
		case !in.cast[c.number].texels.Overlaps(stale):
		case in.cluster != nil:
			c.addCluster(in.cluster, stale)
		default:
			c.addCaster(in)
		}
	}
	gl.Viewport(int32(c.place.Min.X), int32(c.place.Min.Y), int32(c.place.Dx()), int32(c.place.Dy()))
	gl.Scissor(int32(stale.Min.X), int32(stale.Min.Y), int32(stale.Dx()), int32(stale.Dy()))
	gl.PolygonOffset(1, 1)
	// With DEPTH_CLAMP, what is far above the map still casts into it.
	capabilities := [...]uint32{gl.SCISSOR_TEST, gl.DEPTH_CLAMP, gl.POLYGON_OFFSET_FILL}
	for _, capability := range capabilities {
		gl.Enable(capability)
	}
	d := p.painter.device
	gl.Clear(gl.DEPTH_BUFFER_BIT)
	gl.BindVertexArray(p.meshes)
	gl.Enable(gl.CULL_FACE)
	c.solid.draw(d, "")
	gl.Disable(gl.CULL_FACE)
	c.open.draw(d, "")
	c.sheer.draw(d, "STIPPLE")
	for _, masked := range c.cutouts {
		masked.draw(d, "STIPPLE CUTOUT")
	}
	p.land.drawBare(c.land, "depth.frag", "FROM_SUN")
	for _, capability := range capabilities {
		gl.Disable(capability)
	}
}

// addCluster adds only the members that are needed if those are few, so that a pebble rolling past a wall stays cheap.
func (c *cascade) addCluster(all *cluster, stale image.Rectangle) {
	if texels := all.whole.cast[c.number].texels; 4*area(texels.Intersect(stale)) >= area(texels) {
		c.addCaster(&all.whole)
		for _, in := range all.apart {
			c.addCaster(in)
		}
		return
	}
	for _, m := range all.members {
		if c.texelsUnder(m.world).Overlaps(stale) {
			c.addCaster(&m.instance)
		}
	}
}

func (c *cascade) addCaster(in *instance) {
	for _, p := range in.partsWithin(shadowError * c.texel()) {
		switch {
		case p.cutout && p.images[colorMap] != 0:
			if c.cutouts[p.material] == nil {
				masked := batch{look: look{material: p.material}}
				c.cutouts[p.material] = &casterBatch{masked, masked}
			}
			c.cutouts[p.material].add(in, p)
		case p.glass || in.piece.Fade > 0:
			c.sheer.add(in, p)
		case in.open || in.piece.Ground:
			c.open.add(in, p)
		default:
			c.solid.add(in, p)
		}
	}
}
