package soft

import (
	"bytes"
	"slices"
	"testing"
)

func savedPair(t *testing.T) (*World, []byte) {
	t.Helper()
	w := NewWorld(WorldOptions{High: v2{2, 4}})
	for _, y := range []float32{0.1, 1.15} {
		if _, err := w.Add(BodyDef{Outline: []v2{{0.2, y}, {1.2, y}, {1.3, y + 0.5}, {1.2, y + 1}, {0.2, y + 1}}}); err != nil {
			t.Fatal(err)
		}
	}
	for range 15 {
		w.Step(1.0 / 60)
	}
	saved, _ := w.MarshalBinary()
	return w, saved
}

func TestASavedWorldGoesOnTheSame(t *testing.T) {
	original, saved := savedPair(t)
	loaded := new(World)
	if err := loaded.UnmarshalBinary(saved); err != nil {
		t.Fatal(err)
	}
	var ends [2][]byte
	for i, w := range []*World{original, loaded} {
		w.Slice(1, v2{0.7, -1}, v2{0.7, 5})
		for range 30 {
			w.Step(1.0 / 60)
		}
		ends[i], _ = w.MarshalBinary()
	}
	if !bytes.Equal(ends[0], ends[1]) || len(loaded.Bodies()) != 3 {
		t.Errorf("the worlds differ, with bodies %v and %v", original.Bodies(), loaded.Bodies())
	}
}

func TestADamagedWorldIsRefusedOrHarmless(t *testing.T) {
	_, saved := savedPair(t)
	for at := range saved {
		w := new(World)
		if w.UnmarshalBinary(saved[:at]) == nil {
			t.Fatalf("the first %d of %d bytes are a world", at, len(saved))
		}
		for _, bits := range []byte{0x01, 0x44, 0xff} {
			altered := slices.Clone(saved)
			altered[at] ^= bits
			if w.UnmarshalBinary(altered) == nil {
				w.Step(1.0 / 60)
				w.Slice(1, v2{0.7, -1}, v2{0.7, 5})
				w.Step(1.0 / 60)
			}
		}
	}
}
