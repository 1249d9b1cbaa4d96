package window

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/render"
	"github.com/sunder/sunder/scene"
	"github.com/sunder/sunder/terrain"
)

const (
	nearestOrbit  = 0.4 // metres from the target
	farthestOrbit = 60
	farthestPan   = 60   // metres from the scene's home, so that nobody gets lost
	lowestEye     = 0.12 // metres above the ground plane
	steepestPitch = 1.5  // radians; short of straight down, where the view has no up
	cameraEase    = 16   // per second: how fast the view catches up with the controls
)

// camera eases from where it is towards where the controls have put it.
type camera struct {
	home, goal, now scene.Camera
	terrain         *terrain.Volume // nil on flat ground
}

func (c *camera) reset(home scene.Camera) {
	c.home, c.goal, c.now = home, aboveGround(home), aboveGround(home)
}

// orbit turns the camera for a drag, given in heights of the view.
func (c *camera) orbit(drag mgl32.Vec2) {
	const radiansPerHeight = 3.2
	c.goal.Yaw -= drag[0] * radiansPerHeight
	c.goal.Pitch += drag[1] * radiansPerHeight
	c.goal = aboveGround(c.goal)
}

// pan moves the target over the ground, to the right and ahead, in units of the camera's distance.
func (c *camera) pan(right, ahead float32) {
	sin, cos := sinCos(c.goal.Yaw)
	step := mgl32.Vec3{right*cos - ahead*sin, 0, -right*sin - ahead*cos}.Mul(c.goal.Distance)
	away := c.goal.Target.Add(step).Sub(c.home.Target)
	c.goal.Target = c.home.Target.Add(away.Mul(farthestPan / max(away.Len(), farthestPan)))
}

func (c *camera) zoom(notches float32) {
	c.goal.Distance *= float32(math.Pow(0.87, float64(notches)))
	c.goal = aboveGround(c.goal)
}

func (c *camera) advance(seconds float32) {
	c.now = aboveGround(between(c.now, c.goal, easing(cameraEase, seconds)))
	c.climb()
}

// climb lifts the eye out of the terrain. The goal follows, or it would pull the eye back in.
func (c *camera) climb() {
	const clearance = 0.3 // metres
	for c.terrain != nil && c.now.Distance < farthestOrbit {
		if eye := c.view(1, 1).Eye; !c.terrain.Solid(eye) && !c.terrain.Solid(eye.Sub(mgl32.Vec3{0, min(clearance, eye[1]-lowestEye/2), 0})) {
			return
		}
		if c.now.Pitch < steepestPitch {
			c.now.Pitch = min(c.now.Pitch+0.005, steepestPitch)
			c.goal.Pitch = max(c.goal.Pitch, c.now.Pitch)
		} else {
			c.now.Distance *= 1.02
			c.goal.Distance = max(c.goal.Distance, c.now.Distance)
		}
	}
}

func (c *camera) view(width, height int) render.View {
	sinYaw, cosYaw := sinCos(c.now.Yaw)
	sinPitch, cosPitch := sinCos(c.now.Pitch)
	back := mgl32.Vec3{sinYaw * cosPitch, sinPitch, cosYaw * cosPitch}
	return render.View{Eye: c.now.Target.Add(back.Mul(c.now.Distance)), Target: c.now.Target, Width: width, Height: height}
}

// between returns the camera a share of the way from one to another.
func between(from, to scene.Camera, share float32) scene.Camera {
	from.Target = from.Target.Add(to.Target.Sub(from.Target).Mul(share))
	from.Yaw += (to.Yaw - from.Yaw) * share
	from.Pitch += (to.Pitch - from.Pitch) * share
	from.Distance += (to.Distance - from.Distance) * share
	return from
}

// aboveGround returns the nearest camera that is within its limits.
func aboveGround(c scene.Camera) scene.Camera {
	c.Distance = mgl32.Clamp(c.Distance, nearestOrbit, farthestOrbit)
	lowest := math.Asin(float64(mgl32.Clamp((lowestEye-c.Target[1])/c.Distance, -0.5, 1)))
	c.Pitch = min(max(c.Pitch, float32(lowest)), steepestPitch)
	return c
}

// easing returns the share of a gap that closes in some time, whatever the frame rate.
func easing(rate, seconds float32) float32 { return 1 - float32(math.Exp(float64(-rate*seconds))) }

func sinCos(angle float32) (sin, cos float32) {
	s, c := math.Sincos(float64(angle))
	return float32(s), float32(c)
}
