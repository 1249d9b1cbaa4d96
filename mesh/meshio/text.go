package meshio

import (
	"bytes"
	"errors"
	"fmt"
	"iter"
	"math"
	"strconv"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/sunder/sunder/internal/numeric/srgb"
)

const byteOrderMark = "\ufeff"

// toUTF8 converts UTF-16, marked or not, and takes anything else that isn't UTF-8 for Windows' Latin-1.
func toUTF8(content []byte) ([]byte, error) {
	var from encoding.Encoding
	switch start := string(content[:min(2, len(content))]); {
	case start == "\xff\xfe" || len(start) == 2 && start[0] != 0 && start[1] == 0:
		from = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case start == "\xfe\xff" || len(start) == 2 && start[0] == 0 && start[1] != 0:
		from = unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	case utf8.Valid(content):
		return content, nil
	default:
		from, content = charmap.Windows1252, bytes.TrimPrefix(content, []byte(byteOrderMark))
	}
	return from.NewDecoder().Bytes(content)
}

// startsAsText reports whether a file's first bytes hold none of the control codes that binary numbers are full of.
func startsAsText(content []byte) bool {
	start, err := toUTF8(content[:min(len(content), 512)])
	return err == nil && !bytes.ContainsFunc(start, func(r rune) bool { return r < '\t' })
}

func appendLower(to, word []byte) []byte {
	for _, c := range word {
		if 'A' <= c && c <= 'Z' {
			c += 'a' - 'A'
		}
		to = append(to, c)
	}
	return to
}

// words is the part of a line that is still to be read.
type words []byte

// statements yields each line that isn't blank, with its number. A line that
// ends in a backslash is joined to the next. The words last until the next yield.
func statements(text []byte) iter.Seq2[int, words] {
	ending := []byte{'\n'}
	if bytes.Count(text, []byte{'\r'}) > 2*bytes.Count(text, ending) {
		ending[0] = '\r'
	}
	return func(yield func(int, words) bool) {
		var joined []byte
		number, first := 0, 0
		for line := range bytes.SplitSeq(text, ending) {
			number++
			line = words(bytes.TrimPrefix(line, []byte(byteOrderMark))).trimmed() // files pasted together keep their marks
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

func (w words) trimmed() []byte {
	for len(w) > 0 && w[0] <= ' ' {
		w = w[1:]
	}
	for len(w) > 0 && w[len(w)-1] <= ' ' {
		w = w[:len(w)-1]
	}
	return w
}

// rest returns all that is left, for names, which may hold spaces and '#'.
func (w words) rest() string { return string(w.trimmed()) }

// next takes one word. It is empty at the end of the line and at a comment.
func (w *words) next() []byte {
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

// numbers fills a list from the line, and returns how many there were. It ignores any beyond the list's length.
func (w *words) numbers(list []float64, bits int) (int, error) {
	for i := range list {
		word := w.next()
		if len(word) == 0 {
			return i, nil
		}
		var err error
		if list[i], err = parseNumber(word, bits); err != nil {
			return i, err
		}
	}
	return len(list), nil
}

// parseNumber reads a number that fits a float32, rounded to this many bits. It may have a decimal comma, or a comma after it.
func parseNumber(word []byte, bits int) (float64, error) {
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
		return 0, fmt.Errorf("%s is not a number", quoted(word))
	case err == nil && (math.IsNaN(value) || math.IsInf(value, 0)):
		return 0, fmt.Errorf("%s is not a finite number", quoted(word))
	case math.Abs(value) > math.MaxFloat32:
		return 0, fmt.Errorf("%s is too large", quoted(word))
	}
	return value, nil
}

// quoted makes part of a file fit to show in a message.
func quoted(word []byte) string {
	const longest = 40
	if len(word) > longest {
		return strconv.Quote(string(word[:longest])) + "..."
	}
	return strconv.Quote(string(word))
}

// appendNumber adds a space and the fewest digits that read back as value.
func appendNumber(line []byte, value float32) []byte {
	if value == 0 {
		return append(line, " 0"...) // never "-0"
	}
	return strconv.AppendFloat(append(line, ' '), float64(value), 'g', -1, 32)
}

// conversion relates a value in a mesh to the way that a file states it.
type conversion struct{ toFile, fromFile func(float64) float64 }

var (
	// flippedV is for formats whose textures start at the bottom left.
	flippedV = conversion{flip, flip}
	// sRGB is for colours that are stated as a screen shows them.
	sRGB = conversion{srgb.Encode, srgb.Decode}
)

func flip(v float64) float64 { return 1 - v }

func (c conversion) read(stated float64) float32 { return float32(c.fromFile(stated)) }

// appendNumber adds a space and enough digits to read back as value.
func (c conversion) appendNumber(line []byte, value float32) []byte {
	line = append(line, ' ')
	stated := c.toFile(float64(value))
	for _, digits := range [...]int{6, 9, 12} {
		longer := strconv.AppendFloat(line, stated, 'g', digits, 64)
		if back, _ := strconv.ParseFloat(string(longer[len(line):]), 64); c.read(back) == value {
			return longer
		}
	}
	return strconv.AppendFloat(line, stated, 'g', -1, 64)
}
