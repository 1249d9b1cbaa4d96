package rock

import (
	"iter"
	"math/bits"
)

// cubes is a set of samples in a block of at most eight a side: a word for each y, a byte of that for each z, and a bit for each x.
type cubes [8]uint64

const firstOfEachByte = 0x0101010101010101

func (c *cubes) has(at index) bool { return c[at[1]]>>(8*at[2]+at[0])&1 != 0 }

func (c *cubes) meets(other *cubes) bool {
	var common uint64
	for y := range c {
		common |= c[y] & other[y]
	}
	return common != 0
}

// all yields the samples, the lowest first.
func (c *cubes) all() iter.Seq[index] {
	return func(yield func(index) bool) {
		for y, left := range c {
			for ; left != 0; left &= left - 1 {
				if bit := bits.TrailingZeros64(left); !yield(index{bit % 8, y, bit / 8}) {
					return
				}
			}
		}
	}
}

// take removes and returns the samples that are joined to one, across faces.
func (c *cubes) take(start index) (joined cubes) {
	joined[start[1]] = 1 << (8*start[2] + start[0])
	for grew := true; grew; {
		grew = false
		for y, old := range &joined {
			near := old | old<<1&^firstOfEachByte | old&^firstOfEachByte>>1 | old<<8 | old>>8 | joined[max(y-1, 0)] | joined[min(y+1, 7)]
			joined[y] = near & c[y]
			grew = grew || joined[y] != old
		}
	}
	for y := range c {
		c[y] &^= joined[y]
	}
	return joined
}

// sheetAxes are, for a sheet across each axis, those along its bits and along its bytes.
var sheetAxes = [3][2]int{{2, 1}, {0, 2}, {0, 1}}

// sheet returns the samples at one place along an axis.
func (c *cubes) sheet(axis, at int) (sheet uint64) {
	if axis == 1 {
		return c[at]
	}
	const gather = 0x0102040810204080 // multiplying by it brings the first bit of each byte into the top byte
	for y, level := range c {
		row := level >> (8 * at) & 0xff
		if axis == 0 {
			row = level >> at & firstOfEachByte * gather >> 56
		}
		sheet |= row << (8 * y)
	}
	return sheet
}
