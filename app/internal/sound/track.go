package sound

import (
	"encoding/binary"
	"fmt"
	"io"
	"math"

	"github.com/sunder/sunder/scene"
)

const (
	framesPerStep = SampleRate / scene.Rate
	tailSteps     = scene.Rate // after the last, in which its sounds die away
	bytesPerFrame = 4          // in a file
	mostHours     = 6          // a WAV file counts its bytes in 32 bits
)

// Track is a game's cues, kept to be saved. The zero value is empty.
type Track struct {
	steps int
	cues  map[int]Cue // only those that change anything
	slow  bool
}

// CheckLength reports an error if a track of so many steps can't be saved.
func CheckLength(steps int) error {
	if steps > mostHours*3600*scene.Rate {
		return fmt.Errorf("a WAV file can't hold more than %d hours", mostHours)
	}
	return nil
}

// Hear adds a step.
func (t *Track) Hear(cue Cue) {
	if t.cues == nil {
		t.cues = map[int]Cue{}
	}
	if len(cue.Sounds) > 0 || cue.Slow != t.slow {
		t.cues[t.steps] = cue
	}
	t.slow = cue.Slow
	t.steps++
}

// WriteWAV writes the steps and one second more, as 16-bit stereo.
func (t *Track) WriteWAV(to io.Writer) error {
	if err := CheckLength(t.steps); err != nil {
		return err
	}
	steps := t.steps + tailSteps
	if _, err := to.Write(wavHeader(uint32(steps) * framesPerStep * bytesPerFrame)); err != nil {
		return err
	}
	mixer, frames := new(Mixer), make([]Frame, framesPerStep)
	var data []byte
	for step := range steps {
		if cue, kept := t.cues[step]; kept {
			mixer.Hear(cue)
		}
		mixer.Mix(frames)
		data = appendPCM(data[:0], frames, min(float32(steps-1-step)/10, 1))
		if _, err := to.Write(data); err != nil {
			return err
		}
	}
	return nil
}

func wavHeader(dataSize uint32) []byte {
	const formatSize, integers, channels, bits = 16, 1, 2, 16
	order := binary.LittleEndian
	header := order.AppendUint32([]byte("RIFF"), 36+dataSize)
	header = order.AppendUint32(append(header, "WAVEfmt "...), formatSize)
	header = order.AppendUint16(header, integers)
	header = order.AppendUint16(header, channels)
	header = order.AppendUint32(header, SampleRate)
	header = order.AppendUint32(header, SampleRate*bytesPerFrame)
	header = order.AppendUint16(header, bytesPerFrame)
	header = order.AppendUint16(header, bits)
	return order.AppendUint32(append(header, "data"...), dataSize)
}

func appendPCM(data []byte, frames []Frame, volume float32) []byte {
	for _, frame := range frames {
		for _, sample := range frame {
			data = binary.LittleEndian.AppendUint16(data, uint16(int16(volume*sample*math.MaxInt16)))
		}
	}
	return data
}
