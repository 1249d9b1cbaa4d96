//go:build cgo

package render

import (
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// mostTraced is how many changes of shade are worth tracing to the ground, each of which is tested against all of it.
const mostTraced = 128

// paintedGround is a section of ground as the backdrop holds it.
type paintedGround struct {
	*section
	levels int
	box    box
}

// damage finds the part of the backdrop that is out of date. While the camera
// and the ground are still, that is only where shade has come or gone.
type damage struct {
	block          sceneBlock
	ground, before []paintedGround
}

// find returns the tiles to paint again, which may reach beyond the view.
func (d *damage) find(view View, p *pass) (tiles image.Rectangle) {
	block, s := p.block, p.shade
	d.ground, d.before = d.before[:0], d.ground
	for _, in := range p.visible {
		if in.piece.Ground {
			d.ground = append(d.ground, paintedGround{in.section, len(in.levels), in.world.box()})
		}
	}
	untraced := len(s.changed) > mostTraced
	if untraced || p.land.renewed || block != d.block || s.renewed || !slices.Equal(d.ground, d.before) {
		d.block = block
		return image.Rect(0, 0, view.Width, view.Height)
	}
	toClip := view.worldToClip()
	add := func(b bounds) { tiles = tiles.Union(footprintOf(b, view, toClip).tiles) }
	for _, part := range p.land.changed {
		add(part.world)
	}
	for _, change := range s.changed {
		shadow, contact := shadeOf(change.world, 3*max(s.radius/contactSize, s.cascades[farCascade].texel(), change.texel)) // filtering spreads shade by a texel or two
		trace := func(ground box) {
			for _, shaded := range [...]box{shadow.cast(ground), contact} {
				if shaded, meets := shaded.within(ground); meets {
					add(shaded.bounds())
				}
			}
		}
		for i := range d.ground {
			trace(d.ground[i].box)
		}
		for _, part := range p.land.visible {
			trace(box{part.Low, part.High})
		}
	}
	return tiles
}

// shadeOf returns the box that casts a piece's shadow, and the column that its contact shade falls in.
func shadeOf(caster bounds, blur float32) (shadow, contact box) {
	b := caster.box()
	pad := mgl32.Vec3{blur, blur, blur}
	half := b.high.Sub(caster.centre).Add(mgl32.Vec3{blobMargin, 0, blobMargin}).Mul(blobSpread).Add(pad)
	half[1] = math.MaxFloat32 / 4
	return box{b.low.Sub(pad), b.high.Add(pad)}, box{caster.centre.Sub(half), caster.centre.Add(half)}
}

// cast returns a box around the shadow that b throws between the ground's lowest and highest points.
func (b box) cast(ground box) box {
	moved := func(drop float32) box {
		shift := sunDirection.Mul(-max(drop, 0) / sunDirection[1])
		return box{b.low.Add(shift), b.high.Add(shift)}
	}
	return moved(b.low[1] - ground.high[1]).with(moved(b.high[1] - ground.low[1]))
}

// within returns the part of b that is in another box, and whether there is any.
func (b box) within(other box) (box, bool) {
	for i := range 3 {
		b.low[i] = max(b.low[i], other.low[i])
		b.high[i] = min(b.high[i], other.high[i])
		if b.low[i] > b.high[i] {
			return b, false
		}
	}
	return b, true
}
