package terrain

import (
	"iter"
	"math"
)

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

// octave is one term of a noise.
type octave struct {
	key               uint32
	frequency, weight float32
}

func (n Noise) octaves() iter.Seq[octave] {
	return func(yield func(octave) bool) {
		count := min(n.Octaves, 12)
		if count <= 0 {
			count = 4
		}
		o := octave{uint32(n.Seed) ^ mix(uint32(n.Seed>>32)), n.frequency(), 1 / (2 - 2/float32(int(1)<<count))}
		for range count {
			if o.key = mix(o.key + 0x9e3779b9); !yield(o) {
				return
			}
			o.frequency, o.weight = o.frequency*2, o.weight/2
		}
	}
}

// Row implements [Field].
func (n Noise) Row(values, xs []float32, y, z float32) {
	n.fill(values[:len(xs)], xs, []float32{y}, []float32{z})
}

func (n Noise) fill(values, xs, ys, zs []float32) {
	if len(values) == 1 {
		values[0] = n.at(xs[0], ys[0], zs[0])
		return
	}
	clear(values)
	var part stretch
	for o := range n.octaves() {
		for start := 0; start < len(xs); start += part.count {
			part.cover(o, xs[start:])
			part.add(o, values[start:], len(xs), ys, zs)
		}
	}
}

// at gives one point the value that it has in any box, with none of a box's preparations.
func (n Noise) at(x, y, z float32) (sum float32) {
	for o := range n.octaves() {
		cellX, t := o.lattice(0).split(x)
		cellY, dy := o.lattice(1).split(y)
		cellZ, dz := o.lattice(2).split(z)
		var r row
		r.set(dy, dz, fade(dz), o.weight)
		var rise, base [2]float32
		for point, key := range o.keys(cellY, cellZ) {
			for c, cell := range [2]float32{cellX, cellX + 1} {
				h := mix(key + wrapped(cell)*strideX)
				rise[c] += float32(r.weights[point] * slope(h))
				base[c] += float32(r.weights[point] * (float32(slope(h>>10)*r.dy[point]) + float32(slope(h>>20)*r.dz[point])))
			}
		}
		sum += blendLines(rise[0], base[0], rise[1], base[1], t)
	}
	return sum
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

// lattice is one axis of an octave.
type lattice struct{ frequency, shift float32 }

func (o octave) lattice(axis int) lattice { return lattice{o.frequency, shift(o.key >> (10 * axis))} }

func (l lattice) place(coordinate float32) float32 { return float32(coordinate*l.frequency) + l.shift }

// split returns the cell that a coordinate is in, and how far across that it is.
func (l lattice) split(coordinate float32) (cell, within float32) {
	cell = floor(l.place(coordinate))
	return cell, l.place(coordinate) - cell
}

// keys returns the parts of the hash that the four lattice points around a row have at any x.
func (o octave) keys(cellY, cellZ float32) [4]uint32 {
	corner := o.key + wrapped(cellY)*strideY + wrapped(cellZ)*strideZ
	return [4]uint32{corner, corner + strideY, corner + strideZ, corner + strideY + strideZ}
}

// A stretch has at most so many samples and columns. Both suit a vector of eight.
const stretchSamples, stretchColumns = 40, 8

// stretch is some samples along x in one octave, with all that their rows share. A column is the four lattice points
// around a row at one x. Along the row their blend is just a line, so most samples need no hashing at all.
type stretch struct {
	count  int
	within [stretchSamples]float32 // how far each is from the column before it to the next
	before [stretchSamples]uint32  // that column

	columns   int
	along     [stretchColumns]uint32        // each one's part of the hash
	gradients [4][3][stretchColumns]float32 // at each of their points, along each axis
}

// cover takes as many of the first samples as there is room for.
func (s *stretch) cover(o octave, xs []float32) {
	s.count, s.columns = min(len(xs), stretchSamples), 0
	alongX, cell := o.lattice(0), float32(math.NaN())
	for i, x := range xs[:s.count] {
		if x = alongX.place(x); !(cell <= x && x < cell+1) {
			if s.columns+2 > stretchColumns {
				s.count = i
				return
			}
			next := cell + 1
			if cell = floor(x); cell != next {
				s.addColumn(cell)
			}
			s.addColumn(cell + 1)
		}
		s.within[i], s.before[i] = x-cell, uint32(s.columns-2)
	}
}

func (s *stretch) addColumn(cell float32) {
	s.along[s.columns] = wrapped(cell) * strideX
	s.columns++
}

// hashPortable finds the gradients around the rows in one cell of y and z.
func hashPortable(s *stretch, keys *[4]uint32) {
	for point, key := range keys {
		for c, along := range s.along[:s.columns] {
			h, g := mix(key+along), &s.gradients[point]
			g[0][c], g[1][c], g[2][c] = slope(h), slope(h>>10), slope(h>>20)
		}
	}
}

// row is where a row passes each of a column's points, and how much that point counts.
type row struct{ dy, dz, weights [4]float32 }

func (r *row) set(y, z, fadedZ, weight float32) {
	v, w, scale := fade(y), fadedZ, float32(weight*gain)
	r.dy[0], r.dy[1], r.dy[2], r.dy[3] = y, y-1, y, y-1
	r.dz[0], r.dz[1], r.dz[2], r.dz[3] = z, z, z-1, z-1
	r.weights[0], r.weights[1], r.weights[2], r.weights[3] = (1-v)*(1-w)*scale, v*(1-w)*scale, (1-v)*w*scale, v*w*scale
}

// add adds the octave to the stretch's samples in rows of some width.
func (s *stretch) add(o octave, values []float32, width int, ys, zs []float32) {
	alongY, alongZ := o.lattice(1), o.lattice(2)
	hashedY, hashedZ, start := float32(math.NaN()), float32(0), 0
	var r row
	for _, z := range zs {
		cellZ, dz := alongZ.split(z)
		fadedZ := fade(dz)
		for _, y := range ys {
			cellY, dy := alongY.split(y)
			if cellY != hashedY || cellZ != hashedZ {
				hash(s, new(o.keys(cellY, cellZ)))
				hashedY, hashedZ = cellY, cellZ
			}
			r.set(dy, dz, fadedZ, o.weight)
			addRow(values[start:][:s.count], s, &r)
			start += width
		}
	}
}

func addRowPortable(values []float32, s *stretch, r *row) {
	var rise, base [stretchColumns]float32
	for point, weight := range &r.weights {
		g, dy, dz := &s.gradients[point], r.dy[point], r.dz[point]
		for c := range rise[:s.columns] {
			rise[c] += float32(weight * g[0][c])
			base[c] += float32(weight * (float32(g[1][c]*dy) + float32(g[2][c]*dz)))
		}
	}
	for i, t := range s.within[:len(values)] {
		c, next := s.before[i]%stretchColumns, (s.before[i]+1)%stretchColumns
		values[i] += blendLines(rise[c], base[c], rise[next], base[next], t)
	}
}

// blendLines fades from one column's line to the next one's.
func blendLines(rise, base, nextRise, nextBase, t float32) float32 {
	from := float32(rise*t) + base
	return from + float32((float32(nextRise*(t-1))+nextBase-from)*fade(t))
}
