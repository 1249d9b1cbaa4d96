// Package lex reads and writes the lines, words and numbers that formats are made of.
package lex

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"iter"
	"math"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/sunder/sunder/internal/numeric/srgb"
	"github.com/sunder/sunder/mesh/meshio/internal/naming"
)

const byteOrderMark = "\ufeff"

// ToUTF8 heeds and removes a byte order mark. Text without one is left as it is.
func ToUTF8(content []byte) ([]byte, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), content)
	return text, err
}

// Words is the part of a line that is still to be read.
type Words []byte

// Statements yields each line that isn't blank, with its number. A line that
// ends in a backslash is joined to the next. The words last until the next yield.
func Statements(text []byte) iter.Seq2[int, Words] {
	ending := []byte{'\n'}
	if bytes.Count(text, []byte{'\r'}) > 2*bytes.Count(text, ending) {
		ending[0] = '\r'
	}
	return func(yield func(int, Words) bool) {
		var joined []byte
		number, first := 0, 0
		for line := range bytes.SplitSeq(text, ending) {
			number++
			line = Words(bytes.TrimPrefix(line, []byte(byteOrderMark))).Trimmed() // files pasted together keep their marks
			if len(joined) == 0 {
				first = number
			}
			// A comment may end in a Windows folder's name.
			if start, continued := bytes.CutSuffix(line, []byte{'\\'}); continued && line[0] != '#' {
				joined = append(append(joined, start...), ' ')
				continue
			}
			if len(joined) > 0 {
				line = append(joined, line...)
				joined = joined[:0]
			}
			if len(line) > 0 && !yield(first, line) {
				return
			}
		}
		if len(joined) > 0 {
			yield(first, joined)
		}
	}
}

// Trimmed returns the words with no blanks around them.
func (w Words) Trimmed() []byte {
	for len(w) > 0 && w[0] <= ' ' {
		w = w[1:]
	}
	for len(w) > 0 && w[len(w)-1] <= ' ' {
		w = w[:len(w)-1]
	}
	return w
}

// Rest returns all that is left, for names, which may hold spaces and '#'.
func (w Words) Rest() string { return string(w.Trimmed()) }

// Next takes one word. It is empty at the end of the line and at a comment.
func (w *Words) Next() []byte {
	line, start := *w, 0
	for start < len(line) && line[start] <= ' ' {
		start++
	}
	end := start
	for end < len(line) && line[end] > ' ' && line[end] != '#' {
		end++
	}
	*w = line[end:]
	return line[start:end]
}

// Numbers fills a list from the line, and returns how many there were. It ignores any beyond the list's length.
func (w *Words) Numbers(list []float64, bits int) (int, error) {
	for i := range list {
		word := w.Next()
		if len(word) == 0 {
			return i, nil
		}
		var err error
		if list[i], err = ParseNumber(word, bits); err != nil {
			return i, err
		}
	}
	return len(list), nil
}

// ParseNumber reads a number that fits a float32, rounded to this many bits. It may have a decimal comma, or a comma after it.
func ParseNumber(word []byte, bits int) (float64, error) {
	plain := word
	if bytes.IndexByte(word, ',') >= 0 {
		var spare [32]byte
		plain = append(spare[:0], bytes.TrimSuffix(word, []byte{','})...)
		if comma := bytes.IndexByte(plain, ','); comma >= 0 {
			plain[comma] = '.'
		}
	}
	value, err := strconv.ParseFloat(string(plain), bits)
	switch {
	case err != nil && !errors.Is(err, strconv.ErrRange):
		return 0, fmt.Errorf("%s is not a number", naming.Quoted(word))
	case err == nil && (math.IsNaN(value) || math.IsInf(value, 0)):
		return 0, fmt.Errorf("%s is not a finite number", naming.Quoted(word))
	case math.Abs(value) > math.MaxFloat32:
		return 0, fmt.Errorf("%s is too large", naming.Quoted(word))
	}
	return value, nil
}

// AppendNumber adds a space and the fewest digits that read back as value.
func AppendNumber(line []byte, value float32) []byte {
	if value == 0 {
		return append(line, " 0"...) // never "-0"
	}
	return strconv.AppendFloat(append(line, ' '), float64(value), 'g', -1, 32)
}

// Conversion relates a value in a mesh to the way that a file states it.
type Conversion struct{ ToFile, FromFile func(float64) float64 }

var (
	// FlippedV is for formats whose textures start at the bottom left.
	FlippedV = Conversion{flip, flip}
	// SRGB is for colours that are stated as a screen shows them.
	SRGB = Conversion{srgb.Encode, srgb.Decode}
)

func flip(v float64) float64 { return 1 - v }

func (c Conversion) Read(stated float64) float32 { return float32(c.FromFile(stated)) }

// AppendNumber adds a space and enough digits to read back as value.
func (c Conversion) AppendNumber(line []byte, value float32) []byte {
	line = append(line, ' ')
	stated := c.ToFile(float64(value))
	for _, digits := range [...]int{6, 9, 12} {
		longer := strconv.AppendFloat(line, stated, 'g', digits, 64)
		if back, _ := strconv.ParseFloat(string(longer[len(line):]), 64); c.Read(back) == value {
			return longer
		}
	}
	return strconv.AppendFloat(line, stated, 'g', -1, 64)
}

// CutIndex takes a whole number, which is 0 if left out, and the slash after it.
func CutIndex(text []byte) (index int, rest []byte, ok bool) {
	digits, negative := bytes.CutPrefix(text, []byte{'-'})
	var value int64
	for i, c := range digits {
		if c == '/' {
			rest = digits[i+1:]
			break
		}
		if value = 10*value + int64(c-'0'); c < '0' || c > '9' || value > math.MaxInt32 {
			return 0, text, false
		}
	}
	if negative {
		value = -value
	}
	return int(value), rest, true
}

// AppendVector adds three numbers, as [AppendNumber] does.
func AppendVector(line []byte, v mgl32.Vec3) []byte {
	return AppendNumber(AppendNumber(AppendNumber(line, v[0]), v[1]), v[2])
}

// AppendLittleFloats adds numbers in little-endian binary.
func AppendLittleFloats(record []byte, values ...float32) []byte {
	for _, value := range values {
		record = binary.LittleEndian.AppendUint32(record, math.Float32bits(value))
	}
	return record
}
