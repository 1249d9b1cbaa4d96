// Package saves keeps the demo's saved games in files. Its errors name the file.
package saves

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/sunder/sunder/internal/system/safefile"
	"github.com/sunder/sunder/internal/system/task"
	"github.com/sunder/sunder/scene"
)

// QuickPath returns where the quick save is, which is the same from any working folder unless a path is given.
func QuickPath(given string) (string, error) {
	if given != "" {
		return given, nil
	}
	folder, err := os.UserConfigDir()
	if err != nil {
		return "", fmt.Errorf("the quick save has no place, so give --save FILE: %w", err)
	}
	return filepath.Join(folder, "sunder", "quick.save"), nil
}

// open refuses a pipe or a device, which could keep the game waiting for ever.
func open(path string) (*os.File, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("there is no save at %s", path)
	case err == nil && !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not an ordinary file", path)
	}
	return os.Open(path)
}

// Is reports whether a file is a save, by its contents.
func Is(path string) bool {
	file, err := open(path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()              // it was only read
	start, _ := io.ReadAll(io.LimitReader(file, 16)) // what can't be read is no save
	return scene.IsSave(start)
}

// Read loads a game, and copies the bytes that it read to a writer, which may be [io.Discard].
func Read(path string, copyTo io.Writer) (*scene.World, error) {
	file, err := open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // it was only read
	var world *scene.World
	fault := task.Try(func() { world, err = scene.Load(io.TeeReader(file, copyTo)) }) // the game in play must outlive any file
	if err := cmp.Or(fault, err); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return world, nil
}

// Write stores a save whole or not at all. It replaces nothing but an earlier one.
func Write(path string, save []byte) error {
	if info, err := os.Stat(path); err == nil && (info.Size() > 0 || !info.Mode().IsRegular()) && !Is(path) {
		return fmt.Errorf("%s is there already, and is not a save", path)
	}
	return safefile.Write(path, func(to io.Writer) error {
		_, err := to.Write(save)
		return err
	})
}
