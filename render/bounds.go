package render

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
)

// box is aligned with the axes.
type box struct{ low, high mgl32.Vec3 }

func (b box) with(other box) box {
	for i := range 3 {
		b.low[i], b.high[i] = min(b.low[i], other.low[i]), max(b.high[i], other.high[i])
	}
	return b
}

// distance returns how far a point is outside the box.
func (b box) distance(point mgl32.Vec3) float32 {
	for i, x := range point {
		point[i] = max(b.low[i]-x, x-b.high[i], 0)
	}
	return point.Len()
}

func (b box) bounds() bounds {
	half := b.high.Sub(b.low).Mul(0.5)
	return bounds{b.low.Add(half), [3]mgl32.Vec3{{half[0], 0, 0}, {0, half[1], 0}, {0, 0, half[2]}}}
}

func (b bounds) box() box {
	half := mgl32.Vec3{b.reach(mgl32.Vec3{1, 0, 0}), b.reach(mgl32.Vec3{0, 1, 0}), b.reach(mgl32.Vec3{0, 0, 1})}
	return box{b.centre.Sub(half), b.centre.Add(half)}
}

func boxOf(b geom.Box) box { return box{b.Min.Vec3(), b.Max.Vec3()} }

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

func (b bounds) radius() float32 { return b.axes[0].Add(b.axes[1]).Add(b.axes[2]).Len() }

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
