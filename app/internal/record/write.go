package record

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"

	"github.com/sunder/sunder/app/internal/saves"
	"github.com/sunder/sunder/app/internal/version"
	"github.com/sunder/sunder/scene"
)

// Writer appends to a record with no buffer, so a crash loses at most part of a line. A nil one does nothing.
type Writer struct {
	file          *os.File
	folder        string
	err           error // the first failure, after which nothing is written
	seen, written scene.Camera
}

// CheckPath refuses to replace anything but an earlier record.
func CheckPath(path string) error {
	info, err := os.Stat(path)
	if err != nil || info.Mode().IsRegular() && info.Size() == 0 {
		return nil // creating it will tell of any other trouble
	}
	start := make([]byte, len(magic))
	if info.Mode().IsRegular() {
		file, err := os.Open(path)
		if err != nil {
			return fmt.Errorf("--record: %w", err)
		}
		_, _ = io.ReadFull(file, start) // a short file is no record
		_ = file.Close()
	}
	if string(start) != magic {
		return fmt.Errorf("--record: %s exists and is not a record; give a new name, such as game.sunder", path)
	}
	return nil
}

// Create starts a record.
func Create(path string, start Start) (*Writer, error) {
	if err := CheckPath(path); err != nil {
		return nil, err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return nil, fmt.Errorf("--record %s: %w", path, err)
	}
	file, err := os.Create(path)
	if err != nil {
		return nil, fmt.Errorf("--record: %w", err)
	}
	w := &Writer{file: file, folder: RealFolder(path)}
	w.line("%s %d\nbuild %q\nscene %s\nseed %d", magic, newestVersion, version.String(), start.Scene, start.Seed)
	for _, flag := range start.Flags {
		w.line("flag %q", flag)
	}
	for _, model := range start.Models {
		w.line("model %s", model.from(w.folder))
	}
	if w.err != nil {
		return nil, errors.Join(w.err, file.Close())
	}
	return w, nil
}

func (w *Writer) line(format string, args ...any) {
	if w.err != nil {
		return
	}
	if _, err := fmt.Fprintf(w.file, format+"\n", args...); err != nil {
		w.err = fmt.Errorf("--record: %w", err)
	}
}

// Command writes what the player did after some steps.
func (w *Writer) Command(step int, c scene.Command) {
	if w == nil {
		return
	}
	if c.Action == scene.ChooseScene { // by name, which stays when scenes are added
		if names := scene.Names(); c.Value >= 0 && c.Value < float32(len(names)) {
			w.line("%d open %s", step, names[int(c.Value)])
		}
		return
	}
	numbers := commandNumbers(&c)
	for len(numbers) > 0 && math.Float32bits(*numbers[len(numbers)-1]) == 0 {
		numbers = numbers[:len(numbers)-1]
	}
	for name, action := range actions {
		if action == c.Action {
			w.line("%d do %s%s", step, name, numbersText(numbers))
			return
		}
	}
	w.err = errors.Join(w.err, fmt.Errorf("--record: the format has no action %q", c.Action))
}

// Look notes where the camera is.
func (w *Writer) Look(c scene.Camera) { w.seen = c }

// Drop writes that a model was dropped on the window.
func (w *Writer) Drop(step int, model ModelFile) {
	if w != nil {
		w.line("%d drop %s", step, model.from(w.folder))
	}
}

// Load writes that a save was loaded. It keeps a copy beside the record, since the next quick save replaces the file.
func (w *Writer) Load(step int, save []byte) error {
	if w == nil {
		return nil
	}
	sum := fmt.Sprintf("%x", sha256.Sum256(save))
	name := fmt.Sprintf("%s.%.8s.save", filepath.Base(w.file.Name()), sum)
	if err := saves.Write(filepath.Join(w.folder, name), save); err != nil {
		return fmt.Errorf("--record needs a copy of the save: %w", err)
	}
	w.line("%d load %s", step, ModelFile{name, sum})
	return nil
}

// Stepped writes what is due once the world has taken so many steps.
func (w *Writer) Stepped(steps int, world *scene.World) {
	if w == nil {
		return
	}
	if steps%hashEvery == 0 {
		w.line("%d hash %s", steps, world.Stats().StateHash)
	}
	if steps%cameraEvery == 0 && moved(w.written, w.seen) {
		w.written = w.seen
		w.line("%d camera%s", steps, numbersText(cameraNumbers(&w.written)))
	}
}

func moved(from, to scene.Camera) bool {
	const unseen = 1e-3 // metres or radians
	before := cameraNumbers(&from)
	for i, n := range cameraNumbers(&to) {
		if math.Abs(float64(*n-*before[i])) > unseen {
			return true
		}
	}
	return false
}

// Finish ends the record, and returns the first failure to write it.
func (w *Writer) Finish(steps int, world *scene.World) error {
	if w == nil {
		return nil
	}
	w.line("%d end %s", steps, world.Stats().StateHash)
	return errors.Join(w.err, w.file.Close())
}
