//go:build cgo

package window

import (
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/sunder/sunder/app/internal/phrase"
	"github.com/sunder/sunder/internal/safefile"
	"github.com/sunder/sunder/mesh/meshio"
	"github.com/sunder/sunder/render"
	"github.com/sunder/sunder/scene"
)

const (
	shortestFrame = 4 * time.Millisecond // spares the processor where the driver doesn't wait for the screen
	statusTime    = 3 * time.Second
)

var qualities = map[string]render.Quality{"auto": render.Auto, "low": render.Low, "high": render.High}

// window draws a simulation and feeds it the player's input.
type window struct {
	options    Options
	handle     *glfw.Window
	renderer   *render.Renderer
	canvas     *render.Canvas
	controls   *controls
	simulation *simulation

	ready      atomic.Pointer[moment] // the latest that the renderer is prepared for
	visit      int                    // the frame's Visit when the camera was last sent home
	slow       float32                // the tint of slow motion, which eases in and out
	frameTimes timings
	status     atomic.Pointer[windowStatus]
	saving     sync.WaitGroup
	overlay    overlay
}

// windowStatus is a notice that is no business of the world's, such as a saved screenshot.
type windowStatus struct {
	text  string
	until time.Time
}

// Play opens the window, and returns when it is closed.
func Play(o Options) error {
	s, models, err := simulate(o)
	if err != nil {
		return err
	}
	w := &window{options: o, simulation: s, controls: newControls(s.send)}
	if w.canvas, err = render.NewCanvas(); err != nil {
		return err
	}
	if w.handle, err = openWindow(o.Width, o.Height); err != nil {
		return err
	}
	defer glfw.Terminate()
	if w.renderer, err = render.New(qualities[o.Quality]); err != nil {
		return err
	}
	defer w.renderer.Close()

	if o.Record != "" { // only now, so that a window that can't open leaves an older record alone
		if s.recorder, err = newRecorder(o.Record, s.world.Stats().Scene, o.Seed, models); err != nil {
			return err
		}
	}
	w.overlay.replay = s.playback != nil
	w.show()
	w.run()
	err = s.recorder.finish(s.steps, s.world)
	w.saving.Wait()
	return errors.Join(err, w.saveResults())
}

func simulate(o Options) (*simulation, []modelFile, error) {
	if o.Replay != nil {
		return o.Replay.simulation, nil, nil
	}
	config := scene.Config{Scene: o.Scene, Seed: o.Seed}
	var files []modelFile
	for _, path := range o.Models {
		model, file, err := o.load(path)
		if err != nil {
			return nil, nil, err
		}
		config.Models, files = append(config.Models, model), append(files, file)
	}
	world, err := scene.New(config)
	if err != nil {
		return nil, nil, err
	}
	return newSimulation(world), files, nil
}

// load reads a model, and identifies its file if the game is recorded.
func (o Options) load(path string) (model *meshio.Model, file modelFile, err error) {
	if model, err = o.Load(path); err == nil && o.Record != "" {
		file, err = identify(path)
	}
	return model, file, err
}

// show draws once while the window is hidden, so that it appears with its shaders compiled.
func (w *window) show() {
	w.prepare(w.simulation.latest.Load())
	w.enter(w.ready.Load().frame)
	w.fit()
	w.draw(0)
	listen(w.handle, w.controls)
	if w.simulation.playback == nil {
		w.handle.SetDropCallback(func(_ *glfw.Window, paths []string) { go w.load(paths) })
	}
	w.handle.SetCursor(glfw.CreateStandardCursor(glfw.CrosshairCursor))
	w.handle.Show()
}

func (w *window) run() {
	lockstep := w.options.Frames > 0
	if lockstep {
		glfw.SwapInterval(0)
	} else {
		glfw.SwapInterval(1)
		stop := w.simulation.start(w.prepare)
		defer stop()
	}
	for previous := time.Now(); !lockstep || w.frameTimes.count < w.options.Frames; {
		start := time.Now()
		elapsed := min(start.Sub(previous), longestCatchUp)
		previous = start
		glfw.PollEvents()
		if w.controls.wantsQuit || w.handle.ShouldClose() || w.simulation.playback.over(w.ready.Load().steps) {
			return
		}
		if visible := w.fit(); !visible && !lockstep {
			glfw.WaitEventsTimeout(0.25)
			continue
		}
		if lockstep {
			elapsed = stepTime
			w.simulation.step(time.Time{})
			w.prepare(w.simulation.latest.Load())
		}
		w.controls.advance(float32(elapsed.Seconds()))
		w.draw(float32(elapsed.Seconds()))
		if w.controls.wantsScreenshot {
			w.controls.wantsScreenshot = false
			w.saveSnapshot(w.renderer.Screenshot())
		}
		if w.controls.wantsExport {
			w.controls.wantsExport = false
			w.export(w.ready.Load().frame)
		}
		w.handle.SwapBuffers()
		w.frameTimes.add(time.Since(start))
		w.overlay.frames.add(time.Since(start))
		w.overlay.steps.add(w.ready.Load().took)
		if !lockstep {
			time.Sleep(shortestFrame - time.Since(start))
		}
	}
}

func (w *window) prepare(m *moment) {
	w.renderer.Prepare(m.frame)
	w.ready.Store(m)
}

// fit follows the window's size, and reports whether there is anything to see.
func (w *window) fit() bool {
	width, height := w.handle.GetFramebufferSize()
	if width == 0 || height == 0 || w.handle.GetAttrib(glfw.Iconified) == glfw.True {
		return false
	}
	w.controls.width, w.controls.height = width, height
	return true
}

func (w *window) enter(frame *scene.Frame) {
	w.visit = frame.Visit
	w.controls.camera.reset(frame.Home)
	w.handle.SetTitle("Sunder: " + frame.Scene)
}

func (w *window) draw(seconds float32) {
	now, latest := time.Now(), w.ready.Load()
	frame := latest.frame
	if frame.Visit != w.visit {
		w.enter(frame)
	}
	w.controls.knobs, w.controls.camera.terrain = frame.Knobs, frame.Terrain
	wanted := float32(0)
	if frame.Slow {
		wanted = 1
	}
	w.slow += (wanted - w.slow) * easing(10, seconds)
	lag := latest.lag(now)
	w.overlay.status, w.overlay.help = "", w.controls.showsHelp
	if replay := w.simulation.playback; replay != nil {
		w.controls.camera.now = replay.cameraAt(float64(latest.steps)-float64(lag), frame.Home)
		w.overlay.status = replay.captionAt(latest.steps)
	}
	w.simulation.look(w.controls.camera.now)
	view := w.controls.view()
	view.Lag, view.Slow = lag, w.slow

	if s := w.status.Load(); s != nil && now.Before(s.until) {
		w.overlay.status = s.text
	}
	density, _ := w.handle.GetContentScale()
	drawHUD(w.canvas, frame, view, max(density, 1), &w.overlay)
	if err := w.renderer.Draw(frame, view, w.canvas); err != nil {
		w.complain(err)
	}
}

func (w *window) announce(text string, duration time.Duration) {
	w.status.Store(&windowStatus{text, time.Now().Add(duration)})
}

func (w *window) complain(err error) {
	fmt.Fprintln(os.Stderr, "sunder:", err)
	w.simulation.warn(err)
}

// load reads dropped files and hands them to the world. It runs on its own goroutine.
func (w *window) load(paths []string) {
	defer w.status.Store(nil)
	for _, path := range paths {
		w.announce("Loading "+filepath.Base(path)+"…", time.Hour)
		model, file, err := w.options.load(path)
		if err != nil {
			w.complain(err)
			continue
		}
		w.simulation.drop(model, file)
	}
}

func (w *window) saveSnapshot(picture image.Image) {
	w.saving.Go(func() {
		path, err := saveNumbered(".", "sunder-%03d.png", func(path string) error { return saveScreenshot(path, picture) })
		if err != nil {
			w.complain(err)
			return
		}
		fmt.Fprintln(os.Stderr, "saved", path)
		w.announce("Saved "+path, statusTime)
	})
}

func (w *window) export(frame *scene.Frame) {
	w.announce("Exporting…", time.Hour)
	w.saving.Go(func() {
		path, count, err := exportPieces(".", frame)
		if err != nil {
			w.status.Store(nil)
			w.complain(err)
			return
		}
		fmt.Fprintln(os.Stderr, "saved", path)
		w.announce("Exported "+phrase.Counted(count, "piece")+" to "+path, statusTime)
	})
}

func (w *window) saveResults() error {
	var screenshotErr, statsErr error
	if path := w.options.Screenshot; path != "" {
		w.draw(0) // the last frame has been swapped away
		screenshotErr = saveScreenshot(path, w.renderer.Screenshot())
	}
	if path := w.options.Stats; path != "" {
		statsErr = saveStats(path, w.simulation, &w.frameTimes)
	}
	return errors.Join(screenshotErr, statsErr)
}

func saveScreenshot(path string, picture image.Image) error {
	return safefile.Write(path, func(w io.Writer) error { return png.Encode(w, picture) })
}
