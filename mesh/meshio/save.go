package meshio

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/sunder/sunder/internal/geom"
	"github.com/sunder/sunder/internal/safefile"
	"github.com/sunder/sunder/mesh"
)

// Piece is a named mesh to save. Characters that the format can't hold in a name become underscores.
type Piece struct {
	Name string
	Mesh *mesh.Mesh

	// Only glTF holds the rest. There a rigid piece is a node with its pivot at its centre of mass, and
	// every piece has the extras mass, volume, centre, inertia, neighbours and neighbour_names.

	Density   float32     // kg/m³; zero means 1000
	Colliders []mesh.Data // convex hulls, in the mesh's coordinates
	Rig       *mesh.Rig   // if set, it is written in place of Mesh, with its skin and animations
}

const defaultDensity = 1000

func (p Piece) check() error {
	switch {
	case p.Mesh == nil:
		return fmt.Errorf("the piece %q has no mesh", p.Name)
	case p.Density < 0 || !geom.Finite(p.Density):
		return fmt.Errorf("the piece %q has the density %g; it must be finite and not negative", p.Name, p.Density)
	case p.Rig != nil:
		if err := p.Rig.Check(); err != nil {
			return fmt.Errorf("the rig of the piece %q: %w", p.Name, err)
		}
	}
	return nil
}

// Save writes pieces to one file, in their own coordinates and with enough
// digits to read back the same. In glTF, where a vertex is relative to its piece's
// pivot, one under half as far from zero as the pivot, along an axis, may move
// by half a float32 step of the piece's size.
//
// Materials and textures that need files of their own go beside it. They never
// replace a different file, which another model may use: they take a numbered
// name. All the files appear whole, or after an error none does.
func Save(path string, pieces []Piece) error {
	f, err := formatFor(filepath.Ext(path), pieces)
	if err != nil {
		return fmt.Errorf("can't write %s: %w", path, err)
	}
	to := output{folder: filepath.Dir(path), stem: stem(filepath.Base(path)), whole: assembly{pieces: pieces}}
	defer to.files.Discard()
	if err := f.write(&to, filepath.Base(path), pieces); err != nil {
		return err
	}
	return to.files.Commit()
}

// SaveEach is like [Save], but writes a file for each piece into a folder, in
// one of the [Formats]. It returns their paths, which follow the pieces' names.
func SaveEach(folder, format string, pieces []Piece) ([]string, error) {
	f, err := formatFor(format, pieces)
	if err != nil {
		return nil, fmt.Errorf("can't write %s: %w", folder, err)
	}
	to := output{folder: folder, stem: "materials", whole: assembly{pieces: pieces}}
	defer to.files.Discard()
	var paths []string
	taken := nameSet{}
	for i, piece := range pieces {
		file := taken.claim(fileName(piece.Name, "piece")) + "." + f.name
		to.first = i
		if err := f.write(&to, file, pieces[i:i+1]); err != nil {
			return nil, err
		}
		paths = append(paths, filepath.Join(folder, file))
	}
	if err := to.files.Commit(); err != nil {
		return nil, err
	}
	return paths, nil
}

func formatFor(extension string, pieces []Piece) (format, error) {
	if len(pieces) == 0 {
		return format{}, errors.New("there are no pieces")
	}
	for _, piece := range pieces {
		if err := piece.check(); err != nil {
			return format{}, err
		}
	}
	return formatOf(extension)
}

// output is the folder that a save writes to, as every format's writer sees it.
type output struct {
	folder   string
	stem     string // for the names of files that go with the model
	whole    assembly
	first    int // the place in whole of the first piece of the file being written
	files    safefile.Batch
	attached map[string]attachment // by name in lower case, which some file systems take for the same
}

type attachment struct {
	name    string
	content []byte
}

func (o *output) create(file string, write func(io.Writer) error) error {
	return o.files.Add(filepath.Join(o.folder, file), write)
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
