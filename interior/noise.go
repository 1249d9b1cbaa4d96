package interior

import (
	"math"

	"github.com/sunder/sunder/internal/numeric/noise"
)

// All these repeat as u or v grows by one.

// luck returns a number from 0 to 1 for a cell of a lattice.
func luck(x, y int, seed uint64) float64 {
	h := uint64(x)<<40 | uint64(y)<<20 | seed
	for range 2 {
		h *= 0x9e3779b97f4a7c15
		h ^= h >> 29
	}
	return float64(h>>11) / (1 << 53)
}

// onLattice splits a coordinate into a cell and the share of the way across it.
func onLattice(at float64, cells int) (cell int, share float64) {
	whole, share := math.Modf(float64((at - math.Floor(at)) * float64(cells)))
	return int(whole), share
}

// mottle is value noise from −1 to 1.
func mottle(u, v float64, columns, rows int, seed uint64) float64 {
	return 2*noise.Value(noise.Wrapped(u, columns), noise.Wrapped(v, rows), func(x, y int) float64 { return luck(x, y, seed) }) - 1
}

// clouds sums octaves of noise, each shifted so that their lattices don't line up.
func clouds(u, v float64, columns, rows, octaves int, seed uint64) (sum float64) {
	weight := 0.6
	for octave := range octaves {
		shift := float64(0.137 * float64(octave))
		sum += float64(weight * mottle(u+shift, v+2*shift, columns<<octave, rows<<octave, seed+uint64(100*octave)))
		weight *= 0.58
	}
	return sum
}

// cell is the nearest of some scattered points, as in Worley, "A cellular texture basis function" (1996).
type cell struct {
	offset   [2]float64 // from the point, in cells
	distance float64
	luck     float64
}

func nearestCell(u, v float64, cells int, seed uint64) cell {
	x, s := onLattice(u, cells)
	y, t := onLattice(v, cells)
	best := cell{distance: math.Inf(1)}
	for dy := -1; dy <= 1; dy++ {
		for dx := -1; dx <= 1; dx++ {
			// One number's digits serve for all three.
			_, across := math.Modf(float64(1024 * luck((x+dx+cells)%cells, (y+dy+cells)%cells, seed)))
			_, down := math.Modf(float64(1024 * across))
			offset := [2]float64{s - float64(dx) - across, t - float64(dy) - down}
			if squared := float64(offset[0]*offset[0]) + float64(offset[1]*offset[1]); squared < best.distance {
				best = cell{offset, squared, float64(1024*down) - math.Floor(1024*down)}
			}
		}
	}
	best.distance = math.Sqrt(best.distance)
	return best
}
