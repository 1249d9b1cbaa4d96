// Package play holds what passes between a player and a scene: commands in, and frames and sounds out.
// It lies under both the scenes and package scene, which exports these names.
package play

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/scene/internal/vec"
)

// Command is one thing that the player does.
type Command struct {
	Action Action
	// Eye is where the camera is. From and To are points under the pointer, at
	// any distance from Eye.
	Eye, From, To mgl32.Vec3
	Value         float32
}

// Action names what a command does.
type Action string

// The actions, with the fields of [Command] that each reads.
const (
	Aim            Action = "aim"     // show the blade held at Eye and swept from From to To
	Cut            Action = "cut"     // cut with that blade
	Sheathe        Action = "sheathe" // put the blade away unused
	Charge         Action = "charge"  // start winding up a throw
	Throw          Action = "throw"   // throw from Eye at what lies towards To, harder for each step since Charge
	NextProjectile Action = "projectile"
	Grab           Action = "grab"    // take hold of the body that Eye sees towards To; From is the middle of the view
	Drag           Action = "drag"    // pull it towards the ray from Eye through To
	Release        Action = "release" // let it fly
	Dig            Action = "dig"     // dig where Eye sees the terrain towards To, until LiftBrush
	Build          Action = "build"   // heap ground up there
	LiftBrush      Action = "lift"
	ResizeBrush    Action = "brush" // Value 1 is larger and −1 smaller; the ring shows towards To
	ChooseTier     Action = "tier"  // Value is the slicer tier
	SlowDown       Action = "slow"  // Value 1 slows the world and 0 ends that
	Click          Action = "click" // a click with no drag, from Eye towards To
	Knob           Action = "knob"  // Value is the key of one of the frame's Knobs
	Pause          Action = "pause" // pause, or go on
	SingleStep     Action = "step"  // take one step while paused
	Debug          Action = "debug" // show the next debug view, or none after the last
	Undo           Action = "undo"  // go back to before the last cut, throw, grab or brush stroke
	NextScene      Action = "next"
	ChooseScene    Action = "scene" // Value is its index in scene.Names
	Reset          Action = "reset"
	Walk           Action = "walk" // start walking from Eye, or as near to To as there is ground; or stop
	Move           Action = "move" // walk on in the direction To, at a share of full speed that is its length
	Jump           Action = "jump"
	Wield          Action = "wield" // Value is the [Weapon] to take in hand
	Fire           Action = "fire"  // use it from Eye towards To until CeaseFire; another Fire moves the aim
	CeaseFire      Action = "cease"
	LetGo          Action = "letgo" // end all that a key or a button holds, such as a grab or slow motion
)

// Ray returns the unit direction from a command's Eye to its To, or false if it has none or no camera could be there.
func Ray(c Command) (ahead mgl32.Vec3, ok bool) {
	const farthestEye = 1e4 // m from the middle of the world
	ahead = vec.Unit(c.To.Sub(c.Eye))
	return ahead, fmath.Len(c.Eye) < farthestEye && ahead != mgl32.Vec3{}
}
