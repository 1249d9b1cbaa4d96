package record

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
)

// ModelFile is the path of a model or a save, with slashes, and the SHA-256 of its bytes.
type ModelFile struct{ path, sum string }

func (m ModelFile) String() string { return fmt.Sprintf("%s %q", m.sum, m.path) }

func parseModelFile(text string) (ModelFile, error) {
	sum, quoted := firstWord(text)
	path, err := strconv.Unquote(quoted)
	if err != nil || path == "" {
		return ModelFile{}, fmt.Errorf("%.40q is not a path in quotes", quoted)
	}
	return ModelFile{path, sum}, checkHex(sum, sha256.Size)
}

// Identify hashes a model's file.
func Identify(path string) (ModelFile, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return ModelFile{}, fmt.Errorf("%s is not an ordinary file", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return ModelFile{}, err
	}
	defer func() { _ = file.Close() }() // it was only read
	hash := sha256.New()
	_, err = io.Copy(hash, file)
	return ModelFile{path, hex.EncodeToString(hash.Sum(nil))}, err
}

// in returns the file's path, for a record in a folder.
func (m ModelFile) in(folder string) string {
	path := filepath.FromSlash(m.path)
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(folder, path)
}

// locate returns the path of a model of the record in a folder, if the file is still as it was.
func (m ModelFile) locate(folder string) (string, error) {
	path := m.in(folder)
	found, err := Identify(path)
	if err != nil {
		return "", fmt.Errorf("a file that it needs is missing: %w", err)
	}
	if found.sum != m.sum {
		return "", fmt.Errorf("%s has changed since it was recorded", path)
	}
	return path, nil
}

// from gives the model's path from a record's folder, so that the two can be moved together.
func (m ModelFile) from(folder string) ModelFile {
	path := filepath.Join(RealFolder(m.path), filepath.Base(m.path))
	if relative, err := filepath.Rel(folder, path); err == nil {
		path = relative
	}
	return ModelFile{filepath.ToSlash(path), m.sum}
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
