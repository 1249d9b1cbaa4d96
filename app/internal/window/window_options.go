// Package window shows a world in a window, or draws it into files.
package window

import "github.com/sunder/sunder/mesh/meshio"

// Options say what the window shows and what it leaves behind.
type Options struct {
	Models        []string // files to put on the stand
	Scene         string
	Seed          uint64
	Width, Height int
	Quality       string // "auto", "low" or "high"
	Frames        int    // if positive, draw this many frames of one step each and exit
	Screenshot    string // where to save the last frame, or empty
	Stats         string // where to save statistics at exit, or empty
	Record        string // where to record the game, or empty

	Load func(path string) (*meshio.Model, error) // reads the models, and any that are dropped on the window

	Replay *Replay // if set, it is watched in place of a game
}
