package scene

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/scene/internal/action"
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
	Aim            = Action(action.Aim)     // show the blade held at Eye and swept from From to To
	Cut            = Action(action.Cut)     // cut with that blade
	Sheathe        = Action(action.Sheathe) // put the blade away unused
	Charge         = Action(action.Charge)  // start winding up a throw
	Throw          = Action(action.Throw)   // throw from Eye at what lies towards To, harder for each step since Charge
	NextProjectile = Action(action.NextProjectile)
	Grab           = Action(action.Grab)    // take hold of the body that Eye sees towards To; From is the middle of the view
	Drag           = Action(action.Drag)    // pull it towards the ray from Eye through To
	Release        = Action(action.Release) // let it fly
	Dig            = Action(action.Dig)     // dig where Eye sees the terrain towards To, until LiftBrush
	Build          = Action(action.Build)   // heap ground up there
	LiftBrush      = Action(action.LiftBrush)
	ResizeBrush    = Action(action.ResizeBrush) // Value 1 is larger and −1 smaller; the ring shows towards To
	ChooseTier     = Action(action.ChooseTier)  // Value is the slicer tier
	SlowDown       = Action(action.SlowDown)    // Value 1 slows the world and 0 ends that
	Click          = Action(action.Click)       // a click with no drag, from Eye towards To
	Knob           = Action(action.Knob)        // Value is the key of one of the frame's Knobs
	Pause          = Action(action.Pause)       // pause, or go on
	SingleStep     = Action(action.SingleStep)  // take one step while paused
	Debug          = Action(action.Debug)       // show the next debug view, or none after the last
	Undo           = Action(action.Undo)        // go back to before the last cut, throw, grab or brush stroke
	NextScene      = Action(action.NextScene)
	ChooseScene    = Action(action.ChooseScene) // Value is its index in [Names]
	Reset          = Action(action.Reset)
	Walk           = Action(action.Walk) // start walking from Eye, or as near to To as there is ground; or stop
	Move           = Action(action.Move) // walk on in the direction To, at a share of full speed that is its length
	Jump           = Action(action.Jump)
)
