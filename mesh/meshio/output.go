package meshio

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/system/safefile"
	"github.com/sunder/sunder/mesh"
)

// output is the folder that a save writes to, as every format's writer sees it.
type output struct {
	options  SaveOptions
	format   format
	folder   string
	stem     string  // for the names of files that go with the model
	pieces   []Piece // all of the save, which may span many files
	first    int     // the first of them in the file being written
	files    safefile.Batch
	attached map[string]attachment // by name in lower case, which some file systems take for the same
	warnings []string
	crowded  []string // the pieces with more than two faces on an edge

	// What all the files share is made once, by the first that needs it.
	whole   *assembly
	library *mtlLibrary
	images  map[imageID]*writtenImage
}

func (o *output) warn(format string, args ...any) {
	if len(o.warnings) < maxWarnings {
		enlistOnce(&o.warnings, fmt.Sprintf(format, args...))
	}
}

func (o *output) commit(paths []string) (Saved, error) {
	o.warnOfCopies()
	o.warnOfCrowdedEdges()
	if err := o.files.Commit(); err != nil {
		return Saved{}, err
	}
	return Saved{Files: paths, Warnings: o.warnings}, nil
}

// creditMark starts the comment that holds a copyright, in the formats with no place for one.
const creditMark = "Credit: "

// credit is one line for a comment, or empty.
func (o *output) credit() string {
	credit := creditOf(o.options.Copyright, o.options.FileExtras)
	if credit == "" {
		return ""
	}
	return creditMark + label(credit, "")
}

// appendPosition adds a point's coordinates as text, back at the model's origin.
func (o *output) appendPosition(line []byte, p mgl32.Vec3) []byte {
	for axis, origin := range o.options.Origin {
		if origin == 0 {
			line = appendNumber(line, p[axis])
		} else {
			line = strconv.AppendFloat(append(line, ' '), origin+float64(p[axis]), 'f', -1, 64)
		}
	}
	return line
}

type attachment struct {
	name    string
	content []byte
}

func (o *output) create(file string, write func(io.Writer) error) error {
	path := filepath.Join(o.folder, file)
	if o.options.Create != nil {
		return o.options.Create(path, write)
	}
	return o.files.Add(path, write)
}

// attach stores a file that the model refers to, under the first name that is free or already holds the same.
func (o *output) attach(stem, extension string, content []byte) (string, error) {
	if o.attached == nil {
		o.attached = map[string]attachment{}
	}
	for attempt := 1; ; attempt++ {
		name := numbered(stem, attempt) + extension
		key, path := strings.ToLower(name), filepath.Join(o.folder, name)
		if earlier, taken := o.attached[key]; taken {
			if bytes.Equal(earlier.content, content) {
				return earlier.name, nil
			}
			continue
		}
		info, err := os.Lstat(path)
		if err == nil && !holds(path, info, content) {
			continue
		}
		o.attached[key] = attachment{name, content}
		if err == nil {
			return name, nil
		}
		return name, o.create(name, func(w io.Writer) error {
			_, err := w.Write(content)
			return err
		})
	}
}

func holds(path string, info fs.FileInfo, content []byte) bool {
	if !info.Mode().IsRegular() || info.Size() != int64(len(content)) {
		return false
	}
	existing, err := os.ReadFile(path)
	return err == nil && bytes.Equal(existing, content)
}

// attachTexture takes the extension from the content, so that a name can't make an image pass for another kind of file.
func (o *output) attachTexture(texture *mesh.Texture) (string, error) {
	kind, err := imageFormat(texture.Data)
	if err != nil {
		return "", fmt.Errorf("can't write the texture %q: %w", texture.Name, err)
	}
	if kind == "jpeg" {
		kind = "jpg"
	}
	return o.attach(fileName(stem(strings.ReplaceAll(texture.Name, `\`, "/")), "texture"), "."+kind, texture.Data)
}
