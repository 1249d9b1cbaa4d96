package loop

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/sunder/sunder/app/internal/saves"
	"github.com/sunder/sunder/scene"
)

var errLoading = errors.New("a game is still being loaded")

// Save queues a save of the game as it is before its next step. The file is written in the background. Done may be called on any goroutine.
func (l *Loop) Save(path string, view scene.Camera, done func(error)) {
	l.post(func(w *scene.World) {
		var save bytes.Buffer
		err := errLoading // or the game that is being left would replace the one that is wanted
		if !l.loading {
			err = w.Save(&save, &view)
		}
		if err != nil {
			done(fmt.Errorf("%s: %w", path, err))
			return
		}
		earlier, written := l.written, make(chan struct{})
		l.written = written
		go func() {
			defer close(written)
			<-earlier
			done(saves.Write(path, save.Bytes()))
		}()
	})
}

// Load queues a load, which follows any save before it. The game plays on until
// the saved one is built, or for good if that fails. Done may be called on any goroutine.
func (l *Loop) Load(path string, done func(error)) {
	l.post(func(*scene.World) {
		if l.loading {
			done(fmt.Errorf("%s: %w", path, errLoading))
			return
		}
		l.loading = true
		written := l.written
		go func() {
			<-written
			loaded, save, err := Read(path, l.Recorder != nil)
			l.post(func(*scene.World) {
				if l.loading = false; err == nil {
					err = l.arrive(loaded, save)
				}
				done(err)
			})
		}()
	})
}

// Read loads a game. If it will be recorded, it also returns the save's bytes, of which the record keeps a copy.
func Read(path string, recorded bool) (loaded *scene.World, save []byte, err error) {
	var kept bytes.Buffer
	copyTo := io.Discard
	if recorded {
		copyTo = &kept
	}
	loaded, err = saves.Read(path, copyTo)
	return loaded, kept.Bytes(), err
}

func (l *Loop) arrive(loaded *scene.World, save []byte) error {
	if err := l.Recorder.Load(l.steps, save); err != nil {
		return err
	}
	l.world.Become(loaded)
	l.departures = nil
	l.do(scene.Command{Action: scene.LetGo}) // the keys that were held then are not those that are held now
	return nil
}
