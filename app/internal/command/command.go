// Package command is the command line: it parses the arguments, runs a command and reports its result.
package command

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/sunder/sunder/app/internal/version"
	"github.com/sunder/sunder/app/internal/window"
	"github.com/sunder/sunder/mesh/meshio"
	"github.com/sunder/sunder/scene"
	"github.com/sunder/sunder/terrain"
)

const (
	exitSuccess = 0
	exitFailure = 1 // a refused input or a failed job
	exitUsage   = 2 // a wrong command line
)

const description = `Cut and shatter 3D models, in a window or from the command line.

Examples:

	sunder                      drag across the props to cut them
	sunder statue.obj           the same, with your own model
	sunder replay --tour        watch what it can do
	sunder info statue.obj
	sunder slice statue.obj --plane 0,1,0,0.5 -o pieces.obj
	sunder carve wall.glb --box -0.45,0,-1,0.45,2.1,1 -o doorway.glb
	sunder shatter statue.obj --pieces 50 --material stone --roughness 0.02 -o pieces.glb
	sunder terrain --field caves -o caves.obj

Run "sunder help COMMAND" for a command's flags; the window's are under play.`

type commandLine struct {
	Version kong.VersionFlag `help:"Print the version."`

	Play    playCommand    `cmd:"" default:"withargs" help:"Open the window. This is what sunder does with no command."`
	Replay  replayCommand  `cmd:"" help:"Play a record or the built-in tour: in the window, headless, or into a GIF."`
	Info    infoCommand    `cmd:"" help:"Measure a model and list its faults."`
	Slice   sliceCommand   `cmd:"" help:"Cut a model with planes and save the pieces."`
	Carve   carveCommand   `cmd:"" help:"Take boxes, spheres, cylinders or other models out of a model, and save the pieces."`
	Shatter shatterCommand `cmd:"" help:"Break a model, by an impact or into a count of pieces, and save the pieces."`
	Terrain terrainCommand `cmd:"" help:"Bake hills, caves or a sphere into a mesh, with marching cubes."`
}

// console is the world outside a command.
type console struct {
	results, notes io.Writer
	openWindow     func(window.Options) error
	inputs         inputs
	pending        []*pendingSave
}

// Run carries out a command line, and returns the exit status. Call it from the main goroutine.
func Run(args []string, results, notes io.Writer) int {
	return runCommand(args, &console{results: results, notes: notes, openWindow: window.Play})
}

func runCommand(args []string, c *console) int {
	helped := false
	parser := kong.Must(&commandLine{},
		kong.Name("sunder"), kong.Description(description), rawStrings(),
		kong.Writers(c.results, c.notes), kong.Exit(func(int) { helped = true }),
		kong.Vars{
			"formats": strings.Join(meshio.Formats(), ", "), "scenes": strings.Join(scene.Names(), ", "),
			"materials": materialNames(), "cells": strconv.Itoa(terrain.MaxCells), "version": "sunder " + version.String(),
		},
	)
	if len(args) > 0 && args[0] == "help" {
		args = append(slices.Clone(args[1:]), "--help")
	}
	command, err := parser.Parse(args)
	switch {
	case helped:
		return exitSuccess
	case err != nil:
		c.fail(err)
		fmt.Fprintf(c.notes, "Run \"%s --help\" for usage.\n", namedCommand(parser, args))
		return exitUsage
	}
	defer c.undoSaves()
	if err := command.Run(c); err != nil {
		c.fail(err)
		return exitFailure
	}
	return exitSuccess
}

func namedCommand(parser *kong.Kong, args []string) string {
	for _, command := range parser.Model.Children {
		if len(args) > 0 && args[0] == command.Name {
			return "sunder " + command.Name
		}
	}
	return "sunder"
}
