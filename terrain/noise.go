package terrain

import "math"

// Noise is Ken Perlin's gradient noise ("Improving Noise", 2002), summed over
// octaves that each double the frequency and halve the weight. It stays within about ±1.
type Noise struct {
	Seed      uint64
	Frequency float32 // lattice cells per metre in the first octave; zero means 0.05
	Octaves   int     // zero means 4, and the most is 12
}

const (
	gain      = 1.5         // brings the range to about ±1
	mostNoise = 1.51 * gain // at a cell's middle, with every gradient at its steepest towards it
)

func (n Noise) frequency() float32 {
	if n.Frequency == 0 {
		return 0.05
	}
	return n.Frequency
}

// Row implements [Field].
func (n Noise) Row(values, xs []float32, y, z float32) {
	values = values[:len(xs)]
	clear(values)
	octaves := min(n.Octaves, 12)
	if octaves <= 0 {
		octaves = 4
	}
	key, frequency, weight := uint32(n.Seed)^mix(uint32(n.Seed>>32)), n.frequency(), 1/(2-2/float32(int(1)<<octaves))
	for range octaves {
		key = mix(key + 0x9e3779b9)
		addOctave(values, xs, y, z, key, frequency, weight)
		frequency, weight = frequency*2, weight/2
	}
}

// mix scrambles with 32-bit operations alone, so that a shader can do the same.
func mix(h uint32) uint32 {
	h = (h ^ h>>16) * 0x85ebca6b
	h = (h ^ h>>13) * 0xc2b2ae35
	return h ^ h>>16
}

// A lattice point's hash is mix(key + x·strideX + y·strideY + z·strideZ).
const strideX, strideY, strideZ = 0x8da6b343, 0xd8163841, 0xcb1ab31f

// shift moves an octave off the lattice of samples, on which it would be zero. It takes ten bits of the key.
func shift(bits uint32) float32 { return float32((float32(bits&1023) + 0.37) / 1024) }

// slope is one coordinate of a gradient, from −1 to 1. It takes ten bits of the hash.
func slope(bits uint32) float32 { return float32(bits&1023)/511.5 - 1 }

func fade(t float32) float32 { return float32(t * t * t * (float32(t*(float32(t*6)-15)) + 10)) }

func floor(x float32) float32 { return float32(math.Floor(float64(x))) }

// wrapped returns a whole number modulo 2³². Processors differ in how they convert one that doesn't fit.
func wrapped(whole float32) uint32 {
	if whole > -1<<62 && whole < 1<<62 {
		return uint32(int64(whole))
	}
	return 0
}

// column is the four lattice points around a row, at one x. Along the row
// their blend is just a line, so most samples need no hashing at all.
type column struct {
	keys    [4]uint32
	weights [4]float32
	dy, dz  [4]float32
}

func (c *column) line(x float32) (rise, base float32) {
	along := wrapped(x) * strideX
	for i := range 4 {
		h := mix(c.keys[i] + along)
		rise += float32(c.weights[i] * slope(h))
		base += float32(c.weights[i] * (float32(slope(h>>10)*c.dy[i]) + float32(slope(h>>20)*c.dz[i])))
	}
	return rise, base
}

func addOctave(values, xs []float32, y, z float32, key uint32, frequency, weight float32) {
	y, z = float32(y*frequency)+shift(key>>10), float32(z*frequency)+shift(key>>20)
	cellY, cellZ := floor(y), floor(z)
	y, z, weight = y-cellY, z-cellZ, weight*gain
	v, w, corner := fade(y), fade(z), key+wrapped(cellY)*strideY+wrapped(cellZ)*strideZ
	c := column{
		keys:    [4]uint32{corner, corner + strideY, corner + strideZ, corner + strideY + strideZ},
		weights: [4]float32{(1 - v) * (1 - w) * weight, v * (1 - w) * weight, (1 - v) * w * weight, v * w * weight},
		dy:      [4]float32{y, y - 1, y, y - 1},
		dz:      [4]float32{z, z, z - 1, z - 1},
	}
	offset, end := shift(key), float32(math.NaN())
	var rise, base float32
	for i := 0; i < len(xs); {
		x := float32(xs[i]*frequency) + offset
		cell := floor(x)
		if cell != end {
			rise, base = c.line(cell)
		}
		end = cell + 1
		nextRise, nextBase := c.line(end)
		for t := x - cell; ; {
			from := float32(rise*t) + base
			values[i] += from + float32((float32(nextRise*(t-1))+nextBase-from)*fade(t))
			if i++; i == len(xs) {
				break
			}
			if x = float32(xs[i]*frequency) + offset; !(cell <= x && x < end) {
				break
			}
			t = x - cell
		}
		rise, base = nextRise, nextBase
	}
}
