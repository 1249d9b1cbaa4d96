package lod

import (
	"math"
	"sync"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/terrain"
)

const (
	cells      = terrain.ChunkCells
	blockCells = 2 * cells
	blockSide  = blockCells + 3 // samples, with an apron for the normals
)

// block is the samples of a node's eight children, which are read together since fields are quickest in long rows.
// It holds only the layers near which there may be a surface.
type block struct {
	grid        terrain.Grid
	first       index // in the ground's cells
	stride      int
	bottom, top int // of its layers; both are even, as a seam's coarse samples are
	steps       index

	values    []float32
	untouched []float32 // the same slice, where there are no edits

	room     [2][blockSide * blockSide * blockSide]float32
	vertexAt [2][3][blockSide * blockSide * blockSide]uint16 // by an edge's length, axis and lower end: one more than its vertex
	used     []*uint16
}

var blocks = sync.Pool{New: func() any { return new(block) }}

// read reports false if no surface comes near the node.
func (b *block) read(ground *terrain.Volume, n node, edited bool) (bool, error) {
	b.grid, b.first, b.stride = ground.Grid(), n.firstSample(), 1<<(n.level-1)
	layerAt := func(height float32) float64 {
		return (float64(height-b.grid.Origin[1])/float64(b.grid.CellSize) - float64(b.first[1])) / float64(b.stride)
	}
	low, high := ground.Heights()
	b.bottom = int(geom.Clamp(layerAt(low)-1, 0, blockCells)) &^ 1
	b.top = (int(geom.Clamp(math.Ceil(layerAt(high))+1, 0, blockCells)) + 1) &^ 1
	if b.bottom >= b.top {
		return false, nil
	}
	size := index{blockSide, b.top - b.bottom + 3, blockSide}
	from := shifted(b.first, -b.stride)
	from[1] += b.bottom * b.stride
	b.steps = index{1, size[0], size[0] * size[1]}
	b.values = b.room[0][:b.steps[2]*size[2]]
	b.untouched = b.values
	if err := ground.Read(b.values, from, size, b.stride); err != nil || !edited {
		return true, err
	}
	b.untouched = b.room[1][:len(b.values)]
	return true, ground.Untouched().Read(b.untouched, from, size, b.stride)
}

func (b *block) offset(at index) int {
	return at[0] + 1 + (at[1]-b.bottom+1)*b.steps[1] + (at[2]+1)*b.steps[2]
}

// span returns the first and last sample of a child that the block holds. They cross if there are none.
func (b *block) span(child int) (low, high index) {
	low = index{child & 1 * cells, child >> 1 & 1 * cells, child >> 2 * cells}
	high = shifted(low, cells)
	low[1], high[1] = max(low[1], b.bottom), min(high[1], b.top)
	return low, high
}

func (b *block) gradient(values []float32, offset int) geom.Vec {
	across := func(step int) float64 { return float64(values[offset+step] - values[offset-step]) }
	return geom.V(across(1), across(b.steps[1]), across(b.steps[2]))
}

// roughness estimates how far a child's triangles may lie from the true surface, in cells, from how the field bends near that
// surface. The field also bends near a rock that is too thin to hold a sample. It is negative where no surface is near.
func (b *block) roughness(child int) float32 {
	worst := float32(-1)
	low, high := b.span(child)
	for z := low[2]; z <= high[2]; z++ {
		for y := low[1]; y <= high[1]; y++ {
			row := b.offset(index{0, y, z})
			for at := row + low[0]; at <= row+high[0]; at++ {
				value := b.values[at]
				var slope, bend float32
				for _, step := range &b.steps {
					before, after := value-b.values[at-step], b.values[at+step]-value
					slope += larger(float32(before*before), float32(after*after))
					bend = larger(bend, float32((after-before)*(after-before)))
				}
				if float32(value*value) < slope {
					worst = larger(worst, bend/slope)
				}
			}
		}
	}
	if worst < 0 {
		return worst
	}
	return float32(math.Sqrt(float64(worst))) / 8 // a chord lies an eighth of the second difference off its parabola
}

// larger is quicker than max, which must care for NaN.
func larger(a, b float32) float32 {
	if a > b {
		return a
	}
	return b
}
