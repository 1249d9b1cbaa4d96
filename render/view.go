// Package render draws a [scene.Frame] with OpenGL 4.1.
//
// A frame is a shadow pass, a small map of contact shade, one forward pass that
// tone-maps as it goes, and a [Canvas] on top. All meshes share one vertex
// buffer, and pieces that have settled are handled in clusters, so the number of
// draw calls follows the kinds of material in view and not the number of pieces.
//
// [View] and [Canvas] need neither cgo nor a GL context.
package render

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

const (
	usualField = 45 * math.Pi / 180
	nearPlane  = 0.05
	farPlane   = 20_000
	horizon    = 6000 // m to the end of a landscape
)

// View says from where, at what size and at what moment a frame is seen.
type View struct {
	Eye, Target   mgl32.Vec3 // Eye must not be straight above or below Target
	Width, Height int        // of the framebuffer, in pixels
	Field         float32    // radians from the top of the view to the bottom; zero means 45°
	Live          bool       // it is one of a stream in real time, so the landscape's detail fades in when it is ready and is not waited for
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

func (v View) field() float32 { return cmp.Or(v.Field, usualField) }

// pixelAngle is the width of a pixel at a distance of one.
func (v View) pixelAngle() float32 {
	return 2 * float32(math.Tan(float64(v.field())/2)) / float32(v.Height)
}

func (v View) worldToClip() mgl32.Mat4 {
	return v.fromEyeToClip().Mul4(mgl32.Translate3D(v.Eye.Mul(-1).Elem()))
}

func (v View) fromEyeToClip() mgl32.Mat4 {
	// From far off the near plane moves out too, or the walls of a large level would fight for depth.
	near := max(nearPlane, v.Eye.Sub(v.Target).Len()/200)
	lens := mgl32.Perspective(v.field(), float32(v.Width)/float32(v.Height), near, farPlane)
	return lens.Mul4(mgl32.LookAtV(mgl32.Vec3{}, v.Target.Sub(v.Eye), mgl32.Vec3{0, 1, 0}))
}

func (v View) clipToRay() mgl32.Mat4 {
	forward := v.Target.Sub(v.Eye).Normalize()
	right := forward.Cross(mgl32.Vec3{0, 1, 0}).Normalize()
	half := v.size().Mul(v.pixelAngle() / 2)
	return mgl32.Mat4FromCols(right.Mul(half[0]).Vec4(0), right.Cross(forward).Mul(half[1]).Vec4(0), mgl32.Vec4{}, forward.Vec4(0))
}
