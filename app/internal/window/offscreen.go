//go:build cgo

package window

import (
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"runtime"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/sunder/sunder/app/internal/camera"
	"github.com/sunder/sunder/app/internal/gif"
	"github.com/sunder/sunder/app/internal/hud"
	"github.com/sunder/sunder/app/internal/loop"
	"github.com/sunder/sunder/internal/system/safefile"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/render"
	"github.com/sunder/sunder/scene"
)

const stepsPerGIFFrame = 4

// offscreen calls draw with a renderer whose window is never shown.
func offscreen(quality render.Quality, draw func(*render.Renderer) error) error {
	const side = 16 // pixels: nothing is drawn in the window itself
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	if _, err := openWindow(side, side); err != nil {
		return err
	}
	defer glfw.Terminate()
	renderer, err := render.New(quality)
	if err != nil {
		return err
	}
	defer renderer.Close()
	return draw(renderer)
}

// CheckDisplay lets a command that will draw fail before it does its work.
func CheckDisplay() error {
	return offscreen(render.Low, func(*render.Renderer) error { return nil })
}

// Preview draws pieces, spread apart, as a PNG image.
func Preview(to io.Writer, meshes []*mesh.Mesh) error {
	return offscreen(render.High, func(renderer *render.Renderer) error {
		if len(meshes) == 0 {
			return errors.New("there are no pieces")
		}
		frame, view := explodedView(meshes, previewWidth, previewHeight)
		picture, err := renderer.Capture(frame, view, nil)
		if err != nil {
			return err
		}
		return png.Encode(to, picture)
	})
}

// Film plays the options' replay to its end with no window. It saves a GIF unless gifPath is empty,
// and the screenshot and statistics that the options ask for.
func Film(o Options, gifPath string, progress func(share float64)) error {
	canvas, err := render.NewCanvas()
	if err != nil {
		return err
	}
	f := filming{Options: o, canvas: canvas, progress: progress}
	err = offscreen(qualities[o.Quality], func(renderer *render.Renderer) error {
		f.renderer = renderer
		if gifPath == "" {
			return f.shoot(o.Replay.Playback.Steps())
		}
		return safefile.Write(gifPath, f.animate)
	})
	if f.renderer == nil {
		return fmt.Errorf("--gif and --screenshot have to draw: %w", err)
	}
	if err == nil && o.Screenshot != "" {
		err = savePNG(o.Screenshot, f.picture)
	}
	if err == nil && o.Stats != "" {
		err = o.Replay.SaveStats(o.Stats, &f.frameTimes)
	}
	return err
}

// filming is a replay that is being drawn into pictures.
type filming struct {
	Options
	renderer   *render.Renderer
	canvas     *render.Canvas
	progress   func(share float64)
	picture    *image.RGBA // the latest
	frameTimes loop.Timings
}

// shoot plays up to a step, and draws it.
func (f *filming) shoot(step int) (err error) {
	f.Replay.PlayTo(step, f.progress)
	start, now := time.Now(), f.Replay.Latest()
	playback := f.Replay.Playback
	view := camera.View(playback.CameraAt(float64(now.Steps), now.Frame.Home), now.Frame, f.Width, f.Height)
	hud.DrawCaption(f.canvas, now.Frame, view, playback.CaptionAt(now.Steps))
	f.picture, err = f.renderer.Capture(camera.Holding(now.Frame, view), view, f.canvas)
	f.frameTimes.Add(time.Since(start))
	return err
}

func (f *filming) animate(to io.Writer) error {
	animation := gif.NewWriter(to, scene.Rate/stepsPerGIFFrame)
	for step := stepsPerGIFFrame; ; step += stepsPerGIFFrame {
		if err := f.shoot(step); err != nil {
			return err
		}
		if err := animation.Add(f.picture); err != nil {
			return err
		}
		if f.Replay.Playback.Over(step) {
			return animation.Finish()
		}
	}
}
