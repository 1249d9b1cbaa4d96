//go:build cgo

package window

import (
	"fmt"
	"image"
	"io"
	"runtime"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/sunder/sunder/internal/safefile"
	"github.com/sunder/sunder/render"
	"github.com/sunder/sunder/scene"
)

const stepsPerGIFFrame = 4

// film plays a replay in a hidden window, into a GIF or a screenshot or both.
func film(o Options, gifPath string, frameTimes *timings, progress func(float64)) error {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	canvas, err := render.NewCanvas()
	if err != nil {
		return err
	}
	handle, err := openWindow(o.Width, o.Height)
	if err != nil {
		return fmt.Errorf("--gif and --screenshot have to draw: %w", err)
	}
	defer glfw.Terminate()
	renderer, err := render.New(qualities[o.Quality])
	if err != nil {
		return err
	}
	defer renderer.Close()

	s := o.Replay
	var picture *image.RGBA
	shoot := func(step int) error {
		s.playTo(step, progress)
		start, frame := time.Now(), s.latest.Load().frame
		lens := camera{now: s.playback.cameraAt(float64(s.steps), frame.Home)}
		view := lens.view(handle.GetFramebufferSize())
		drawCaption(canvas, frame, view, s.playback.captionAt(s.steps))
		err := renderer.Draw(frame, view, canvas)
		picture = renderer.Screenshot()
		frameTimes.add(time.Since(start))
		return err
	}
	if gifPath == "" {
		err = shoot(s.playback.steps)
	} else {
		err = safefile.Write(gifPath, func(to io.Writer) error {
			animation := newGIFWriter(to, scene.Rate/stepsPerGIFFrame)
			for picture == nil || !s.playback.over(s.steps) {
				if err := shoot(s.steps + stepsPerGIFFrame); err != nil {
					return err
				}
				if err := animation.add(picture); err != nil {
					return err
				}
			}
			return animation.finish()
		})
	}
	if err != nil || o.Screenshot == "" {
		return err
	}
	return saveScreenshot(o.Screenshot, picture)
}
