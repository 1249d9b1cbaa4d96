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
	material *material // nil for the ground
	stage    stage
	grained  bool
	pattern  assets.Pattern // of its solid texture, if it is grained
	twoSided bool
	skinned  bool
	paved    bool
}

var grainDefines = map[assets.Pattern]string{
	assets.Plain: " MOTTLE", assets.Flesh: " FLESH", assets.Rings: " RINGS", assets.Veins: " VEINS", assets.Speckle: " SPECKLE",
	assets.Strata: " STRATA",
}

func lookOf(in *instance, p part) look {
	paved := in.piece.Paving > 0
	if in.piece.Ground {
		return look{stage: groundStage, paved: paved}
	}
	l := look{material: p.material, twoSided: in.open || p.cutout, skinned: in.skinned, paved: paved && !p.interior}
	if pattern := in.piece.Grain.Pattern; p.interior || pattern == assets.Veins {
		l.grained = true
		l.pattern = pattern
	}
	switch {
	case p.glass:
		l.stage = glassStage
		l.twoSided = false // it is drawn once for each side
	case in.piece.Fade > 0 || p.blended:
		l.stage = fadingStage
	}
	return l
}

func (l look) shader() shader {
	defines := ""
	if l.paved {
		defines = " PAVED"
	}
	if l.stage == groundStage {
		return shader{"piece.vert", "ground.frag", "GROUND" + defines}
	}
	if l.grained {
		defines += grainDefines[l.pattern]
	}
	if l.skinned {
		defines += " SKINNED"
	}
	return shader{"piece.vert", "piece.frag", l.material.defines + defines}
}

// batch is the arguments of one multi-draw.
type batch struct {
	look
	counts  []int32
	offsets []uintptr
	end     int // of the last part, in indices
}

// add lengthens the last draw if the part follows it in the arena, as the bricks of a wall do.
func (b *batch) add(p part) {
	if len(b.counts) > 0 && b.end == p.indices.start {
		b.counts[len(b.counts)-1] += int32(p.indices.count)
	} else {
		b.counts = append(b.counts, int32(p.indices.count))
		b.offsets = append(b.offsets, uintptr(p.indices.start*sizeOf[uint32]()))
	}
	b.end = p.indices.end()
}

func (b *batch) empty() {
	b.counts = b.counts[:0]
	b.offsets = b.offsets[:0]
}

func (b *batch) draw(d *device, s shader) {
	if len(b.counts) == 0 || !d.use(s) {
		return
	}
	b.material.bind(d, s)
	// GL takes the offsets as pointers, but the garbage collector must never see them as such.
	offsets := (*unsafe.Pointer)(address(b.offsets))
	gl.MultiDrawElements(gl.TRIANGLES, &b.counts[0], gl.UNSIGNED_INT, offsets, int32(len(b.counts)))
	d.draws++
	d.ranges += len(b.counts)
}

// batches sorts parts by their look: empty them, add to them, and sort them before drawing.
type batches struct {
	byLook  map[look]*batch
	ordered []*batch // in the order that they were first added to, until they are sorted
	last    *batch
}

// empty forgets the looks that went unused last time.
func (b *batches) empty() {
	if b.byLook == nil {
		b.byLook = map[look]*batch{}
	}
	for l, each := range b.byLook {
		if len(each.counts) == 0 {
			delete(b.byLook, l)
		}
		each.empty()
	}
	b.ordered = b.ordered[:0]
	b.last = nil
}

func (b *batches) add(in *instance) {
	for _, p := range in.shown {
		b.of(lookOf(in, p)).add(p)
	}
}

func (b *batches) of(l look) *batch {
	if b.last != nil && b.last.look == l {
		return b.last
	}
	b.last = b.byLook[l]
	if b.last == nil {
		b.last = &batch{look: l}
		b.byLook[l] = b.last
	}
	if len(b.last.counts) == 0 {
		b.ordered = append(b.ordered, b.last)
	}
	return b.last
}

// sort leaves solid batches nearest first. See-through ones get a fixed order, or they would flicker where they overlap.
func (b *batches) sort() {
	slices.SortStableFunc(b.ordered, func(x, y *batch) int {
		if x.stage != y.stage || x.stage < fadingStage {
			return cmp.Compare(x.stage, y.stage)
		}
		return cmp.Or(cmp.Compare(x.material.id, y.material.id), cmp.Compare(x.pattern, y.pattern))
	})
}

// drawEdges draws the triangles' edges over their faces. It needs the store's vertex array, and may leave another bound.
func (b *batches) drawEdges(d *device, land *landscape) {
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
	land.drawBare(land.visible, "wire.frag", "GROUND")
	gl.Disable(gl.POLYGON_OFFSET_LINE)
	gl.PolygonMode(gl.FRONT_AND_BACK, gl.FILL)
}

func (b *batches) draw(d *device, s stage) {
	for _, each := range b.ordered {
		if each.stage == s {
			enable(gl.CULL_FACE, !each.twoSided)
			each.draw(d, each.shader())
		}
	}
	gl.Disable(gl.CULL_FACE)
}
