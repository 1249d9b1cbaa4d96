// Package ground turns a terrain's chunks into meshes and colliders. All of it may run on any goroutine.
package ground

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/fnv"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/system/task"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/terrain"
)

// Finish says how a volume's bare surfaces are made fit to show. Either function may be nil.
type Finish struct {
	Paint func(mesh.Data) mesh.Data
	Shows func(mgl32.Vec3) bool
}

// Chunk is ready to draw and to collide with. It has no mesh if nothing of it shows.
type Chunk struct {
	Index [3]int
	Mesh  *mesh.Mesh
	Shape *physics.Shape
	Hash  uint64 // of its points
}

// Chunks finishes chunks on all cores.
func (f Finish) Chunks(bare []terrain.Chunk) ([]Chunk, error) {
	chunks, faults := make([]Chunk, len(bare)), make([]error, len(bare))
	task.For(len(bare), func(i int) { chunks[i], faults[i] = f.chunk(bare[i]) })
	for i, err := range faults {
		if err != nil {
			return nil, fmt.Errorf("terrain chunk %v: %w", bare[i].Index, err)
		}
	}
	return chunks, nil
}

func (f Finish) chunk(bare terrain.Chunk) (Chunk, error) {
	surface := bare.Surface
	surface.Indices = f.shown(surface)
	if len(surface.Indices) == 0 {
		return Chunk{Index: bare.Index}, nil
	}
	shape, shapeErr := physics.Surface(surface.Positions, surface.Indices)
	m, meshErr := f.mesh(surface)
	return Chunk{bare.Index, m, shape, hashPoints(surface.Positions)}, errors.Join(meshErr, shapeErr)
}

func (f Finish) mesh(surface mesh.Data) (*mesh.Mesh, error) {
	if f.Paint != nil {
		surface = f.Paint(surface)
	}
	return mesh.New(surface)
}

func (f Finish) shown(surface mesh.Data) []uint32 {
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

func hashPoints(points []mgl32.Vec3) uint64 {
	bytes := make([]byte, 0, 12*len(points))
	for _, p := range points {
		for _, x := range p {
			bytes = binary.LittleEndian.AppendUint32(bytes, math.Float32bits(x))
		}
	}
	hash := fnv.New64a()
	_, _ = hash.Write(bytes) // a hash takes anything
	return hash.Sum64()
}

// Edit is one change to a volume.
type Edit func(*terrain.Volume) (terrain.Change, error)

// Outcome is what some edits made of a volume.
type Outcome struct {
	Volume  *terrain.Volume
	Chunks  []Chunk  // those that were rebuilt
	Effects []Effect // one for each edit
}

// Effect is what one edit did.
type Effect struct {
	Changed bool
	Fallen  []*mesh.Mesh
}

// Apply makes the edits in turn, and finishes each chunk that they changed once.
func (f Finish) Apply(volume *terrain.Volume, edits []Edit) (Outcome, error) {
	var effects []Effect
	var rebuilt []terrain.Chunk
	for _, edit := range edits {
		change, err := edit(volume)
		if err != nil {
			return Outcome{}, err
		}
		volume = change.Volume
		rebuilt = slices.DeleteFunc(rebuilt, func(stale terrain.Chunk) bool {
			return slices.ContainsFunc(change.Chunks, func(c terrain.Chunk) bool { return c.Index == stale.Index })
		})
		rebuilt = append(rebuilt, change.Chunks...)
		effects = append(effects, Effect{len(change.Chunks) > 0, f.rocks(change.Fallen)})
	}
	chunks, err := f.Chunks(rebuilt)
	return Outcome{volume, chunks, effects}, err
}

// rocks leaves out the crumbs that are too small to have faces.
func (f Finish) rocks(surfaces []mesh.Data) []*mesh.Mesh {
	rocks := make([]*mesh.Mesh, len(surfaces))
	task.For(len(surfaces), func(i int) {
		if m, err := f.mesh(surfaces[i]); err == nil {
			rocks[i] = m
		}
	})
	return slices.DeleteFunc(rocks, func(m *mesh.Mesh) bool { return m == nil })
}
