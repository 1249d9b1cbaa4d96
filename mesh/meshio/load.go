package meshio

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio/internal/credit"
	"github.com/sunder/sunder/mesh/meshio/internal/input"
	"github.com/sunder/sunder/mesh/meshio/internal/naming"
)

// Model is what a file holds, with all its objects and groups in one mesh.
// Hidden nodes, and the colliders that engines know by their names, are left out.
type Model struct {
	Name     string     // the file's name, with no folder or extension
	Mesh     *mesh.Mesh // mended, in world space, at rest
	Rig      *mesh.Rig  // nil unless the file has a skin or an animation
	Report   mesh.Report
	Warnings []string // what was missing, skipped or assumed

	ObjectNames []string // of the objects that make up Mesh, in the file's order
	Objects     []Object // nil unless [LoadOptions.Objects] or Several asks for them

	Bodies []*mesh.Body // those that a glTF file declares by OMI_physics_body, even any that draw nothing
	Body   *mesh.Body   // the one that all the objects are part of, or nil
	Mass   float64      // kg, if the author gives a mass for every object; see [Object.Mass]

	Origin     [3]float64      // where zero lies in the file's own world; see [LoadOptions.Recentre]
	Copyright  string          // the credit that a licence may require copies to keep; see [Model.Credit]
	Extras     json.RawMessage // the glTF extras that all the objects have in common, or nil
	FileExtras json.RawMessage // those of the file itself, which may name its author and licence
	Files      []string        // the model's file and all others that were read, as paths for the same loader
}

// Credit returns one line with all that a copy of the model must say of its author and licence: its
// Copyright, and what its FileExtras add to that. It is empty if the file says nothing of them.
func (m *Model) Credit() string { return credit.Of(m.Copyright, m.FileExtras) }

// Object is one thing in a file: a glTF node or one of its instances, an OBJ object (or
// group, if the file has no objects), a solid of an ASCII STL, or a piece of Sunder's own PLY.
//
// Only glTF has transforms. Elsewhere, and for a skinned node, the mesh is in world space.
type Object struct {
	Name     string     // others may have the same; where the file gives none, it follows the file's name
	Mesh     *mesh.Mesh // mended, at rest, with scale and mirroring baked in; equal instances share one
	Position mgl32.Vec3
	Rotation mgl32.Quat
	Extras   json.RawMessage // the glTF node's own data, or nil
	Body     *mesh.Body      // the rigid body that the glTF file makes it part of, or nil
	Mass     *float64        // the kg in its extras, or its Body's, or nil; objects that weigh that together share the pointer
	Report   mesh.Report
}

// Transform returns the matrix that takes the object's mesh to world space.
func (o Object) Transform() mgl32.Mat4 {
	return mesh.Transform{Translation: o.Position, Rotation: o.Rotation, Scale: mgl32.Vec3{1, 1, 1}}.Mat4()
}

// LoadOptions choose what is read from a file. The zero value reads all of it into [Model.Mesh], as it is.
type LoadOptions struct {
	Objects  bool // also give each object by itself, in [Model.Objects]
	Several  bool // as Objects, but only if there is more than one, which saves work on the rest
	SkipMesh bool // leave Model.Mesh and Model.Rig nil, which saves making a copy of every instance

	// Only keeps just the objects with these names, in which * stands for any text. A glTF node
	// brings its descendants. It is an error if a name matches nothing.
	Only []string

	Scale float64 // metres for each of the file's units; zero means 1
	ZUp   bool    // the file's z is up, so (x, y, z) becomes (x, z, −y)

	// KeepUVs leaves a glTF file's UVs as they are, so every texture has its own [mesh.Texture.UVSet] and Transform.
	// Without it, those that all a material's textures agree on are applied to [mesh.Data.UVs].
	KeepUVs bool

	// Recentre moves a model that is too far from zero for float32, such as one in map
	// coordinates, and sets [Model.Origin]. Without it, such a model loses detail and gets a warning.
	Recentre bool

	// Progress, if not nil, is called on the caller's goroutine with the share of the work that is done. It never falls.
	Progress func(done float64)
}

// Load reads a model, with the materials and textures that it names. Those are
// sought within fsys only, and one that is missing or unreadable is a warning.
// An error names the file, the place in it and the cause.
func Load(fsys fs.FS, name string) (*Model, error) { return LoadOptions{}.Load(fsys, name) }

// LoadFile is [Load] for a path of the operating system. The model may name files in folders above its own.
func LoadFile(path string) (*Model, error) { return LoadOptions{}.LoadFile(path) }

// Load is the function [Load], with options.
func (o LoadOptions) Load(fsys fs.FS, name string) (*Model, error) {
	from := input.New(fsys, name, input.Options{Only: o.Only, Scale: o.Scale, ZUp: o.ZUp, KeepUVs: o.KeepUVs, Recentre: o.Recentre, Progress: o.Progress})
	model, err := o.load(from)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return model, nil
}

// LoadFile is the function [LoadFile], with options.
func (o LoadOptions) LoadFile(path string) (*Model, error) {
	return o.Load(disk{}, filepath.ToSlash(path))
}

// disk differs from [os.DirFS] in taking any path that the system does.
type disk struct{}

func (disk) Open(name string) (fs.File, error)     { return os.Open(filepath.FromSlash(name)) }
func (disk) Stat(name string) (fs.FileInfo, error) { return os.Stat(filepath.FromSlash(name)) }

func (o LoadOptions) load(from *input.Source) (*Model, error) {
	if o.Scale < 0 || !geom.Finite(o.Scale) {
		return nil, fmt.Errorf("the scale is %g; it must be finite and above zero", o.Scale)
	}
	size, err := from.Size(from.Name, input.MaxModelBytes)
	if err != nil {
		return nil, err
	}
	f, err := formatOf(path.Ext(from.Name))
	if err != nil {
		return nil, err
	}
	if f.peek != nil {
		if err := input.Admit(f.peek(from.Head(), size)); err != nil {
			return nil, err
		}
	}
	found, err := from.Parse(f.read)
	if err != nil {
		return nil, err
	}
	m := &Model{
		Name: naming.Stem(from.Name), ObjectNames: found.Names(), Bodies: from.Bodies, Body: from.Body, Mass: from.Mass,
		Origin: from.Origin, Copyright: from.Copyright, Extras: from.Extras, FileExtras: from.FileExtras,
	}
	if o.Objects || o.Several && len(m.ObjectNames) > 1 {
		objects, err := found.Objects()
		if err != nil {
			return nil, err
		}
		m.Objects = make([]Object, len(objects))
		for i, object := range objects {
			m.Objects[i] = Object(object)
		}
	}
	if !o.SkipMesh {
		// This is the last use of the file's bytes, so mending can have their memory.
		data, err := found.Whole()
		if err != nil {
			return nil, err
		}
		if err := m.setMesh(from, data); err != nil {
			return nil, err
		}
	}
	from.Reached(1)
	m.Warnings, m.Files = from.Warnings, from.Files
	return m, nil
}

func (m *Model) setMesh(from *input.Source, data mesh.Data) (err error) {
	mending := mesh.MendOptions{Progress: func(done float64) { from.Reached(input.ParsingShare + float64((1-input.ParsingShare)*done)) }}
	m.Mesh, m.Report, err = mending.Mend(data)
	if err != nil || from.Skeleton == nil {
		return err
	}
	if m.Rig, err = from.RigOf(m.Mesh); err != nil {
		return err
	}
	m.Mesh, err = m.Mesh.Posed(m.Rig.Pose(nil, 0))
	return err
}
