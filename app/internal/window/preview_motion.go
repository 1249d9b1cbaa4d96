//go:build cgo

package window

import (
	"cmp"
	"io"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/app/internal/gif"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio"
	"github.com/sunder/sunder/render"
	"github.com/sunder/sunder/scene"
)

const (
	motionWidth, motionHeight = 640, 360
	motionRate                = 20  // frames a second
	motionPause               = 0.4 // seconds for which the whole is shown before it breaks
)

// PreviewMotion draws pieces that follow their keys as a GIF. Each must have at least one key.
func PreviewMotion(to io.Writer, meshes []*mesh.Mesh, motion [][]meshio.Key, progress func(share float64)) error {
	p := playing{motion: motion}
	p.frame, p.fit = fitted(meshes)
	return offscreen(render.High, func(renderer *render.Renderer) error { return p.film(to, renderer, progress) })
}

// playing is baked motion on a frame whose pieces have been scaled and moved by fit.
type playing struct {
	motion [][]meshio.Key
	frame  *scene.Frame
	fit    mgl32.Mat4
}

func (p playing) film(to io.Writer, renderer *render.Renderer, progress func(share float64)) error {
	end := p.motion[0][len(p.motion[0])-1].Time
	view, animation := p.view(end), gif.NewWriter(to, motionRate)
	frames := int((motionPause+end)*motionRate) + 1
	for i := range frames {
		picture, err := renderer.Capture(p.at(float32(i)/motionRate-motionPause), view, nil)
		if err != nil {
			return err
		}
		if err := animation.Add(picture); err != nil {
			return err
		}
		progress(float64(i) / float64(frames))
	}
	return animation.Finish()
}

// view frames the whole, and the heap without the pieces that went farthest.
func (p playing) view(end float32) render.View {
	count := len(p.motion)
	heap := cornersOf(p.at(end).Pieces[:count])
	slices.SortFunc(heap, func(a, b geom.Vec) int { return cmp.Compare(a.Len2(), b.Len2()) })
	return framing(append(cornersOf(p.at(0).Pieces[:count]), heap[:len(heap)*3/4]...), motionWidth, motionHeight)
}

// at poses each piece by its key that is nearest a time.
func (p playing) at(time float32) *scene.Frame {
	const halfAKey = 1.0 / 120
	frame := *p.frame
	frame.Pieces = slices.Clone(frame.Pieces)
	for i, keys := range p.motion {
		next, _ := slices.BinarySearchFunc(keys, time-halfAKey, func(k meshio.Key, t float32) int { return cmp.Compare(k.Time, t) })
		key := keys[min(next, len(keys)-1)]
		position := mgl32.TransformCoordinate(key.Position, p.fit).Sub(key.Rotation.Rotate(p.fit.Col(3).Vec3()))
		frame.Pieces[i].Pose = scene.Pose{Position: position, Rotation: key.Rotation}
	}
	return &frame
}
