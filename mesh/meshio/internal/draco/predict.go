package draco

import (
	"math"
	"math/bits"
)

// The prediction schemes.
const (
	fromPrevious       = 0
	fromParallelogram  = 1 // Touma and Gotsman 1998
	fromParallelograms = 4
	uvFromPositions    = 5
	normalFromFaces    = 6
	noPrediction       = 0xfe
)

// How a prediction and a correction make a value.
const wrapTransform, octahedronTransform = 1, 3

// predictor fills in its guess at an entry from those before it, and reports whether it has one.
type predictor func(entry int32, guess []int32) bool

// predict turns a column's corrections into values. Where a scheme has no guess, the entry before serves.
func (d *decoder) predict(c *column, scheme int) {
	isNormal := c.storage == storedAsNormals
	guessAt := predictor(func(int32, []int32) bool { return false })
	switch {
	case scheme == fromPrevious:
	case c.table == nil || scheme >= uvFromPositions && d.positions == nil:
		d.damaged("attribute %d is predicted from faces or positions that it can't have", c.ID)
	case scheme == fromParallelogram && !isNormal:
		guessAt = func(entry int32, guess []int32) bool { return c.parallelogram(entry, c.corners[entry], guess) }
	case scheme == fromParallelograms && !isNormal:
		guessAt = d.parallelograms(c)
	case scheme == uvFromPositions && c.Width == 2:
		guessAt = d.uvs(c)
	case scheme != normalFromFaces || !isNormal:
		d.unknown("prediction", scheme)
	}
	var correct func(value, guess []int32)
	width := c.Width
	if isNormal {
		surface := d.octahedron(bits.Len32(d.unsigned(4)))
		d.bytes(4) // its centre, which follows from that
		width, correct = 2, surface.correct
		if scheme == normalFromFaces {
			guessAt = d.normals(c, surface)
		}
	} else {
		correct = wrap{int32(d.unsigned(4)), int32(d.unsigned(4))}.correct
	}
	guess, before := make([]int32, width), make([]int32, width)
	for entry := 0; entry < len(c.integers)/width && d.fault == nil; entry++ {
		value := c.integers[entry*width:][:width]
		if guessAt(int32(entry), guess) {
			before = guess
		}
		correct(value, before)
		before = value
	}
}

// wrap is the range of an attribute's values. A correction may leave by one end and come in by the other.
type wrap struct{ least, most int32 }

func (w wrap) correct(value, guess []int32) {
	for i := range value {
		sum := min(max(guess[i], w.least), w.most) + value[i]
		if sum > w.most {
			sum -= w.most - w.least + 1
		} else if sum < w.least {
			sum += w.most - w.least + 1
		}
		value[i] = sum
	}
}

func (c *column) value(entry int32) []int32 { return c.integers[int(entry)*c.Width:][:c.Width] }

// parallelogram completes the face opposite a corner, if all its values are known.
func (c *column) parallelogram(entry, corner int32, guess []int32) bool {
	across := c.table.opposite[corner]
	if across == none {
		return false
	}
	far, a, b := c.entries[across], c.entries[next(across)], c.entries[previous(across)]
	if max(far, a, b) >= entry {
		return false
	}
	farValue, aValue, bValue := c.value(far), c.value(a), c.value(b)
	for i := range guess {
		guess[i] = aValue[i] + bValue[i] - farValue[i]
	}
	return true
}

// parallelograms takes the mean of those around a vertex, but for any that the encoder marks as across a crease.
func (d *decoder) parallelograms(c *column) predictor {
	const most = 4
	var creases [most]flags // for each number of parallelograms
	for i := range creases {
		if d.count() > 0 {
			creases[i] = d.flags()
		}
	}
	each := make([]int32, most*c.Width)
	return func(entry int32, guess []int32) bool {
		found, used := 0, int32(0)
		around := c.fanOf(entry)
		for ; around.corner != none && found < most; around.advance(c.table) {
			if c.parallelogram(entry, around.corner, each[found*c.Width:][:c.Width]) {
				found++
			}
		}
		clear(guess)
		for n := range found {
			if !creases[found-1].next() {
				used++
				for i := range guess {
					guess[i] += each[n*c.Width+i]
				}
			}
		}
		for i := range guess {
			guess[i] /= max(used, 1)
		}
		return used > 0
	}
}

// vector is a quantised position. Products may overflow, and must then do so just as the encoder's did.
type vector struct{ x, y, z int64 }

func (d *decoder) positionAt(corner int32) vector {
	p := d.positions.integers[3*int(d.positions.entries[corner]):][:3]
	return vector{int64(p[0]), int64(p[1]), int64(p[2])}
}

func (v vector) minus(w vector) vector { return vector{v.x - w.x, v.y - w.y, v.z - w.z} }
func (v vector) dot(w vector) int64    { return v.x*w.x + v.y*w.y + v.z*w.z }

// uvs gives a face the shape in the texture that it has in space, on the side of its known edge that the encoder chose.
func (d *decoder) uvs(c *column) predictor {
	count := int64(d.unsigned(4))
	changes := d.flags()
	if count > int64(len(c.corners)) {
		d.damaged("more faces are turned in the texture than there are")
		return nil
	}
	sides, side := make([]int32, count), int32(1)
	for i := range sides {
		if !changes.next() {
			side = -side
		}
		sides[i] = side
	}
	return func(entry int32, guess []int32) bool {
		corner := c.corners[entry]
		from, to := c.entries[next(corner)], c.entries[previous(corner)]
		if from >= entry {
			return false
		}
		copy(guess, c.value(from))
		if to >= entry {
			return true
		}
		u, v := int64(guess[0]), int64(guess[1])
		du, dv := int64(c.value(to)[0])-u, int64(c.value(to)[1])-v
		origin := d.positionAt(next(corner))
		edge, tip := d.positionAt(previous(corner)).minus(origin), d.positionAt(corner).minus(origin)
		length2 := edge.dot(edge)
		if du == 0 && dv == 0 || length2 == 0 {
			return true
		}
		if len(sides) == 0 {
			d.damaged("it has too few sides for the faces in its texture")
			return true
		}
		// Both are shares of the edge, times length2.
		along := tip.dot(edge)
		height := tip.minus(vector{edge.x * along / length2, edge.y * along / length2, edge.z * along / length2})
		out := int64(pop(&sides)) * wholeRoot(uint64(height.dot(height)*length2))
		guess[0], guess[1] = int32((u*length2+du*along+dv*out)/length2), int32((v*length2+dv*along-du*out)/length2)
		return true
	}
}

// wholeRoot rounds down.
func wholeRoot(n uint64) int64 {
	root := min(uint64(math.Sqrt(float64(n)))+1, math.MaxUint32)
	for root*root > n {
		root--
	}
	return int64(root)
}
