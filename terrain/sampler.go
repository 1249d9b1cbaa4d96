package terrain

import (
	"errors"
	"fmt"
	"math"
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/system/state"
	"github.com/sunder/sunder/internal/system/task"
)

// An endless grid is only a very large one, with the origin in its middle.
const (
	endlessCells  = 1 << 20 // on each side of the origin; farther out, a float32 can hardly tell samples apart
	endlessMetres = 500e3   // likewise, and well within the range of a body
	finestEndless = 0.01    // m, which still reaches 10 km
	widestEndless = 100     // m
)

// sampler reads a field on a grid, less its level, with the border turned to air so that the surface closes.
type sampler struct {
	Grid
	endless bool
	field   Field `state:"local"`
	builtIn Field // the same, if it is one of this package's, which a save can hold

	low, high   index                      `state:"derived"` // the samples on the border
	bottom, top float32                    `state:"derived"` // the field's band
	worked      [64]atomic.Pointer[worked] `state:"scratch"`
	signs       signCache                  `state:"scratch"`
}

func newSampler(f Field, g Grid, endless bool) (*sampler, error) {
	s := &sampler{Grid: g, endless: endless}
	if err := s.measure(); err != nil {
		return nil, err
	}
	if f == nil {
		return nil, errors.New("there is no field to sample")
	}
	s.take(f)
	if state.Named(f) {
		s.builtIn = f
	}
	return s, nil
}

// measure checks the grid, and finds its border.
func (s *sampler) measure() (err error) {
	if !s.endless {
		s.Grid, err = s.checked()
		s.high = s.Cells
		return err
	}
	if !(s.CellSize >= finestEndless && s.CellSize <= widestEndless) {
		return fmt.Errorf("endless ground has cells of %g m; they must be from %g to %d", s.CellSize, finestEndless, widestEndless)
	}
	reach := min(endlessCells, int(endlessMetres/float64(s.CellSize))&^(ChunkCells-1))
	s.Grid, s.low, s.high = Grid{CellSize: s.CellSize}, shifted(index{}, -reach), shifted(index{}, reach)
	return nil
}

// inside reports whether a sample is within the border.
func (s *sampler) inside(at index) bool {
	return at[0] > s.low[0] && at[1] > s.low[1] && at[2] > s.low[2] && at[0] < s.high[0] && at[1] < s.high[1] && at[2] < s.high[2]
}

// take gives the sampler its field. That one's band says nothing of another level.
func (s *sampler) take(f Field) {
	s.field, s.bottom, s.top = f, float32(math.Inf(-1)), float32(math.Inf(1))
	if s.Level == 0 {
		_ = task.Try(func() { s.bottom, s.top = Heights(f) }) // sampling will tell of a field that has a fault
	}
}

// fill sets values to a box of samples that are a stride apart.
func (s *sampler) fill(values []float32, first, size index, stride int) error {
	var along [3][]float32
	coordinates := make([]float32, 0, size[0]+size[1]+size[2])
	for axis := range along {
		for i := range size[axis] {
			coordinates = append(coordinates, coordinate(s.Origin[axis], s.CellSize, float32(first[axis]+i*stride)))
		}
		along[axis], coordinates = coordinates[:size[axis]:size[axis]], coordinates[size[axis]:]
	}
	if err := task.Try(func() { Fill(s.field, values, along[0], along[1], along[2]) }); err != nil {
		return fmt.Errorf("the field is nil, or has a fault: %w", err)
	}
	last := stepped(first, index{(size[0] - 1) * stride, (size[1] - 1) * stride, (size[2] - 1) * stride})
	finite := s.Level == 0 && allFinite(values)
	if finite && s.inside(first) && s.inside(last) {
		return nil
	}
	for row := range size[1] * size[2] {
		start, values := stepped(first, index{0, row % size[1] * stride, row / size[1] * stride}), values[row*size[0]:][:size[0]]
		if !finite {
			if err := s.level(values, start, stride); err != nil {
				return err
			}
		}
		s.close(values, start, stride)
	}
	return nil
}

// level takes the level from a row of the field's values, which need be finite only within the grid.
func (s *sampler) level(values []float32, start index, stride int) error {
	for i, value := range values {
		if values[i] -= s.Level; values[i]*0 == 0 {
			continue
		}
		if at := stepped(start, index{i * stride, 0, 0}); higher(s.low, lower(at, s.high)) == at {
			return notFinite(value, s.position(at))
		}
		values[i] = s.CellSize
	}
	return nil
}

// close turns a row to air on the border and beyond it. Mirroring puts the wall half way into the cell, however deep the rock.
func (s *sampler) close(values []float32, start index, stride int) {
	outside := func(i int) bool { return !s.inside(index{start[0] + i*stride, start[1], start[2]}) }
	from := 0
	for ; from < len(values) && outside(from); from++ {
		values[from] = mgl32.Abs(values[from])
	}
	for i := len(values) - 1; i > from && outside(i); i-- {
		values[i] = mgl32.Abs(values[i])
	}
}

// worked is the untouched samples that a chunk is meshed from.
type worked struct {
	chunk index
	block
}

// around returns the untouched samples of a chunk that is being edited, with its apron. A brush comes back to the same few again and again.
func (s *sampler) around(chunk index) (*block, error) {
	slot := &s.worked[chunk[0]&3|chunk[1]&3<<2|chunk[2]&3<<4]
	if known := slot.Load(); known != nil && known.chunk == chunk {
		return &known.block, nil
	}
	const side = ChunkCells + 3
	w := &worked{chunk, block{make([]float32, side*side*side), index{side, side, side}, shifted(firstSample(chunk), -1)}}
	if err := s.fill(w.values, w.first, w.size, 1); err != nil {
		return nil, err
	}
	slot.Store(w)
	return &w.block, nil
}

func allFinite(values []float32) bool {
	var signs [32]uint32
	for ; len(values) > 0; values = values[min(len(values), 32*len(signs)):] {
		if !markSolid(signs[:], values[:min(len(values), 32*len(signs))], 0) {
			return false
		}
	}
	return true
}
