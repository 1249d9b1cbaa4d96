//go:build cgo

package render

import (
	"cmp"
	"slices"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/sunder/sunder/assets"
)

// stage orders batches. Props come before the ground, so that the depth test
// spares the ground behind them.
type stage uint8

const (
	propStage stage = iota
	groundStage
	fadingStage
	glassStage
)

// look is the GL state that a batch is drawn with.
type look struct {
	stage    stage
	grain    string // the #define of its solid texture
	texture  uint32
	alpha    string // the #define for how it uses alpha
	twoSided bool
	skinned  bool
	glows    bool
}

var grainDefines = map[assets.Pattern]string{
	assets.Plain: "MOTTLE", assets.Flesh: "FLESH", assets.Rings: "RINGS", assets.Veins: "VEINS", assets.Speckle: "SPECKLE",
}

func (s *store) lookOf(in *instance, p part) look {
	if in.piece.Ground {
		return look{stage: groundStage}
	}
	l := look{texture: s.textureName(p.texture), twoSided: in.open || p.cutout, skinned: in.skinned, glows: p.glows}
	if pattern := in.piece.Grain.Pattern; p.interior || pattern == assets.Veins {
		l.grain = grainDefines[pattern]
	}
	if p.cutout {
		l.alpha = " CUTOUT"
	} else if p.blended {
		l.alpha = " BLENDED"
	}
	if p.glass {
		l.stage, l.twoSided = glassStage, false // it is drawn once for each side
	} else if in.piece.Fade > 0 || p.blended {
		l.stage = fadingStage
	}
	return l
}

func (l look) shader() shader {
	if l.stage == groundStage {
		return shader{"piece.vert", "ground.frag", "GROUND"}
	}
	defines := l.grain + l.alpha
	if l.texture != 0 {
		defines += " TEXTURED"
	}
	if l.skinned {
		defines += " SKINNED"
	}
	if l.glows {
		defines += " EMISSIVE"
	}
	if l.stage == glassStage {
		defines += " GLASS"
	}
	return shader{"piece.vert", "piece.frag", defines}
}

// batch is the arguments of one multi-draw.
type batch struct {
	look
	counts, baseVertices []int32
	offsets              []uintptr
}

func (b *batch) add(r *resident, p part) {
	b.counts = append(b.counts, int32(p.indices.count))
	b.baseVertices = append(b.baseVertices, int32(r.vertices.start))
	b.offsets = append(b.offsets, uintptr(p.indices.start*sizeOf[uint32]()))
}

func (b *batch) empty() {
	b.counts, b.baseVertices, b.offsets = b.counts[:0], b.baseVertices[:0], b.offsets[:0]
}

func (b *batch) draw(d *device, s shader) {
	if len(b.counts) == 0 || !d.use(s) {
		return
	}
	// GL takes the offsets as pointers, but the garbage collector must never see them as such.
	offsets := (*unsafe.Pointer)(address(b.offsets))
	gl.MultiDrawElementsBaseVertex(gl.TRIANGLES, &b.counts[0], gl.UNSIGNED_INT, offsets, int32(len(b.counts)), &b.baseVertices[0])
	d.draws++
}

// batches sorts the parts in view by their look.
type batches struct {
	byLook  map[look]*batch
	ordered []*batch
}

func (b *batches) collect(s *store, visible []*instance) {
	for _, each := range b.byLook {
		each.empty()
	}
	for _, in := range visible {
		for _, p := range in.shown {
			l := s.lookOf(in, p)
			if b.byLook[l] == nil {
				b.byLook[l] = &batch{look: l}
			}
			b.byLook[l].add(in.resident, p)
		}
	}
	b.ordered = b.ordered[:0]
	for l, each := range b.byLook {
		if len(each.counts) == 0 {
			delete(b.byLook, l)
		} else {
			b.ordered = append(b.ordered, each)
		}
	}
	// A total order: overlapping see-through batches would flicker in map order.
	slices.SortFunc(b.ordered, func(x, y *batch) int {
		return cmp.Or(cmp.Compare(x.stage, y.stage), cmp.Compare(x.grain, y.grain), cmp.Compare(x.texture, y.texture),
			cmp.Compare(x.offsets[0], y.offsets[0]))
	})
}

// drawEdges draws the triangles' edges over their faces. It needs the store's vertex array, and may leave another bound.
func (b *batches) drawEdges(d *device, land *preview) {
	gl.PolygonMode(gl.FRONT_AND_BACK, gl.LINE)
	gl.Enable(gl.POLYGON_OFFSET_LINE)
	gl.PolygonOffset(-1, -4)
	for _, each := range b.ordered {
		defines := "FROM_EYE"
		if each.stage == groundStage {
			defines += " GROUND"
		} else if each.skinned {
			defines += " SKINNED"
		}
		enable(gl.CULL_FACE, !each.twoSided)
		each.draw(d, shader{"depth.vert", "wire.frag", defines})
	}
	gl.Disable(gl.CULL_FACE)
	land.draw("wire.frag", "DEPTH GROUND")
	gl.Disable(gl.POLYGON_OFFSET_LINE)
	gl.PolygonMode(gl.FRONT_AND_BACK, gl.FILL)
}

func (b *batches) draw(d *device, s stage) {
	for _, each := range b.ordered {
		if each.stage == s {
			enable(gl.CULL_FACE, !each.twoSided)
			bindTexture(baseColorUnit, each.texture)
			each.draw(d, each.shader())
		}
	}
	gl.Disable(gl.CULL_FACE)
}
