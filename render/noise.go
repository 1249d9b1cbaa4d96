package render

import (
	"image"
	"math"
	"math/rand/v2"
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
	var before, after [noiseSize]int
	var weight [noiseSize]float32
	shift, step := random.IntN(noiseSize), noiseSize/cells
	for i := range noiseSize {
		t := float32((i+shift)%step) / float32(step)
		before[i], after[i], weight[i] = (i+shift)/step%cells, ((i+shift)/step+1)%cells, t*t*(3-2*t)
	}
	row := make([]float32, cells)
	for y := range noiseSize {
		for x := range row {
			row[x] = lerp(lattice[before[y]*cells+x], lattice[after[y]*cells+x], weight[y])
		}
		for x := range noiseSize {
			sum[y*noiseSize+x] += lerp(row[before[x]], row[after[x]], weight[x])
		}
	}
}

func lerp(a, b, t float32) float32 { return a + (b-a)*t }
