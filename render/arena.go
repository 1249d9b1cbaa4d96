//go:build cgo

package render

import (
	"slices"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
)

const minArenaCapacity = 1 << 16

// arena is one GL buffer whose space is shared out among meshes. Space that is given back waits until
// the GPU has finished the frames that use it, so it can be written again with no stall.
type arena[T any] struct {
	device   *device
	free     freeList
	retired  []retiredSpan // oldest first
	live     int           // items, not counting those that are retired
	buffer   uint32
	capacity int
	movedIn  int // the frame in which the buffer was filled from the one before
}

type retiredSpan struct {
	span
	lastFrame int
}

func newArena[T any](d *device) *arena[T] {
	a := &arena[T]{device: d}
	a.resize(0)
	return a
}

func (a *arena[T]) store(items []T) span {
	if len(items) == 0 {
		return span{}
	}
	kept := a.free.top
	place := a.free.take(len(items))
	a.live += len(items)
	if a.free.top > a.capacity {
		a.resize(kept)
	}
	gl.BindBuffer(gl.COPY_WRITE_BUFFER, a.buffer)
	offset, size := place.start*sizeOf[T](), len(items)*sizeOf[T]()
	copying := a.device.fences.finished < a.movedIn // which would overwrite what doesn't wait its turn
	if copying || !writeUnsynchronised(offset, size, items) {
		gl.BufferSubData(gl.COPY_WRITE_BUFFER, offset, size, address(items))
	}
	return place
}

// writeUnsynchronised promises the driver that no frame in flight reads the range. It reports whether it worked.
func writeUnsynchronised[T any](offset, size int, items []T) bool {
	mapped := gl.MapBufferRange(gl.COPY_WRITE_BUFFER, offset, size, gl.MAP_WRITE_BIT|gl.MAP_INVALIDATE_RANGE_BIT|gl.MAP_UNSYNCHRONIZED_BIT)
	if mapped == nil {
		return false
	}
	copy(unsafe.Slice((*T)(mapped), len(items)), items)
	return gl.UnmapBuffer(gl.COPY_WRITE_BUFFER)
}

// release takes back a span that the present frame doesn't draw. It may be part of one that store gave.
func (a *arena[T]) release(s span) {
	a.live -= s.count
	a.retired = append(a.retired, retiredSpan{s, a.device.fences.present() - 1})
}

// reclaim frees the space that the GPU has done with, and gives memory back after a large model has gone.
func (a *arena[T]) reclaim() {
	done := 0
	for done < len(a.retired) && a.retired[done].lastFrame <= a.device.fences.finished {
		a.free.release(a.retired[done].span)
		done++
	}
	a.retired = slices.Delete(a.retired, 0, done)
	if a.capacity > max(minArenaCapacity, 8*a.free.top) {
		a.resize(a.free.top)
	}
}

// resize moves the first kept items to a buffer with room to spare.
func (a *arena[T]) resize(kept int) {
	d, old := a.device, a.buffer
	a.buffer = d.create(bufferKind)
	a.capacity = max(minArenaCapacity, 2*a.free.top)
	gl.BindBuffer(gl.COPY_WRITE_BUFFER, a.buffer)
	gl.BufferData(gl.COPY_WRITE_BUFFER, a.capacity*sizeOf[T](), nil, gl.DYNAMIC_DRAW)
	if old != 0 {
		gl.BindBuffer(gl.COPY_READ_BUFFER, old)
		gl.CopyBufferSubData(gl.COPY_READ_BUFFER, gl.COPY_WRITE_BUFFER, 0, 0, kept*sizeOf[T]())
		d.destroy(bufferKind, old)
		a.movedIn = d.fences.present()
	}
}
