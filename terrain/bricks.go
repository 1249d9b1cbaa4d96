package terrain

import (
	"iter"
	"slices"
)

// brick is the samples of one chunk that have been edited. It never changes.
type brick struct {
	chunk  index
	edited Signs
	values []float32 // one for each bit
}

// all yields each edited sample's place in the chunk, and its value.
func (b *brick) all() iter.Seq2[int, float32] {
	return func(yield func(int, float32) bool) {
		next := 0
		for i := range b.edited.places() {
			if !yield(i, b.values[next]) {
				return
			}
			next++
		}
	}
}

// overlay writes the brick over a box of samples that are a stride apart.
func (b *brick) overlay(values []float32, first, size index, stride int) {
	var places [3][ChunkCells]int // in the box, or negative
	for axis, start := range offset(firstSample(b.chunk), first) {
		for i := range ChunkCells {
			places[axis][i] = -1
			if at := start + i; at >= 0 && at%stride == 0 && at/stride < size[axis] {
				places[axis][i] = at / stride
			}
		}
	}
	for i, value := range b.all() {
		if x, y, z := places[0][i%ChunkCells], places[1][i/ChunkCells%ChunkCells], places[2][i/ChunkCells/ChunkCells]; x|y|z >= 0 {
			values[(z*size[1]+y)*size[0]+x] = value
		}
	}
}

// bricks are in the order of [compareIndices].
type bricks []*brick

func (all bricks) search(chunk index) (int, bool) {
	return slices.BinarySearchFunc(all, chunk, func(b *brick, chunk index) int { return compareIndices(b.chunk, chunk) })
}

func (all bricks) find(chunk index) *brick {
	if i, found := all.search(chunk); found {
		return all[i]
	}
	return nil
}

// within yields the bricks from one chunk to another, and leaps over each run of those that are not.
func (all bricks) within(low, high index) iter.Seq[*brick] {
	return func(yield func(*brick) bool) {
		for i, _ := all.search(low); i < len(all) && all[i].chunk[2] <= high[2]; {
			switch at := all[i].chunk; {
			case at[1] > high[1]:
				i, _ = all.search(index{low[0], low[1], at[2] + 1})
			case at[1] < low[1] || at[0] < low[0]:
				i, _ = all.search(index{low[0], max(at[1], low[1]), at[2]})
			case at[0] > high[0]:
				i, _ = all.search(index{low[0], at[1] + 1, at[2]})
			case !yield(all[i]):
				return
			default:
				i++
			}
		}
	}
}

// with returns a copy that has some more bricks, each in place of any of the same chunk.
func (all bricks) with(newer bricks) bricks {
	slices.SortFunc(newer, func(a, b *brick) int { return compareIndices(a.chunk, b.chunk) })
	merged := make(bricks, 0, len(all)+len(newer))
	for _, b := range newer {
		before, replaces := all.search(b.chunk)
		merged = append(append(merged, all[:before]...), b)
		if all = all[before:]; replaces {
			all = all[1:]
		}
	}
	return append(merged, all...)
}
