package meshopt

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/bits"
)

// filter returns what turns a decoded element into its final form, or nil.
func (l Layout) filter() (func(element), error) {
	fourParts := l.Stride == 4 || l.Stride == 8
	switch {
	case l.Filter == "" || l.Filter == "NONE":
		return nil, nil
	case l.Mode != "ATTRIBUTES":
	case l.Filter == "OCTAHEDRAL" && fourParts:
		return element.fromOctahedral, nil
	case l.Filter == "QUATERNION" && l.Stride == 8:
		return element.fromThreeSmallest, nil
	case l.Filter == "EXPONENTIAL":
		return element.fromExponential, nil
	case l.Filter == "COLOR" && fourParts:
		return element.fromYCoCg, nil
	}
	return nil, fmt.Errorf("there is no filter %.40q for %s with a stride of %d", l.Filter, l.Mode, l.Stride)
}

// element has four components of one or two bytes, for every filter but the exponential.
type element []byte

func (e element) componentBits() int { return 2 * len(e) }

func (e element) signed(i int) int {
	if len(e) == 4 {
		return int(int8(e[i]))
	}
	return int(int16(binary.LittleEndian.Uint16(e[2*i:])))
}

func (e element) unsigned(i int) int { return e.signed(i) & (1<<e.componentBits() - 1) }

func (e element) set(i int, value float64) {
	rounded := int32(math.Round(value))
	if len(e) == 4 {
		e[i] = byte(rounded)
	} else {
		binary.LittleEndian.PutUint16(e[2*i:], uint16(rounded))
	}
}

func (e element) fromOctahedral() {
	one := float64(max(e.signed(2), 1))
	x, y := float64(e.signed(0))/one, float64(e.signed(1))/one
	z := 1 - math.Abs(x) - math.Abs(y)
	if z < 0 { // the lower half is folded outward
		x, y = x-math.Copysign(z, x), y-math.Copysign(z, y)
	}
	scale := float64(int(1)<<(e.componentBits()-1)-1) / math.Sqrt(float64(x*x)+float64(y*y)+float64(z*z))
	for i, component := range [3]float64{x, y, z} {
		e.set(i, component*scale)
	}
}

// fromThreeSmallest restores a unit quaternion's largest component.
func (e element) fromThreeSmallest() {
	largest, scale := e.signed(3)&3, 1/(math.Sqrt2*float64(e.signed(3)|3))
	x, y, z := float64(e.signed(0))*scale, float64(e.signed(1))*scale, float64(e.signed(2))*scale
	w := math.Sqrt(max(1-float64(x*x)-float64(y*y)-float64(z*z), 0))
	for i, component := range [4]float64{w, x, y, z} {
		e.set((largest+i)%4, component*math.MaxInt16)
	}
}

func (e element) fromExponential() {
	for at := 0; at < len(e); at += 4 {
		word := int32(binary.LittleEndian.Uint32(e[at:]))
		value := math.Ldexp(float64(word<<8>>8), int(word>>24))
		binary.LittleEndian.PutUint32(e[at:], math.Float32bits(float32(value)))
	}
}

// fromYCoCg takes the precision from the highest bit that is set in the alpha.
func (e element) fromYCoCg() {
	full := 1<<bits.Len(uint(e.unsigned(3)|1)) - 1
	luma, orange, green := e.unsigned(0), e.signed(1), e.signed(2)
	alpha := e.unsigned(3) & (full >> 1)
	scale := float64(int(1)<<e.componentBits()-1) / float64(full)
	for i, channel := range [4]int{luma + orange - green, luma + green, luma - orange - green, alpha<<1 | alpha&1} {
		e.set(i, float64(min(max(channel, 0), full))*scale)
	}
}
