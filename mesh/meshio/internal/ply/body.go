package ply

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"github.com/sunder/sunder/mesh/meshio/internal/lex"
)

var errCutShort = errors.New("the file ends too soon")

// fileBody is the data after a PLY header.
type fileBody interface {
	nextRecord() error
	number(kind numberType) (float64, error) // it may not be finite
	left() int                               // no fewer than the numbers that the record can still hold
	place() string
	finished() bool
}

type binaryBody struct {
	content []byte
	at      int
	order   binary.ByteOrder
}

func (*binaryBody) nextRecord() error { return nil }
func (b *binaryBody) left() int       { return len(b.content) - b.at }
func (b *binaryBody) place() string   { return fmt.Sprintf("byte %d", b.at) }
func (b *binaryBody) finished() bool  { return len(bytes.TrimSpace(b.content[b.at:])) == 0 }

func (b *binaryBody) number(kind numberType) (float64, error) {
	if kind.size > b.left() {
		return 0, errCutShort
	}
	var bits uint64
	switch field := b.content[b.at:]; kind.size {
	case 1:
		bits = uint64(field[0])
	case 2:
		bits = uint64(b.order.Uint16(field))
	case 4:
		bits = uint64(b.order.Uint32(field))
	default:
		bits = b.order.Uint64(field)
	}
	b.at += kind.size
	switch unused := 64 - 8*kind.size; {
	case kind.float && kind.size == 4:
		return float64(math.Float32frombits(uint32(bits))), nil
	case kind.float:
		return math.Float64frombits(bits), nil
	case kind.signed:
		return float64(int64(bits<<unused) >> unused), nil
	}
	return float64(bits), nil
}

// textBody has a record on each line.
type textBody struct {
	nextLine    func() (int, lex.Words, bool)
	line        lex.Words
	headerLines int
	lineNumber  int
	floatBits   int // a "float" may be written with more digits than it holds
}

func (t *textBody) left() int     { return len(t.line) }
func (t *textBody) place() string { return fmt.Sprintf("line %d", t.headerLines+t.lineNumber) }

func (t *textBody) finished() bool { return t.nextRecord() != nil }

func (t *textBody) nextRecord() error {
	for {
		number, line, ok := t.nextLine()
		if !ok {
			return errCutShort
		}
		t.lineNumber, t.line = number, line
		if first := line.Next(); len(first) > 0 && string(first) != "comment" {
			return nil
		}
	}
}

func (t *textBody) number(kind numberType) (float64, error) {
	word := t.line.Next()
	if len(word) == 0 {
		return 0, errors.New("the line has fewer numbers than the header describes")
	}
	if whole, rest, ok := lex.CutIndex(word); ok && rest == nil && word[0] != '-' && word[len(word)-1] != '/' {
		return float64(whole), nil
	}
	bits := 64
	if kind.float && kind.size == 4 {
		bits = t.floatBits
	}
	value, err := lex.ParseNumber(word, bits)
	if err != nil {
		if name := bytes.ToLower(bytes.TrimLeft(word, "+-")); bytes.HasPrefix(name, []byte("nan")) || bytes.HasPrefix(name, []byte("inf")) {
			return math.NaN(), nil
		}
	}
	return value, err
}
