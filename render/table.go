//go:build cgo

package render

import (
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
)

const minTableSize = 256

// table is an array that shaders read through a buffer texture, and of which only what changes is sent.
// Its copies on the GPU take turns, so that the one that is written is seldom read by a frame in flight.
type table[T comparable] struct {
	device       *device
	unit, format uint32
	view         uint32
	free         freeList
	items        []T
	copies       [3]tableCopy
	turn         int
	changed      bool // since bind
	changedIn    int  // the last frame that saw a change
}

type tableCopy struct {
	buffer    uint32
	size      int
	stale     []int // the items that have changed since it was written
	lastFrame int   // that reads it
}

func newTable[T comparable](d *device, unit, format uint32) *table[T] {
	t := &table[T]{device: d, unit: unit, format: format, view: d.create(textureKind), items: make([]T, minTableSize), changed: true}
	for i := range t.copies {
		t.copies[i].buffer = d.create(bufferKind)
	}
	return t
}

// take returns items that are zero.
func (t *table[T]) take(count int) span {
	taken := t.free.take(count)
	if t.free.top > len(t.items) {
		t.resize()
	}
	return taken
}

func (t *table[T]) release(s span) {
	var zero T
	t.fill(s, zero)
	t.free.release(s)
}

func (t *table[T]) fill(s span, item T) {
	for i := s.start; i < s.end(); i++ {
		t.set(i, item)
	}
}

func (t *table[T]) set(i int, item T) {
	if t.items[i] == item {
		return
	}
	t.items[i] = item
	t.changed = true
	for k := range t.copies {
		t.copies[k].stale = append(t.copies[k].stale, i)
	}
}

func (t *table[T]) resize() {
	items := make([]T, max(minTableSize, t.free.top*3/2))
	copy(items, t.items)
	t.items = items
	t.changed = true
}

// bind shows the shaders the present items. Call it once in each frame.
func (t *table[T]) bind() {
	if len(t.items) > max(minTableSize, 4*t.free.top) {
		t.resize()
	}
	if t.changed {
		t.changed = false
		t.changedIn = t.device.fences.present()
		t.turn = (t.turn + 1) % len(t.copies)
		for i := range t.copies {
			if c := &t.copies[i]; i == t.turn || c.size != len(t.items) {
				t.write(c)
			}
		}
	}
	c := &t.copies[t.turn]
	c.lastFrame = t.device.fences.present()
	bindBufferTexture(t.unit, t.view, t.format, c.buffer)
}

func (t *table[T]) write(c *tableCopy) {
	idle := c.lastFrame <= t.device.fences.finished
	if !idle || c.size != len(t.items) || !t.writeStale(c) {
		stream(gl.TEXTURE_BUFFER, c.buffer, t.items)
	}
	c.size = len(t.items)
	c.stale = c.stale[:0]
}

// writeStale promises the driver that no frame in flight reads the copy. It reports whether it worked.
func (t *table[T]) writeStale(c *tableCopy) bool {
	gl.BindBuffer(gl.TEXTURE_BUFFER, c.buffer)
	mapped := gl.MapBufferRange(gl.TEXTURE_BUFFER, 0, c.size*sizeOf[T](), gl.MAP_WRITE_BIT|gl.MAP_UNSYNCHRONIZED_BIT)
	if mapped == nil {
		return false
	}
	held := unsafe.Slice((*T)(mapped), c.size)
	for _, i := range c.stale {
		if i < c.size { // the table may have grown and shrunk again
			held[i] = t.items[i]
		}
	}
	return gl.UnmapBuffer(gl.TEXTURE_BUFFER)
}
