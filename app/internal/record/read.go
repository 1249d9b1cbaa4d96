package record

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/sunder/sunder/app/internal/phrase"
	"github.com/sunder/sunder/scene"
)

// Anything past these is damage.
const (
	longestLine   = 1 << 15        // bytes
	longestGap    = 60 * hashEvery // steps between lines
	largestNumber = 1e6
	mostModels    = 1000
	mostFlags     = 1000
)

const hashBytes = 8

var errNotARecord = errors.New("this is not a record: sunder --record FILE makes one")

// headerWords begin the first lines, in this order.
var headerWords = []string{magic, "build", "scene", "seed"}

// Load reads a record. Its errors name the file and the line.
func Load(path string) (*Record, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // it was only read
	r, err := read(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	r.folder = RealFolder(path)
	return r, nil
}

// reader fills a record line by line.
type reader struct {
	Record
	headers int  // how many of the header's words have been read
	playing bool // the header is over
	step    int  // of the latest line
}

func read(from io.Reader) (*Record, error) {
	var r reader
	lines := bufio.NewScanner(transform.NewReader(from, unicode.BOMOverride(unicode.UTF8.NewDecoder())))
	lines.Buffer(nil, longestLine)
	lines.Split(splitLines)
	number := 1
	for ; lines.Scan(); number++ {
		line := strings.TrimSpace(lines.Text())
		switch whole := strings.ContainsAny(lines.Text(), "\r\n") || isEnd(line); {
		case line == "":
		case !whole:
			r.torn = number
		default:
			if err := r.line(line); err != nil {
				return nil, fmt.Errorf("line %d: %w", number, err)
			}
		}
	}
	err := lines.Err()
	switch tooLong := errors.Is(err, bufio.ErrTooLong); {
	case r.headers == 0 && (err == nil || tooLong):
		return nil, fmt.Errorf("line 1: %w", errNotARecord)
	case tooLong:
		err = fmt.Errorf("it is longer than %d bytes", longestLine)
	case err == nil && r.headers < len(headerWords):
		err = errors.New("the file ends within its header")
	case err == nil:
		return &r.Record, nil
	}
	return nil, fmt.Errorf("line %d: %w", cmp.Or(r.torn, number), err)
}

// splitLines ends a line at LF, CR LF or CR, and leaves that on it.
func splitLines(data []byte, atEnd bool) (advance int, line []byte, err error) {
	end := bytes.IndexAny(data, "\r\n") + 1
	switch {
	case len(data) == 0 || !atEnd && (end == 0 || end == len(data) && data[end-1] == '\r'):
		return 0, nil, nil
	case end == 0:
		end = len(data)
	case bytes.HasPrefix(data[end-1:], []byte("\r\n")):
		end++
	}
	return end, data[:end], nil
}

// isEnd reports whether a line is all of a record's last, which needs no line break to show that it is whole.
func isEnd(line string) bool {
	words := strings.Fields(line)
	return len(words) == 3 && words[1] == "end" && checkHex(words[2], hashBytes) == nil
}

// firstWord parts a line, with no space at its ends, at its first run of spaces or tabs.
func firstWord(text string) (word, rest string) {
	if at := strings.IndexAny(text, " \t"); at >= 0 {
		return text[:at], strings.TrimSpace(text[at:])
	}
	return text, ""
}

func (r *reader) line(text string) error {
	word, rest := firstWord(text)
	switch {
	case r.headers == 0 && word != magic:
		return errNotARecord
	case r.headers < len(headerWords) && word != headerWords[r.headers]:
		return fmt.Errorf("it should begin with %q", headerWords[r.headers])
	case r.headers < len(headerWords):
		r.headers++
		return r.header(word, rest)
	case r.ended:
		return errors.New("it comes after the end")
	case word == "flag" && !r.playing && r.version > 1:
		return r.flag(rest)
	case word == "model" && !r.playing:
		model, err := parseModelFile(rest)
		r.Models = append(r.Models, model)
		if len(r.Models) > mostModels {
			return fmt.Errorf("there are more than %d models", mostModels)
		}
		return err
	}
	step, err := strconv.Atoi(word)
	switch {
	case err != nil:
		return fmt.Errorf("%.40q is not a step's number", word)
	case step < r.step:
		return fmt.Errorf("step %d comes after step %d", step, r.step)
	case step-r.step > longestGap:
		return fmt.Errorf("step %d is too far past step %d: a record has a line for every second", step, r.step)
	}
	r.playing = true
	r.step = step
	r.steps = max(r.steps, step)
	word, rest = firstWord(rest)
	return r.entry(word, rest)
}

func (r *reader) header(word, rest string) (err error) {
	switch word {
	case magic:
		r.version, err = strconv.Atoi(rest)
		if err != nil || r.version < 1 {
			return fmt.Errorf("%.40q is not a version", rest)
		}
		if r.version > newestVersion {
			return fmt.Errorf("the record is version %d, and this build reads up to version %d: it needs a newer sunder", r.version, newestVersion)
		}
	case "build":
		r.build, err = strconv.Unquote(rest)
		if err != nil {
			return fmt.Errorf("the build %.40q is not in quotes", rest)
		}
	case "scene":
		r.Scene = rest
		if !slices.Contains(r.openingScenes(), rest) {
			return fmt.Errorf("there is no scene %.40q", rest)
		}
	case "seed":
		r.Seed, err = strconv.ParseUint(rest, 10, 64)
		if err != nil {
			return fmt.Errorf("%.40q is not a seed", rest)
		}
	}
	return nil
}

// openingScenes returns the scenes that a record may begin in.
func (r *reader) openingScenes() []string {
	if r.version == 1 {
		return r.scenes()
	}
	return slices.Concat(r.scenes(), []string{"level"})
}

func (r *reader) flag(quoted string) error {
	flag, err := strconv.Unquote(quoted)
	if err != nil || !strings.HasPrefix(flag, "--") {
		return fmt.Errorf("%.40q is not a flag in quotes", quoted)
	}
	r.Flags = append(r.Flags, flag)
	if len(r.Flags) > mostFlags {
		return fmt.Errorf("there are more than %d flags", mostFlags)
	}
	return nil
}

func (r *reader) entry(word, rest string) error {
	if word == "open" && r.version > 1 {
		if !slices.Contains(r.scenes(), rest) {
			return fmt.Errorf("there is no scene %.40q", rest)
		}
		r.act(event{command: choice(rest)})
		return nil
	}
	if word == "load" && r.version > 2 {
		save, err := parseModelFile(rest)
		r.act(event{loaded: &save})
		return err
	}
	switch word {
	case "do":
		name, numbers := firstWord(rest)
		command := scene.Command{Action: actions[name]}
		if command.Action == "" || r.version < addedIn[command.Action] {
			return fmt.Errorf("there is no action %.40q", name)
		}
		err := scanNumbers(numbers, commandNumbers(&command), 0)
		r.act(event{command: command})
		return err
	case "drop":
		model, err := parseModelFile(rest)
		r.act(event{dropped: &model})
		return err
	case "camera":
		key := cameraKey{step: r.step}
		numbers := cameraNumbers(&key.camera)
		err := scanNumbers(rest, numbers, len(numbers))
		r.cameras = append(r.cameras, key)
		return err
	case "hash", "end":
		if r.steps > r.step {
			return fmt.Errorf("the hash of step %d comes after that step's commands", r.step)
		}
		r.events = append(r.events, event{step: r.step, hash: strings.ToLower(rest)})
		r.ended = word == "end"
		return checkHex(rest, hashBytes)
	}
	return fmt.Errorf("%.40q is not a word of version %d", word, r.version)
}

// act adds an event and the step that follows it, so that the record of a crash reaches the crash.
func (r *reader) act(e event) {
	e.step = r.step
	r.steps = r.step + 1
	r.events = append(r.events, e)
}

func scanNumbers(text string, into []*float32, fewest int) error {
	fields := strings.Fields(text)
	if len(fields) < fewest || len(fields) > len(into) {
		return fmt.Errorf("it has %s, where %d belong", phrase.Counted(len(fields), "number"), len(into))
	}
	for i, field := range fields {
		n, err := strconv.ParseFloat(field, 32)
		if err != nil || math.IsNaN(n) || math.Abs(n) > largestNumber {
			return fmt.Errorf("%.40q is not a number within ±%g", field, largestNumber)
		}
		*into[i] = float32(n)
	}
	return nil
}

func checkHex(text string, size int) error {
	if decoded, err := hex.DecodeString(text); err != nil || len(decoded) != size {
		return fmt.Errorf("%.70q is not a hash of %d hexadecimal digits", text, 2*size)
	}
	return nil
}
