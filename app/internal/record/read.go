package record

import (
	"bufio"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"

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
	playing bool // the header is over
	step    int  // of the latest line
}

func read(from io.Reader) (*Record, error) {
	var r reader
	lines := bufio.NewReaderSize(from, longestLine)
	for number := 1; ; number++ {
		line, err := lines.ReadSlice('\n')
		atEnd := errors.Is(err, io.EOF)
		switch {
		case number == 1 && (atEnd || errors.Is(err, bufio.ErrBufferFull)):
			err = errNotARecord
		case errors.Is(err, bufio.ErrBufferFull):
			err = fmt.Errorf("it is longer than %d bytes", longestLine)
		case atEnd && number <= len(headerWords):
			err = errors.New("the file ends within its header")
		case atEnd:
			if len(line) > 0 {
				r.torn = number
			}
			return &r.Record, nil
		case err == nil:
			err = r.line(number, strings.TrimRight(string(line), "\r\n"))
		}
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", number, err)
		}
	}
}

func (r *reader) line(number int, text string) error {
	word, rest, _ := strings.Cut(text, " ")
	switch {
	case number == 1 && word != magic:
		return errNotARecord
	case number <= len(headerWords) && word != headerWords[number-1]:
		return fmt.Errorf("it should begin with %q", headerWords[number-1])
	case number <= len(headerWords):
		return r.header(word, rest)
	case text == "":
		return nil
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
	word, rest, _ = strings.Cut(rest, " ")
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
		return firstScenes
	}
	return append(scene.Names(), "level")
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
		if !slices.Contains(scene.Names(), rest) {
			return fmt.Errorf("there is no scene %.40q", rest)
		}
		r.act(event{command: choice(rest)})
		return nil
	}
	switch word {
	case "do":
		name, numbers, _ := strings.Cut(rest, " ")
		command := scene.Command{Action: actions[name]}
		if command.Action == "" || r.version == 1 && slices.Contains(laterActions, command.Action) {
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
		r.events = append(r.events, event{step: r.step, hash: rest})
		r.ended = word == "end"
		return checkHex(rest, 8)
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
