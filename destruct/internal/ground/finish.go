package ground

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct/internal/prop"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/poly"
	"github.com/sunder/sunder/internal/system/task"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/terrain"
)

// Finish says how a volume's bare surfaces are made fit to show. Either function may be nil, and may run on any goroutine.
type Finish struct {
	Looks []mesh.Material           // for each layer and then the rock, or none
	Paint func(mesh.Data) mesh.Data `state:"local"`
	Shows func(mgl32.Vec3) bool     `state:"local"`

	HasPaint, HasShows bool // so that a save can ask for them back
}

// Restore gives a finish from a save the functions that it had.
func (f *Finish) Restore(paint func(mesh.Data) mesh.Data, shows func(mgl32.Vec3) bool) {
	if f.HasPaint {
		f.Paint = paint
	}
	if f.HasShows {
		f.Shows = shows
	}
}

// Chunk is ready to draw and to collide with.
type Chunk struct {
	Index  [3]int
	Origin mgl32.Vec3
	Parts  []Part // one for each layer that shows in it
}

// Part is the surface of one layer in a chunk.
type Part struct {
	Layer int
	*prop.Geometry
}

// Chunks finishes a volume's chunks on all cores.
func (f *Finish) Chunks(v *terrain.Volume, bare []terrain.Chunk) ([]Chunk, error) {
	chunks, faults := make([]Chunk, len(bare)), make([]error, len(bare))
	task.For(len(bare), func(i int) { chunks[i], faults[i] = f.chunk(v, bare[i]) })
	for _, err := range faults {
		if err != nil {
			return nil, err
		}
	}
	return chunks, nil
}

// make samples, meshes and finishes a chunk. One that fails is empty.
func (f *Finish) make(v *terrain.Volume, index [3]int) (Chunk, error) {
	bare, err := v.Chunk(index)
	if err != nil {
		return Chunk{Index: index}, err
	}
	return f.chunk(v, bare)
}

func (f *Finish) chunk(v *terrain.Volume, bare terrain.Chunk) (Chunk, error) {
	c := Chunk{Index: bare.Index, Origin: bare.Origin}
	var err error
	if fault := task.Try(func() { c.Parts, err = f.parts(v, bare) }); fault != nil {
		err = fmt.Errorf("painting it: %w", fault)
	}
	if err != nil {
		return Chunk{Index: bare.Index}, fmt.Errorf("terrain chunk %v: %w", bare.Index, err)
	}
	return c, nil
}

func (f *Finish) parts(v *terrain.Volume, bare terrain.Chunk) (parts []Part, err error) {
	surface := bare.Surface
	surface.Indices = f.shown(surface, bare.Origin)
	var byLayer [terrain.MaxLayers + 1][]uint32
	for i, layer := range layersOf(v, surface, bare.Origin) {
		byLayer[layer] = append(byLayer[layer], surface.Indices[3*i:][:3]...)
	}
	for layer, indices := range byLayer {
		if len(indices) == 0 {
			continue
		}
		surface.Indices = indices
		shape, shapeErr := physics.Surface(simplified(surface))
		m, meshErr := f.mesh(surface, bare.Origin, slices.Repeat([]uint16{uint16(layer)}, len(indices)/3))
		if err := errors.Join(meshErr, shapeErr); err != nil {
			return nil, err
		}
		g := &prop.Geometry{Mesh: m, Shape: shape, Bounds: poly.SolidOf(m).Box}
		g.Mass.Centre = g.Bounds.Centre().Vec3()
		parts = append(parts, Part{layer, g})
	}
	return parts, nil
}

// layersOf returns the layer of each triangle: the one that most of its corners are in, or else the middle one.
func layersOf(v *terrain.Volume, surface mesh.Data, origin mgl32.Vec3) []uint16 {
	corners := make([]uint16, len(surface.Positions))
	for i, p := range surface.Positions {
		corners[i] = uint16(v.LayerAt(p.Add(origin)))
	}
	layers := make([]uint16, len(surface.Indices)/3)
	for i := range layers {
		a, b, c := corners[surface.Indices[3*i]], corners[surface.Indices[3*i+1]], corners[surface.Indices[3*i+2]]
		layers[i] = max(min(a, b), min(max(a, b), c))
	}
	return layers
}

// simplified returns a surface's triangles, or only two if it is a level floor right across its chunk. Rubble lies on those far more cheaply.
func simplified(surface mesh.Data) ([]mgl32.Vec3, []uint32) {
	const side = terrain.ChunkCells + 1
	p := surface.Positions
	tilted := func(at mgl32.Vec3) bool { return at[1] != p[0][1] }
	if len(p) != side*side || len(surface.Indices) != 6*(side-1)*(side-1) || surface.Normals[0][1] <= 0 || slices.ContainsFunc(p, tilted) {
		return p, surface.Indices
	}
	return []mgl32.Vec3{p[0], p[side-1], p[len(p)-side], p[len(p)-1]}, []uint32{0, 2, 1, 1, 2, 3}
}

// mesh paints a surface whose positions are measured from an origin. Its triangles have
// the looks of their layers unless Paint gives it materials.
func (f *Finish) mesh(surface mesh.Data, origin mgl32.Vec3, layers []uint16) (*mesh.Mesh, error) {
	if f.Paint != nil {
		exact := surface.Positions
		placed := moved(exact, geom.From(origin))
		surface.Positions = placed
		if surface = f.Paint(surface); !slices.Equal(surface.Positions, placed) {
			exact = moved(surface.Positions, geom.From(origin).Neg())
		}
		surface.Positions = exact
	}
	if len(f.Looks) > 0 && surface.Materials == nil {
		surface.Materials, surface.FaceMaterials = f.Looks, layers
	}
	return mesh.New(surface)
}

func moved(positions []mgl32.Vec3, by geom.Vec) []mgl32.Vec3 {
	result := make([]mgl32.Vec3, len(positions))
	for i, p := range positions {
		result[i] = geom.From(p).Add(by).Vec3()
	}
	return result
}

func (f *Finish) shown(surface mesh.Data, origin mgl32.Vec3) []uint32 {
	if f.Shows == nil {
		return surface.Indices
	}
	shows := func(index uint32) bool { return f.Shows(surface.Positions[index].Add(origin)) }
	indices := make([]uint32, 0, len(surface.Indices))
	for corners := range slices.Chunk(surface.Indices, 3) {
		if slices.ContainsFunc(corners, shows) {
			indices = append(indices, corners...)
		}
	}
	return indices
}
