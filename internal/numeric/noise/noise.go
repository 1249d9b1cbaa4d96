// Package noise is value noise for textures: a smooth blend of the numbers on a square lattice, which the caller supplies.
package noise

import "math"

// Span is where a coordinate lies between two lines of the lattice.
type Span struct {
	Low, High int
	Weight    float64 // of High, eased so that the noise has no crease at a line
}

// Open returns the span of a coordinate on a lattice with a line at every whole number.
func Open(at float64) Span {
	low := math.Floor(at)
	t := at - low
	return Span{int(low), int(low) + 1, float64(t * t * (3 - 2*t))}
}

// Wrapped returns the span of a coordinate on a lattice of so many cells, which repeats as the coordinate grows by one.
func Wrapped(at float64, cells int) Span {
	s := Open(float64((at - math.Floor(at)) * float64(cells)))
	if s.Low == cells { // by rounding
		s.Low, s.High = 0, 1
	}
	if s.High == cells {
		s.High = 0
	}
	return s
}

func (s Span) blend(low, high float64) float64 {
	return float64(low*(1-s.Weight)) + float64(high*s.Weight)
}

// Value returns the noise at a point.
func Value(x, y Span, lattice func(x, y int) float64) float64 {
	upper := x.blend(lattice(x.Low, y.Low), lattice(x.High, y.Low))
	lower := x.blend(lattice(x.Low, y.High), lattice(x.High, y.High))
	return upper + float64((lower-upper)*y.Weight)
}

// Add adds [Value] to every texel of a square image, whose rows and columns lie at the same spans
// of a square lattice. It is far quicker, since each row of texels needs only one of the lattice.
func Add(image []float32, spans []Span, lattice []float32, cells int) {
	row := make([]float64, cells)
	for y, down := range spans {
		for x := range row {
			row[x] = down.blend(float64(lattice[down.Low*cells+x]), float64(lattice[down.High*cells+x]))
		}
		texels := image[y*len(spans):][:len(spans)]
		for x, across := range spans {
			texels[x] += float32(across.blend(row[across.Low], row[across.High]))
		}
	}
}
