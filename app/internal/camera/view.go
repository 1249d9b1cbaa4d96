package camera

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/render"
	"github.com/sunder/sunder/scene"
)

// Eye returns where a camera looks from.
func Eye(c scene.Camera) mgl32.Vec3 { return c.Target.Add(backward(c).Mul(c.Distance)) }

// backward returns the unit direction from a camera's target to its eye.
func backward(c scene.Camera) mgl32.Vec3 {
	sinYaw, cosYaw := sinCos(c.Yaw)
	sinPitch, cosPitch := sinCos(c.Pitch)
	return mgl32.Vec3{sinYaw * cosPitch, sinPitch, cosYaw * cosPitch}
}

// View returns what a camera sees of a frame, at some size in pixels. Any finite camera gives a view that can be drawn.
func View(c scene.Camera, frame *scene.Frame, width, height int) render.View {
	c.Distance = max(c.Distance, nearestOrbit)
	c.Pitch = mgl32.Clamp(c.Pitch, -steepestPitch, steepestPitch)
	view := render.View{Eye: Eye(c), Target: c.Target, Width: width, Height: height}
	if frame.Walker != nil {
		view.Field = walkersField
	}
	return view
}

// Between returns the camera a share of the way from one to another.
func Between(from, to scene.Camera, share float32) scene.Camera {
	from.Target = from.Target.Add(to.Target.Sub(from.Target).Mul(share))
	from.Yaw += (to.Yaw - from.Yaw) * share
	from.Pitch += (to.Pitch - from.Pitch) * share
	from.Distance += (to.Distance - from.Distance) * share
	return from
}

// easing returns the share of a gap that closes in some time, whatever the frame rate.
func easing(rate, seconds float32) float32 { return 1 - float32(math.Exp(float64(-rate*seconds))) }

func sinCos(angle float32) (sin, cos float32) {
	s, c := math.Sincos(float64(angle))
	return float32(s), float32(c)
}

// Shaken turns a view a little, for a jolt from 0 to 1 at some time in steps, and up for a weapon's kick.
func Shaken(view render.View, jolt, kick, steps float32) render.View {
	const widest, highest = 0.012, 0.02 // radians
	sway, _ := sinCos(1.9 * steps)
	nod, _ := sinCos(2.6*steps + 1)
	ahead := view.Target.Sub(view.Eye)
	aside := ahead.Cross(mgl32.Vec3{0, 1, 0}) // as long as the level part of ahead, so it never tips the view past the pole
	shift := aside.Mul(0.6 * sway).Add(mgl32.Vec3{0, nod * aside.Len(), 0})
	view.Target = view.Target.Add(shift.Mul(widest * jolt * jolt))
	view.Target[1] += highest * kick * aside.Len()
	return view
}
