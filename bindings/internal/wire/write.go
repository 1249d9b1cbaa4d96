package wire

import (
	"reflect"
	"runtime"
	"unsafe"
)

// Reply holds the memory that a call's result and its error point into, until it is used again or freed.
// The zero value is ready.
type Reply struct{ pins runtime.Pinner }

// Free lets the memory go. It must be called before a reply is dropped.
func (r *Reply) Free() { r.pins.Unpin() }

// Allocate returns zeroed memory that lasts as long as the reply.
func (r *Reply) Allocate(size uintptr) unsafe.Pointer {
	words := make([]uint64, size/word+1)
	r.pins.Pin(&words[0])
	return unsafe.Pointer(&words[0])
}

// Text returns a copy of some text with a zero byte after it.
func (r *Reply) Text(text string) unsafe.Pointer {
	start := r.Allocate(uintptr(len(text)) + 1)
	copy(bytesAt(start, uintptr(len(text))), text)
	return start
}

// write puts a value in zeroed memory for the host. Lists of plain items are lent to it, and not copied.
func (s *Session) write(t *Type, from reflect.Value, to unsafe.Pointer, reply *Reply) {
	point := func(at unsafe.Pointer) { *(*uintptr)(to) = uintptr(at) }
	switch t.Kind {
	case Text:
		point(reply.Text(from.String()))
	case List:
		if from.Len() > 0 {
			point(s.writeList(t.Item, from, reply))
			*(*uint64)(unsafe.Add(to, word)) = uint64(from.Len())
		}
	case Optional:
		if !from.IsNil() {
			value := reply.Allocate(t.Item.Size)
			s.write(t.Item, from.Elem(), value, reply)
			point(value)
		}
	case Handle:
		resource, _ := reflect.TypeAssert[Resource](from)
		*(*uint64)(to) = s.keep(resource)
	case Struct:
		for _, field := range t.Fields {
			s.write(field.Type, from.FieldByIndex(field.Index), unsafe.Add(to, field.Offset), reply)
		}
	default:
		copy(bytesAt(to, t.Size), bytesAt(from.Addr().UnsafePointer(), t.Size))
	}
}

func (s *Session) writeList(item *Type, from reflect.Value, reply *Reply) unsafe.Pointer {
	if item.Plain() {
		reply.pins.Pin(from.UnsafePointer())
		return from.UnsafePointer()
	}
	items := reply.Allocate(uintptr(from.Len()) * item.Size)
	for i := range from.Len() {
		s.write(item, from.Index(i), unsafe.Add(items, uintptr(i)*item.Size), reply)
	}
	return items
}
