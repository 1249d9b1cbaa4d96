package window

import (
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"

	"github.com/sunder/sunder/app/internal/version"
	"github.com/sunder/sunder/scene"
)

// recorder appends to a record with no buffer, so a crash loses at most part of a line. A nil one does nothing.
type recorder struct {
	file          *os.File
	err           error // the first failure, after which nothing is written
	seen, written scene.Camera
}

// CheckRecordPath refuses to replace anything but an earlier record.
func CheckRecordPath(path string) error {
	info, err := os.Stat(path)
	if err != nil || info.Mode().IsRegular() && info.Size() == 0 {
		return nil // creating it will tell of any other trouble
	}
	start := make([]byte, len(recordMagic))
	if info.Mode().IsRegular() {
		file, err := os.Open(path)
		if err != nil {
			return fmt.Errorf("--record: %w", err)
		}
		_, _ = io.ReadFull(file, start) // a short file is no record
		_ = file.Close()
	}
	if string(start) != recordMagic {
		return fmt.Errorf("--record: %s exists and is not a record; give a new name, such as game.sunder", path)
	}
	return nil
}

func newRecorder(path, sceneName string, seed uint64, models []modelFile) (*recorder, error) {
	if err := CheckRecordPath(path); err != nil {
		return nil, err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return nil, fmt.Errorf("--record %s: %w", path, err)
	}
	file, err := os.Create(path)
	if err != nil {
		return nil, fmt.Errorf("--record: %w", err)
	}
	r := &recorder{file: file}
	r.line("%s %d\nbuild %q\nscene %s\nseed %d", recordMagic, recordVersion, version.String(), sceneName, seed)
	for _, model := range models {
		r.line("model %s", r.relative(model))
	}
	if r.err != nil {
		return nil, errors.Join(r.err, file.Close())
	}
	return r, nil
}

func (r *recorder) line(format string, args ...any) {
	if r.err != nil {
		return
	}
	if _, err := fmt.Fprintf(r.file, format+"\n", args...); err != nil {
		r.err = fmt.Errorf("--record: %w", err)
	}
}

// relative gives a model's path from the record's folder, so that the two can be moved together.
func (r *recorder) relative(model modelFile) modelFile {
	path := filepath.Join(RealFolder(model.path), filepath.Base(model.path))
	if relative, err := filepath.Rel(RealFolder(r.file.Name()), path); err == nil {
		path = relative
	}
	return modelFile{filepath.ToSlash(path), model.sum}
}

// RealFolder returns the folder of a file with links resolved, so that ".." leads where it seems to.
func RealFolder(path string) string {
	folder := filepath.Dir(path)
	if absolute, err := filepath.Abs(folder); err == nil {
		folder = absolute
	}
	if resolved, err := filepath.EvalSymlinks(folder); err == nil {
		folder = resolved
	}
	return folder
}

func (r *recorder) command(step int, c scene.Command) {
	if r == nil {
		return
	}
	numbers := commandNumbers(&c)
	for len(numbers) > 0 && math.Float32bits(*numbers[len(numbers)-1]) == 0 {
		numbers = numbers[:len(numbers)-1]
	}
	for name, action := range recordedActions {
		if action == c.Action {
			r.line("%d do %s%s", step, name, numbersText(numbers))
			return
		}
	}
	r.err = errors.Join(r.err, fmt.Errorf("--record: the format has no action %q", c.Action))
}

func (r *recorder) drop(step int, model modelFile) {
	if r != nil {
		r.line("%d drop %s", step, r.relative(model))
	}
}

// stepped writes what is due once the world has taken so many steps.
func (r *recorder) stepped(steps int, world *scene.World) {
	if r == nil {
		return
	}
	if steps%hashEvery == 0 {
		r.line("%d hash %s", steps, world.Stats().StateHash)
	}
	if steps%cameraEvery == 0 && moved(r.written, r.seen) {
		r.written = r.seen
		r.line("%d camera%s", steps, numbersText(cameraNumbers(&r.written)))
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

func (r *recorder) finish(steps int, world *scene.World) error {
	if r == nil {
		return nil
	}
	r.line("%d end %s", steps, world.Stats().StateHash)
	return errors.Join(r.err, r.file.Close())
}
