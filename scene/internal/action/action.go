// Package action holds what the window gives a scene: the player's commands.
package action

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/scene/internal/vec"
)

// Action names what a command does.
type Action string

// The actions. Package scene describes them.
const (
	Aim            Action = "aim"
	Cut            Action = "cut"
	Sheathe        Action = "sheathe"
	Charge         Action = "charge"
	Throw          Action = "throw"
	NextProjectile Action = "projectile"
	Grab           Action = "grab"
	Drag           Action = "drag"
	Release        Action = "release"
	Dig            Action = "dig"
	Build          Action = "build"
	LiftBrush      Action = "lift"
	ResizeBrush    Action = "brush"
	ChooseTier     Action = "tier"
	SlowDown       Action = "slow"
	Click          Action = "click"
	Knob           Action = "knob"
	Pause          Action = "pause"
	SingleStep     Action = "step"
	Debug          Action = "debug"
	Undo           Action = "undo"
	NextScene      Action = "next"
	ChooseScene    Action = "scene"
	Reset          Action = "reset"
	Walk           Action = "walk"
	Move           Action = "move"
	Jump           Action = "jump"
)

// Command is a twin of scene.Command; see package view.
type Command struct {
	Action        Action
	Eye, From, To mgl32.Vec3
	Value         float32
}

// Ray returns the unit direction from a command's Eye to its To, or false if it has none or no camera could be there.
func Ray(c Command) (ahead mgl32.Vec3, ok bool) {
	const farthestEye = 1e4 // m from the middle of the world
	ahead = vec.Unit(c.To.Sub(c.Eye))
	return ahead, c.Eye.Len() < farthestEye && ahead != mgl32.Vec3{}
}
