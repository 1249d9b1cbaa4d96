package flat

import (
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/interior"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/system/memory"
	"github.com/sunder/sunder/mesh"
)

// Mesh is a surface with its looks. It never changes, and what is made from it outlives it.
type Mesh struct {
	native *mesh.Mesh
	credit string // of the file that it came from
}

func (m *Mesh) derive(native *mesh.Mesh) *Mesh { return &Mesh{native, m.credit} }

// Group is a run of indices whose triangles have one look.
type Group struct {
	Start         uint32
	Count         uint32 `wire:"required"`
	MaterialIndex uint32 // the look's place among the mesh's
}

// Triangles are a mesh's buffers. Front faces run counter-clockwise. A buffer that the mesh lacks is empty.
type Triangles struct {
	Positions []float32 `wire:"required"` // x, y and z for each vertex
	Normals   []float32 // x, y and z; if there are none, they are worked out
	UVs       []float32 // u and v; on the faces that a cut exposes, they are in metres
	SecondUVs []float32 // as for a light map
	Colors    []float32 // linear red, green, blue and alpha
	Indices   []uint32  // three for each triangle; with none, the vertices are taken in threes
	Groups    []Group   // a triangle that is in none has the first look
}

// MeshDef describes a mesh to make.
type MeshDef struct {
	Triangles
	Palette
	Matrix []float32 // if given, the mesh is moved by it, as in [Mesh.Transformed]
}

// Mesh makes a mesh from a copy of some buffers. It welds seams and hairline cracks, and turns flipped faces outward.
func (*Sunder) Mesh(def MeshDef) (*Mesh, error) {
	const bytesPerCorner = 150
	for _, buffer := range []struct {
		name         string
		count, width int
	}{{"positions", len(def.Positions), 3}, {"normals", len(def.Normals), 3}, {"UVs", len(def.UVs), 2}, {"second UVs", len(def.SecondUVs), 2}, {"colors", len(def.Colors), 4}} {
		if buffer.count%buffer.width != 0 {
			return nil, fmt.Errorf("the %s have %d numbers, which is no multiple of %d", buffer.name, buffer.count, buffer.width)
		}
	}
	d := mesh.Data{
		Positions: recast[Vec3](def.Positions), Normals: recast[Vec3](def.Normals),
		UVs: recast[Vec2](def.UVs), Colors: recast[mgl32.Vec4](def.Colors), Indices: def.Indices,
	}
	if def.SecondUVs != nil {
		d.ExtraUVs = [][]Vec2{recast[Vec2](def.SecondUVs)}
	}
	if err := memory.Check(bytesPerCorner * int64(max(len(d.Positions), len(d.Indices)))); err != nil {
		return nil, fmt.Errorf("the mesh %w", err)
	}
	if d.Indices == nil {
		d.Indices = make([]uint32, len(d.Positions))
		for i := range d.Indices {
			d.Indices[i] = uint32(i)
		}
	}
	if err := def.dress(&d); err != nil {
		return nil, err
	}
	made, _, err := mesh.Mend(d)
	if err != nil || def.Matrix == nil {
		return &Mesh{native: made}, err
	}
	return (&Mesh{native: made}).Transformed(def.Matrix)
}

// dress gives the data its materials, and each face its own.
func (def *MeshDef) dress(d *mesh.Data) (err error) {
	if d.Materials, err = def.materials(); err != nil || len(def.Groups) == 0 {
		return err
	}
	d.FaceMaterials = make([]uint16, len(d.Indices)/3)
	for i, group := range def.Groups {
		end := uint64(group.Start) + uint64(group.Count)
		switch {
		case group.Start%3 != 0 || group.Count%3 != 0 || end > uint64(len(d.Indices)):
			return fmt.Errorf("group %d runs from %d to %d, which is not whole triangles of the %d indices", i, group.Start, end, len(d.Indices))
		case group.MaterialIndex >= mesh.MaxMaterials || def.Looks != nil && int(group.MaterialIndex) >= len(def.Looks):
			return fmt.Errorf("group %d has the look %d, but there are %d", i, group.MaterialIndex, len(def.Looks))
		}
		for int(group.MaterialIndex) >= len(d.Materials) {
			plain := mesh.DefaultMaterial()
			plain.Name = fmt.Sprint("look ", len(d.Materials))
			d.Materials = append(d.Materials, plain)
		}
		for face := group.Start / 3; face < uint32(end/3); face++ {
			d.FaceMaterials[face] = uint16(group.MaterialIndex)
		}
	}
	return nil
}

// Triangles returns the buffers to draw, with a group for each look that is in use.
func (m *Mesh) Triangles() (Triangles, error) {
	if err := affordTriangles(m.native.TriangleCount()); err != nil {
		return Triangles{}, err
	}
	return trianglesOf(m.native.Triangles()), nil
}

func affordTriangles(count int) error {
	const bytesEach = 100
	if err := memory.Check(bytesEach * int64(count)); err != nil {
		return fmt.Errorf("drawing %d triangles %w", count, err)
	}
	return nil
}

func trianglesOf(d mesh.Data) Triangles {
	var second []Vec2
	if len(d.ExtraUVs) > 0 {
		second = d.ExtraUVs[0]
	}
	return Triangles{
		Positions: recast[float32](d.Positions), Normals: recast[float32](d.Normals),
		UVs: recast[float32](d.UVs), SecondUVs: recast[float32](second), Colors: recast[float32](d.Colors), Indices: d.Indices,
		Groups: each(d.Ranges(), func(r mesh.Range) Group { return Group{uint32(r.First), uint32(r.Count), uint32(r.Material)} }),
	}
}

// Measures are a mesh's sizes.
type Measures struct {
	Low, High Vec3    // corners of the box around it
	Centre    Vec3    // of mass
	Volume    float64 // m³, if it is closed
	Area      float64 // m²
	Triangles uint32
	Closed    bool // it has no open edge
}

// Measure returns the mesh's sizes.
func (m *Mesh) Measure() Measures {
	low, high := m.native.Bounds()
	return Measures{low, high, m.native.Mass(1).Centre, m.native.Volume(), m.native.Area(), uint32(m.native.TriangleCount()), m.native.Closed()}
}

// Same reports whether two handles are of one mesh, as a mesh and its piece are after a cut that missed.
func (m *Mesh) Same(other *Mesh) bool { return m.native == other.native }

// Transformed returns the mesh moved by an affine matrix of sixteen numbers, column by column.
func (m *Mesh) Transformed(matrix []float32) (*Mesh, error) {
	if len(matrix) != 16 || !geom.Finite(matrix...) {
		return nil, errors.New("the matrix must be sixteen finite numbers")
	}
	moved := m.native.Transformed(mgl32.Mat4(matrix))
	if low, high := moved.Bounds(); !geom.From(low).Finite() || !geom.From(high).Finite() {
		return nil, errors.New("the matrix takes the mesh too far")
	}
	return m.derive(moved), nil
}

// InteriorOptions say how the faces that cuts expose look.
type InteriorOptions struct {
	Look      *Look  // with none, it is plain, in the mean colour of the surface
	Substance string // a tiling texture in the look's colour: ceramic, glass, ice, melon, steel, stone or wood
}

// WithInterior returns the mesh with a look for its cuts and cracks to show.
func (m *Mesh) WithInterior(options InteriorOptions) (*Mesh, error) {
	var look mesh.Material
	var err error
	if options.Look == nil {
		look = interior.FromSurface(m.native)
	} else if look, err = options.Look.native(nil); err != nil {
		return nil, err
	}
	if options.Substance != "" {
		if look, err = interior.Textured(look, options.Substance); err != nil {
			return nil, err
		}
	}
	dressed, err := interior.With(m.native, look)
	return m.derive(dressed), err
}
