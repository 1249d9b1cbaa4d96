package terrain

import (
	"math"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/mesh"
)

// Chunk is the surface in one chunk. Neighbours have the very same positions and normals where they meet.
type Chunk struct {
	Index   [3]int
	Surface mesh.Data // it has no indices if the chunk is empty
	// Origin is the point from which its positions are measured, so that they stay precise far away. It is zero unless the volume is endless.
	Origin mgl32.Vec3
}

func (c Chunk) empty() bool { return c.Surface.Indices == nil }

// Chunk samples and meshes one chunk. Outside the bounds all are empty.
func (v *Volume) Chunk(index [3]int) (chunk Chunk, err error) {
	index = lower(higher(index, shifted(chunkOf(v.sampler.low), -2)), shifted(chunkOf(v.sampler.high), 2))
	low, high := firstSample(index), firstSample(shifted(index, 1))
	if chunk.Index = index; v.Endless() {
		chunk.Origin = v.snapped(geom.From(v.sampler.position(low))).Vec3()
	}
	if v.plain(low, high) == nil {
		chunk.Surface, err = v.surface(low, high, chunk.Origin, nil)
	}
	return chunk, err
}

// chunks meshes on all cores.
func (v *Volume) chunks(indices []index) ([]Chunk, error) {
	chunks := make([]Chunk, len(indices))
	return chunks, firstError(len(indices), func(i int) (err error) {
		chunks[i], err = v.Chunk(indices[i])
		return err
	})
}

// snapped rounds a point of endless ground to a power of two that is about a 16,000th of a cell. The difference of two
// that are near each other then fits a float32 exactly, so chunks meet exactly although their origins differ.
func (v *Volume) snapped(p geom.Vec) geom.Vec {
	_, exponent := math.Frexp(float64(v.sampler.CellSize))
	step := math.Ldexp(1, exponent-15)
	return geom.V(math.RoundToEven(p.X/step), math.RoundToEven(p.Y/step), math.RoundToEven(p.Z/step)).Scale(step)
}

// OriginNear returns a point from which to measure loose ground, so that it stays precise far away. It is zero unless the volume
// is endless. Each coordinate is a multiple of 64 m, so a pattern that repeats in that distance stays in place on rock that falls.
func (v *Volume) OriginNear(p mgl32.Vec3) (origin mgl32.Vec3) {
	const step = 64
	for axis := 0; axis < len(p) && v.Endless(); axis++ {
		origin[axis] = float32(step * math.Round(float64(p[axis])/step))
	}
	return origin
}

var blocks = sync.Pool{New: func() any { return new(block) }}

// surface meshes the cells between two samples, reading one more on each side for the normals.
func (v *Volume) surface(low, high index, origin mgl32.Vec3, adjust func(*block)) (mesh.Data, error) {
	b := blocks.Get().(*block)
	defer blocks.Put(b)
	if err := v.read(b, shifted(low, -1), shifted(high, 1)); err != nil {
		return mesh.Data{}, err
	}
	if adjust != nil {
		adjust(b)
	}
	g := v.Grid()
	if g.Level = 0; !v.Endless() {
		return march(b, 1, g)
	}
	b.first = index{-1, -1, -1}
	surface, err := march(b, 1, Grid{CellSize: 1})
	for i, cells := range surface.Positions {
		surface.Positions[i] = v.snapped(geom.From(cells).Add(vecOf(low)).Scale(float64(g.CellSize))).Sub(geom.From(origin)).Vec3()
	}
	return surface, err
}
