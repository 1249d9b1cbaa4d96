//go:build cgo

package render

import (
	"cmp"
	"slices"

	"github.com/go-gl/gl/v4.1-core/gl"
)

// pass is what there is to see in a frame, and the steps of drawing it that both pipelines share.
// Its shadow and contact maps are ready.
type pass struct {
	painter *painter
	shade   *shade
	land    *landscape

	view      View
	block     sceneBlock
	wireframe bool
	visible   []*instance
	batches   batches
	effects   effects

	meshes, noVertices uint32 // vertex arrays
	blockBuffer        uint32
}

func (p *pass) bindBlock(block sceneBlock) {
	stream(gl.UNIFORM_BUFFER, p.blockBuffer, []sceneBlock{block})
	gl.BindBufferBase(gl.UNIFORM_BUFFER, 0, p.blockBuffer)
}

// cull batches what is in view: solid things nearest first, so that the depth
// test saves shading, and then see-through ones farthest first, to blend right.
func (p *pass) cull(instances []instance) {
	toClip := p.view.worldToClip()
	seen := frustumOf(toClip)
	clear(p.visible)
	p.visible = p.visible[:0]
	var visit func(*instance)
	visit = func(in *instance) {
		if in.piece.Fade >= 1 || !seen.touches(in.world) {
			return
		}
		if in.cluster != nil {
			for _, each := range in.cluster.apart {
				visit(each)
			}
		}
		in.footprint = footprintOf(in.world, p.view, toClip)
		in.shown = in.parts
		if !p.wireframe {
			in.shown = in.partsSeen(p.view)
		}
		in.order = float64(in.world.centre.Sub(p.view.Eye).Len())
		if in.piece.Fade > 0 || in.sheer {
			in.order = 2*farPlane - in.order
		}
		p.visible = append(p.visible, in)
	}
	for i := range instances {
		visit(&instances[i])
	}
	slices.SortFunc(p.visible, func(a, b *instance) int { return cmp.Compare(a.order, b.order) })
	p.batches.empty()
	for _, in := range p.visible {
		p.batches.add(in)
	}
	p.batches.sort()
}

func (p *pass) drawStage(s stage) {
	gl.BindVertexArray(p.meshes)
	p.batches.draw(p.painter.device, s)
}

// drawLandAndSky comes after what is solid, as the sky paints whatever nothing else has.
func (p *pass) drawLandAndSky(parts []*landPart) {
	d := p.painter.device
	p.land.draw(parts)
	sky := shader{"sky.vert", "sky.frag", ""}
	if p.land.shown != nil {
		sky.defines = "LANDSCAPE"
	}
	if d.use(sky) {
		gl.BindVertexArray(p.noVertices)
		gl.DrawArrays(gl.TRIANGLES, 0, 3)
		d.draws++
	}
}

func (p *pass) drawFading() {
	gl.Enable(gl.BLEND)
	p.drawStage(fadingStage)
	gl.Disable(gl.BLEND)
}

// asGlass calls draw in the state for faces that hide nothing.
func asGlass(draw func()) {
	gl.Enable(gl.BLEND)
	gl.DepthMask(false)
	// Where glass rests on something the two faces coincide, so the glass gives way.
	gl.Enable(gl.POLYGON_OFFSET_FILL)
	gl.PolygonOffset(1, 4)
	draw()
	gl.Disable(gl.POLYGON_OFFSET_FILL)
	gl.Disable(gl.BLEND)
}

// drawGlassAndEffects ends the scene, and leaves the depth test off.
func (p *pass) drawGlassAndEffects() {
	asGlass(func() {
		for _, hidden := range []uint32{gl.FRONT, gl.BACK} { // the far side, and then the near
			gl.CullFace(hidden)
			p.drawStage(glassStage)
		}
	})
	if p.wireframe {
		gl.Enable(gl.BLEND)
		p.batches.drawEdges(p.painter.device, p.land)
		gl.Disable(gl.BLEND)
	}
	p.painter.drawLayer(&p.effects.inScene)
	gl.Disable(gl.DEPTH_TEST)
}
