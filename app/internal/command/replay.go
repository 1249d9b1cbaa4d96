package command

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/sunder/sunder/app/internal/camera"
	"github.com/sunder/sunder/app/internal/loop"
	"github.com/sunder/sunder/app/internal/record"
	"github.com/sunder/sunder/app/internal/sound"
	"github.com/sunder/sunder/app/internal/window"
	"github.com/sunder/sunder/internal/system/safefile"
	"github.com/sunder/sunder/scene"
)

type replayCommand struct {
	File       string    `arg:"" optional:"" help:"A record, as sunder --record writes."`
	Tour       bool      `help:"Play the built-in tour in place of a file."`
	Headless   bool      `help:"Play at full speed with no window. It needs no display unless it is to draw."`
	GIF        string    `name:"gif" placeholder:"FILE.gif" help:"Save an animation, with no window. It needs a display."`
	WAV        string    `name:"wav" placeholder:"FILE.wav" help:"Save the sound, with no window. It needs no display or audio device."`
	Screenshot string    `placeholder:"FILE.png" help:"Save the last frame."`
	Stats      string    `placeholder:"FILE.json" help:"Save counts and timings at the end."`
	Size       pixelSize `placeholder:"WxH" help:"The picture's size (default 1280x720, or 640x360 with --gif)."`
	Quality    string    `default:"auto" enum:"auto,low,high" placeholder:"auto|low|high" help:"How much to spend on drawing (default ${default})."`
	Mute       bool      `help:"Start with the sound off. M turns it on."`
	NoShake    bool      `help:"Don't flash or shake the view after a hard cut or break."`
}

func (*replayCommand) Help() string {
	return `On the build that recorded it, a record plays to the same state hash. A different
outcome is reported with its step, and the exit status is 1.

Examples:

	sunder --record game.sunder
	sunder replay game.sunder
	sunder replay game.sunder --headless --stats stats.json
	sunder replay --tour --gif tour.gif --wav tour.wav`
}

func (r *replayCommand) Validate() error {
	switch {
	case r.File == "" && !r.Tour:
		return errors.New("give the FILE of a record, or --tour")
	case r.File != "" && r.Tour:
		return fmt.Errorf("give %s or --tour, not both", r.File)
	case r.GIF != "" && formatName(filepath.Ext(r.GIF)) != "gif":
		return fmt.Errorf("--gif: %s must end in .gif", r.GIF)
	case r.WAV != "" && formatName(filepath.Ext(r.WAV)) != "wav":
		return fmt.Errorf("--wav: %s must end in .wav", r.WAV)
	case sameFile(r.WAV, r.Stats):
		return fmt.Errorf("--wav: another flag writes to %s too", r.WAV)
	case sameFile(r.File, r.WAV) || sameFile(r.File, r.Stats) || sameFile(r.File, r.GIF) || sameFile(r.File, r.Screenshot):
		return fmt.Errorf("%s is the record, and can't be written to as well", r.File)
	}
	return checkResultPaths(r.Screenshot, r.Stats)
}

func (r *replayCommand) Run(c *console) error {
	c.willWrite(r.Screenshot, r.Stats, r.GIF, r.WAV)
	if err := c.haveRead([]string{r.File}); err != nil {
		return err
	}
	name := cmp.Or(r.File, "the tour")
	played, err := r.open(c)
	if err != nil {
		return err
	}
	props, err := parsePropFlags(played.Flags)
	if err != nil {
		return fmt.Errorf("%s: its flags: %w", name, err)
	}
	game, err := loop.Replay(played, props.config(), props.loader(c))
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	if err := r.playAndListen(c, game); err != nil {
		return err
	}
	if err := game.Playback.Difference(); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	_, err = fmt.Fprintln(c.results, game.Outcome())
	return err
}

func (r *replayCommand) open(c *console) (*record.Record, error) {
	if r.Tour {
		return record.Tour(), nil
	}
	played, err := record.Load(r.File)
	if err != nil {
		return nil, err
	}
	if flaw := played.Flaw(); flaw != "" {
		c.note("%s: %s", r.File, flaw)
	}
	if !played.Comparable() {
		c.note("%s: it was made by an earlier release, whose simulation differs, so its outcome is not checked", r.File)
	}
	return played, nil
}

// playAndListen plays the game, and saves its sound if that is asked for.
func (r *replayCommand) playAndListen(c *console, game *loop.Loop) error {
	if r.WAV == "" {
		return r.play(c, game)
	}
	if err := sound.CheckLength(game.Playback.Steps()); err != nil {
		return fmt.Errorf("--wav: %w", err)
	}
	var track sound.Track
	game.Listener = func(now *loop.Moment, sounds []scene.Sound) {
		lens := game.Playback.CameraAt(float64(now.Steps), now.Frame.Home)
		track.Hear(sound.Cue{Sounds: sounds, Slow: now.Frame.Slow, Eye: camera.Eye(lens), Target: lens.Target})
	}
	if err := r.play(c, game); err != nil {
		return err
	}
	return safefile.Write(r.WAV, track.WriteWAV)
}

func (r *replayCommand) play(c *console, game *loop.Loop) error {
	size := pixelSize{1280, 720}
	if r.GIF != "" {
		size = pixelSize{640, 360}
	}
	size = cmp.Or(r.Size, size)
	options := window.Options{
		Width: size.width, Height: size.height, Quality: r.Quality, Mute: r.Mute, NoShake: r.NoShake,
		Screenshot: r.Screenshot, Stats: r.Stats, Replay: game,
	}
	if !r.Headless && r.GIF == "" && r.WAV == "" {
		return c.openWindow(options)
	}
	bar := c.startProgress("playing")
	defer bar.finish()
	if r.GIF != "" || r.Screenshot != "" {
		return window.Film(options, r.GIF, bar.show)
	}
	game.PlayTo(game.Playback.Steps(), bar.show)
	if r.Stats == "" {
		return nil
	}
	return game.SaveStats(r.Stats, &loop.Timings{})
}
