// Package app is the sunder program: its commands, and its window, which [Play] opens for other programs too.
package app

import (
	"os"
	"os/signal"
	"syscall"

	"github.com/sunder/sunder/app/internal/command"
	"github.com/sunder/sunder/app/internal/window"
	"github.com/sunder/sunder/internal/system/memory"
	"github.com/sunder/sunder/internal/system/safefile"
	"github.com/sunder/sunder/mesh/meshio"
	"github.com/sunder/sunder/scene"
)

// brokenPipe is SIGPIPE, which has this number wherever it exists.
const brokenPipe = syscall.Signal(13)

// Main runs the program on the process's arguments, and exits. Call it from the main goroutine.
func Main() {
	memory.LimitHeap()
	safefile.CleanUpOnSignal()
	signal.Ignore(brokenPipe) // a write then fails, and the command still finishes its files
	os.Exit(command.Run(os.Args[1:], os.Stdout, os.Stderr))
}

// Play opens the window, with its camera, blade and keys, and returns when the player closes it.
// Set the configuration's World to play a game's own; its AfterStep then runs on the goroutine that steps it.
//
// Call Play from the main goroutine. It fails where there is no display with OpenGL 4.1, and in a build without cgo.
func Play(config scene.Config) error {
	options := window.Options{Config: config, Width: 1280, Height: 720}
	if config.World == nil {
		options.Load = meshio.LoadOptions{Objects: config.Level}.LoadFile
	}
	return window.Play(options)
}
