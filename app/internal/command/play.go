package command

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sunder/sunder/app/internal/record"
	"github.com/sunder/sunder/app/internal/saves"
	"github.com/sunder/sunder/app/internal/window"
	"github.com/sunder/sunder/internal/system/safefile"
	"github.com/sunder/sunder/scene"
)

type playCommand struct {
	Models     []string  `arg:"" optional:"" name:"model" sep:"none" help:"Models to stand side by side (${formats}), or one save to go on from."`
	Scene      string    `placeholder:"NAME" help:"The scene to open: ${scenes} (default sandbox, or dojo for a character)."`
	Seed       uint64    `default:"1" placeholder:"N" help:"The seed of everything random (default ${default})."`
	Size       pixelSize `default:"1280x720" placeholder:"WxH" help:"The window's size (default ${default})."`
	Quality    string    `default:"auto" enum:"auto,low,high" placeholder:"auto|low|high" help:"How much to spend on drawing (default ${default})."`
	Mute       bool      `help:"Start with the sound off. M turns it on."`
	NoShake    bool      `help:"Don't flash or shake the view after a hard cut or break."`
	Frames     int       `placeholder:"N" help:"Draw N frames, one simulation step each, and exit."`
	Screenshot string    `placeholder:"FILE.png" help:"Save the last frame."`
	Stats      string    `placeholder:"FILE.json" help:"Save counts and timings at exit."`
	Record     string    `placeholder:"FILE" help:"Write down the game as it goes, for sunder replay."`
	Save       string    `placeholder:"FILE" help:"Where F5 saves and F9 loads (default sunder/quick.save in your folder of settings)."`

	Props propFlags `embed:""`
}

func (*playCommand) Help() string {
	return `Drag across a prop to cut it. H lists the other keys.

Examples:

	sunder statue.obj
	sunder --level castle.glb
	sunder siege.save --save siege.save
	sunder --scene dojo --record game.sunder
	sunder --scene tiers --frames 60 --screenshot tiers.png`
}

func (p *playCommand) Validate() error {
	switch {
	case p.Scene != "" && !slices.Contains(scene.Names(), p.Scene):
		return fmt.Errorf("--scene: there is no scene %q; choose from %s", p.Scene, strings.Join(scene.Names(), ", "))
	case p.Props.Level && len(p.Models) == 0:
		return errors.New("--level: give the level's file, as in sunder --level castle.glb")
	case p.Props.Level && p.Scene != "":
		return errors.New("--level is a scene of its own, so it can't go with --scene")
	case p.Frames < 0:
		return errors.New("--frames: the count can't be negative")
	case isModelName(p.Record):
		return fmt.Errorf("--record: %s is a model's name; give the file to write, such as game.sunder", p.Record)
	case sameFile(p.Record, p.Stats) || sameFile(p.Record, p.Screenshot):
		return fmt.Errorf("--record: another flag writes to %s too", p.Record)
	case isModelName(p.Save):
		return fmt.Errorf("--save: %s is a model's name; give the file to write, such as game.save", p.Save)
	case sameFile(p.Save, p.Record) || sameFile(p.Save, p.Stats) || sameFile(p.Save, p.Screenshot):
		return fmt.Errorf("--save: another flag writes to %s too", p.Save)
	case p.opened() != "" && (len(p.Models) > 1 || p.Scene != "" || p.Props.Level):
		return fmt.Errorf("%s is a save, which has its own scene and models, so it can't go with others, --scene or --level", p.opened())
	case p.opened() == "" && len(p.Models) > 0 && filepath.Ext(p.Models[0]) == "":
		return fmt.Errorf("%q is neither a command nor a model's file name", p.Models[0])
	}
	return cmp.Or(p.Props.check(), checkResultPaths(p.Screenshot, p.Stats))
}

// opened returns the first of the files that is a save, or nothing.
func (p *playCommand) opened() string {
	if at := slices.IndexFunc(p.Models, saves.Is); at >= 0 {
		return p.Models[at]
	}
	return ""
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
	return a != "" && b != "" && safefile.Target(a) == safefile.Target(b)
}

func (p *playCommand) Run(c *console) error {
	if err := record.CheckPath(p.Record); err != nil {
		return err
	}
	c.willWrite(p.Screenshot, p.Stats, p.Record)
	config := p.Props.config()
	config.Scene = p.Scene
	config.Seed = p.Seed
	config.Progress = c.progressOfEach("preparing")
	options := window.Options{
		Config: config, Models: p.Models, Load: p.Props.loader(c), Flags: p.Props.words(),
		Width: p.Size.width, Height: p.Size.height, Quality: p.Quality, Mute: p.Mute, NoShake: p.NoShake, Frames: p.Frames,
		Screenshot: p.Screenshot, Stats: p.Stats, Record: p.Record, Save: p.Save,
	}
	if save := p.opened(); save != "" {
		options.Open, options.Models = save, nil
		if err := c.haveRead([]string{save}); err != nil {
			return err
		}
	}
	return c.openWindow(options)
}
