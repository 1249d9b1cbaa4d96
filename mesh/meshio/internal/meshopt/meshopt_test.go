package meshopt

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"testing"
)

type sample struct {
	Layout
	Stream, Decoded []byte
}

func samples(t testing.TB) (all []sample) {
	t.Helper()
	text, err := os.ReadFile("testdata/streams.json")
	if err == nil {
		err = json.Unmarshal(text, &all)
	}
	if err != nil || len(all) == 0 {
		t.Fatal("there are no samples:", err)
	}
	return all
}

func TestStreamsDecodeAsTheReferenceDoes(t *testing.T) {
	for _, s := range samples(t) {
		got, err := s.Decode(s.Stream)
		switch {
		case err != nil || len(got) != len(s.Decoded):
			t.Errorf("%+v: %d bytes, %v", s.Layout, len(got), err)
		case s.Filter == "NONE" || s.Filter == "EXPONENTIAL":
			if !bytes.Equal(got, s.Decoded) {
				t.Errorf("%+v: the bytes differ", s.Layout)
			}
		default: // the specification allows one step
			for i := range 4 * s.Count {
				a, b := element(got[i/4*s.Stride:][:s.Stride]), element(s.Decoded[i/4*s.Stride:][:s.Stride])
				if apart := a.signed(i%4) - b.signed(i%4); apart < -1 || apart > 1 {
					t.Errorf("%+v: element %d is %v, want %v", s.Layout, i/4, a, b)
				}
			}
		}
	}
}

func TestDamagedStreamsAreRefused(t *testing.T) {
	for _, s := range samples(t) {
		huge := s.Layout
		huge.Count = 3 << 28
		_, tooMany := huge.Decode(s.Stream)
		_, short := s.Decode(s.Stream[:len(s.Stream)/2])
		_, long := s.Decode(slices.Concat(s.Stream, make([]byte, 40)))
		_, unknown := s.Decode(slices.Concat([]byte{0xa7}, s.Stream[1:]))
		if faults := []error{tooMany, short, long, unknown}; slices.Contains(faults, nil) {
			t.Errorf("%+v: %v", s.Layout, faults)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, s := range samples(f) {
		f.Add(s.Mode, s.Filter, s.Count, s.Stride, s.Stream)
	}
	f.Fuzz(func(t *testing.T, mode, filter string, count, stride int, stream []byte) {
		if decoded, err := (Layout{mode, filter, count, stride}).Decode(stream); err == nil && len(decoded) != count*stride {
			t.Errorf("there are %d bytes, want %d", len(decoded), count*stride)
		}
	})
}

func ExampleLayout_Decode() {
	fmt.Println(Layout{Mode: "INDICES", Count: 3, Stride: 2}.Decode([]byte{0xd1, 20, 4, 6, 0, 0, 0, 0}))
	// Output: [5 0 6 0 4 0] <nil>
}
