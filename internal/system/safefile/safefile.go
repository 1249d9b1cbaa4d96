// Package safefile writes files whole or not at all, even when the program is interrupted.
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
	"strconv"
	"strings"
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
	placed  int               // how many of them are in place
	folders []string          // those that the batch made, outermost first
	hidden  map[string]string // by folder: the one within it that holds its drafts
	writing *os.File
}

// staged is a finished file that waits near its target, so that a rename puts it in place.
type staged struct {
	path, target, draft string
	earlier             string // where the file that it replaced waits until the batch is done
}

// Add writes a file that takes its place at [Batch.Commit]. A file that it
// replaces passes on its permissions, and a link stays a link, even if it leads to nothing yet.
func (b *Batch) Add(path string, write func(io.Writer) error) error {
	file, err := b.create(path)
	if err != nil {
		return failure(path, err)
	}
	err = fill(file, write)

	unfinished.Lock()
	defer unfinished.Unlock()
	b.writing = nil
	if err != nil {
		_ = os.Remove(file.Name())
		b.files = b.files[:len(b.files)-1]
		return failure(path, err)
	}
	return nil
}

func (b *Batch) create(path string) (*os.File, error) {
	unfinished.Lock()
	defer unfinished.Unlock()
	unfinished.batches[b] = true

	target := resolved(path)
	existing, err := os.Stat(target)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return nil, err
	case existing.IsDir():
		return nil, errors.New("it is a folder")
	case !existing.Mode().IsRegular():
		return nil, errors.New("it is not an ordinary file")
	case existing.Mode().Perm()&0o222 == 0:
		return nil, errors.New("it is read-only")
	}
	hidden, err := b.hiddenFolder(filepath.Dir(target))
	if err != nil {
		return nil, err
	}
	file, err := os.OpenFile(filepath.Join(hidden, strconv.Itoa(len(b.files))), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return nil, err
	}
	if existing != nil {
		_ = file.Chmod(existing.Mode().Perm()) // some file systems have no permissions to keep
	}
	b.writing = file
	b.files = append(b.files, staged{path: path, target: target, draft: file.Name()})
	return file, nil
}

// Target returns the absolute path that writing to a path would write, by following its links. It need not exist.
func Target(path string) string {
	if absolute, err := filepath.Abs(resolved(path)); err == nil {
		return resolved(absolute)
	}
	return path
}

// resolved follows links, even to a file or folder that is yet to be made.
func resolved(path string) string {
	const mostLinks = 40 // or they are a loop, which the system will report
	var missing string
	for links := 0; links < mostLinks; {
		if found, err := filepath.EvalSymlinks(path); err == nil {
			return filepath.Join(found, missing)
		}
		folder, name := filepath.Split(strings.TrimRightFunc(path, func(r rune) bool { return r == '/' || r == filepath.Separator }))
		switch target, err := os.Readlink(folder + name); {
		case err == nil && filepath.IsAbs(target):
			path, links = target, links+1
		case err == nil:
			path, links = folder+target, links+1 // joining would take ".." back through a linked folder
		case folder == "" || name == "":
			return filepath.Join(path, missing)
		default:
			path, missing = folder, filepath.Join(name, missing)
		}
	}
	return filepath.Join(path, missing)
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

// hiddenFolder keeps a folder's drafts together, so that even a power cut leaves only one thing to remove.
func (b *Batch) hiddenFolder(folder string) (string, error) {
	if hidden, made := b.hidden[folder]; made {
		return hidden, nil
	}
	if err := b.makeFolder(folder); err != nil {
		return "", err
	}
	hidden := filepath.Join(folder, ".sunder-"+rand.Text()[:12]+".tmp")
	if err := os.Mkdir(hidden, 0o777); err != nil {
		return "", err
	}
	if b.hidden == nil {
		b.hidden = map[string]string{}
	}
	b.hidden[folder] = hidden
	return hidden, nil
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

// Place puts the files in place in the order they were added, so add a file after those it
// refers to. Until [Batch.Commit], [Batch.Discard] still puts back what they replaced.
func (b *Batch) Place() error {
	unfinished.Lock()
	defer unfinished.Unlock()
	for ; b.placed < len(b.files); b.placed++ {
		file := &b.files[b.placed]
		if err := file.place(); err != nil {
			b.putBack()
			return failure(file.path, err)
		}
	}
	return nil
}

// Commit places the files for good. If one fails, those before it are put back.
func (b *Batch) Commit() error {
	if err := b.Place(); err != nil {
		return err
	}
	unfinished.Lock()
	defer unfinished.Unlock()
	for _, file := range b.files {
		if file.earlier != "" {
			_ = os.Remove(file.earlier)
		}
	}
	b.folders = nil
	b.end()
	return nil
}

// Discard undoes whatever was not committed.
func (b *Batch) Discard() {
	unfinished.Lock()
	defer unfinished.Unlock()
	b.discard()
}

func (b *Batch) discard() {
	if b.writing != nil {
		_ = b.writing.Close() // Windows can't remove an open file
	}
	b.putBack()
	for _, file := range b.files {
		_ = os.Remove(file.draft)
	}
	b.end()
}

func (b *Batch) putBack() {
	for _, file := range slices.Backward(b.files[:b.placed]) {
		file.undo()
	}
	b.placed = 0
}

// end removes only folders that are empty, so a file that could not be put back is not lost.
func (b *Batch) end() {
	for _, hidden := range b.hidden {
		_ = os.Remove(hidden)
	}
	for _, folder := range slices.Backward(b.folders) {
		_ = os.Remove(folder)
	}
	*b = Batch{}
	delete(unfinished.batches, b)
}

func (s *staged) place() error {
	if err := s.setAside(); err != nil {
		return err
	}
	err := os.Rename(s.draft, s.target)
	if err != nil && s.earlier != "" {
		s.undo()
	}
	return err
}

// setAside prefers a second link to a move, so that there is no moment with no file at the target.
func (s *staged) setAside() error {
	if info, err := os.Lstat(s.target); err != nil || info.IsDir() {
		return nil
	}
	s.earlier = s.draft + ".old"
	if os.Link(s.target, s.earlier) == nil {
		return nil
	}
	return os.Rename(s.target, s.earlier)
}

func (s *staged) undo() {
	if s.earlier == "" {
		_ = os.Remove(s.target)
	} else if os.Rename(s.earlier, s.target) == nil {
		_ = os.Remove(s.earlier) // renaming one link of a file to another leaves both
	}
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
