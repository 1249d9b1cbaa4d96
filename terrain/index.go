package terrain

import "iter"

// ChunkCells is the cells along each side of a chunk.
const ChunkCells = 1 << chunkShift

const (
	chunkShift   = 4
	chunkSamples = ChunkCells * ChunkCells * ChunkCells
)

// index is a sample's or a chunk's place along each axis.
type index = [3]int

// within yields each index from low to high, both included, x fastest.
func within(low, high index) iter.Seq[index] {
	return func(yield func(index) bool) {
		for z := low[2]; z <= high[2]; z++ {
			for y := low[1]; y <= high[1]; y++ {
				for x := low[0]; x <= high[0]; x++ {
					if !yield(index{x, y, z}) {
						return
					}
				}
			}
		}
	}
}

func shifted(at index, by int) index { return index{at[0] + by, at[1] + by, at[2] + by} }

func stepped(at, step index) index { return index{at[0] + step[0], at[1] + step[1], at[2] + step[2]} }

func offset(at, from index) index { return index{at[0] - from[0], at[1] - from[1], at[2] - from[2]} }

func lower(a, b index) index { return index{min(a[0], b[0]), min(a[1], b[1]), min(a[2], b[2])} }

func higher(a, b index) index { return index{max(a[0], b[0]), max(a[1], b[1]), max(a[2], b[2])} }

func chunkOf(at index) index {
	return index{at[0] >> chunkShift, at[1] >> chunkShift, at[2] >> chunkShift}
}

func firstSample(chunk index) index {
	return index{chunk[0] * ChunkCells, chunk[1] * ChunkCells, chunk[2] * ChunkCells}
}

// inChunk returns a sample's place among its chunk's, x fastest.
func inChunk(at index) int {
	const mask = ChunkCells - 1
	return (at[2]&mask<<chunkShift|at[1]&mask)<<chunkShift | at[0]&mask
}

// compareIndices gives the order of [within].
func compareIndices(a, b index) int {
	for axis := 2; axis > 0; axis-- {
		if a[axis] != b[axis] {
			return a[axis] - b[axis]
		}
	}
	return a[0] - b[0]
}
