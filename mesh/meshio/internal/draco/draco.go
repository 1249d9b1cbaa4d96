// Package draco decodes triangle meshes from version 2.2 of Draco's bitstream, which is what
// glTF's KHR_draco_mesh_compression holds: https://google.github.io/draco/spec/
//
// Points are numbered as by Google's decoder, and floats have the same bits on every processor.
package draco

import (
	"errors"
	"fmt"
	"math"
)

// Mesh is triangles, and attributes with a value for each of their points.
type Mesh struct {
	Points     int
	Indices    []int32 // three points for each triangle
	Attributes []Attribute
}

// Attribute is one property of every point.
type Attribute struct {
	ID         int // by which glTF names it
	Type       Type
	Width      int    // the numbers for each point
	Normalized bool   // its integers stand for shares of their range
	Data       []byte // little-endian, and packed
}

// Type is a kind of number.
type Type uint8

// The kinds of number.
const (
	Int8 Type = 1 + iota
	Uint8
	Int16
	Uint16
	Int32
	Uint32
	Int64
	Uint64
	Float32
	Float64
	Bool
)

// Size returns the bytes in one number.
func (t Type) Size() int { return [...]int{0, 1, 1, 2, 2, 4, 4, 8, 8, 4, 8, 1}[t] }

// decoder reads one mesh. After a fault its stream gives zeros, so a stage need only check before it trusts a count.
type decoder struct {
	stream
	afford func(bytes int64) error
	mesh   Mesh
	slots  []uint32 // the table of the symbols in hand, kept for its memory

	// With edgebreaker, how faces join: for positions, and as cut by the seams of each other attribute.
	whole  *cornerTable
	seamed []*cornerTable

	positions *column // the first attribute that holds them, once it is decoded
}

// Decode unpacks a mesh. A few bytes can describe a very large one, so before it takes
// memory it asks afford, and gives up with any error from that.
func Decode(content []byte, afford func(bytes int64) error) (*Mesh, error) {
	const sequential, edgebreaker = 0, 1
	d := &decoder{stream: stream{rest: content}, afford: afford}
	switch method := d.header(); {
	case d.fault != nil:
	case method == sequential:
		d.sequential()
	case method == edgebreaker:
		d.edgebreaker()
	default:
		d.unknown("method", method)
	}
	if d.fault == nil {
		d.attributes()
	}
	if d.fault != nil {
		return nil, d.fault
	}
	return &d.mesh, nil
}

// reserve reports whether decoding can go on, with memory for some items.
func (d *decoder) reserve(count, bytesEach int) bool {
	if d.fault == nil {
		d.stop(d.afford(int64(count) * int64(bytesEach)))
	}
	return d.fault == nil
}

func (d *decoder) header() (method int) {
	const triangles, hasMetadata = 1, 1 << 15
	magic := string(d.bytes(len("DRACO")))
	major, minor, geometry := d.byte(), d.byte(), d.byte()
	method = d.byte()
	flags := d.unsigned(2)
	switch {
	case magic != "DRACO":
		d.stop(errors.New(`it does not start with "DRACO"`))
	case major != 2 || minor != 2:
		d.stop(fmt.Errorf("it is version %d.%d, and only 2.2 is supported", major, minor))
	case geometry != triangles:
		d.stop(errors.New("it is a point cloud, with no faces"))
	case flags&hasMetadata != 0:
		for n := d.count(); n > 0 && d.fault == nil; n-- {
			d.count() // the attribute that it describes
			d.skipMetadata()
		}
		d.skipMetadata()
	}
	return method
}

// skipMetadata passes over a tree of named values. All its nodes but the root start with a name.
func (d *decoder) skipMetadata() {
	for left := int64(1); d.fault == nil; d.bytes(d.byte()) {
		for n := d.count(); n > 0 && d.fault == nil; n-- {
			d.bytes(d.byte())
			d.bytes(d.count())
		}
		if left += int64(d.count()) - 1; left == 0 {
			return
		}
	}
}

// maxFaces lets an int32 number every corner.
const maxFaces = math.MaxInt32 / 3

// sequential reads faces that are listed one by one.
func (d *decoder) sequential() {
	const compressed, plain = 0, 1
	faces, points, method := d.count(), d.count(), d.byte()
	switch {
	case method > plain:
		d.unknown("coding of indices", method)
	case faces > maxFaces || method == plain && faces > len(d.rest)/3:
		d.damaged("it counts %d faces, which is more than it can hold", faces)
	}
	if !d.reserve(faces, 3*4) {
		return
	}
	indices := make([]int32, 3*faces)
	if method == compressed {
		d.symbols(indices, 1)
	}
	var index int32
	for i, step := range indices {
		switch {
		case method == compressed && step&1 == 0:
			index += step >> 1
		case method == compressed:
			index -= step >> 1
		case points < 1<<8:
			index = int32(d.unsigned(1))
		case points < 1<<16:
			index = int32(d.unsigned(2))
		case points < 1<<21:
			index = int32(d.count())
		default:
			index = int32(d.unsigned(4))
		}
		if index < 0 || int(index) >= points {
			d.damaged("a face uses point %d, but there are only %d", index, points)
			return
		}
		indices[i] = index
	}
	d.mesh.Points, d.mesh.Indices = points, indices
}
