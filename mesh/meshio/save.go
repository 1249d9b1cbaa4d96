package meshio

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"
)

// SaveOptions say what else goes into a file. The zero value adds nothing.
type SaveOptions struct {
	Copyright  string          // glTF has a place for it; elsewhere it is a comment or a title
	FileExtras json.RawMessage // the extras of a glTF file's asset; elsewhere an author and a licence among them join Copyright
	Origin     [3]float64      // it is added to every position, with all its digits

	// Physics makes each piece of a glTF file a rigid body with its Colliders, by the optional extensions
	// OMI_physics_body and OMI_physics_shape.
	Physics bool

	// ShareTextures makes GLB files refer to images beside them, as the other formats do, and not each hold a copy.
	ShareTextures bool

	// Create, if set, is given each file to write, after any that it refers to. The save then changes nothing
	// on the disk itself, though it still picks names for materials and textures that are free there.
	Create func(path string, write func(io.Writer) error) error
}

// SaveOptions returns those that give pieces of the model its credit, and put them back at its origin.
func (m *Model) SaveOptions() SaveOptions {
	return SaveOptions{Copyright: m.Copyright, FileExtras: m.FileExtras, Origin: m.Origin}
}

// Saved is the outcome of a save.
type Saved struct {
	Files    []string // the models, without the materials and textures beside them
	Warnings []string // what the format could not hold, or holds at a cost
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
	_, err := SaveOptions{}.Save(path, pieces)
	return err
}

// SaveEach is like [Save], but writes a file for each piece into a folder, in
// one of the [Formats]. It returns their paths, which follow the pieces' names.
// A piece's children are in its file.
func SaveEach(folder, format string, pieces []Piece) ([]string, error) {
	saved, err := SaveOptions{}.SaveEach(folder, format, pieces)
	return saved.Files, err
}

// Save is the function [Save], with options.
func (o SaveOptions) Save(path string, pieces []Piece) (Saved, error) {
	to, err := o.begin(filepath.Dir(path), filepath.Ext(path), pieces)
	if err != nil {
		return Saved{}, fmt.Errorf("can't write %s: %w", path, err)
	}
	defer to.files.Discard()
	to.stem = stem(filepath.Base(path))
	if err := to.format.write(to, filepath.Base(path), pieces); err != nil {
		return Saved{}, err
	}
	return to.commit([]string{path})
}

// SaveEach is the function [SaveEach], with options.
func (o SaveOptions) SaveEach(folder, format string, pieces []Piece) (Saved, error) {
	to, err := o.begin(folder, format, pieces)
	if err != nil {
		return Saved{}, fmt.Errorf("can't write %s: %w", folder, err)
	}
	defer to.files.Discard()
	to.stem = "materials"
	var paths []string
	taken := nameSet{}
	for i, piece := range pieces {
		file := taken.claim(fileName(piece.Name, "piece")) + "." + to.format.name
		to.first = i
		if err := to.format.write(to, file, pieces[i:i+1]); err != nil {
			return Saved{}, err
		}
		paths = append(paths, filepath.Join(folder, file))
	}
	return to.commit(paths)
}

func (o SaveOptions) begin(folder, extension string, pieces []Piece) (*output, error) {
	switch {
	case len(pieces) == 0:
		return nil, errors.New("there are no pieces")
	case !vecOf(o.Origin).Finite():
		return nil, errors.New("the origin is not finite")
	case len(o.FileExtras) > 0 && !json.Valid(o.FileExtras):
		return nil, errors.New("the file's extras are not JSON")
	}
	if err := checkPieces(pieces, 0); err != nil {
		return nil, err
	}
	f, err := formatOf(extension)
	if err != nil {
		return nil, err
	}
	if err := admitSave(pieces); err != nil {
		return nil, err
	}
	return &output{options: o, format: f, folder: folder, pieces: pieces}, nil
}
