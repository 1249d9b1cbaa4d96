package noise

import (
	"math"
	"testing"
)

const cells = 3

var lattice = []float32{0.1, -0.7, 0.4, 0.9, 0, -0.2, -1, 0.6, 0.3}

func at(u, v float64) float64 {
	return Value(Wrapped(u, cells), Wrapped(v, cells), func(x, y int) float64 { return float64(lattice[y*cells+x]) })
}

func TestNoisePassesThroughItsLatticeAndRepeatsWithoutACrease(t *testing.T) {
	for i, want := range lattice {
		u, v := float64(i%cells)/cells, float64(i/cells)/cells
		for _, shift := range []float64{0, 1, -2, -1e-20, 1e-4, -1e-4} {
			if got := at(u+shift, v+shift); math.Abs(got-float64(want)) > 1e-5 {
				t.Errorf("%g from point %d it is %g, want %g", shift, i, got, want)
			}
		}
	}
}

func TestAnImageGetsTheValueAtEachTexel(t *testing.T) {
	const size = 10
	var spans []Span
	for i := range size {
		spans = append(spans, Wrapped(float64(i)/size, cells))
	}
	image := make([]float32, size*size)
	Add(image, spans, lattice, cells)
	for i, got := range image {
		if want := at(float64(i%size)/size, float64(i/size)/size); math.Abs(float64(got)-want) > 1e-6 {
			t.Errorf("texel %d is %g, want %g", i, got, want)
		}
	}
}
