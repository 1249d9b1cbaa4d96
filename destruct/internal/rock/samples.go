package rock

import (
	"iter"
	"math/bits"
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/terrain"
)

// footing is the cells of solid ground that must lie under a sample for it to be out of any danger.
const footing = 128

// index is a sample's, a block's or a chunk's place along each axis.
type index = [3]int

func plus(a, b index) index { return index{a[0] + b[0], a[1] + b[1], a[2] + b[2]} }

func times(a index, by int) index { return index{a[0] * by, a[1] * by, a[2] * by} }

// coarser returns the cube that holds an index, among those that are 2^shift wide.
func coarser(a index, shift int) index { return index{a[0] >> shift, a[1] >> shift, a[2] >> shift} }

// faces are the steps to a sample's neighbours. The first three go forwards along each axis.
var faces = [6]index{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {-1, 0, 0}, {0, -1, 0}, {0, 0, -1}}

// samples tells ground from air. Where the field has a fault there is air.
type samples struct {
	*terrain.Volume
	known     map[index]*terrain.Signs
	last      *terrain.Signs
	lastChunk index
}

func newSamples(v *terrain.Volume) *samples {
	return &samples{Volume: v, known: map[index]*terrain.Signs{}}
}

var chunkShift = bits.TrailingZeros(terrain.ChunkCells)

func (s *samples) signs(chunk index) *terrain.Signs {
	if chunk != s.lastChunk || s.last == nil {
		if s.last, s.lastChunk = s.known[chunk], chunk; s.last == nil {
			s.last, _ = s.Signs(chunk)
			s.known[chunk] = s.last
		}
	}
	return s.last
}

func (s *samples) solid(at index) bool { return s.signs(coarser(at, chunkShift)).Has(at) }

func (s *samples) position(at index) geom.Vec {
	grid := s.Grid()
	return geom.From(grid.Origin).AddScaled(vecOf(at), float64(grid.CellSize))
}

func vecOf(at index) geom.Vec { return geom.V(float64(at[0]), float64(at[1]), float64(at[2])) }

// onFloor reports whether a sample is the lowest of a grid that has a floor.
func (s *samples) onFloor(at index) bool { return at[1] <= 1 && !s.Endless() }

// leans are the ways down that a sample's weight can take.
var leans = [...]index{{0, -1, 0}, {1, -1, 0}, {-1, -1, 0}, {0, -1, 1}, {0, -1, -1}}

// footed reports whether a sample has solid ground far below it, straight down or at 45°. Such rock is as safe as a corbel.
func (s *samples) footed(sample index) bool {
	return slices.ContainsFunc(leans[:], func(lean index) bool {
		at := sample
		for range footing {
			if s.onFloor(at) {
				break
			}
			// A step aside comes first, since ground holds together only across faces.
			if at = plus(at, lean); lean != leans[0] && !s.solid(plus(at, faces[1])) || !s.solid(at) {
				return false
			}
		}
		return true
	})
}

// overhanging yields the samples, in some chunks and then in those around them, that have air under them and are not footed.
func (s *samples) overhanging(chunks []index) iter.Seq[index] {
	return func(yield func(index) bool) {
		around := slices.Clone(chunks)
		for _, chunk := range chunks {
			for step := range 27 {
				around = append(around, plus(chunk, index{step%3 - 1, step/3%3 - 1, step/9 - 1}))
			}
		}
		seen := map[index]bool{}
		for _, chunk := range around {
			if seen[chunk] {
				continue
			}
			seen[chunk] = true
			for at := range s.undersides(chunk) {
				if !s.footed(at) && !yield(at) {
					return
				}
			}
		}
	}
}

// row returns the bits of a chunk's samples along x.
func row(signs *terrain.Signs, y, z int) uint16 {
	return uint16(signs[(z*terrain.ChunkCells+y)/2] >> (y % 2 * terrain.ChunkCells))
}

// undersides yields a chunk's samples that have air under them.
func (s *samples) undersides(chunk index) iter.Seq[index] {
	const side = terrain.ChunkCells
	return func(yield func(index) bool) {
		signs, first := s.signs(chunk), times(chunk, side)
		if *signs == (terrain.Signs{}) {
			return
		}
		under := s.signs(plus(chunk, leans[0]))
		for z := range side {
			below := row(under, side-1, z)
			for y := range side {
				for bare := row(signs, y, z) &^ below; bare != 0; bare &= bare - 1 {
					if !yield(plus(first, index{bits.TrailingZeros16(bare), y, z})) {
						return
					}
				}
				below = row(signs, y, z)
			}
		}
	}
}
