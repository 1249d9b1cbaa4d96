// Package render draws a [scene.Frame] with OpenGL 4.1.
//
// A frame is a shadow pass, a small map of contact shade, one forward pass that
// tone-maps as it goes, and a [Canvas] on top. All meshes share one vertex
// buffer, so the number of draw calls follows the kinds of material in view and
// not the number of pieces.
//
// [View] and [Canvas] need neither cgo nor a GL context.
package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

const (
	fieldOfView = 45 * math.Pi / 180 // vertical
	nearPlane   = 0.05
	farPlane    = 500
)

// View says from where, at what size and at what moment a frame is seen.
type View struct {
	Eye, Target   mgl32.Vec3 // Eye must not be straight above or below Target
	Width, Height int        // of the framebuffer, in pixels
	Lag           float32    // 0 draws pieces at their Pose, and 1 at their Previous one
	Slow          float32    // from 0 to 1: how strongly the picture is tinted for slow motion
}

// Ray returns the unit direction from Eye through a pixel, counted from the top left.
func (v View) Ray(pixel mgl32.Vec2) mgl32.Vec3 {
	clip := v.toClip(pixel)
	return v.clipToRay().Mul4x1(clip).Vec3().Normalize()
}

// Project returns the pixel at which a point appears, and whether it is in front of the eye.
func (v View) Project(point mgl32.Vec3) (pixel mgl32.Vec2, ahead bool) {
	clip := v.worldToClip().Mul4x1(point.Vec4(1))
	if clip[3] < nearPlane {
		return mgl32.Vec2{}, false
	}
	return v.toPixel(clip), true
}

func (v View) size() mgl32.Vec2 { return mgl32.Vec2{float32(v.Width), float32(v.Height)} }

func (v View) toClip(pixel mgl32.Vec2) mgl32.Vec4 {
	return mgl32.Vec4{2*pixel[0]/float32(v.Width) - 1, 1 - 2*pixel[1]/float32(v.Height), 0, 1}
}

func (v View) toPixel(clip mgl32.Vec4) mgl32.Vec2 {
	return mgl32.Vec2{(1 + clip[0]/clip[3]) * float32(v.Width) / 2, (1 - clip[1]/clip[3]) * float32(v.Height) / 2}
}

// pixelAngle is the width of a pixel at a distance of one.
func (v View) pixelAngle() float32 { return 2 * float32(math.Tan(fieldOfView/2)) / float32(v.Height) }

func (v View) worldToClip() mgl32.Mat4 {
	lens := mgl32.Perspective(fieldOfView, float32(v.Width)/float32(v.Height), nearPlane, farPlane)
	return lens.Mul4(mgl32.LookAtV(v.Eye, v.Target, mgl32.Vec3{0, 1, 0}))
}

func (v View) clipToRay() mgl32.Mat4 {
	forward := v.Target.Sub(v.Eye).Normalize()
	right := forward.Cross(mgl32.Vec3{0, 1, 0}).Normalize()
	half := v.size().Mul(v.pixelAngle() / 2)
	return mgl32.Mat4FromCols(right.Mul(half[0]).Vec4(0), right.Cross(forward).Mul(half[1]).Vec4(0), mgl32.Vec4{}, forward.Vec4(0))
}

// bounds is an oriented box.
type bounds struct {
	centre mgl32.Vec3
	axes   [3]mgl32.Vec3 // from the centre to three faces
}

func (b bounds) placed(place mgl32.Mat4) bounds {
	b.centre = place.Mul4x1(b.centre.Vec4(1)).Vec3()
	for i, axis := range b.axes {
		b.axes[i] = place.Mul4x1(axis.Vec4(0)).Vec3()
	}
	return b
}

// reach returns how far the box extends from its centre along a direction.
func (b bounds) reach(direction mgl32.Vec3) float32 {
	return mgl32.Abs(b.axes[0].Dot(direction)) + mgl32.Abs(b.axes[1].Dot(direction)) + mgl32.Abs(b.axes[2].Dot(direction))
}

func (b bounds) radius() float32 { return b.corner(0).Sub(b.centre).Len() }

func (b bounds) corner(index int) mgl32.Vec3 {
	corner := b.centre
	for i, axis := range b.axes {
		corner = corner.Add(axis.Mul(float32(index>>i&1*2 - 1)))
	}
	return corner
}

// frustum is the four side planes of a projection, facing inwards.
type frustum [4]mgl32.Vec4

func frustumOf(toClip mgl32.Mat4) frustum {
	x, y, w := toClip.Row(0), toClip.Row(1), toClip.Row(3)
	return frustum{w.Add(x), w.Sub(x), w.Add(y), w.Sub(y)}
}

func (f *frustum) touches(b bounds) bool {
	for _, plane := range f {
		if plane.Dot(b.centre.Vec4(1))+b.reach(plane.Vec3()) < 0 {
			return false
		}
	}
	return true
}
