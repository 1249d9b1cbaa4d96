package meshio

import (
	"bytes"
	"iter"
)

// parsingShare is roughly how much of loading is done once a file is parsed. The rest is mending.
const parsingShare = 0.4

// reached reports a share of the work, unless as much has been: a file may be parsed twice.
func (s *source) reached(share float64) {
	if s.options.Progress != nil && share > s.done {
		s.done = share
		s.options.Progress(share)
	}
}

// statements is the function of that name, for the model's own text, with progress.
func (s *source) statements(text []byte) iter.Seq2[int, words] {
	if s.options.Progress == nil {
		return statements(text)
	}
	const stride = 1 << 14
	lines := 1 + max(bytes.Count(text, []byte{'\n'}), bytes.Count(text, []byte{'\r'}))
	return func(yield func(int, words) bool) {
		next := stride
		for number, line := range statements(text) {
			if number >= next {
				s.reached(parsingShare * float64(number) / float64(lines))
				next = number + stride
			}
			if !yield(number, line) {
				return
			}
		}
	}
}
