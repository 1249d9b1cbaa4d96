//go:build cgo

package render

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"time"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/scene"
	"github.com/sunder/sunder/terrain/lod"
)

// fadeTime is how long one view of a landscape takes to dissolve into the next.
const fadeTime = 300 * time.Millisecond

// landVertex mirrors landscape.vert.
type landVertex struct {
	position mgl32.Vec3
	normal   [4]int16
	depth    float32
}

// phase is where a part of a landscape is in a dissolve.
type phase uint8

const (
	staying phase = iota
	arriving
	leaving
)

// landPart is a part of a view, on the GPU.
type landPart struct {
	lod.Part
	vertices, indices span
	world             bounds
	footprint         footprint
	sloped            bool
	phase             phase
}

// landscape keeps a view of endless ground on the GPU. When the next comes, each pixel changes from one to the other
// at its own moment. Both are whole, so no pixel ever sees a crack, and nothing pops.
type landscape struct {
	device      *device
	survey      survey
	paint       landPaint
	vertices    *arena[landVertex]
	indices     *arena[uint32]
	vertexArray uint32
	preview     *preview // nil unless the frame asks for one

	shown     *lod.View   // or nil
	parts     []*landPart // of that view, and of the one before while it dissolves
	fadeStart time.Time   // zero unless one does
	fade      float32
	fault     string // the last that was reported

	// For the present frame.
	visible []*landPart // nearest first
	casters []*landPart
	changed []*landPart // that came, went or are dissolving
	renewed bool        // every pixel may be different
	batch   batch
}

func newLandscape(d *device) *landscape {
	l := &landscape{device: d, vertices: newArena[landVertex](d), indices: newArena[uint32](d), vertexArray: d.create(vertexArrayKind)}
	l.survey.options = d.profile.landscape
	l.paint.follow(d, &scene.Landscape{})
	return l
}

func (l *landscape) update(frame *scene.Frame, view View) {
	clear(l.changed)
	l.changed, l.renewed = l.changed[:0], false
	var next *lod.View
	if frame.Landscape != nil {
		next = l.look(frame.Landscape, view)
	}
	// An edit shows at once, with the rock that falls from it.
	smooth := view.Live && next != nil && l.shown != nil && next.Ground == l.shown.Ground
	if !l.fadeStart.IsZero() {
		l.renewed = true
		if l.fade = float32(time.Since(l.fadeStart)) / float32(fadeTime); l.fade >= 1 || !smooth {
			l.endFade()
		}
	}
	if next != l.shown && l.fadeStart.IsZero() {
		l.renewed = l.renewed || next == nil || l.shown == nil
		l.startFade(next)
		if !smooth || len(l.changed) == 0 {
			l.endFade()
		}
	}
	l.vertices.reclaim()
	l.indices.reclaim()
	l.cull(view)
}

// updatePreview reports whether the preview came, went or changed.
func (l *landscape) updatePreview(frame *scene.Frame, view View) bool {
	if frame.Preview && frame.Landscape != nil && frame.Landscape.Ground != nil {
		if l.preview == nil {
			l.preview = newPreview(l.device)
		}
		return l.preview.update(frame.Landscape.Ground, view.Target)
	}
	if l.preview == nil {
		return false
	}
	l.preview.close()
	l.preview = nil
	return true
}

// look reports each fault once.
func (l *landscape) look(wanted *scene.Landscape, view View) *lod.View {
	l.renewed = l.paint.follow(l.device, wanted)
	next, err := l.survey.look(wanted.Ground, view)
	if err != nil && err.Error() != l.fault {
		l.fault = err.Error()
		l.device.faults = append(l.device.faults, err)
	}
	return next
}

// startFade uploads what is new in a view, and marks what it lacks.
func (l *landscape) startFade(next *lod.View) {
	l.shown, l.fadeStart, l.fade = next, time.Now(), 0
	unwanted := map[lod.Part]*landPart{}
	for _, part := range l.parts {
		unwanted[part.Part] = part
	}
	for _, part := range cmp.Or(next, &lod.View{}).Parts {
		if unwanted[part] == nil {
			l.parts = append(l.parts, l.upload(part))
		}
		delete(unwanted, part)
	}
	for part := range maps.Values(unwanted) {
		part.phase = leaving
	}
	for _, part := range l.parts {
		if part.phase != staying {
			l.changed = append(l.changed, part)
		}
	}
}

func (l *landscape) endFade() {
	l.fadeStart = time.Time{}
	l.parts = slices.DeleteFunc(l.parts, func(part *landPart) bool {
		if part.phase != leaving {
			part.phase = staying
			return false
		}
		l.vertices.release(part.vertices)
		l.indices.release(part.indices)
		return true
	})
}

func (l *landscape) upload(from lod.Part) *landPart {
	part := &landPart{Part: from, phase: arriving, world: box{from.Low, from.High}.bounds(), sloped: from.High[1]-from.Low[1] > 0.01}
	short := func(x float32) int16 { return int16(x * math.MaxInt16) }
	vertices := make([]landVertex, len(from.Positions))
	for i, n := range from.Normals {
		vertices[i] = landVertex{from.Positions[i], [4]int16{short(n[0]), short(n[1]), short(n[2]), short(from.Cover[i][1])}, from.Cover[i][0]}
	}
	part.vertices = l.vertices.store(vertices)
	indices := make([]uint32, 0, len(from.Indices))
	for start, end := range from.Ranges() {
		for _, index := range from.Indices[start:end] {
			indices = append(indices, uint32(part.vertices.start)+index)
		}
	}
	part.indices = l.indices.store(indices)
	return part
}

func (l *landscape) cull(view View) {
	toClip := view.worldToClip()
	seen := frustumOf(toClip)
	clear(l.visible)
	clear(l.casters)
	l.visible, l.casters = l.visible[:0], l.casters[:0]
	for _, part := range l.parts {
		if seen.touches(part.world) {
			part.footprint = footprintOf(part.world, view, toClip)
			l.visible = append(l.visible, part)
		}
		if part.sloped && part.phase != leaving { // level ground shades nothing
			l.casters = append(l.casters, part)
		}
	}
	distance := func(part *landPart) float32 { return box{part.Low, part.High}.distance(view.Eye) }
	slices.SortFunc(l.visible, func(a, b *landPart) int {
		return cmp.Or(cmp.Compare(distance(a), distance(b)), cmp.Compare(a.Level, b.Level), slices.Compare(a.Index[:], b.Index[:]))
	})
}

// gather makes a batch of the parts that are in some phases, and reports whether there are any.
func (l *landscape) gather(parts []*landPart, phases ...phase) bool {
	l.batch.empty()
	for _, each := range parts {
		if slices.Contains(phases, each.phase) {
			l.batch.add(part{indices: each.indices})
		}
	}
	return len(l.batch.counts) > 0
}

// bind points the vertex array at the arenas' buffers, which change as they grow.
func (l *landscape) bind() {
	var v landVertex
	gl.BindVertexArray(l.vertexArray)
	gl.BindBuffer(gl.ARRAY_BUFFER, l.vertices.buffer)
	gl.BindBuffer(gl.ELEMENT_ARRAY_BUFFER, l.indices.buffer)
	attribute[landVertex](0, 3, gl.FLOAT, unsafe.Offsetof(v.position))
	attribute[landVertex](1, 4, gl.SHORT, unsafe.Offsetof(v.normal))
	attribute[landVertex](2, 1, gl.FLOAT, unsafe.Offsetof(v.depth))
}

// draw shades some parts. Like drawBare, it may leave its own vertex array bound.
func (l *landscape) draw(parts []*landPart) {
	for _, each := range [...]phase{staying, arriving, leaving} {
		if l.gather(parts, each) {
			l.shade(each)
		}
	}
	if s := l.paint.shader(false); l.preview != nil && l.use(&s, " IN_BOX") {
		l.paint.bind(l.device, s)
		gl.Enable(gl.CULL_FACE)
		l.preview.draw()
		gl.Disable(gl.CULL_FACE)
	}
}

// use makes a shader current, and reports whether it works. If there is a preview, it first becomes a variant that is given the box.
func (l *landscape) use(s *shader, variant string) bool {
	if l.preview == nil {
		return l.device.use(*s)
	}
	s.defines += variant
	works := l.device.use(*s)
	if works {
		l.preview.bind(*s)
	}
	return works
}

func (l *landscape) shade(batched phase) {
	s := l.paint.shader(batched != staying)
	if !l.use(&s, " AROUND_BOX") {
		return
	}
	l.paint.bind(l.device, s)
	gl.Uniform2f(l.device.uniform(s, "fade"), l.fade, float32(leaving-batched))
	l.bind()
	gl.Enable(gl.CULL_FACE)
	l.batch.draw(l.device, s)
	gl.Disable(gl.CULL_FACE)
}

// drawBare draws both sides of the newest view's parts, with no shading.
func (l *landscape) drawBare(parts []*landPart, fragment, defines string) {
	bare := shader{"landscape.vert", fragment, "DEPTH " + defines}
	if s := bare; l.gather(parts, staying, arriving) && l.use(&s, " AROUND_BOX") {
		l.bind()
		l.batch.draw(l.device, s)
	}
	if l.preview != nil && l.device.use(bare) {
		l.preview.draw()
	}
}

// precompile readies the shaders of a dissolve, which a scene's first frame doesn't need.
func (l *landscape) precompile() {
	for _, paving := range []string{"", " PAVED"} {
		l.device.use(shader{"landscape.vert", "ground.frag", "LANDSCAPE FADING" + paving})
	}
}
