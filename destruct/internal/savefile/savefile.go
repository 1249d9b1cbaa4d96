// Package savefile wraps a saved world's bytes in a header, compression and a checksum. docs/saves.md has the layout.
package savefile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"

	"github.com/klauspost/compress/zstd"
	"github.com/zeebo/xxh3"

	"github.com/sunder/sunder/internal/system/memory"
	"github.com/sunder/sunder/internal/system/state"
	"github.com/sunder/sunder/internal/system/task"
)

// Magic starts every file. Its first byte is no text, and a transfer that changes line ends damages its last.
const Magic = "\x89SUNDER\n"

// blockSize is how much is compressed at a time, on each core.
const blockSize = 1 << 19

type header struct {
	Magic            [len(Magic)]byte
	Version          uint32
	Size, PackedSize uint64
}

var encoder = sync.OnceValue(func() *zstd.Encoder {
	e, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderCRC(false), zstd.WithWindowSize(blockSize)) // the options are valid
	return e
})

var decoder = sync.OnceValue(func() *zstd.Decoder {
	d, _ := zstd.NewReader(nil, zstd.WithDecodeAllCapLimit(true), zstd.WithDecoderMaxWindow(blockSize)) // the options are valid
	return d
})

type block = [blockSize]byte

var blocks = sync.Pool{New: func() any { return new(block) }}

// Writer compresses contents on the other cores while they are still coming. The zero value is empty.
type Writer struct {
	open   *block
	size   int
	frames []*task.Future[[]byte]
}

// Add appends to the contents.
func (w *Writer) Add(contents []byte) {
	for len(contents) > 0 {
		if w.open == nil {
			w.open = blocks.Get().(*block)
		}
		added := copy(w.open[w.size%blockSize:], contents)
		contents = contents[added:]
		if w.size += added; w.size%blockSize == 0 {
			w.compress(blockSize)
		}
	}
}

func (w *Writer) compress(size int) {
	full := w.open
	w.open = nil
	w.frames = append(w.frames, task.Start(func() []byte {
		defer blocks.Put(full)
		return encoder().EncodeAll(full[:size], make([]byte, 0, size/3))
	}))
}

// Finish writes the whole file.
func (w *Writer) Finish(to io.Writer, version int) error {
	if w.open != nil {
		w.compress(w.size % blockSize)
	}
	h := header{Magic: [len(Magic)]byte([]byte(Magic)), Version: uint32(version), Size: uint64(w.size)}
	parts := [][]byte{nil}
	for _, future := range w.frames {
		frame, err := future.Wait()
		if err != nil {
			return err
		}
		parts = append(parts, frame)
		h.PackedSize += uint64(len(frame))
	}
	parts[0], _ = binary.Append(nil, binary.LittleEndian, h) // its size is fixed
	checksum := xxh3.New()
	for _, part := range parts {
		if _, err := io.MultiWriter(to, checksum).Write(part); err != nil {
			return err
		}
	}
	return binary.Write(to, binary.LittleEndian, checksum.Sum64())
}

// ErrNotASave reports a file of another kind.
var ErrNotASave = errors.New("it is not a saved world")

// Read returns a file's version and contents, and reads nothing past its end.
// It refuses a version past the newest, and contents of more than some bytes, before it reads them.
func Read(from io.Reader, newest int, most int64) (version int, contents []byte, err error) {
	var file bytes.Buffer
	var h header
	err = binary.Read(io.TeeReader(from, &file), binary.LittleEndian, &h)
	switch start := file.Bytes()[:min(file.Len(), len(Magic))]; {
	case len(start) == 0 && errors.Is(err, io.EOF) || !strings.HasPrefix(Magic, string(start)):
		return 0, nil, ErrNotASave
	case err != nil:
		return 0, nil, cutOff(err)
	case h.Version == 0 || h.Version > uint32(newest):
		return 0, nil, fmt.Errorf("it is of version %d, and this release reads up to %d: it is newer, or damaged", h.Version, newest)
	case max(h.Size, h.PackedSize) > uint64(most):
		return 0, nil, fmt.Errorf("it holds %d bytes: %w", max(h.Size, h.PackedSize), state.ErrTooLarge)
	}
	start := file.Len()
	if _, err := io.CopyN(&file, from, int64(h.PackedSize)); err != nil {
		return 0, nil, cutOff(err)
	}
	var checksum uint64
	if err := binary.Read(from, binary.LittleEndian, &checksum); err != nil {
		return 0, nil, cutOff(err)
	}
	if checksum != xxh3.Hash(file.Bytes()) {
		return 0, nil, errors.New("it has been altered or damaged: its checksum is wrong")
	}
	if err := memory.Check(2 * int64(h.Size)); err != nil {
		return 0, nil, err
	}
	contents, err = decoder().DecodeAll(file.Bytes()[start:], make([]byte, 0, h.Size))
	if err != nil {
		return 0, nil, fmt.Errorf("it can't be decompressed: %w", err)
	}
	return int(h.Version), contents, nil
}

func cutOff(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return errors.New("it is cut off")
	}
	return err
}
