package command

import (
	"bytes"
	"os"
	"testing"
)

func TestReplaySavesItsSound(t *testing.T) {
	inModelFolder(t)
	if o := typeCommand("replay --tour --wav tour.wav"); o.status != exitSuccess || o.notes != "" {
		t.Fatalf("got %+v", o)
	}
	const header, bytesPerSecond = 44, 48000 * 4
	data, err := os.ReadFile("tour.wav")
	if err != nil || len(data) < 10*bytesPerSecond || !bytes.HasPrefix(data, []byte("RIFF")) {
		t.Fatalf("got %d bytes: %v", len(data), err)
	}
	if silent := bytes.Count(data[header:], []byte{0, 0, 0, 0}); silent*4 > len(data)/2 {
		t.Errorf("%d of %d frames are silent", silent, len(data)/4)
	}
}
