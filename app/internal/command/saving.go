package command

import (
	"fmt"
	"io"
	"os"
	"slices"
	"sync"

	"github.com/sunder/sunder/internal/system/safefile"
)

// inputs are the files that a run has read. The window reads them on other goroutines.
type inputs struct {
	sync.Mutex
	files []os.FileInfo
	later []string // paths that the window will write
}

// protect marks files as read, so that a copy is kept of any that the run replaces.
func (c *console) protect(paths ...string) {
	c.inputs.Lock()
	defer c.inputs.Unlock()
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil {
			c.inputs.files = append(c.inputs.files, info)
		}
	}
}

// includes goes by the file and not by its name, so that no link or spelling hides it.
func (in *inputs) includes(path string) bool {
	info, err := os.Stat(path)
	in.Lock()
	defer in.Unlock()
	return err == nil && slices.ContainsFunc(in.files, func(input os.FileInfo) bool { return os.SameFile(input, info) })
}

// pendingSave is files that are in place, but are undone unless the command reports success.
type pendingSave struct {
	files safefile.Batch
	kept  [][2]string // each input that it replaces, and where the original is
}

func (s *pendingSave) keepIfInput(in *inputs, path string) error {
	if !in.includes(path) {
		return nil
	}
	spare, err := s.files.AddCopy(path)
	if err != nil {
		return fmt.Errorf("%s is an input, and its original could not be kept: %w", path, err)
	}
	s.kept = append(s.kept, [2]string{path, spare})
	return nil
}

func (s *pendingSave) commit(c *console) error {
	if err := s.files.Commit(); err != nil {
		return err
	}
	for _, kept := range s.kept {
		c.note("%s is an input too, so its original is kept as %s", kept[0], kept[1])
	}
	return nil
}

type createFile = func(path string, write func(io.Writer) error) error

// stage puts the files of a save in place, until [console.report] makes them final or the command fails.
func (c *console) stage(write func(createFile) error) error {
	save := &pendingSave{}
	err := write(func(path string, content func(io.Writer) error) error {
		if err := save.keepIfInput(&c.inputs, path); err != nil {
			return err
		}
		return save.files.Add(path, content)
	})
	if err == nil {
		err = save.files.Place()
	}
	if err != nil {
		save.files.Discard()
		return err
	}
	c.pending = append(c.pending, save)
	return nil
}

func (c *console) commitSaves() error {
	for _, save := range c.pending {
		if err := save.commit(c); err != nil {
			return err
		}
	}
	c.pending = nil
	return nil
}

func (c *console) undoSaves() {
	for _, save := range slices.Backward(c.pending) {
		save.files.Discard()
	}
	c.pending = nil
}

// keepIfInput copies a file that the run has read and that other code is about to replace.
func (c *console) keepIfInput(path string) error {
	var save pendingSave
	defer save.files.Discard()
	if err := save.keepIfInput(&c.inputs, path); err != nil {
		return err
	}
	return save.commit(c)
}

// willWrite names the window's outputs, which any model that it goes on to load may turn out to use.
func (c *console) willWrite(paths ...string) { c.inputs.later = paths }

// haveRead protects a model's files, and copies at once any that the window will replace.
func (c *console) haveRead(paths []string) error {
	var exposed []string
	for _, path := range c.inputs.later {
		if !c.inputs.includes(path) { // or it has been copied already
			exposed = append(exposed, path)
		}
	}
	c.protect(paths...)
	for _, path := range exposed {
		if err := c.keepIfInput(path); err != nil {
			return err
		}
	}
	return nil
}
