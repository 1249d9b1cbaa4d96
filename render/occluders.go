//go:build cgo

package render

import (
	"image"
	"slices"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"
)

// footprint is the tiles and the range of depths that something covers in the view.
type footprint struct {
	tiles     image.Rectangle
	near, far float32
}

func (f *footprint) add(clip mgl32.Vec4, view View) {
	// A point behind the eye is taken to be just before it, which throws it far to its side.
	clip[3] = max(clip[3], 1e-3)
	pixel, depth := view.toPixel(clip).Mul(1.0/tileSize), clip[2]/clip[3]
	if f.tiles.Empty() {
		f.near, f.far = depth, depth
	}
	tile := image.Pt(int(pixel[0]), int(pixel[1]))
	f.tiles = f.tiles.Union(image.Rectangle{tile, tile.Add(image.Pt(1, 1))})
	f.near, f.far = min(f.near, depth), max(f.far, depth)
}

func footprintOf(b bounds, view View, toClip mgl32.Mat4) (f footprint) {
	for i := range 8 {
		f.add(toClip.Mul4x1(b.corner(i).Vec4(1)), view)
	}
	return f
}

// occluders draws the depth of the ground, whose colour the backdrop has
// painted. Only ground that may be in front of something is needed.
type occluders struct {
	targets []footprint
	ground  batch
}

// collect picks the ground that may hide a piece or an effect, or all of it.
func (o *occluders) collect(view View, visible []*instance, effects *layer, all bool) {
	o.targets = o.targets[:0]
	for _, in := range visible {
		if !in.piece.Ground {
			o.targets = append(o.targets, in.footprint)
		}
	}
	for _, shapes := range []flats{effects.sheets, effects.strokes} {
		var f footprint
		for i := range shapes {
			f.add(shapes[i].clip, view)
		}
		o.targets = append(o.targets, f)
	}
	o.ground.empty()
	for _, in := range visible {
		behind := func(f footprint) bool { return f.far >= in.footprint.near && f.tiles.Overlaps(in.footprint.tiles) }
		if in.piece.Ground && (all || slices.ContainsFunc(o.targets, behind)) {
			for _, p := range in.shown {
				o.ground.add(p)
			}
		}
	}
}

func (o *occluders) draw(p *pass) {
	o.collect(p.view, p.visible, &p.effects.inScene, p.wireframe)
	gl.BindVertexArray(p.meshes)
	gl.ColorMask(false, false, false, false)
	gl.Enable(gl.CULL_FACE)
	o.ground.draw(p.painter.device, shader{"depth.vert", "depth.frag", "FROM_EYE"})
	gl.Disable(gl.CULL_FACE)
	p.preview.draw("depth.frag", "DEPTH")
	gl.ColorMask(true, true, true, true)
}
