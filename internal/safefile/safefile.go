// Package safefile writes files whole or not at all.
package safefile

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// Write replaces the file at path with what write produces, making its folder
// if need be. After an error, everything is as it was. The writer is buffered.
func Write(path string, write func(io.Writer) error) error {
	var b Batch
	defer b.Discard()
	if err := b.Add(path, write); err != nil {
		return err
	}
	return b.Commit()
}

// Batch is files that appear together or not at all. The zero value is ready; defer [Batch.Discard].
type Batch struct {
	files   []staged
	folders []string // those that the batch made, outermost first
}

// staged is a finished file that waits beside its target, so that a rename puts it in place.
type staged struct {
	path, target, draft string
	earlier             string // where the file that it replaced waits until the batch is done
}

// Add writes a file that takes its place at [Batch.Commit]. A file that it
// replaces passes on its permissions, and a link to one stays a link.
func (b *Batch) Add(path string, write func(io.Writer) error) error {
	if err := b.add(path, write); err != nil {
		return failure(path, err)
	}
	return nil
}

func (b *Batch) add(path string, write func(io.Writer) error) error {
	target := path
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		target = resolved
	}
	existing, err := os.Stat(target)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		if err := b.makeFolder(filepath.Dir(target)); err != nil {
			return err
		}
	case err != nil:
		return err
	case existing.IsDir():
		return errors.New("it is a folder")
	case !existing.Mode().IsRegular():
		return errors.New("it is not an ordinary file")
	case existing.Mode().Perm()&0o222 == 0:
		return errors.New("it is read-only")
	}
	file, err := os.OpenFile(spareName(target), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if existing != nil {
		_ = file.Chmod(existing.Mode().Perm()) // some file systems have no permissions to keep
	}
	if err := fill(file, write); err != nil {
		_ = os.Remove(file.Name())
		return err
	}
	b.files = append(b.files, staged{path: path, target: target, draft: file.Name()})
	return nil
}

func fill(file *os.File, write func(io.Writer) error) error {
	buffer := bufio.NewWriterSize(file, 1<<16)
	err := write(buffer)
	if err == nil {
		err = buffer.Flush()
	}
	if err == nil {
		err = file.Sync()
	}
	if closing := file.Close(); err == nil {
		err = closing
	}
	return err
}

func (b *Batch) makeFolder(folder string) error {
	if _, err := os.Stat(folder); !errors.Is(err, fs.ErrNotExist) || folder == filepath.Dir(folder) {
		return err
	}
	if err := b.makeFolder(filepath.Dir(folder)); err != nil {
		return err
	}
	if err := os.Mkdir(folder, 0o777); errors.Is(err, fs.ErrExist) {
		return nil // another program made it first
	} else if err != nil {
		return err
	}
	b.folders = append(b.folders, folder)
	return nil
}

// Commit puts the files in place in the order they were added, so add a file
// after those it refers to. If one fails, those before it are put back.
func (b *Batch) Commit() error {
	for i := range b.files {
		// Nothing can fail after the last file, so it replaces its target in one step.
		if err := b.files[i].place(i < len(b.files)-1); err != nil {
			for _, placed := range slices.Backward(b.files[:i]) {
				placed.undo()
			}
			return failure(b.files[i].path, err)
		}
	}
	for _, file := range b.files {
		if file.earlier != "" {
			_ = os.Remove(file.earlier)
		}
	}
	*b = Batch{}
	return nil
}

func (s *staged) place(keepEarlier bool) error {
	if info, err := os.Lstat(s.target); keepEarlier && err == nil && !info.IsDir() {
		s.earlier = spareName(s.target)
		if err := os.Rename(s.target, s.earlier); err != nil {
			return err
		}
	}
	err := os.Rename(s.draft, s.target)
	if err != nil && s.earlier != "" {
		s.undo()
	}
	return err
}

func (s *staged) undo() {
	if s.earlier == "" {
		_ = os.Remove(s.target)
	} else {
		_ = os.Rename(s.earlier, s.target)
	}
}

// Discard removes whatever was added and not committed.
func (b *Batch) Discard() {
	for _, file := range b.files {
		_ = os.Remove(file.draft)
	}
	for _, folder := range slices.Backward(b.folders) {
		_ = os.Remove(folder)
	}
	*b = Batch{}
}

func spareName(beside string) string {
	return filepath.Join(filepath.Dir(beside), ".sunder-"+rand.Text()[:12]+".tmp")
}

// failure names the file that was asked for, and not the draft that the system complained about.
func failure(path string, err error) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	} else if cause, ok := errors.AsType[*os.LinkError](err); ok {
		err = cause.Err
	}
	return fmt.Errorf("can't write %s: %w", path, err)
}
