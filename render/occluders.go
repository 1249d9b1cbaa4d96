//go:build cgo

package render

import (
	"slices"

	"github.com/go-gl/gl/v4.1-core/gl"
)

// occluders draws the depth of the ground, whose colour the backdrop has
// painted. Only ground that may be in front of something is needed.
type occluders struct {
	targets []footprint
	ground  batch
	land    []*landPart
}

// collect picks the ground that may hide a piece or an effect, or all of it.
func (o *occluders) collect(view View, visible []*instance, land []*landPart, effects *layer, all bool) {
	o.targets = o.targets[:0]
	for _, in := range visible {
		if !in.piece.Ground {
			o.targets = append(o.targets, in.footprint)
		}
	}
	for _, shapes := range []flats{effects.sheets, effects.strokes} {
		covered := noExtent()
		for i := range shapes {
			clip := &shapes[i].clip
			covered.add(clip[0], clip[1], clip[2], clip[3])
		}
		if len(shapes) > 0 {
			o.targets = append(o.targets, covered.footprint(view))
		}
	}
	hides := func(ground footprint) bool {
		return all || slices.ContainsFunc(o.targets, func(f footprint) bool { return f.far >= ground.near && f.tiles.Overlaps(ground.tiles) })
	}
	o.land = o.land[:0]
	for _, part := range land {
		if hides(part.footprint) {
			o.land = append(o.land, part)
		}
	}
	o.ground.empty()
	for _, in := range visible {
		if in.piece.Ground && hides(in.footprint) {
			for _, p := range in.shown {
				o.ground.add(p)
			}
		}
	}
}

func (o *occluders) draw(p *pass) {
	o.collect(p.view, p.visible, p.land.visible, &p.effects.inScene, p.wireframe)
	gl.BindVertexArray(p.meshes)
	gl.ColorMask(false, false, false, false)
	gl.Enable(gl.CULL_FACE)
	o.ground.draw(p.painter.device, shader{"depth.vert", "depth.frag", "FROM_EYE"})
	gl.Disable(gl.CULL_FACE)
	p.land.drawBare(o.land, "depth.frag", "")
	gl.ColorMask(true, true, true, true)
}
