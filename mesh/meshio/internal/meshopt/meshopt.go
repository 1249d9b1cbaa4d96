// Package meshopt decodes the compressed buffer views of glTF, as the Khronos specifications
// EXT_meshopt_compression and KHR_meshopt_compression define them in their appendices.
package meshopt

import (
	"errors"
	"fmt"
)

// Layout is how a view was compressed, in the extension's own words.
type Layout struct {
	Mode   string `json:"mode"`   // ATTRIBUTES, TRIANGLES or INDICES
	Filter string `json:"filter"` // NONE or empty, OCTAHEDRAL, QUATERNION, EXPONENTIAL or COLOR
	Count  int    `json:"count"`
	Stride int    `json:"byteStride"`
}

var (
	errCutShort = errors.New("the compressed data is cut short")
	errLeftOver = errors.New("the compressed data goes on past its last element")
)

// Size returns how many bytes a stream decodes to. It refuses a count that the stream is too short to hold.
func (l Layout) Size(stream []byte) (int64, error) {
	most := int64(len(stream)) // elements
	switch l.Mode {
	case "ATTRIBUTES":
		if l.Stride < 4 || l.Stride > 256 || l.Stride%4 != 0 {
			return 0, fmt.Errorf("attributes can't have a stride of %d", l.Stride)
		}
		most = most / int64(l.Stride/4) * int64(blockLength(l.Stride))
	case "TRIANGLES":
		if l.Count%3 != 0 {
			return 0, fmt.Errorf("%d indices are not whole triangles", l.Count)
		}
		most *= 3
		fallthrough
	case "INDICES":
		if l.Stride != 2 && l.Stride != 4 {
			return 0, fmt.Errorf("indices can't have a stride of %d", l.Stride)
		}
	default:
		return 0, fmt.Errorf("the mode %.40q is unknown", l.Mode)
	}
	if l.Count < 0 || int64(l.Count) > most {
		return 0, fmt.Errorf("%d compressed bytes can't hold %d elements", len(stream), l.Count)
	}
	return int64(l.Count) * int64(l.Stride), nil
}

// Decode returns the bytes that a stream stands for, in a buffer that the caller owns.
func (l Layout) Decode(stream []byte) ([]byte, error) {
	size, err := l.Size(stream)
	if err != nil {
		return nil, err
	}
	filter, err := l.filter()
	if err != nil {
		return nil, err
	}
	if len(stream) == 0 {
		return nil, errCutShort
	}
	decoded := make([]byte, size)
	switch header, body := stream[0], stream[1:]; {
	case l.Mode == "ATTRIBUTES" && (header == 0xa0 || header == 0xa1):
		err = decodeAttributes(decoded, body, l.Stride, header == 0xa1)
	case l.Mode == "TRIANGLES" && header == 0xe1:
		err = decodeTriangles(indexList{decoded, l.Stride}, body)
	case l.Mode == "INDICES" && header == 0xd1:
		err = decodeIndices(indexList{decoded, l.Stride}, body)
	default:
		err = fmt.Errorf("the compressed data starts with %#x, which is no known version of %s", header, l.Mode)
	}
	if err != nil {
		return nil, err
	}
	if filter != nil {
		for at := 0; at < len(decoded); at += l.Stride {
			filter(decoded[at:][:l.Stride])
		}
	}
	return decoded, nil
}

// reader gives zeros past the end of its bytes, so that decoders need to check only once.
type reader struct {
	rest  []byte
	short bool
}

var zeros [maxBlockLength]byte

// take returns the next n bytes, of which there may be as many as in a block.
func (r *reader) take(n int) []byte {
	if n > len(r.rest) {
		r.short = true
		return zeros[:n]
	}
	taken := r.rest[:n]
	r.rest = r.rest[n:]
	return taken
}

func (r *reader) byte() byte { return r.take(1)[0] }

// varint reads unsigned LEB128, of up to five bytes.
func (r *reader) varint() (value uint32) {
	for shift := 0; shift < 35; shift += 7 {
		next := r.byte()
		value |= uint32(next&0x7f) << shift
		if next < 0x80 {
			break
		}
	}
	return value
}

func (r *reader) finish() error {
	switch {
	case r.short:
		return errCutShort
	case len(r.rest) > 0:
		return errLeftOver
	}
	return nil
}

func unzigzag[T uint8 | uint16 | uint32](v T) T { return v>>1 ^ -(v & 1) }
