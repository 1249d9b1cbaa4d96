package meshio

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/sunder/sunder/mesh"
)

// Model is what a file holds, with all its objects and groups in one mesh.
type Model struct {
	Name     string     // the file's name, with no folder or extension
	Mesh     *mesh.Mesh // mended, in world space, at rest
	Rig      *mesh.Rig  // nil unless the file has a skin or an animation
	Report   mesh.Report
	Warnings []string // what was missing, skipped or assumed
}

// Load reads a model, with the materials and textures that it names. Those are
// sought within fsys only, and one that is missing or unreadable is a warning.
// An error names the file, the place in it and the cause.
func Load(fsys fs.FS, name string) (*Model, error) {
	from := &source{fsys: fsys, name: name}
	model, err := from.load()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return model, nil
}

// LoadFile is [Load] for a path of the operating system. The model may name files in folders above its own.
func LoadFile(path string) (*Model, error) { return Load(disk{}, filepath.ToSlash(path)) }

// disk differs from [os.DirFS] in taking any path that the system does.
type disk struct{}

func (disk) Open(name string) (fs.File, error)     { return os.Open(filepath.FromSlash(name)) }
func (disk) Stat(name string) (fs.FileInfo, error) { return os.Stat(filepath.FromSlash(name)) }

func (s *source) load() (*Model, error) {
	if err := s.check(s.name, maxModelBytes); err != nil {
		return nil, err
	}
	f, err := formatOf(path.Ext(s.name))
	if err != nil {
		return nil, err
	}
	content, err := s.read(s.name, maxModelBytes)
	if err != nil {
		return nil, err
	}
	if len(content) == 0 {
		return nil, errors.New("the file is empty")
	}
	data, err := f.read(s, content)
	if err != nil {
		return nil, err
	}
	return s.model(data)
}

func (s *source) model(data mesh.Data) (*Model, error) {
	m, report, err := mesh.Mend(data)
	if err != nil {
		return nil, err
	}
	model := &Model{Name: stem(s.name), Mesh: m, Report: report, Warnings: s.warnings}
	if s.skeleton == nil {
		return model, nil
	}
	model.Rig = &mesh.Rig{Mesh: m, Skeleton: s.skeleton, Animations: s.animations}
	if err := model.Rig.Check(); err != nil {
		return nil, err
	}
	if model.Mesh, err = m.Posed(model.Rig.Pose(nil, 0)); err != nil {
		return nil, err
	}
	return model, nil
}

func stem(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }
