package terrain

import (
	"errors"
	"fmt"
	"math"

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

	low, high   index     `state:"derived"` // the samples on the border
	bottom, top float32   `state:"derived"` // the field's band
	signs       signCache `state:"scratch"`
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
	sample := func(at index) index { return stepped(first, index{at[0] * stride, at[1] * stride, at[2] * stride}) }
	if s.Level == 0 && s.inside(first) && s.inside(sample(shifted(size, -1))) && allFinite(values) {
		return nil
	}
	i := 0
	for at := range within(index{}, shifted(size, -1)) {
		value, at := values[i]-s.Level, sample(at)
		switch {
		case value*0 == 0:
		case higher(s.low, lower(at, s.high)) != at: // a field need have no values outside its grid
			value = s.CellSize
		default:
			return notFinite(values[i], s.position(at))
		}
		if value < 0 && !s.inside(at) {
			value = -value // mirroring puts the wall half way into the cell, however deep the rock
		}
		values[i] = value
		i++
	}
	return nil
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
