package command

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sunder/sunder/app/internal/record"
	"github.com/sunder/sunder/app/internal/window"
	"github.com/sunder/sunder/mesh/meshio"
	"github.com/sunder/sunder/scene"
)

type playCommand struct {
	Models     []string  `arg:"" optional:"" name:"model" sep:"none" help:"Models to put on the stand (${formats})."`
	Scene      string    `placeholder:"NAME" help:"The scene to open: ${scenes} (default sandbox, or dojo for an animated model)."`
	Seed       uint64    `default:"1" placeholder:"N" help:"The seed of everything random (default ${default})."`
	Size       pixelSize `default:"1280x720" placeholder:"WxH" help:"The window's size (default ${default})."`
	Quality    string    `default:"auto" enum:"auto,low,high" placeholder:"auto|low|high" help:"How much to spend on drawing (default ${default})."`
	Frames     int       `placeholder:"N" help:"Draw N frames, one simulation step each, and exit."`
	Screenshot string    `placeholder:"FILE.png" help:"Save the last frame."`
	Stats      string    `placeholder:"FILE.json" help:"Save counts and timings at exit."`
	Record     string    `placeholder:"FILE" help:"Write down the game as it goes, for sunder replay."`

	Props propFlags `embed:""`
}

// propFlags say how the window reads its models.
type propFlags struct {
	Input modelFlags `embed:""`
	Solid solidFlags `embed:""`
}

func (f propFlags) check() error { return cmp.Or(f.Input.check(), f.Solid.check()) }

// load reads a model as the flags say. The world itself closes and merges a prop, as --solid auto asks.
func (f propFlags) load(c *console, path string) (*meshio.Model, error) {
	model, err := c.loadWith(f.Input.options(), path)
	if err != nil || f.Solid == (solidFlags{Solid: "auto"}) {
		return model, err
	}
	return f.Solid.apply(c, path, model)
}

func (*playCommand) Help() string {
	return `Drag across a prop to cut it. H lists the other keys.

Examples:

	sunder statue.obj
	sunder --scene dojo --record game.sunder
	sunder --scene tiers --frames 60 --screenshot tiers.png`
}

func (p *playCommand) Validate() error {
	switch {
	case p.Scene != "" && !slices.Contains(scene.Names(), p.Scene):
		return fmt.Errorf("--scene: there is no scene %q; choose from %s", p.Scene, strings.Join(scene.Names(), ", "))
	case p.Frames < 0:
		return errors.New("--frames: the count can't be negative")
	case isModelName(p.Record):
		return fmt.Errorf("--record: %s is a model's name; give the file to write, such as game.sunder", p.Record)
	case sameFile(p.Record, p.Stats) || sameFile(p.Record, p.Screenshot):
		return fmt.Errorf("--record: another flag writes to %s too", p.Record)
	case len(p.Models) > 0 && filepath.Ext(p.Models[0]) == "":
		return fmt.Errorf("%q is neither a command nor a model's file name", p.Models[0])
	}
	return cmp.Or(p.Props.check(), checkResultPaths(p.Screenshot, p.Stats))
}

func checkResultPaths(screenshot, stats string) error {
	switch {
	case screenshot != "" && formatName(filepath.Ext(screenshot)) != "png":
		return fmt.Errorf("--screenshot: %s must end in .png", screenshot)
	case isModelName(stats):
		return fmt.Errorf("--stats: %s is a model's name; give the file to write, such as stats.json", stats)
	}
	return nil
}

func isModelName(path string) bool {
	return slices.Contains(modelExtensions, formatName(filepath.Ext(path)))
}

func sameFile(a, b string) bool {
	return a != "" && b != "" && filepath.Base(a) == filepath.Base(b) && record.RealFolder(a) == record.RealFolder(b)
}

func (p *playCommand) Run(c *console) error {
	if err := record.CheckPath(p.Record); err != nil {
		return err
	}
	c.willWrite(p.Screenshot, p.Stats, p.Record)
	return c.openWindow(window.Options{
		Config: scene.Config{Scene: p.Scene, Seed: p.Seed}, Models: p.Models, Width: p.Size.width, Height: p.Size.height,
		Quality: p.Quality, Frames: p.Frames, Screenshot: p.Screenshot, Stats: p.Stats, Record: p.Record,
		Load: func(path string) (*meshio.Model, error) { return p.Props.load(c, path) },
	})
}
