// Package output is what every writer needs: the pieces, and a folder that gets all its files or none.
package output

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/surface/poly"
	"github.com/sunder/sunder/internal/system/memory"
	"github.com/sunder/sunder/internal/system/safefile"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio/internal/credit"
	"github.com/sunder/sunder/mesh/meshio/internal/lex"
	"github.com/sunder/sunder/mesh/meshio/internal/look"
	"github.com/sunder/sunder/mesh/meshio/internal/naming"
)

// Piece is a meshio.Piece that has been checked.
type Piece struct {
	Name       string
	Mesh, Flat *mesh.Mesh
	Children   []Piece
	Density    float32
	Colliders  []mesh.Data
	Body       *mesh.Body
	Rig        *mesh.Rig
	Extras     json.RawMessage
	Fixed      bool
	Motion     []Key
}

// Key is a meshio.Key.
type Key struct {
	Time     float32
	Position mgl32.Vec3
	Rotation mgl32.Quat
}

// LeavesOf returns the pieces that have no children, which are those whose meshes are written.
func LeavesOf(pieces []Piece) (leaves []Piece) {
	for _, piece := range pieces {
		if len(piece.Children) == 0 {
			leaves = append(leaves, piece)
		} else {
			leaves = append(leaves, LeavesOf(piece.Children)...)
		}
	}
	return leaves
}

// MaterialsOf returns each distinct material once, in order.
func MaterialsOf(leaves []Piece) (distinct []mesh.Material) {
	seen, shared := map[mesh.Material]bool{}, map[*mesh.Material]int{}
	for _, piece := range leaves {
		all := (*poly.Mesh[mesh.Material])(piece.Mesh).Materials()
		done := min(shared[&all[0]], len(all)) // pieces of one model share their list
		shared[&all[0]] = max(len(all), done)
		for _, material := range all[done:] {
			if !seen[material] {
				seen[material] = true
				distinct = append(distinct, material)
			}
		}
	}
	return distinct
}

// AdmitSave refuses pieces whose plain buffers won't fit in memory.
func AdmitSave(pieces []Piece) error {
	const whileWritten, untilDone = 200, 80 // bytes for a triangle of the piece in hand, and for one of any other
	var largest, total int64
	for _, leaf := range LeavesOf(pieces) {
		triangles := int64(leaf.Mesh.TriangleCount())
		largest, total = max(largest, triangles), total+triangles
	}
	if err := memory.Check(whileWritten*largest + untilDone*total); err != nil {
		return fmt.Errorf("with %d triangles, it %w", total, err)
	}
	return nil
}

// Options are meshio.SaveOptions.
type Options struct {
	Copyright              string
	FileExtras             json.RawMessage
	Origin                 [3]float64
	Physics, ShareTextures bool
	Create                 func(path string, write func(io.Writer) error) error
}

// File is a model to write, with the run of the save's pieces that it holds.
type File struct {
	Name       string
	First, End int
}

// Save is a save into one folder, as every format's writer sees it.
type Save struct {
	Options  Options
	Folder   string
	Stem     string // for the names of files that go with the models
	Pieces   []Piece
	Files    []File
	Warnings []string

	batch    safefile.Batch
	attached map[string]attachment // by name in lower case, which some file systems take for the same
}

// Run has a format write the files. They all appear, or after an error none does.
func (o *Save) Run(write func(*Save) error) error {
	defer o.batch.Discard()
	o.attached = map[string]attachment{}
	if err := write(o); err != nil {
		return err
	}
	return o.batch.Commit()
}

// Leaves returns the pieces whose meshes go in a file.
func (o *Save) Leaves(file File) []Piece {
	return LeavesOf(o.Pieces[file.First:file.End])
}

// Warn notes what the format can't hold, or holds at a cost, once.
func (o *Save) Warn(format string, args ...any) {
	o.Warnings = naming.WithWarning(o.Warnings, fmt.Sprintf(format, args...))
}

// Credit is one line for a comment, or empty.
func (o *Save) Credit() string {
	line := credit.Of(o.Options.Copyright, o.Options.FileExtras)
	if line == "" {
		return ""
	}
	return credit.Mark + naming.Label(line, "")
}

// AppendPosition adds a point's coordinates as text, back at the model's origin.
func (o *Save) AppendPosition(line []byte, p mgl32.Vec3) []byte {
	for axis, origin := range o.Options.Origin {
		if origin == 0 {
			line = lex.AppendNumber(line, p[axis])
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

// Create writes a file in the folder.
func (o *Save) Create(file string, write func(io.Writer) error) error {
	path := filepath.Join(o.Folder, file)
	if o.Options.Create != nil {
		return o.Options.Create(path, write)
	}
	return o.batch.Add(path, write)
}

// CreateBuffered is for a writer whose only errors are those of the disk.
func (o *Save) CreateBuffered(file string, write func(*bufio.Writer)) error {
	return o.Create(file, func(destination io.Writer) error {
		w := bufio.NewWriter(destination)
		write(w)
		return w.Flush()
	})
}

// CreateEach writes all the models, with [Save.CreateBuffered].
func (o *Save) CreateEach(write func(*bufio.Writer, File)) error {
	for _, file := range o.Files {
		if err := o.CreateBuffered(file.Name, func(w *bufio.Writer) { write(w, file) }); err != nil {
			return err
		}
	}
	return nil
}

// Attach stores a file that the model refers to, under the first name that is free or already holds the same.
func (o *Save) Attach(stem, extension string, content []byte) (string, error) {
	for attempt := 1; ; attempt++ {
		name := naming.Numbered(stem, attempt) + extension
		key, path := strings.ToLower(name), filepath.Join(o.Folder, name)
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
		return name, o.Create(name, func(w io.Writer) error {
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

// CanUse reports whether a format other than glTF has any use for a texture, which may be nil. It warns of one that is lost.
func (o *Save) CanUse(texture *mesh.Texture) bool {
	if texture.OnlyKTX2() {
		o.Warn("only glb and gltf keep KTX2 textures; to have them here, first convert the model with " +
			"`npx @gltf-transform/cli ktxdecompress IN.glb OUT.glb`, which needs the ktx program of KTX-Software")
	}
	return texture != nil && !texture.OnlyKTX2()
}

// AttachTexture takes the extension from the content, so that a name can't make an image pass for another kind of file.
func (o *Save) AttachTexture(texture *mesh.Texture) (string, error) {
	kind, err := look.ImageFormat(texture.Data)
	if err != nil {
		return "", fmt.Errorf("can't write the texture %q: %w", texture.Name, err)
	}
	if kind == "jpeg" {
		kind = "jpg"
	}
	return o.Attach(naming.File(naming.Stem(strings.ReplaceAll(texture.Name, `\`, "/")), "texture"), "."+kind, texture.Data)
}
