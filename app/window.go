//go:build cgo

package app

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
	options    playOptions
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
	exporter   exporter
}

// windowStatus is a notice that is no business of the world's, such as a saved screenshot.
type windowStatus struct {
	text  string
	until time.Time
}

func play(o playOptions) error {
	s, err := simulate(o)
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

	w.show()
	w.run()
	w.saving.Wait()
	return w.saveResults()
}

func simulate(o playOptions) (*simulation, error) {
	config := scene.Config{Scene: o.Scene, Seed: o.Seed}
	for _, path := range o.Models {
		model, err := loadModel(path)
		if err != nil {
			return nil, err
		}
		printWarnings(path, model)
		config.Models = append(config.Models, model)
	}
	world, err := scene.New(config)
	if err != nil {
		return nil, err
	}
	if o.Demo {
		return newSimulation(world, scene.Demo()), nil
	}
	return newSimulation(world, nil), nil
}

func printWarnings(path string, model *meshio.Model) {
	for _, warning := range model.Warnings {
		fmt.Fprintf(os.Stderr, "warning: %s: %s\n", path, warning)
	}
}

// show draws once while the window is hidden, so that it appears with its shaders compiled.
func (w *window) show() {
	w.prepare(w.simulation.latest.Load())
	w.enter(w.ready.Load().frame)
	w.fit()
	w.draw(0)
	listen(w.handle, w.controls)
	w.handle.SetDropCallback(func(_ *glfw.Window, paths []string) { go w.load(paths) })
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
		if w.controls.wantsQuit || w.handle.ShouldClose() {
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
	view := w.controls.view()
	view.Lag, view.Slow = latest.lag(now), w.slow

	status := ""
	if s := w.status.Load(); s != nil && now.Before(s.until) {
		status = s.text
	}
	density, _ := w.handle.GetContentScale()
	drawHUD(w.canvas, frame, view, max(density, 1), status)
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
		model, err := loadModel(path)
		if err != nil {
			w.complain(err)
			continue
		}
		printWarnings(path, model)
		w.simulation.post(func(world *scene.World) { world.Show(model) })
	}
}

func (w *window) saveSnapshot(picture image.Image) {
	path := time.Now().Format("sunder-20060102-150405.000") + ".png"
	w.saving.Go(func() {
		if err := saveScreenshot(path, picture); err != nil {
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
		path, count, err := w.exporter.export(".", frame)
		if err != nil {
			w.status.Store(nil)
			w.complain(err)
			return
		}
		fmt.Fprintln(os.Stderr, "saved", path)
		w.announce("Exported "+counted(count, "piece")+" to "+path, statusTime)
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
