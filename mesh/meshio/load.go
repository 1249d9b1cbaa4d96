package meshio

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/mesh"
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
	Objects     []Object // nil unless [LoadOptions.Objects] is set

	Bodies []*mesh.Body // those that a glTF file declares by OMI_physics_body, even any that draw nothing
	Body   *mesh.Body   // the one that all the objects are part of, or nil

	Origin     [3]float64      // where zero lies in the file's own world; see [LoadOptions.Recentre]
	Copyright  string          // the credit that a licence may require copies to keep; see [Model.Credit]
	Extras     json.RawMessage // the glTF extras that all the objects have in common, or nil
	FileExtras json.RawMessage // those of the file itself, which may name its author and licence
	Files      []string        // the model's file and all others that were read, as paths for the same loader
}

// LoadOptions choose what is read from a file. The zero value reads all of it into [Model.Mesh], as it is.
type LoadOptions struct {
	Objects  bool // also give each object by itself, in [Model.Objects]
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
	from := &source{fsys: fsys, name: name, options: o}
	model, err := from.load()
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

// contents is the chosen objects of a file that has been parsed, in the frame that the options ask for.
type contents interface {
	names() []string
	bounds() geom.Box
	whole() (mesh.Data, error)
	objects() ([]Object, error)
}

func (s *source) load() (*Model, error) {
	if scale := s.options.Scale; scale < 0 || !geom.Finite(scale) {
		return nil, fmt.Errorf("the scale is %g; it must be finite and above zero", scale)
	}
	found, err := s.parse()
	if err != nil {
		return nil, err
	}
	s.reached(parsingShare)
	s.model.Name = stem(s.name)
	s.model.ObjectNames = found.names()
	if s.options.Objects {
		if s.model.Objects, err = found.objects(); err != nil {
			return nil, err
		}
	}
	if !s.options.SkipMesh {
		// This is the last use of the file's bytes, so mending can have their memory.
		data, err := found.whole()
		if err != nil {
			return nil, err
		}
		if err := s.setMesh(data); err != nil {
			return nil, err
		}
	}
	s.reached(1)
	model := s.model
	return &model, nil
}

func (s *source) parse() (contents, error) {
	size, err := s.size(s.name, maxModelBytes)
	if err != nil {
		return nil, err
	}
	f, err := formatOf(path.Ext(s.name))
	if err != nil {
		return nil, err
	}
	if f.peek != nil {
		if err := admit(f.peek(s.head(), size)); err != nil {
			return nil, err
		}
	}
	found, err := s.parseAs(f)
	if err != nil || !s.checkDistance(found.bounds()) {
		return found, err
	}
	return s.parseAs(f) // about the new origin, before any number is rounded
}

// parseAs keeps no hold on the file's bytes, so that a reader can let go of them.
func (s *source) parseAs(f format) (contents, error) {
	content, err := s.read(s.name, maxModelBytes)
	if err != nil {
		return nil, err
	}
	if len(content) == 0 {
		return nil, errors.New("the file is empty")
	}
	return f.read(s, content)
}

func (s *source) setMesh(data mesh.Data) (err error) {
	m := &s.model
	mending := mesh.MendOptions{Progress: func(done float64) { s.reached(parsingShare + (1-parsingShare)*done) }}
	m.Mesh, m.Report, err = mending.Mend(data)
	if err != nil || s.skeleton == nil {
		return err
	}
	if m.Rig, err = s.rigOf(m.Mesh); err != nil {
		return err
	}
	m.Mesh, err = m.Mesh.Posed(m.Rig.Pose(nil, 0))
	return err
}

func (s *source) rigOf(skin *mesh.Mesh) (*mesh.Rig, error) {
	rig := &mesh.Rig{Mesh: skin, Skeleton: s.skeleton, Animations: s.animations}
	return rig, rig.Check()
}

func stem(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }
