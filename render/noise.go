package render

import (
	"image"
	"math"
	"math/rand/v2"

	"github.com/sunder/sunder/internal/numeric/noise"
)

const noiseSize = 512

// noiseImage makes the tiling noise behind ground, clouds and hills. Red and
// green are broad, blue is finer, and alpha is nearly as fine as the texels.
func noiseImage() *image.NRGBA {
	channels := [4]struct {
		cells     int
		roughness float32 // each octave's strength, relative to the one before
	}{{8, 0.52}, {8, 0.5}, {32, 0.65}, {128, 1}}
	random := rand.New(rand.NewPCG(7, 11))
	picture := image.NewNRGBA(image.Rect(0, 0, noiseSize, noiseSize))
	for c, channel := range channels {
		sum := make([]float32, noiseSize*noiseSize)
		strength, power := float32(1), float32(0)
		for cells := channel.cells; cells <= noiseSize; cells *= 2 {
			addOctave(sum, cells, strength, random)
			power += strength * strength
			strength *= channel.roughness
		}
		scale := 0.72 / sqrt(power)
		for i, value := range sum {
			picture.Pix[4*i+c] = uint8(saturate(0.5+value*scale)*math.MaxUint8 + 0.5)
		}
	}
	return picture
}

// addOctave adds value noise, on a lattice that is shifted so that octaves don't line up.
func addOctave(sum []float32, cells int, strength float32, random *rand.Rand) {
	lattice := make([]float32, cells*cells)
	for i := range lattice {
		lattice[i] = (random.Float32() - 0.5) * strength
	}
	spans, shift := make([]noise.Span, noiseSize), random.IntN(noiseSize)
	for i := range spans {
		spans[i] = noise.Wrapped(float64(i+shift)/noiseSize, cells)
	}
	noise.Add(sum, spans, lattice, cells)
}
