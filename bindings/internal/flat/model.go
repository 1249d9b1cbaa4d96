package flat

import (
	"path"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/sunder/sunder/level"
	"github.com/sunder/sunder/matter"
	"github.com/sunder/sunder/mesh/meshio"
)

// File is a file in memory.
type File struct {
	Name  string `wire:"required"` // a model's extension gives its format: glb, gltf, obj, ply or stl
	Bytes []byte `wire:"required"`
}

// Rule gives a material to some of a model.
type Rule struct {
	Pattern  string // the name of a look or an object, in which * stands for any text; with none, it is for all
	Material string `wire:"required"`
}

// ReadOptions choose how a model is read.
type ReadOptions struct {
	Beside []File   // the buffers, materials and textures that it names
	Only   []string // the names of the objects to keep, in which * stands for any text
	Scale  float64  // m for each of its units; zero means 1
	ZUp    bool     // its z is up
	Rules  []Rule   // what they leave out is made of what its names, extras and looks suggest
	Mass   float64  // kg of the whole; zero leaves it to its materials
}

// Model is what a file holds.
type Model struct {
	native *meshio.Model
	matter matter.Options
	makeup *matter.Makeup
	parts  []matter.Part // nil until it is first added as a prop

	level        *level.Level // as it was last added as one
	levelOptions LevelOptions
}

// ReadModel reads a model from memory.
func (s *Sunder) ReadModel(file File, options ReadOptions) (m *Model, err error) {
	m = &Model{matter: matter.Options{Mass: options.Mass}}
	for _, rule := range options.Rules {
		material, err := s.material(rule.Material)
		if err != nil {
			return nil, err
		}
		m.matter.Rules = append(m.matter.Rules, matter.Rule{Pattern: rule.Pattern, Material: material})
	}
	folder := fstest.MapFS{}
	for _, f := range append(options.Beside, file) {
		folder[f.path()] = &fstest.MapFile{Data: f.Bytes}
	}
	how := meshio.LoadOptions{Several: true, Recentre: true, Only: options.Only, Scale: options.Scale, ZUp: options.ZUp}
	if m.native, err = how.Load(folder, file.path()); err != nil {
		return nil, err
	}
	m.makeup, err = matter.Choose(m.native, &m.matter)
	return m, err
}

func (f File) path() string { return path.Clean("/" + strings.ReplaceAll(f.Name, `\`, "/"))[1:] }

// Summary describes a model.
type Summary struct {
	Name      string
	Credit    string   // what a copy must say of its author and licence; a GLB of its pieces does
	Warnings  []string // what was missing, skipped or assumed
	Objects   []string // their names
	Low, High Vec3     // corners of the box around it
	Triangles uint32
	Material  string // that most of it is made of
	Building  bool   // it is a building, or has one in it
}

// Summary describes the model.
func (m *Model) Summary() Summary {
	n := m.native
	low, high := n.Mesh.Bounds()
	return Summary{
		Name: n.Name, Credit: n.Credit(), Warnings: n.Warnings, Objects: n.ObjectNames, Low: low, High: high,
		Triangles: uint32(n.Mesh.TriangleCount()), Material: m.makeup.Main().Material.Name,
		Building: slices.ContainsFunc(m.makeup.Objects, func(o matter.Object) bool { return o.Form == matter.Building }),
	}
}

// Mesh returns all the model's objects as one mesh, each in its place.
func (m *Model) Mesh() *Mesh { return &Mesh{m.native.Mesh, m.native.Credit()} }

// AddModel puts a model in the world as one prop, and returns the ID of its part of each material. A house or a vehicle is hollow.
func (w *World) AddModel(model *Model, options PropOptions) (_ []ID, err error) {
	if model.parts == nil {
		if model.parts, _, err = model.makeup.Parts(); err != nil {
			return nil, err
		}
	}
	w.credits[model.native.Credit()] = true
	return w.added(matter.AddParts(w.native, model.parts, options.native()))
}

// LevelOptions adjust a level.
type LevelOptions struct {
	Tag   Tag     // for every part
	Panel float32 // about how many metres across walls and roofs are divided; zero means 1.5
}

// AddLevel puts a model in the world as scenery, loose props, and buildings that stand by statics, and returns the IDs of its parts.
// It stands on the scenery and terrain that are there already. That is slow the first time for each model.
func (w *World) AddLevel(model *Model, options LevelOptions) (_ []ID, err error) {
	if model.level == nil || model.levelOptions != options {
		model.levelOptions = options
		model.level, err = level.Prepare(model.native, &level.Options{Tag: uint64(options.Tag), Panel: options.Panel, Matter: model.matter})
		if err != nil {
			return nil, err
		}
	}
	w.credits[model.native.Credit()] = true
	return w.added(model.level.Add(w.native))
}
