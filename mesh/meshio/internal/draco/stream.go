package draco

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
)

var errCutShort = errors.New("it is cut short")

// stream is the bytes still to be read, and the first fault that was found.
type stream struct {
	rest  []byte
	fault error
}

// stop ends the stream, unless the error is nil.
func (s *stream) stop(err error) {
	if s.fault == nil && err != nil {
		s.rest, s.fault = nil, err
	}
}

func (s *stream) damaged(format string, args ...any) {
	s.stop(fmt.Errorf("it is damaged: "+format, args...))
}

func (s *stream) unknown(what string, code int) {
	s.stop(fmt.Errorf("it is damaged, or of a kind that is not supported: the %s %d is unknown", what, code))
}

func (s *stream) bytes(n int) []byte {
	if n > len(s.rest) {
		s.stop(errCutShort)
		return nil
	}
	taken := s.rest[:n]
	s.rest = s.rest[n:]
	return taken
}

// unsigned reads a little-endian integer of up to four bytes.
func (s *stream) unsigned(size int) uint32 { return littleEndian(s.bytes(size)) }

func littleEndian(bytes []byte) (value uint32) {
	for i, b := range bytes {
		value |= uint32(b) << (8 * i)
	}
	return value
}

func (s *stream) byte() int { return int(s.unsigned(1)) }

func (s *stream) float() float32 { return math.Float32frombits(s.unsigned(4)) }

// count reads an LEB128 number that fits an int32.
func (s *stream) count() int {
	value, size := binary.Uvarint(s.rest)
	switch {
	case size == 0:
		s.stop(errCutShort)
	case size < 0 || value > math.MaxInt32:
		s.damaged("a count is out of range")
	default:
		s.rest = s.rest[size:]
		return int(value)
	}
	return 0
}

// bitReader takes bits from the low end of each byte. Past the end, they are zeros.
type bitReader struct {
	bytes []byte
	at    int64
}

// read takes up to 32 bits.
func (b *bitReader) read(n uint32) uint32 {
	var window [8]byte
	from := b.bytes[min(b.at>>3, int64(len(b.bytes))):]
	if len(from) < len(window) {
		copy(window[:], from)
		from = window[:]
	}
	value := binary.LittleEndian.Uint64(from) >> (b.at & 7) & (1<<n - 1)
	b.at += int64(n)
	return uint32(value)
}

// used returns how many bytes the bits so far have come from, or one more than there are.
func (b *bitReader) used() int { return int(min((b.at+7)>>3, int64(len(b.bytes))+1)) }
