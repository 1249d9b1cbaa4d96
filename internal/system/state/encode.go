package state

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"reflect"
	"slices"
	"unsafe"
)

// encoder turns values into bytes. Hashing and writing differ only in what stands for a shared thing.
type encoder struct {
	out    []byte
	shared func(e *encoder, p *plan, at unsafe.Pointer)
	blob   func(e *encoder, data []byte)
	drain  func([]byte) // if set, it takes the bytes whenever there are many, while they are still in the cache
}

const drainedFrom = 32 << 10

func (e *encoder) count(n int) { e.out = binary.AppendUvarint(e.out, uint64(n)) }

func (e *encoder) text(s string) {
	e.count(len(s))
	e.out = append(e.out, s...)
}

func (e *encoder) encode(p *plan, base unsafe.Pointer) {
	for i := range p.steps {
		s := &p.steps[i]
		at := unsafe.Add(base, s.offset)
		switch s.kind {
		case bytesStep:
			e.out = append(e.out, bytesAt(at, s.size)...)
		case narrowIntStep:
			e.out = binary.LittleEndian.AppendUint64(e.out, uint64(*(*int)(at)))
		case stringStep:
			e.text(*(*string)(at))
		case arrayStep:
			e.row(s.elem, at, s.typ.Len())
		case sliceStep:
			slice := *(*header)(at)
			e.count(slice.len)
			e.row(s.elem, slice.data, slice.len)
		case mapStep:
			e.entries(s, valueAt(s.typ, at))
		case ownedStep, sharedStep:
			e.pointer(s, *(*unsafe.Pointer)(at))
		case blobStep:
			e.blob(e, *(*[]byte)(at))
		default:
			e.variant(s, valueAt(s.typ, at))
		}
	}
	if e.drain != nil && len(e.out) >= drainedFrom {
		e.drain(e.out)
		e.out = e.out[:0]
	}
}

func (e *encoder) row(elem *plan, at unsafe.Pointer, count int) {
	if elem.dense() {
		e.out = append(e.out, bytesAt(at, uintptr(count)*elem.size)...)
		return
	}
	elem.each(count, func(offset uintptr) { e.encode(elem, unsafe.Add(at, offset)) })
}

// entries encodes a map in the order of its keys' bytes.
func (e *encoder) entries(s *step, m reflect.Value) {
	type entry struct {
		key   []byte
		value unsafe.Pointer
	}
	entries := make([]entry, 0, m.Len())
	for key, value := range m.Seq2() {
		var keys encoder
		keys.encode(s.key, addressOf(key))
		entries = append(entries, entry{keys.out, addressOf(value)})
	}
	slices.SortFunc(entries, func(a, b entry) int { return bytes.Compare(a.key, b.key) })
	e.count(len(entries))
	for _, entry := range entries {
		e.out = append(e.out, entry.key...)
		e.encode(s.elem, entry.value)
	}
}

// A pointer starts with one of these numbers.
const (
	absent    = iota
	inline    // what it points to follows
	elsewhere // the digest follows, of something that the reader has
	earlier   // or more: the shared thing of that type with this number, counted from here in the order that they ended
)

func (e *encoder) pointer(s *step, to unsafe.Pointer) {
	switch {
	case to == nil:
		e.count(absent)
	case s.kind == sharedStep:
		e.shared(e, s.elem, to)
	default:
		e.count(inline)
		e.encode(s.elem, to)
	}
}

// variant encodes what an interface holds, after its type's name.
func (e *encoder) variant(s *step, v reflect.Value) {
	if v.IsNil() {
		e.text("")
		return
	}
	held := v.Elem()
	name := namesOfType[held.Type()]
	if name == "" {
		panic(fmt.Sprintf("state: %v has no name", held.Type()))
	}
	e.text(name)
	e.encode(planFor(held.Type(), s.route), addressOf(held))
}
