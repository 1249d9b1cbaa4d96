package meshio

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio/internal/gltf"
	"github.com/sunder/sunder/mesh/meshio/internal/naming"
	"github.com/sunder/sunder/mesh/meshio/internal/output"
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
	to, f, err := o.begin(filepath.Dir(path), filepath.Ext(path), pieces)
	if err != nil {
		return Saved{}, fmt.Errorf("can't write %s: %w", path, err)
	}
	to.Stem, to.Files = naming.Stem(filepath.Base(path)), []output.File{{Name: filepath.Base(path), End: len(pieces)}}
	if err := to.Run(f.write); err != nil {
		return Saved{}, err
	}
	return Saved{Files: []string{path}, Warnings: to.Warnings}, nil
}

// SaveEach is the function [SaveEach], with options.
func (o SaveOptions) SaveEach(folder, format string, pieces []Piece) (Saved, error) {
	to, f, err := o.begin(folder, format, pieces)
	if err != nil {
		return Saved{}, fmt.Errorf("can't write %s: %w", folder, err)
	}
	to.Stem = "materials"
	var paths []string
	taken := naming.Set{}
	for i, piece := range pieces {
		name := taken.Claim(naming.File(piece.Name, "piece")) + "." + f.name
		to.Files = append(to.Files, output.File{Name: name, First: i, End: i + 1})
		paths = append(paths, filepath.Join(folder, name))
	}
	if err := to.Run(f.write); err != nil {
		return Saved{}, err
	}
	return Saved{Files: paths, Warnings: to.Warnings}, nil
}

func (o SaveOptions) begin(folder, extension string, pieces []Piece) (to *output.Save, f format, err error) {
	switch {
	case len(pieces) == 0:
		return nil, f, errors.New("there are no pieces")
	case !geom.Finite(o.Origin[:]...):
		return nil, f, errors.New("the origin is not finite")
	case len(o.FileExtras) > 0 && !json.Valid(o.FileExtras):
		return nil, f, errors.New("the file's extras are not JSON")
	}
	to = &output.Save{Options: output.Options(o), Folder: folder}
	if to.Pieces, err = checked(pieces, 0); err != nil {
		return nil, f, err
	}
	if f, err = formatOf(extension); err != nil {
		return nil, f, err
	}
	return to, f, output.AdmitSave(to.Pieces)
}

// Piece is a named mesh to save. Characters that the format can't hold in a name become underscores.
type Piece struct {
	Name string
	Mesh *mesh.Mesh

	// Children are what the piece breaks into. They are written in place of its Mesh, which may then be
	// nil. In glTF the piece is their parent node, and its extras are the sums of theirs.
	Children []Piece

	// Only glTF holds the rest. There a rigid piece is a node with its pivot at its centre of mass, and every
	// piece has the extras mass, volume, centre, inertia, neighbours, neighbour_names and bond_areas.
	// If any piece has colliders or a body, a name that Godot would take for an instruction gains "_piece".

	Density   float32         // kg/m³; zero means 1000
	Colliders []mesh.Data     // convex hulls, in the mesh's coordinates
	Rig       *mesh.Rig       // if set, it is written in place of Mesh, with its skin and animations
	Extras    json.RawMessage // a JSON object whose fields join the node's extras
	Fixed     bool            // with [SaveOptions.Physics], the body is static
	Motion    []Key           // its part in an animation called "break"; keys that add nothing are dropped

	// Body, if set, makes the piece a rigid body as [SaveOptions.Physics] does, with the body's colliders and any
	// Colliders. Its mass, unless zero, stands in for Density. A piece with children is then one body with them all.
	Body *mesh.Body

	// Flat stands in for Mesh in finding neighbours, which are the pieces whose interior faces
	// touch. Give one if Mesh has rough cracks, or cracks that don't use an interior material.
	Flat *mesh.Mesh
}

// Key is where a piece is at one time: its mesh is turned about the origin by Rotation, and then moved by Position.
type Key struct {
	Time     float32 // seconds, from zero, and no earlier than the key before
	Position mgl32.Vec3
	Rotation mgl32.Quat
}

// checked returns pieces as writers take them, if they can be written.
func checked(pieces []Piece, depth int) (all []output.Piece, err error) {
	if depth >= gltf.MaxDepth {
		return nil, fmt.Errorf("the pieces are nested too deep; the limit is %d", gltf.MaxDepth)
	}
	for _, p := range pieces {
		if err := p.check(); err != nil {
			return nil, fmt.Errorf("the piece %q %w", p.Name, err)
		}
		piece := output.Piece{Name: p.Name, Mesh: p.Mesh, Flat: p.Flat, Density: p.Density, Colliders: p.Colliders, Body: p.Body, Rig: p.Rig, Extras: p.Extras, Fixed: p.Fixed}
		for _, key := range p.Motion {
			piece.Motion = append(piece.Motion, output.Key(key))
		}
		if piece.Children, err = checked(p.Children, depth+1); err != nil {
			return nil, err
		}
		all = append(all, piece)
	}
	return all, nil
}

func (p *Piece) check() error {
	parent := len(p.Children) > 0
	switch {
	case p.Mesh == nil && !parent:
		return errors.New("has no mesh")
	case p.Density < 0 || !geom.Finite(p.Density):
		return fmt.Errorf("has the density %g; it must be finite and not negative", p.Density)
	case len(p.Extras) > 0 && !json.Valid(p.Extras):
		return errors.New("has extras that are not JSON")
	case len(p.Motion) > 0 && (parent || p.Rig != nil):
		return errors.New("has a motion, which a piece with children or a rig can't have")
	case p.Body != nil && p.Rig != nil:
		return errors.New("has a body, which a piece with a rig can't have")
	case p.Body != nil && !validBody(p.Body):
		return errors.New("has a body with a negative mass, an unknown kind or shape, or a collider that lacks its mesh")
	case p.Rig != nil:
		if err := p.Rig.Check(); err != nil {
			return fmt.Errorf("has a faulty rig: %w", err)
		}
	}
	earliest := float32(0)
	for i, key := range p.Motion {
		switch {
		case !geom.Finite(key.Time, fmath.QuatLen(key.Rotation)) || !geom.Finite(key.Position[:]...):
			return fmt.Errorf("has a motion whose key %d is not finite", i)
		case key.Time < earliest:
			return fmt.Errorf("has a motion whose key %d is at %g s, before %g s", i, key.Time, earliest)
		}
		earliest = key.Time
	}
	return nil
}

func validBody(b *mesh.Body) bool {
	return b.Mass >= 0 && b.Kind <= mesh.Kinematic && !slices.ContainsFunc(b.Colliders, func(c mesh.Collider) bool {
		return c.Shape > mesh.TriangleCollider || c.Shape >= mesh.ConvexCollider && c.Mesh == nil
	})
}
