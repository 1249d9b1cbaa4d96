package meshopt

import "encoding/binary"

// indexList is little-endian indices of two or four bytes each.
type indexList struct {
	bytes []byte
	width int
}

func (l indexList) len() int { return len(l.bytes) / l.width }

func (l indexList) set(i int, index uint32) {
	if l.width == 2 {
		binary.LittleEndian.PutUint16(l.bytes[2*i:], uint16(index))
	} else {
		binary.LittleEndian.PutUint32(l.bytes[4*i:], index)
	}
}

func decodeIndices(decoded indexList, body []byte) error {
	const tail = 4
	if len(body) < tail {
		return errCutShort
	}
	r := reader{rest: body[:len(body)-tail]}
	var baselines [2]uint32
	for i := range decoded.len() {
		code := r.varint()
		baselines[code&1] += unzigzag(code >> 1)
		decoded.set(i, baselines[code&1])
	}
	return r.finish()
}

// fifo remembers the last sixteen values.
type fifo[T any] struct {
	values [16]T
	pushed byte
}

func (f *fifo[T]) push(value T) {
	f.values[f.pushed%16] = value
	f.pushed++
}

// back returns the latest value for zero, and earlier ones from there.
func (f *fifo[T]) back(age byte) T { return f.values[(f.pushed-1-age)%16] }

// triangleDecoder reads triangles that are coded by the edges and vertices of those just before.
type triangleDecoder struct {
	data       reader
	table      []byte // common codes for the second and third corners
	next, last uint32 // the lowest index not used yet, and the last one that was spelt out
	edges      fifo[[2]uint32]
	vertices   fifo[uint32]
}

// The codes for a corner that is not a recent vertex.
const (
	cornerNext       = 0
	cornerBeforeLast = 13 // this and the next only follow a recent edge
	cornerAfterLast  = 14
	cornerSpeltOut   = 15
)

func decodeTriangles(decoded indexList, body []byte) error {
	const tableLength = 16
	count, end := decoded.len()/3, len(body)-tableLength
	if count > end {
		return errCutShort
	}
	d := triangleDecoder{data: reader{rest: body[count:end]}, table: body[end:]}
	for i, code := range body[:count] {
		var a, b, c uint32
		if code < 0xf0 {
			a, b, c = d.onEdge(code>>4, code&15)
		} else {
			a, b, c = d.apart(code & 15)
		}
		d.edges.push([2]uint32{c, b})
		d.edges.push([2]uint32{a, c})
		decoded.set(3*i, a)
		decoded.set(3*i+1, b)
		decoded.set(3*i+2, c)
	}
	return d.data.finish()
}

func (d *triangleDecoder) onEdge(age, corner byte) (a, b, c uint32) {
	edge := d.edges.back(age)
	switch corner {
	case cornerNext, cornerSpeltOut:
		c = d.corner(corner)
	case cornerBeforeLast:
		d.last--
		c = d.last
	case cornerAfterLast:
		d.last++
		c = d.last
	default:
		return edge[0], edge[1], d.vertices.back(corner)
	}
	d.vertices.push(c)
	return edge[0], edge[1], c
}

// apart reads a triangle that shares no recent edge.
func (d *triangleDecoder) apart(entry byte) (a, b, c uint32) {
	const inTable = 14
	first, others := byte(cornerNext), d.table[entry]
	if entry >= inTable {
		others = d.data.byte()
		if others == 0 { // streams that were joined start again
			d.next = 0
		}
	}
	if entry == cornerSpeltOut {
		first = cornerSpeltOut
	}
	codes := [3]byte{first, others >> 4, others & 15}
	corners := [3]uint32{d.corner(codes[0]), d.corner(codes[1]), d.corner(codes[2])}
	for i, code := range codes {
		if code == cornerNext || code == cornerSpeltOut {
			d.vertices.push(corners[i])
		}
	}
	d.edges.push([2]uint32{corners[1], corners[0]})
	return corners[0], corners[1], corners[2]
}

func (d *triangleDecoder) corner(code byte) uint32 {
	switch code {
	case cornerNext:
		d.next++
		return d.next - 1
	case cornerSpeltOut:
		d.last += unzigzag(d.data.varint())
		return d.last
	}
	return d.vertices.back(code - 1)
}
