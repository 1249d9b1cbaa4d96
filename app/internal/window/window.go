//go:build cgo

package window

import (
	"cmp"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/sunder/sunder/app/internal/camera"
	"github.com/sunder/sunder/app/internal/hud"
	"github.com/sunder/sunder/app/internal/input"
	"github.com/sunder/sunder/app/internal/loop"
	"github.com/sunder/sunder/app/internal/sound"
	"github.com/sunder/sunder/render"
	"github.com/sunder/sunder/scene"
)

// shortestFrame spares the processor where the driver doesn't wait for the screen.
const shortestFrame = 4 * time.Millisecond

var qualities = map[string]render.Quality{"low": render.Low, "high": render.High}

// window draws a loop's frames and feeds it the player's input.
type window struct {
	options  Options
	handle   *glfw.Window
	renderer *render.Renderer
	canvas   *render.Canvas
	controls *input.Controls
	game     *loop.Loop
	hearing  hearing

	ready   atomic.Pointer[loop.Moment] // the latest that the renderer is prepared for
	title   string
	slow    float32 // the tint of slow motion, which eases in and out
	overlay hud.Overlay
	status  atomic.Pointer[status]
	saving  sync.WaitGroup

	frameTimes loop.Timings
}

// Play opens the window, and returns when it is closed.
func Play(o Options) error {
	w := new(window)
	o.Config.Progress = w.showingProgress(o.Config.Progress)
	game, from, err := o.start()
	if err != nil {
		return err
	}
	w.options, w.game, w.controls = o, game, input.NewControls(game.Latest().Frame, game.Send)
	w.controls.Watching = game.Playback != nil
	w.controls.Saves = game.Playback == nil && o.Config.World == nil // such a game has state of its own, and holds on to its world
	w.canvas, err = render.NewCanvas()
	if err != nil {
		return err
	}
	w.handle, err = openWindow(o.Width, o.Height)
	if err != nil {
		return err
	}
	defer glfw.Terminate()
	w.renderer, err = render.New(qualities[o.Quality])
	if err != nil {
		return err
	}
	defer w.renderer.Close()
	if o.Frames == 0 {
		if err := w.renderer.Precompile(); err != nil {
			w.complain(err)
		}
	}

	if o.Record != "" { // only now, so that a window that can't open leaves an older record alone
		if err := from.record(game, o.Record); err != nil {
			return err
		}
	}
	w.show()
	if o.Frames > 0 {
		w.runInLockstep()
	} else {
		w.runInRealTime()
	}
	err = game.Finish()
	w.saving.Wait()
	return errors.Join(err, w.saveResults())
}

// show draws once while the window is hidden, so that it appears with all its work done.
func (w *window) show() {
	w.prepare(w.game.Latest())
	w.fit()
	listen(w.handle, w.controls)
	w.draw(0)
	if w.game.Playback == nil && w.options.Load != nil {
		w.handle.SetDropCallback(func(_ *glfw.Window, paths []string) { go w.loadDropped(paths) })
	}
	w.handle.SetCursor(glfw.CreateStandardCursor(glfw.CrosshairCursor))
	w.handle.Show()
}

// runInLockstep takes one step for each frame, as fast as it can.
func (w *window) runInLockstep() {
	glfw.SwapInterval(0)
	for range w.options.Frames {
		start := time.Now()
		closing := w.poll()
		if closing {
			return
		}
		w.fit()
		w.game.Step()
		w.prepare(w.game.Latest())
		w.present(start, loop.StepTime)
	}
}

func (w *window) runInRealTime() {
	glfw.SwapInterval(1)
	w.startSound()
	defer w.hearing.speaker.Close()
	stop := w.game.Start(w.prepare)
	defer stop()
	previous := time.Now()
	for {
		start := time.Now()
		elapsed := min(start.Sub(previous), loop.LongestCatchUp)
		previous = start
		closing := w.poll()
		if closing {
			return
		}
		visible := w.fit()
		w.game.Suspend(!visible)
		if !visible {
			glfw.WaitEventsTimeout(0.25)
			continue
		}
		w.present(start, elapsed)
		time.Sleep(shortestFrame - time.Since(start))
	}
}

// poll handles the events that have come, and reports whether it is time to close.
func (w *window) poll() bool {
	glfw.PollEvents()
	capture(w.handle, w.controls, w.options.Frames == 0)
	requests := w.controls.TakeRequests()
	if requests.Screenshot {
		w.saveSnapshot()
	}
	if requests.Save {
		w.quickSave()
	}
	if requests.Load {
		w.quickLoad()
	}
	if requests.Mute {
		w.toggleSound()
	}
	if requests.Export {
		w.export(w.ready.Load().Frame)
	}
	return requests.Quit || w.handle.ShouldClose() || w.game.Playback.Over(w.ready.Load().Steps)
}

// present shows a frame whose work began at start.
func (w *window) present(start time.Time, elapsed time.Duration) {
	seconds := float32(elapsed.Seconds())
	w.controls.Advance(seconds)
	w.draw(seconds)
	w.handle.SwapBuffers()
	w.frameTimes.Add(time.Since(start))
	w.overlay.Frames.Add(time.Since(start))
	w.overlay.Steps.Add(w.ready.Load().Took)
}

// prepare does a moment's slow work. Until it returns, the window goes on drawing the one before.
func (w *window) prepare(m *loop.Moment) {
	w.renderer.Prepare(m.Frame)
	w.ready.Store(m)
}

// fit follows the window's size, and reports whether there is anything to see.
func (w *window) fit() bool {
	width, height := w.handle.GetFramebufferSize()
	if width == 0 || height == 0 || w.handle.GetAttrib(glfw.Iconified) == glfw.True {
		return false
	}
	w.controls.Width, w.controls.Height = width, height
	density, _ := w.handle.GetContentScale()
	w.overlay.Density = max(density, 1)
	return true
}

func (w *window) draw(seconds float32) {
	now := w.ready.Load()
	lag := now.Lag(time.Now())
	w.follow(now.Frame, lag, seconds)
	view := w.compose(now, lag, w.controls.Width, w.controls.Height)
	view.Live = w.options.Frames == 0
	if err := w.renderer.Draw(camera.Holding(now.Frame, view), view, w.canvas); err != nil {
		w.complain(err)
	}
}

// follow brings the controls, the title and the tint up to a frame.
func (w *window) follow(frame *scene.Frame, lag, seconds float32) {
	w.controls.Follow(frame, lag)
	w.game.Look(w.controls.Camera.Now())
	if w.title != frame.Scene {
		w.title = frame.Scene
		w.handle.SetTitle("Sunder: " + w.title)
	}
	const tintTime = 0.2 // seconds
	if frame.Slow {
		w.slow = min(w.slow+seconds/tintTime, 1)
	} else {
		w.slow = max(w.slow-seconds/tintTime, 0)
	}
}

// compose fills the canvas for a moment, and returns the view of it at some size.
func (w *window) compose(now *loop.Moment, lag float32, width, height int) render.View {
	lens, caption := w.controls.Camera.Now(), ""
	replay := w.game.Playback
	if replay != nil {
		lens = replay.CameraAt(float64(now.Steps)-float64(lag), now.Frame.Home)
		caption = replay.CaptionAt(now.Steps)
	}
	if now.Loading {
		caption = "Loading…"
	}
	jolt, kick := now.Frame.Jolt, now.Frame.Kick
	if w.options.NoShake || now.Frame.Paused {
		jolt, kick = 0, 0
	}
	if now.Frame.Walker == nil {
		kick = 0
	}
	view := camera.Shaken(camera.View(lens, now.Frame, width, height), jolt, kick, float32(now.Steps%scene.Rate)-lag)
	w.hearing.view.Store(&sound.Cue{Eye: view.Eye, Target: view.Target})
	view.Lag = lag
	view.Slow = w.slow

	w.overlay.Status = cmp.Or(w.statusText(), caption)
	w.overlay.Hints = w.controls.Hints()
	w.overlay.Picker = &w.controls.Picker
	w.overlay.Flash = jolt
	w.overlay.Crosshair = now.Frame.Held != nil && !now.Frame.Paused
	w.overlay.Layout = w.controls.Layout
	w.overlay.Help = w.controls.ShowsHelp
	hud.Draw(w.canvas, now.Frame, view, &w.overlay)
	return view
}
