package terrain

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
)

// Volume is ground that can be edited: a field, and the samples at which edits have changed it. Nothing else is
// kept, so its size doesn't matter. It never changes: an edit returns a new volume, which shares most with the old.
//
// The sample with index [i, j, k] lies that many cells from the grid's origin, and is in the chunk [i>>4, j>>4, k>>4].
type Volume struct {
	sampler *sampler `state:"required"`
	layers  []Layer
	edits   bricks

	bottom, top float32 `state:"derived"` // of the edits
}

// NewVolume samples a field on all cores, and returns the chunks that have a surface. The grid's border closes it.
func NewVolume(f Field, g Grid) (*Volume, []Chunk, error) {
	s, err := newSampler(f, g, false)
	if err != nil {
		return nil, nil, err
	}
	v := newVolume(s, nil, nil)
	chunks, err := v.chunks(slices.Collect(within(index{}, chunkOf(shifted(g.Cells, -1)))))
	if err != nil {
		return nil, nil, err
	}
	return v, slices.DeleteFunc(chunks, Chunk.empty), nil
}

// NewEndless returns ground that goes on for a million cells from the origin in every direction, or 500 km if that
// is less. The cell size is in metres, and zero means 1. Ask for the chunks that you need, with [Volume.Chunk].
func NewEndless(f Field, cellSize float32) (*Volume, error) {
	s, err := newSampler(f, Grid{CellSize: cmp.Or(cellSize, 1)}, true)
	if err != nil {
		return nil, err
	}
	// A field that is faulty at the origin is refused at once. Any other fault is met by whatever needs that place.
	if err := s.fill(make([]float32, chunkSamples), shifted(index{}, -ChunkCells/2), shifted(index{}, ChunkCells), 1); err != nil {
		return nil, err
	}
	return newVolume(s, nil, nil), nil
}

func newVolume(s *sampler, layers []Layer, edits bricks) *Volume {
	v := &Volume{sampler: s, layers: layers, edits: edits}
	v.findEditedHeights()
	return v
}

func (v *Volume) findEditedHeights() {
	v.bottom, v.top = float32(math.Inf(1)), float32(math.Inf(-1))
	for _, b := range v.edits {
		v.bottom = min(v.bottom, v.sampler.position(firstSample(b.chunk))[1])
		v.top = max(v.top, v.sampler.position(firstSample(shifted(b.chunk, 1)))[1])
	}
}

// Grid returns the grid that the volume was made on. An endless one has only a cell size.
func (v *Volume) Grid() Grid { return v.sampler.Grid }

// Field returns the field that the volume was made from.
func (v *Volume) Field() Field { return v.sampler.field }

// Endless reports whether the volume came from [NewEndless].
func (v *Volume) Endless() bool { return v.sampler.endless }

// Bounds returns the corners of the box outside which there is no ground.
func (v *Volume) Bounds() (low, high mgl32.Vec3) {
	return v.sampler.position(v.sampler.low), v.sampler.position(v.sampler.high)
}

// Heights is as for a [Banded] field, and takes in the edits. Either may be infinite.
func (v *Volume) Heights() (low, high float32) {
	return min(v.sampler.bottom, v.bottom), max(v.sampler.top, v.top)
}

// Untouched returns the volume with no edits.
func (v *Volume) Untouched() *Volume { return newVolume(v.sampler, v.layers, nil) }

// Edited yields the chunks that hold edited samples.
func (v *Volume) Edited() iter.Seq[[3]int] {
	return func(yield func(index) bool) {
		for _, b := range v.edits {
			if !yield(b.chunk) {
				return
			}
		}
	}
}

// Changed returns the chunks whose samples differ from another volume's, which may be older or newer. The surfaces
// of their neighbours may differ too. If the other is nil, or not the same ground under other edits, they are not related.
func (v *Volume) Changed(since *Volume) (chunks [][3]int, related bool) {
	if since == nil || since.sampler != v.sampler {
		return nil, false
	}
	for a, b := v.edits, since.edits; v != since && len(a)+len(b) > 0; {
		if len(a) == 0 || len(b) > 0 && compareIndices(b[0].chunk, a[0].chunk) < 0 {
			a, b = b, a
		}
		if len(b) == 0 || a[0] != b[0] {
			chunks = append(chunks, a[0].chunk)
		}
		if len(b) > 0 && a[0].chunk == b[0].chunk {
			b = b[1:]
		}
		a = a[1:]
	}
	return chunks, true
}

// Read fills values with a box of samples that are a stride apart, x fastest and z slowest. Ground is below zero.
func (v *Volume) Read(values []float32, first, size [3]int, stride int) error {
	if min(size[0], size[1], size[2], stride) < 1 || len(values) != size[0]*size[1]*size[2] {
		return fmt.Errorf("%d values can't hold %v samples at a stride of %d", len(values), size, stride)
	}
	if err := v.sampler.fill(values, first, size, stride); err != nil {
		return err
	}
	v.overlay(values, first, size, stride)
	return nil
}

func (v *Volume) overlay(values []float32, first, size index, stride int) {
	last := stepped(first, index{(size[0] - 1) * stride, (size[1] - 1) * stride, (size[2] - 1) * stride})
	for b := range v.edits.within(chunkOf(first), chunkOf(last)) {
		b.overlay(values, first, size, stride)
	}
}

// readWorked is [Volume.Read] for samples that are all in one chunk that is being edited, or in its apron.
func (v *Volume) readWorked(values []float32, first, size index) error {
	around, err := v.sampler.around(chunkOf(shifted(first, 1)))
	if err != nil {
		return err
	}
	for row := range size[1] * size[2] {
		start := around.offset(stepped(offset(first, around.first), index{0, row % size[1], row / size[1]}))
		copy(values[row*size[0]:][:size[0]], around.values[start:])
	}
	v.overlay(values, first, size, 1)
	return nil
}

// read sets a block to the samples from low to high, in its own memory if that is enough.
func (v *Volume) read(b *block, low, high index) error {
	b.first, b.size = low, shifted(offset(high, low), 1)
	count := b.size[0] * b.size[1] * b.size[2]
	b.values = slices.Grow(b.values[:0], count)[:count]
	if chunk := chunkOf(shifted(low, 1)); b.size == shifted(index{}, ChunkCells+3) && firstSample(chunk) == shifted(low, 1) && v.edits.find(chunk) != nil {
		return v.readWorked(b.values, low, b.size)
	}
	return v.Read(b.values, low, b.size, 1)
}

// inCells returns a point's place in the grid, in cells.
func (v *Volume) inCells(p geom.Vec) geom.Vec {
	return p.Sub(geom.From(v.sampler.Origin)).Scale(1 / float64(v.sampler.CellSize))
}

// cellAt returns the cell that holds a point, or one just outside the grid.
func (v *Volume) cellAt(p geom.Vec) (cell index) {
	p = v.inCells(p)
	for axis := range cell {
		cell[axis] = int(math.Floor(geom.Clamp(p.Axis(axis), float64(v.sampler.low[axis]-2), float64(v.sampler.high[axis]+1))))
	}
	return cell
}

// ChunkAt returns the chunk that holds a finite point, or one just outside the bounds.
func (v *Volume) ChunkAt(p mgl32.Vec3) [3]int { return chunkOf(v.cellAt(geom.From(p))) }

// blend returns the value at a point between a block's samples, and its slope.
func (v *Volume) blend(b *block, p geom.Vec) (value float64, gradient geom.Vec) {
	cell := higher(b.first, lower(v.cellAt(p), stepped(b.first, shifted(b.size, -2))))
	t := v.inCells(p).Sub(vecOf(cell))
	for corner := range within(index{}, index{1, 1, 1}) {
		sample := float64(b.values[b.offset(stepped(offset(cell, b.first), corner))])
		sign := vecOf(corner).Scale(2).Sub(geom.V(1, 1, 1))
		w := geom.V(0.5, 0.5, 0.5).Add(sign.Mul(t.Sub(geom.V(0.5, 0.5, 0.5))))
		value += float64(sample * w.X * w.Y * w.Z)
		gradient = gradient.AddScaled(sign.Mul(geom.V(w.Y*w.Z, w.X*w.Z, w.X*w.Y)), sample)
	}
	return value, gradient
}

func vecOf(at index) geom.Vec { return geom.V(float64(at[0]), float64(at[1]), float64(at[2])) }

// Solid reports whether a point is in the ground. It is not where the field has a fault.
func (v *Volume) Solid(p mgl32.Vec3) bool {
	point := geom.From(p)
	if !point.Finite() {
		return false
	}
	var f filling
	v.fillingOf(&f, v.cellAt(point))
	return v.fills(&f, point)
}

// Probe returns a [Volume.Solid] for many points that are near each other: it keeps what it learns of each cell. It is safe on any goroutine.
func (v *Volume) Probe() func(p mgl32.Vec3) bool {
	var known sync.Map
	return func(p mgl32.Vec3) bool {
		point := geom.From(p)
		if !point.Finite() {
			return false
		}
		cell := v.cellAt(point)
		f, found := known.Load(cell)
		if !found {
			fresh := new(filling)
			v.fillingOf(fresh, cell)
			f, _ = known.LoadOrStore(cell, fresh)
		}
		return v.fills(f.(*filling), point)
	}
}

// filling is how the ground fills one cell.
type filling struct {
	full, crossed bool
	corners       block // if the surface crosses it
}

func (v *Volume) fillingOf(f *filling, cell index) {
	var signs *Signs
	var chunk index
	solids := 0
	for at := range within(cell, shifted(cell, 1)) {
		if signs == nil || chunk != chunkOf(at) {
			chunk = chunkOf(at)
			signs, _ = v.Signs(chunk)
		}
		if signs.Has(at) {
			solids++
		}
	}
	f.full = solids == 8
	f.crossed = solids%8 != 0 && v.read(&f.corners, cell, shifted(cell, 1)) == nil
}

func (v *Volume) fills(f *filling, p geom.Vec) bool {
	if !f.crossed {
		return f.full
	}
	value, _ := v.blend(&f.corners, p)
	return value < 0
}
