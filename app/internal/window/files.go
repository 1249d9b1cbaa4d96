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
	"time"

	"github.com/sunder/sunder/app/internal/camera"
	"github.com/sunder/sunder/app/internal/phrase"
	"github.com/sunder/sunder/app/internal/record"
	"github.com/sunder/sunder/app/internal/saves"
	"github.com/sunder/sunder/internal/system/safefile"
	"github.com/sunder/sunder/mesh/meshio"
	"github.com/sunder/sunder/scene"
)

const statusTime = 3 * time.Second

// status is a notice that is no business of the world's, such as a saved screenshot.
type status struct {
	text  string
	until time.Time
}

func (w *window) announce(text string, duration time.Duration) {
	w.status.Store(&status{text, time.Now().Add(duration)})
}

// showingProgress returns a function that shows how far a level's preparation has got, and tells another, which may be nil.
func (w *window) showingProgress(also func(done float64)) func(done float64) {
	return func(done float64) {
		if w.announce(fmt.Sprintf("Preparing the level… %.0f%%", 100*done), time.Hour); done == 1 {
			w.status.Store(nil)
		}
		if also != nil {
			also(done)
		}
	}
}

func (w *window) statusText() string {
	if s := w.status.Load(); s != nil && time.Now().Before(s.until) {
		return s.text
	}
	return ""
}

func (w *window) complain(err error) {
	fmt.Fprintln(os.Stderr, "sunder:", phrase.Printable(err.Error()))
	w.game.Warn(err)
}

// load reads a model, and identifies its file if the game is recorded.
func (o Options) load(path string) (model *meshio.Model, file record.ModelFile, err error) {
	model, err = o.Load(path)
	if err == nil && o.Record != "" {
		file, err = record.Identify(path)
	}
	return model, file, err
}

// loadDropped reads files and hands them to the world. It runs on its own goroutine.
func (w *window) loadDropped(paths []string) {
	for _, path := range paths {
		if saves.Is(path) {
			w.loadSave(path)
			continue
		}
		w.announce("Loading "+filepath.Base(path)+"…", time.Hour)
		model, file, err := w.options.load(path)
		w.status.Store(nil)
		if err != nil {
			w.complain(err)
			continue
		}
		w.game.Drop(model, file)
	}
}

// capture draws the latest moment off screen. The window's own pixels are undefined where it is covered.
func (w *window) capture(width, height int) (*image.RGBA, error) {
	now := w.ready.Load()
	w.follow(now.Frame, 0, 0)
	view := w.compose(now, 0, width, height)
	return w.renderer.Capture(camera.Holding(now.Frame, view), view, w.canvas)
}

func (w *window) saveSnapshot() {
	picture, err := w.capture(w.controls.Width, w.controls.Height)
	if err != nil {
		w.complain(err)
		return
	}
	w.saving.Go(func() {
		path, err := saveNumbered(".", "sunder-%03d.png", func(path string) error { return savePNG(path, picture) })
		if err != nil {
			w.complain(err)
			return
		}
		fmt.Fprintln(os.Stderr, "saved", phrase.Printable(path))
		w.announce("Saved "+path, statusTime)
	})
}

func (w *window) export(frame *scene.Frame) {
	w.announce("Exporting…", time.Hour)
	w.saving.Go(func() {
		path, count, err := exportPieces(".", frame, w.game.Copyright())
		if err != nil {
			w.status.Store(nil)
			w.complain(err)
			return
		}
		fmt.Fprintln(os.Stderr, "saved", phrase.Printable(path))
		w.announce("Exported "+phrase.Counted(count, "piece")+" to "+path, statusTime)
	})
}

// saveResults writes the files that the options ask for at exit.
func (w *window) saveResults() error {
	var screenshotErr, statsErr error
	if path := w.options.Screenshot; path != "" {
		screenshotErr = w.saveScreenshot(path)
	}
	if path := w.options.Stats; path != "" {
		statsErr = w.game.SaveStats(path, &w.frameTimes)
	}
	return errors.Join(screenshotErr, statsErr)
}

// saveScreenshot has the size that was asked for, whatever the display's density.
func (w *window) saveScreenshot(path string) error {
	w.overlay.Density = 1
	picture, err := w.capture(w.options.Width, w.options.Height)
	if err != nil {
		return err
	}
	return savePNG(path, picture)
}

func savePNG(path string, picture image.Image) error {
	return safefile.Write(path, func(w io.Writer) error { return png.Encode(w, picture) })
}
