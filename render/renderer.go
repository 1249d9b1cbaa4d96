//go:build cgo

package render

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/scene"
)

// Quality trades looks for speed.
type Quality uint8

// The qualities.
const (
	Auto Quality = iota // Low if the driver draws in software, and otherwise High
	Low                 // an edge filter, a small shadow map, coarser meshes far away, and ground and sky at a lower resolution
	High                // multisampling, softer shadows and better texture filtering
)

// Renderer draws into the window of a GL context, whose framebuffer must have a
// depth buffer. Use it only on the thread where that context is current, and
// leave the context's state to it.
type Renderer struct {
	device      *device
	store       *store
	shade       *shade
	painter     *painter
	antialiaser antialiaser
	backdrop    *backdrop // nil at High quality
	preview     *preview  // nil unless the frame has one
	batches     batches
	occluders   occluders
	effects     effects
	visible     []*instance
	sceneBuffer uint32
	noVertices  uint32
	size        image.Point // of the last frame
}

// sceneBlock mirrors the uniform block in scene.glsl.
type sceneBlock struct {
	worldToClip, worldToShadow, clipToRay mgl32.Mat4
	eye, sun, focus, tint, air            mgl32.Vec4
}

// New returns a renderer for the current context, which must be OpenGL 4.1 core or later.
func New(quality Quality) (*Renderer, error) {
	if err := gl.Init(); err != nil {
		return nil, fmt.Errorf("the graphics driver lacks part of OpenGL 4.1: %w", err)
	}
	d := &device{high: quality == High || quality == Auto && !inSoftware(), live: map[object]struct{}{}, programs: map[shader]uint32{}}
	r := &Renderer{
		device: d, store: newStore(d), shade: newShade(d), painter: newPainter(d),
		batches:     batches{byLook: map[look]*batch{}},
		sceneBuffer: d.create(bufferKind), noVertices: d.create(vertexArrayKind),
	}
	if d.high {
		r.antialiaser = newMultisampler(d)
	} else {
		r.antialiaser, r.backdrop = newEdgeFilter(r.painter, " WINDOW"), newBackdrop(r.painter)
	}
	d.tilingTexture(noiseUnit, noiseImage(), gl.RGBA8)
	gl.BlendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA)
	gl.DepthFunc(gl.LEQUAL)
	d.use(look{}.shader()) // a driver that can't compile this can't draw anything
	if err := r.takeFaults(); err != nil {
		r.Close()
		return nil, fmt.Errorf("the graphics driver's OpenGL 4.1 doesn't work: %w", err)
	}
	return r, nil
}

// Prepare converts a frame's new meshes and decodes its new textures, which
// would otherwise hold up [Renderer.Draw]. It is optional. Unlike the other
// methods it may run on another goroutine, one call at a time, while they do.
func (r *Renderer) Prepare(frame *scene.Frame) { r.store.staging.prepare(frame.Pieces) }

// Draw draws a frame, and then the canvas unless that is nil. An error, such as
// a texture that can't be read, is reported once; the rest is still drawn.
func (r *Renderer) Draw(frame *scene.Frame, view View, canvas *Canvas) error {
	if view.Width < 1 || view.Height < 1 {
		return nil
	}
	r.size, r.device.draws = image.Pt(view.Width, view.Height), 0
	r.updatePreview(frame.Preview)
	instances := r.store.update(frame.Pieces, view.Lag)
	if r.preview != nil { // the ground stays on the GPU, for when the preview ends
		instances = slices.DeleteFunc(instances, func(in instance) bool { return in.piece.Ground })
	}
	r.cull(instances, view, frame.Wireframe)
	r.batches.collect(r.store, r.visible)
	r.effects.build(frame, view)
	r.shade.aim(view)
	block := r.writeScene(view, frame.Wireframe)

	gl.Enable(gl.DEPTH_TEST)
	gl.DepthMask(true)
	r.shade.drawShadows(r.store, instances, r.preview)
	r.shade.drawContacts(r.painter, instances)

	gl.BindVertexArray(r.store.vertexArray)
	if r.backdrop != nil {
		r.occluders.collect(view, r.visible, &r.effects.inScene, frame.Wireframe)
		r.drawBackdrop(view, block)
	}
	r.antialiaser.begin(view)
	gl.Viewport(0, 0, int32(view.Width), int32(view.Height))
	r.drawScene(frame.Wireframe)
	gl.Disable(gl.DEPTH_TEST)
	r.antialiaser.finish(view, r.visible)

	r.painter.drawLayer(&r.effects.onTop)
	if canvas != nil {
		r.painter.drawCanvas(canvas)
	}
	return r.takeFaults()
}

func (r *Renderer) updatePreview(wanted *scene.Preview) {
	switch {
	case wanted != nil:
		if r.preview == nil {
			r.preview = newPreview(r.device)
		}
		if r.preview.update(*wanted) {
			r.shade.forget()
		}
	case r.preview != nil:
		r.preview.close()
		r.preview = nil
		r.shade.forget()
	}
}

// cull lists the pieces in view: solid ones nearest first, so that the depth
// test saves shading, and then see-through ones farthest first, to blend right.
func (r *Renderer) cull(instances []instance, view View, fullDetail bool) {
	toClip := view.worldToClip()
	seen := frustumOf(toClip)
	r.visible = r.visible[:0]
	for i := range instances {
		in := &instances[i]
		if in.piece.Fade >= 1 || !seen.touches(in.world) {
			continue
		}
		in.footprint, in.shown = footprintOf(in.world, view, toClip), in.parts
		if !fullDetail {
			in.shown = in.partsSeen(view)
		}
		in.order = in.world.centre.Sub(view.Eye).Len()
		if in.piece.Fade > 0 || slices.ContainsFunc(in.parts, func(p part) bool { return p.glass || p.blended }) {
			in.order = 2*farPlane - in.order
		}
		r.visible = append(r.visible, in)
	}
	slices.SortFunc(r.visible, func(a, b *instance) int { return cmp.Compare(a.order, b.order) })
}

func (r *Renderer) writeScene(view View, dimmed bool) sceneBlock {
	exposure := float32(0.72)
	if dimmed {
		exposure = 0.16
	}
	tint := mgl32.Vec3{1, 1, 1}.Add(mgl32.Vec3{-0.24, -0.12, 0.1}.Mul(view.Slow)).Mul(exposure)
	// Haze starts behind what the camera looks at, or a wide landscape would be washed out.
	clearRange := max(5, view.Eye.Sub(view.Target).Len())
	hazeDepth := max(195, 4*clearRange) - clearRange
	block := sceneBlock{
		worldToClip: view.worldToClip(), worldToShadow: r.shade.toClip, clipToRay: view.clipToRay(),
		eye:   view.Eye.Vec4(r.shade.texel()),
		sun:   sunDirection.Vec4(1 / float32(r.shade.size)),
		focus: r.shade.centre.Vec4(1 / r.shade.radius),
		tint:  tint.Vec4(view.pixelAngle()),
		air:   mgl32.Vec4{clearRange, 1 / hazeDepth},
	}
	stream(gl.UNIFORM_BUFFER, r.sceneBuffer, []sceneBlock{block})
	gl.BindBufferBase(gl.UNIFORM_BUFFER, 0, r.sceneBuffer)
	return block
}

func (r *Renderer) drawScene(wireframe bool) {
	d := r.device
	gl.Clear(gl.DEPTH_BUFFER_BIT) // the sky paints whatever nothing else does
	gl.BindVertexArray(r.store.vertexArray)
	if r.backdrop != nil {
		r.occluders.draw(d, r.preview)
		gl.BindVertexArray(r.store.vertexArray)
	}
	r.batches.draw(d, propStage)
	if r.backdrop == nil {
		r.batches.draw(d, groundStage)
		r.drawPreviewAndSky()
	}

	gl.BindVertexArray(r.store.vertexArray)
	gl.Enable(gl.BLEND)
	r.batches.draw(d, fadingStage)
	gl.DepthMask(false)
	// Where glass rests on something the two faces coincide, so the glass gives way.
	gl.Enable(gl.POLYGON_OFFSET_FILL)
	gl.PolygonOffset(1, 4)
	for _, hidden := range []uint32{gl.FRONT, gl.BACK} { // the far side of glass, and then the near
		gl.CullFace(hidden)
		r.batches.draw(d, glassStage)
	}
	gl.Disable(gl.POLYGON_OFFSET_FILL)
	if wireframe {
		r.batches.drawEdges(d, r.preview)
	}
	gl.Disable(gl.BLEND)
	r.painter.drawLayer(&r.effects.inScene)
}

func (r *Renderer) drawPreviewAndSky() {
	r.preview.draw("ground.frag", "")
	if r.device.use(shader{"sky.vert", "sky.frag", ""}) {
		gl.BindVertexArray(r.noVertices)
		gl.DrawArrays(gl.TRIANGLES, 0, 3)
		r.device.draws++
	}
}

func (r *Renderer) takeFaults() error {
	faults := r.device.faults
	r.device.faults = nil
	if code := gl.GetError(); code != gl.NO_ERROR {
		faults = append(faults, fmt.Errorf("OpenGL error %#x", code))
	}
	return errors.Join(faults...)
}

// Close frees every GL object. The renderer can't draw afterwards.
func (r *Renderer) Close() {
	gl.UseProgram(0)
	for o := range r.device.live {
		r.device.destroy(o.kind, o.name)
	}
}
