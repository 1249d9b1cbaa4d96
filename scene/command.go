package scene

import "github.com/sunder/sunder/scene/internal/action"

// Command is one thing that the player does: an Action, the camera's Eye,
// two points From and To under the pointer, and a Value.
type Command = action.Command

// Action names what a command does.
type Action = action.Action

// The actions, with the fields of [Command] that each reads.
const (
	Aim            = action.Aim     // show the blade held at Eye and swept from From to To
	Cut            = action.Cut     // cut with that blade
	Sheathe        = action.Sheathe // put the blade away unused
	Charge         = action.Charge  // start winding up a throw
	Throw          = action.Throw   // throw from Eye at what lies towards To, harder for each step since Charge
	NextProjectile = action.NextProjectile
	Grab           = action.Grab    // take hold of the body that Eye sees towards To; From is the middle of the view
	Drag           = action.Drag    // pull it towards the ray from Eye through To
	Release        = action.Release // let it fly
	Dig            = action.Dig     // dig where Eye sees the terrain towards To, until LiftBrush
	Build          = action.Build   // heap ground up there
	LiftBrush      = action.LiftBrush
	ResizeBrush    = action.ResizeBrush // Value 1 is larger and −1 smaller; the ring shows towards To
	ChooseTier     = action.ChooseTier  // Value is the slicer tier
	SlowDown       = action.SlowDown    // Value 1 slows the world and 0 ends that
	Click          = action.Click       // a click with no drag, from Eye towards To
	Knob           = action.Knob        // Value is the key of one of the frame's Knobs
	Pause          = action.Pause       // pause, or go on
	SingleStep     = action.SingleStep  // take one step while paused
	Debug          = action.Debug       // show the next debug view, or none after the last
	Undo           = action.Undo        // go back to before the last cut, throw, grab or brush stroke
	NextScene      = action.NextScene
	ChooseScene    = action.ChooseScene // Value is its index in [Names]
	Reset          = action.Reset
	Walk           = action.Walk // start walking from Eye, or as near to To as there is ground; or stop
	Move           = action.Move // walk on in the direction To, at a share of full speed that is its length
	Jump           = action.Jump
)
