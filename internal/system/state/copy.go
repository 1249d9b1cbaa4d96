package state

import (
	"reflect"
	"unsafe"
)

// Copy makes one value the same as another, and independent of it. Scratch
// fields that the value holds directly stay as they were; those behind a pointer, a slice or a map are zero.
func Copy[T any](to, from *T) {
	c := copier{spare: map[*plan]header{}}
	c.copy(planFor(reflect.TypeFor[T](), route{purpose: copying}), unsafe.Pointer(to), unsafe.Pointer(from))
}

// Clone returns an independent copy, whose scratch fields are zero.
func Clone[T any](from *T) *T {
	to := new(T)
	Copy(to, from)
	return to
}

// copier cuts short slices from blocks, since a world has thousands of them.
type copier struct{ spare map[*plan]header }

const blockBytes = 8 << 10

func (c *copier) copy(p *plan, to, from unsafe.Pointer) {
	for i := range p.steps {
		s := &p.steps[i]
		to, from := unsafe.Add(to, s.offset), unsafe.Add(from, s.offset)
		switch s.kind {
		case bytesStep:
			copy(bytesAt(to, s.size), bytesAt(from, s.size))
		case stringStep:
			*(*string)(to) = *(*string)(from)
		case arrayStep:
			c.copyRow(s.elem, to, from, s.typ.Len())
		case sliceStep:
			source := *(*header)(from)
			made := c.slice(s, source.len)
			c.copyRow(s.elem, made.data, source.data, source.len)
			*(*header)(to) = made
		case mapStep:
			c.copyMap(s, valueAt(s.typ, to), valueAt(s.typ, from))
		case ownedStep:
			var made unsafe.Pointer
			if source := *(*unsafe.Pointer)(from); source != nil {
				made = reflect.New(s.elem.typ).UnsafePointer()
				c.copy(s.elem, made, source)
			}
			*(*unsafe.Pointer)(to) = made
		default:
			valueAt(s.typ, to).Set(valueAt(s.typ, from))
		}
	}
}

func (c *copier) copyRow(elem *plan, to, from unsafe.Pointer, count int) {
	if elem.dense() {
		size := uintptr(count) * elem.size
		copy(bytesAt(to, size), bytesAt(from, size))
		return
	}
	elem.each(count, func(offset uintptr) { c.copy(elem, unsafe.Add(to, offset), unsafe.Add(from, offset)) })
}

func (c *copier) copyMap(s *step, to, from reflect.Value) {
	to.SetZero()
	if from.Len() > 0 {
		to.Set(reflect.MakeMapWithSize(s.typ, from.Len()))
	}
	for key, value := range from.Seq2() {
		copied := reflect.New(s.elem.typ)
		c.copy(s.elem, copied.UnsafePointer(), addressOf(value))
		to.SetMapIndex(key, copied.Elem())
	}
}

// slice returns zeroed room for count items, with none to grow into its neighbour.
func (c *copier) slice(s *step, count int) header {
	if count == 0 {
		return header{}
	}
	block := c.spare[s.elem]
	if block.len < count {
		block.len = max(count, blockBytes/int(max(s.elem.size, 1)))
		block.data = reflect.MakeSlice(s.typ, block.len, block.len).UnsafePointer()
	}
	if block.len == count {
		delete(c.spare, s.elem) // a pointer past the block's end would not be valid
	} else {
		c.spare[s.elem] = header{data: unsafe.Add(block.data, uintptr(count)*s.elem.size), len: block.len - count}
	}
	return header{block.data, count, count}
}
