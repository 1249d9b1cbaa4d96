package sound

import (
	"io"
	"slices"
	"sync"
)

// Speaker plays cues on the machine's audio device, or is silent if there is none.
// The zero value is muted. It is safe for concurrent use, and no call waits for the device.
type Speaker struct {
	opening sync.Once

	mutex   sync.Mutex
	device  io.Closer // nil until it has opened
	on      bool
	closed  bool
	pending []Cue

	// Only the device's goroutine uses these.
	mixer  Mixer
	frames []Frame
	volume float32
}

// mostPending bounds the cues that wait for a device that has stalled or been unplugged.
const mostPending = 16

// SetOn mutes the speaker or lets it play. The device is left alone until it is first wanted.
func (s *Speaker) SetOn(on bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.on = on
	if on {
		s.opening.Do(func() { go s.open() })
	}
}

func (s *Speaker) open() {
	device := openDevice((*stream)(s))
	s.mutex.Lock()
	s.device = device
	closed := s.closed
	s.mutex.Unlock()
	if closed {
		s.Close()
	}
}

// Hear plays a step's sounds as soon as it can.
func (s *Speaker) Hear(cue Cue) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.on && s.device != nil && len(s.pending) < mostPending {
		s.pending = append(s.pending, cue)
	}
}

// Close stops the sound for good.
func (s *Speaker) Close() {
	s.mutex.Lock()
	device := s.device
	s.device, s.closed = nil, true
	s.mutex.Unlock()
	if device != nil {
		_ = device.Close() // there is nothing to lose
	}
}

// stream is a speaker as its device sees it: 16-bit stereo that never ends.
type stream Speaker

func (s *stream) Read(data []byte) (int, error) {
	s.mutex.Lock()
	cues, on := s.pending, s.on
	s.pending = nil
	s.mutex.Unlock()

	for _, cue := range cues {
		s.mixer.Hear(cue)
	}
	count := min(len(data)/bytesPerFrame, framesPerStep/2) // what is mixed early makes the next cue late
	s.frames = slices.Grow(s.frames[:0], count)[:count]
	s.mixer.Mix(s.frames)
	step := float32(50.0 / SampleRate) // muting fades, or it would click
	if !on {
		step = -step
	}
	for i, frame := range s.frames {
		s.volume = min(max(s.volume+step, 0), 1)
		s.frames[i] = Frame{s.volume * frame[0], s.volume * frame[1]}
	}
	return len(appendPCM(data[:0], s.frames, 1)), nil
}
