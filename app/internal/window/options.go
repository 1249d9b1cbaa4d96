// Package window shows a world in a window, or draws it into files.
package window

import (
	"github.com/sunder/sunder/app/internal/loop"
	"github.com/sunder/sunder/mesh/meshio"
	"github.com/sunder/sunder/scene"
)

// Options say what the window shows and what it leaves behind.
type Options struct {
	Config scene.Config // how the world starts
	Models []string     // files to add to its models
	// Load reads those, and any that are dropped on the window. If it is nil, none can be.
	Load   func(path string) (*meshio.Model, error)
	Flags  []string   // that say how Load reads, for the record
	Open   string     // a save to go on from, in place of the configuration
	Replay *loop.Loop // if set, it is watched in place of a game

	Width, Height int
	Quality       string // "low" or "high"; anything else follows the driver
	Mute          bool   // start with the sound off
	NoShake       bool   // no flash or shake after a hard blow
	Frames        int    // if positive, draw this many frames of one step each and exit

	Screenshot string // where to save the last frame, or empty
	Stats      string // where to save statistics at exit, or empty
	Save       string // where the quick save is, or empty for its usual place
	Record     string // where to record the game, or empty
}
