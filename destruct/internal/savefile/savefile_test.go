package savefile

import (
	"bytes"
	"errors"
	"slices"
	"testing"

	"github.com/sunder/sunder/internal/system/state"
)

func TestContentsOfManyBlocksComeBackAndNoByteCanChange(t *testing.T) {
	contents := bytes.Repeat([]byte("rubble "), blockSize/2)
	var file bytes.Buffer
	var w Writer
	w.Add(contents[:5])
	w.Add(contents[5:])
	if err := w.Finish(&file, 3); err != nil {
		t.Fatal(err)
	}
	version, read, err := Read(bytes.NewReader(file.Bytes()), 4, 1<<22)
	if err != nil || version != 3 || !bytes.Equal(read, contents) {
		t.Fatalf("version %d has %d bytes, and the error %v", version, len(read), err)
	}
	for at := range file.Len() {
		changed := slices.Clone(file.Bytes())
		changed[at] ^= 1
		if _, _, err := Read(bytes.NewReader(changed), 4, 1<<22); err == nil {
			t.Fatalf("byte %d can change", at)
		}
	}
	if _, _, err := Read(&file, 4, blockSize); !errors.Is(err, state.ErrTooLarge) {
		t.Errorf("past the limit, the error is %v", err)
	}
}
