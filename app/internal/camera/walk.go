package camera

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/scene"
)

const (
	gaze         = 10          // metres from a walker's eye to the target, which the shadow map is fitted around
	walkersField = math.Pi / 3 // wider than an orbit's, to take in a room
	firstPitch   = 0.12        // radians: a walker starts out looking a little down
	openingPitch = -0.06       // or a little up, in a scene that opens on foot
	descentRate  = 9           // per second: how fast the view flies from its orbit to the walker
)

// walk is the camera on foot. It is still a target and an orbit, so that records and views need no second kind.
type walk struct {
	orbit  scene.Camera // to go back to
	eye    mgl32.Vec3
	behind mgl32.Vec3 // from the eye to the view, until that arrives
}

func (c *Camera) followWalker(w *scene.Walker, lag float32) {
	eye := w.Eye.Add(w.PreviousEye.Sub(w.Eye).Mul(lag))
	if c.walk == nil {
		c.walk = &walk{orbit: c.goal, behind: Eye(c.now).Sub(eye)}
		c.goal.Pitch = firstPitch
	}
	c.walk.eye = eye
	c.lookOut()
}

// Look turns a walker's head by some radians to the right and down. It doesn't ease, or an aim would lag the hand.
func (c *Camera) Look(turn mgl32.Vec2) {
	if c.walk == nil {
		return
	}
	c.goal.Yaw -= turn[0]
	c.goal.Pitch += turn[1]
	c.goal = c.limited(c.goal)
	c.now.Yaw, c.now.Pitch = c.goal.Yaw, c.goal.Pitch
	c.lookOut()
}

// lookOut puts the target where it keeps the eye with the walker.
func (c *Camera) lookOut() {
	c.now.Distance = gaze
	c.now.Target = c.walk.eye.Add(c.walk.behind).Sub(backward(c.now).Mul(gaze))
}

// fullTurns returns the whole turns that are nearest to an angle.
func fullTurns(angle float32) float32 {
	return float32(2 * math.Pi * math.Round(float64(angle)/(2*math.Pi)))
}
