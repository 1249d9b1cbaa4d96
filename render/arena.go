//go:build cgo

package render

import (
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
)

const minArenaCapacity = 1 << 16

// arena is one GL buffer whose space is shared out among meshes.
type arena[T any] struct {
	freeList
	buffer   uint32
	capacity int
}

func (a *arena[T]) store(d *device, items []T) span {
	kept := a.top
	place := a.take(len(items))
	if a.top > a.capacity {
		a.resize(d, kept)
	}
	gl.BindBuffer(gl.COPY_WRITE_BUFFER, a.buffer)
	gl.BufferSubData(gl.COPY_WRITE_BUFFER, place.start*sizeOf[T](), len(items)*sizeOf[T](), address(items))
	return place
}

// trim gives memory back after a large model has gone.
func (a *arena[T]) trim(d *device) {
	if a.capacity > max(minArenaCapacity, 8*a.top) {
		a.resize(d, a.top)
	}
}

// resize moves the first kept items to a buffer with room to spare.
func (a *arena[T]) resize(d *device, kept int) {
	old := a.buffer
	a.buffer, a.capacity = d.create(bufferKind), max(minArenaCapacity, 2*a.top)
	gl.BindBuffer(gl.COPY_WRITE_BUFFER, a.buffer)
	gl.BufferData(gl.COPY_WRITE_BUFFER, a.capacity*sizeOf[T](), nil, gl.DYNAMIC_DRAW)
	if old != 0 {
		gl.BindBuffer(gl.COPY_READ_BUFFER, old)
		gl.CopyBufferSubData(gl.COPY_READ_BUFFER, gl.COPY_WRITE_BUFFER, 0, 0, kept*sizeOf[T]())
		d.destroy(bufferKind, old)
	}
}

// describeArenas points the bound vertex array at the arenas' present buffers.
func describeArenas(vertices *arena[vertex], indices *arena[uint32]) {
	var v vertex
	gl.BindBuffer(gl.ARRAY_BUFFER, vertices.buffer)
	gl.BindBuffer(gl.ELEMENT_ARRAY_BUFFER, indices.buffer)
	attribute[vertex](0, 3, gl.FLOAT, unsafe.Offsetof(v.position))
	attribute[vertex](1, 4, gl.SHORT, unsafe.Offsetof(v.normal))
	attribute[vertex](2, 2, gl.FLOAT, unsafe.Offsetof(v.uv))
	attribute[vertex](3, 4, gl.UNSIGNED_SHORT, unsafe.Offsetof(v.color))
	attribute[vertex](4, 4, gl.UNSIGNED_BYTE, unsafe.Offsetof(v.finish))
	gl.EnableVertexAttribArray(5)
	gl.VertexAttribIPointerWithOffset(5, 1, gl.UNSIGNED_INT, int32(sizeOf[vertex]()), unsafe.Offsetof(v.slot))
}
