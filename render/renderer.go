//go:build cgo

package render

import (
	"errors"
	"fmt"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/scene"
)

// Renderer draws into the window of a GL context, whose framebuffer must have a
// depth buffer. Use it only on the thread where that context is current, and
// leave the context's state to it.
type Renderer struct {
	device   *device
	staging  *staging
	store    *store
	pipeline pipeline
	pass     pass
}

// sceneBlock mirrors the uniform block in scene.glsl.
type sceneBlock struct {
	fromEyeToClip, worldToShadow, worldToFarShadow, worldToLandShadow, clipToRay mgl32.Mat4
	eye, sun, focus, tint, air, shadowTexels                                     mgl32.Vec4
}

// New returns a renderer for the current context, which must be OpenGL 4.1 core or later.
func New(quality Quality) (*Renderer, error) {
	if err := gl.Init(); err != nil {
		return nil, fmt.Errorf("the graphics driver lacks part of OpenGL 4.1: %w", err)
	}
	d := &device{profile: quality.profile(), live: map[object]struct{}{}, programs: map[shader]uint32{}}
	staged := newStaging(textureBudget{bytes: d.profile.textureBytes, side: int(integer(gl.MAX_TEXTURE_SIZE))})
	r := &Renderer{device: d, staging: staged, store: newStore(d, staged)}
	r.pass = pass{
		painter: newPainter(d), shade: newShade(d), land: newLandscape(d),
		meshes: r.store.chunks.vertexArray, noVertices: d.create(vertexArrayKind), blockBuffer: d.create(bufferKind),
	}
	r.pipeline = d.profile.newPipeline(r.pass.painter)
	d.tilingTexture(noiseUnit, noiseImage(), gl.RGBA8)
	gl.BlendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA)
	gl.DepthFunc(gl.LEQUAL)
	d.use(shader{"piece.vert", "piece.frag", ""}) // a driver that can't compile this can't draw anything
	if err := r.takeFaults(); err != nil {
		r.Close()
		return nil, fmt.Errorf("the graphics driver's OpenGL 4.1 doesn't work: %w", err)
	}
	return r, nil
}

// Prepare converts a frame's new meshes, decodes its new textures and starts on a new landscape, which
// would otherwise hold up [Renderer.Draw]. It is optional. Unlike the other
// methods it may run on another goroutine, one call at a time, while they do.
func (r *Renderer) Prepare(frame *scene.Frame) {
	r.staging.prepare(frame.Pieces)
	r.pass.land.survey.prepare(frame)
}

// Draw draws a frame, and then the canvas unless that is nil. An error, such as
// a texture that can't be read, is reported once; the rest is still drawn.
func (r *Renderer) Draw(frame *scene.Frame, view View, canvas *Canvas) error {
	if view.Width < 1 || view.Height < 1 {
		return nil
	}
	d, p := r.device, &r.pass
	d.draws, d.ranges = 0, 0
	d.fences.poll()
	defer d.fences.endFrame()
	p.view = view
	p.wireframe = frame.Wireframe
	instances := r.store.update(frame.Pieces, view)
	p.land.update(frame, view)
	if p.land.updatePreview(frame, view) {
		p.shade.forget()
	}
	p.cull(instances)
	p.effects.build(frame, view)
	p.shade.aim(view)
	p.block = sceneBlockOf(frame, view, p.shade)

	gl.Enable(gl.DEPTH_TEST)
	gl.DepthMask(true)
	p.shade.drawShadows(p, instances)
	p.bindBlock(p.block)
	p.shade.contacts.draw(p, r.store.blobs, instances)
	r.pipeline.draw(p)
	p.painter.drawLayer(&p.effects.onTop)
	if canvas != nil {
		p.painter.drawCanvas(canvas)
	}
	return r.takeFaults()
}

func sceneBlockOf(frame *scene.Frame, view View, s *shade) sceneBlock {
	exposure := float32(0.72)
	if frame.Wireframe {
		exposure = 0.16
	}
	tint := mgl32.Vec3{1, 1, 1}.Add(mgl32.Vec3{-0.24, -0.12, 0.1}.Mul(view.Slow)).Mul(exposure)
	// Haze starts behind what the camera looks at and ends past the whole scene, or a wide one would be washed out.
	clearRange := max(5, view.Eye.Sub(view.Target).Len())
	hazeDepth := max(195, 4*clearRange, 4*frame.Home.Distance) - clearRange
	air := mgl32.Vec4{clearRange, 1 / hazeDepth}
	if frame.Landscape != nil {
		air = mgl32.Vec4{0, 1.0 / horizon, 1}
	}
	near, far, land := &s.cascades[nearCascade], &s.cascades[farCascade], &s.cascades[landCascade]
	return sceneBlock{
		fromEyeToClip: view.fromEyeToClip(), clipToRay: view.clipToRay(),
		worldToShadow: near.toClip, worldToFarShadow: far.toClip, worldToLandShadow: land.toClip,
		shadowTexels: mgl32.Vec4{near.texel(), far.texel(), land.texel()},
		eye:          view.Eye.Vec4(1),
		sun:          sunDirection.Vec4(1 / float32(near.place.Dx())),
		focus:        s.centre.Vec4(1 / s.radius),
		tint:         tint.Vec4(view.pixelAngle()),
		air:          air,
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
	r.device.fences.close()
	for o := range r.device.live {
		r.device.destroy(o.kind, o.name)
	}
}
