package flat

import (
	"bytes"
	"fmt"
	"io"
	"maps"
	"path"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/mesh/meshio"
)

// File is a file in memory.
type File struct {
	Name  string `wire:"required"` // a model's extension gives its format: glb, gltf, obj, ply or stl
	Bytes []byte `wire:"required"`
}

// ReadOptions choose how a model is read.
type ReadOptions struct {
	Beside []File   // the buffers, materials and textures that it names
	Only   []string // the names of the objects to keep, in which * stands for any text
	Scale  float64  // m for each of its units; zero means 1
	ZUp    bool     // its z is up
}

// Model is what a file holds.
type Model struct {
	Mesh     *Mesh // of all its objects, each in its place
	Name     string
	Credit   string   // what a copy must say of its author and licence; a GLB of its pieces does
	Warnings []string // what was missing, skipped or assumed
}

// ReadModel reads a model from memory.
func (*Sunder) ReadModel(file File, options ReadOptions) (Model, error) {
	model, err := options.load(file, meshio.LoadOptions{})
	if err != nil {
		return Model{}, err
	}
	return Model{&Mesh{model.Mesh, model.Credit()}, model.Name, model.Credit(), model.Warnings}, nil
}

func (o ReadOptions) load(file File, how meshio.LoadOptions) (*meshio.Model, error) {
	inFolder := func(name string) string { return path.Clean("/" + strings.ReplaceAll(name, `\`, "/"))[1:] }
	folder := fstest.MapFS{}
	for _, f := range append(o.Beside, file) {
		folder[inFolder(f.Name)] = &fstest.MapFile{Data: f.Bytes}
	}
	how.Only, how.Scale, how.ZUp, how.Recentre = o.Only, o.Scale, o.ZUp, true
	return how.Load(folder, inFolder(file.Name))
}

// GLB returns a file with a node for each mesh.
func (*Sunder) GLB(meshes []*Mesh) ([]byte, error) {
	credits := map[string]bool{}
	for _, m := range meshes {
		credits[m.credit] = true
	}
	return writeGLB(each(meshes, func(m *Mesh) meshio.Piece { return meshio.Piece{Mesh: m.native} }), credits)
}

// GLB returns a file with a node for each piece, where it is now. It leaves out scenery and the terrain.
func (w *World) GLB() ([]byte, error) {
	var pieces []meshio.Piece
	for p := range w.native.Pieces() {
		if !p.Scenery && !p.Terrain {
			place := fmath.QuatToMat4(p.Rotation)
			copy(place[12:], p.Position[:])
			pieces = append(pieces, meshio.Piece{Mesh: p.Mesh.Transformed(place), Density: float32(p.Material.Density)})
		}
	}
	return writeGLB(pieces, w.credits)
}

func writeGLB(pieces []meshio.Piece, credits map[string]bool) ([]byte, error) {
	for i := range pieces {
		pieces[i].Name = fmt.Sprint("piece_", i)
	}
	var file bytes.Buffer
	options := meshio.SaveOptions{
		Copyright: joined(credits),
		Create:    func(_ string, write func(io.Writer) error) error { return write(&file) },
	}
	_, err := options.Save("pieces.glb", pieces)
	return file.Bytes(), err
}

func joined(credits map[string]bool) string {
	return strings.TrimPrefix(strings.Join(slices.Sorted(maps.Keys(credits)), "; "), "; ")
}
