package terrain

import (
	"sync"

	"github.com/sunder/sunder/internal/space/cubes"
)

// counters hold the next vertex in each row of edges around a row of cells: four along x, two along y and two along z.
type counters [8]uint32

// recipe is a case in terms of counters, which a vector unit can look up all at once.
type recipe struct {
	counter [16]uint8 // per index
	skip    [16]uint8 // 1 for an edge on the cell's far side, if the one before it in its row is cut too
	passed  [8]uint8  // per counter: 1 if this cell uses up its vertex
	count   uint8     // of indices
}

var recipes = sync.OnceValue(func() *[256]recipe {
	var all [256]recipe
	edges := cubes.Edges()
	for solid, cube := range cubes.Table() {
		r := &all[solid]
		cut := func(edge uint8) uint8 { return uint8(solid>>edges[edge][0]^solid>>edges[edge][1]) & 1 }
		for counter, edge := range [8]uint8{0, 1, 2, 3, 4, 6, 8, 10} {
			r.passed[counter] = cut(edge)
		}
		r.count = 3 * cube.Count
		for i, edge := range cube.Edges[:r.count] {
			if r.counter[i] = edge; edge >= 4 {
				r.counter[i], r.skip[i] = 2+edge/2, edge&cut(edge&^1)
			}
		}
	}
	return &all
})

func writeCellsPortable(out []uint32, cases []uint8, next *counters, table *[256]recipe) {
	for _, corners := range cases {
		r := &table[corners]
		for i := range out[:r.count] {
			out[i] = next[r.counter[i&15]&7] + uint32(r.skip[i&15])
		}
		for i := range next {
			next[i] += uint32(r.passed[i])
		}
		out = out[r.count:]
	}
}
