// Package camera moves the player's point of view.
package camera

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/scene"
	"github.com/sunder/sunder/terrain"
)

const (
	nearestOrbit  = 0.4  // metres from the target
	leastReach    = 60   // metres that the camera may zoom out or pan away, in the smallest scene
	lowestEye     = 0.12 // metres above the ground plane
	steepestPitch = 1.5  // radians; short of straight down, where the view has no up
	easeRate      = 16   // per second: how fast the view catches up with the controls
)

// Camera orbits a target or looks out of a walker's eyes, and eases from where it is towards where the controls have put it.
type Camera struct {
	home, goal, now scene.Camera
	reach           float32         // the limit of zooming out and of panning, so that nobody gets lost
	floor           float32         // the height that the eye stays above
	terrain         *terrain.Volume // nil on flat ground
	zoomSpent       float32         // notches; see Zoom
	walk            *walk           // nil while it orbits
}

// Enter sends the camera to a scene's home, or to where it was when the game was saved.
func (c *Camera) Enter(frame *scene.Frame) {
	*c = Camera{home: frame.Home, reach: max(leastReach, 4*frame.Home.Distance), floor: lowestEye}
	if !slices.ContainsFunc(frame.Pieces, func(p scene.Piece) bool { return p.Ground }) {
		c.floor = -math.MaxFloat32 // a game's own level may lie at any height
	}
	c.goal = c.limited(frame.Home)
	if frame.Walker != nil {
		c.walk = &walk{orbit: c.goal, eye: frame.Walker.Eye}
		c.goal.Pitch = openingPitch
	}
	if frame.View != nil {
		c.goal = c.limited(*frame.View)
	}
	c.now = c.goal
	c.Follow(frame, 0)
}

// Now returns where the camera is.
func (c *Camera) Now() scene.Camera { return c.now }

// Follow keeps the camera in step with a frame of the scene that it has entered, drawn lag steps behind.
func (c *Camera) Follow(frame *scene.Frame, lag float32) {
	c.terrain = frame.Terrain
	switch {
	case frame.Walker != nil:
		c.followWalker(frame.Walker, lag)
	case c.walk != nil:
		c.goal = c.walk.orbit
		c.goal.Yaw += fullTurns(c.now.Yaw - c.goal.Yaw)
		c.walk = nil
	}
}

// Orbit turns the camera for a drag, given in heights of the view.
func (c *Camera) Orbit(drag mgl32.Vec2) {
	const radiansPerHeight = 3.2
	c.goal.Yaw -= drag[0] * radiansPerHeight
	c.goal.Pitch += drag[1] * radiansPerHeight
	c.goal = c.limited(c.goal)
}

// Level turns a step to the right and ahead into one over the ground.
func (c *Camera) Level(step mgl32.Vec2) mgl32.Vec3 {
	sin, cos := sinCos(c.goal.Yaw)
	return mgl32.Vec3{step[0]*cos - step[1]*sin, 0, -step[0]*sin - step[1]*cos}
}

// Pan moves the target to the right and ahead, in units of the camera's distance.
func (c *Camera) Pan(step mgl32.Vec2) {
	if c.walk != nil {
		return
	}
	away := c.goal.Target.Add(c.Level(step).Mul(c.goal.Distance)).Sub(c.home.Target)
	c.goal.Target = c.home.Target.Add(away.Mul(c.reach / max(away.Len(), c.reach)))
}

// A trackpad sends dozens of notches for one swipe, so zooming has a top speed.
const (
	zoomBurst = 5 // notches that may come at once
	zoomRate  = 6 // notches a second, after those
)

// Zoom moves in by some notches of the wheel, or out if they are negative.
func (c *Camera) Zoom(notches float32) {
	const ratio = 0.87 // of the distance, for one notch
	if c.walk != nil {
		return
	}
	allowed := max(zoomBurst-c.zoomSpent, 0)
	notches = mgl32.Clamp(notches, -allowed, allowed)
	c.zoomSpent += mgl32.Abs(notches)
	c.goal.Distance *= float32(math.Pow(ratio, float64(notches)))
	c.goal = c.limited(c.goal)
}

// Advance lets some time pass.
func (c *Camera) Advance(seconds float32) {
	c.zoomSpent = max(c.zoomSpent-zoomRate*seconds, 0)
	c.now = c.limited(Between(c.now, c.goal, easing(easeRate, seconds)))
	if c.walk != nil {
		c.walk.behind = c.walk.behind.Mul(1 - easing(descentRate, seconds))
		c.lookOut()
		return
	}
	c.climb()
}

// climb lifts the eye out of the terrain. The goal follows, or it would pull the eye back in.
func (c *Camera) climb() {
	for c.now.Distance < c.reach && c.buried() {
		if c.now.Pitch < steepestPitch {
			c.now.Pitch = min(c.now.Pitch+0.005, steepestPitch)
			c.goal.Pitch = max(c.goal.Pitch, c.now.Pitch)
		} else {
			c.now.Distance *= 1.02
			c.goal.Distance = max(c.goal.Distance, c.now.Distance)
		}
	}
}

// buried reports whether the eye is in the terrain, or only just above it.
func (c *Camera) buried() bool {
	const clearance = 0.3 // metres
	if c.terrain == nil {
		return false
	}
	eye := Eye(c.now)
	below := eye.Sub(mgl32.Vec3{0, min(clearance, eye[1]-c.floor+lowestEye/2), 0})
	return c.terrain.Solid(eye) || c.terrain.Solid(below)
}

// limited returns the nearest camera that is within reach and above the floor.
func (c *Camera) limited(wanted scene.Camera) scene.Camera {
	if c.walk != nil {
		wanted.Pitch = mgl32.Clamp(wanted.Pitch, -steepestPitch, steepestPitch)
		return wanted
	}
	wanted.Distance = mgl32.Clamp(wanted.Distance, nearestOrbit, c.reach)
	lowest := math.Asin(float64(mgl32.Clamp((c.floor-wanted.Target[1])/wanted.Distance, -0.5, 1)))
	wanted.Pitch = min(max(wanted.Pitch, float32(lowest)), steepestPitch)
	return wanted
}
