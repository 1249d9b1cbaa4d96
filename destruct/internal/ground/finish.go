package ground

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/system/task"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/terrain"
)

// Finish says how a volume's bare surfaces are made fit to show. Either function may be nil, and may run on any goroutine.
type Finish struct {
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

// Chunk is ready to draw and to collide with. It has no mesh if nothing of it shows.
type Chunk struct {
	Index [3]int
	Mesh  *mesh.Mesh
	Shape *physics.Shape
}

// Chunks finishes chunks on all cores.
func (f *Finish) Chunks(bare []terrain.Chunk) ([]Chunk, error) {
	chunks, faults := make([]Chunk, len(bare)), make([]error, len(bare))
	task.For(len(bare), func(i int) { chunks[i], faults[i] = f.chunk(bare[i]) })
	for i, err := range faults {
		if err != nil {
			return nil, fmt.Errorf("terrain chunk %v: %w", bare[i].Index, err)
		}
	}
	return chunks, nil
}

func (f *Finish) chunk(bare terrain.Chunk) (Chunk, error) {
	surface := bare.Surface
	surface.Indices = f.shown(surface)
	if len(surface.Indices) == 0 {
		return Chunk{Index: bare.Index}, nil
	}
	shape, shapeErr := physics.Surface(surface.Positions, surface.Indices)
	m, meshErr := f.mesh(surface)
	return Chunk{bare.Index, m, shape}, errors.Join(meshErr, shapeErr)
}

func (f *Finish) mesh(surface mesh.Data) (*mesh.Mesh, error) {
	if f.Paint != nil {
		surface = f.Paint(surface)
	}
	return mesh.New(surface)
}

func (f *Finish) shown(surface mesh.Data) []uint32 {
	if f.Shows == nil {
		return surface.Indices
	}
	shows := func(index uint32) bool { return f.Shows(surface.Positions[index]) }
	indices := make([]uint32, 0, len(surface.Indices))
	for corners := range slices.Chunk(surface.Indices, 3) {
		if slices.ContainsFunc(corners, shows) {
			indices = append(indices, corners...)
		}
	}
	return indices
}
