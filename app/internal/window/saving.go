//go:build cgo

package window

import (
	"fmt"
	"os"

	"github.com/sunder/sunder/app/internal/phrase"
	"github.com/sunder/sunder/app/internal/saves"
)

func (w *window) quickSave() {
	report := func(err error) { w.complain(fmt.Errorf("not saved: %w", err)) }
	path, err := saves.QuickPath(w.options.Save)
	if err != nil {
		report(err)
		return
	}
	w.game.Save(path, w.controls.Camera.Now(), func(err error) {
		if err != nil {
			report(err)
			return
		}
		fmt.Fprintln(os.Stderr, "saved", phrase.Printable(path))
		w.announce("Saved "+path+"; F9 loads it", statusTime)
	})
}

func (w *window) quickLoad() {
	path, err := saves.QuickPath(w.options.Save)
	if err != nil {
		w.complain(err)
		return
	}
	w.loadSave(path)
}

func (w *window) loadSave(path string) {
	w.status.Store(nil)
	w.game.Load(path, func(err error) {
		if err != nil {
			w.complain(err)
			return
		}
		w.announce("Loaded "+path, statusTime)
	})
}
