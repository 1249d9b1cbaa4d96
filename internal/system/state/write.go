package state

import (
	"reflect"
	"unsafe"

	"github.com/zeebo/xxh3"
)

// Format says how values are written and read.
type Format struct {
	Version int
	// Shipped are pointers to shared things that the reader has too. Only a digest is written for them, and for any of their parts.
	Shipped []any
	// Digests spares the work of going through shared things again. It may be nil, and must be for an older version.
	Digests *Digests
}

// identity is a shared thing's type and contents.
type identity struct {
	typ    reflect.Type
	digest digest
}

var blobType = reflect.TypeFor[[]byte]()

// shipped returns every shared thing that can be reached from the shipped ones. A blob is given as a pointer to its slice.
func (f *Format) shipped() map[identity]unsafe.Pointer {
	if f.Digests == nil {
		f.Digests = &Digests{version: f.Version}
	}
	things := map[identity]unsafe.Pointer{}
	e := encoder{blob: func(_ *encoder, data []byte) { things[identity{blobType, xxh3.Hash128(data)}] = unsafe.Pointer(&data) }}
	e.shared = func(e *encoder, p *plan, at unsafe.Pointer) {
		if id := (identity{p.typ, f.Digests.of(p.typ, at)}); things[id] == nil {
			things[id] = at
			e.encode(p, at)
			e.out = e.out[:0]
		}
	}
	for _, thing := range f.Shipped {
		if v := reflect.ValueOf(thing); !v.IsNil() {
			e.shared(&e, f.Digests.planFor(v.Type().Elem()), v.UnsafePointer())
		}
	}
	return things
}

// Append adds what [Format.Write] gives to a slice.
func (f Format) Append(out []byte, pointer any) []byte {
	f.Write(func(bytes []byte) { out = append(out, bytes...) }, pointer)
	return out
}

// Write encodes what a pointer points to, a stretch at a time; write must not keep them.
// Equal values give equal bytes, and equal shared things are written once.
func (f Format) Write(write func([]byte), pointer any) {
	w := writer{shipped: f.shipped(), numbers: map[identity]int{}, counts: map[reflect.Type]int{}}
	e := encoder{drain: write}
	e.shared = func(e *encoder, p *plan, at unsafe.Pointer) {
		w.once(e, identity{p.typ, f.Digests.of(p.typ, at)}, func() { e.encode(p, at) })
	}
	e.blob = func(e *encoder, data []byte) {
		if len(data) == 0 {
			e.count(absent)
			return
		}
		w.once(e, identity{blobType, xxh3.Hash128(data)}, func() { e.text(unsafe.String(&data[0], len(data))) })
	}
	v := reflect.ValueOf(pointer)
	e.encode(planFor(v.Type().Elem(), route{purpose: writing, version: f.Version}), v.UnsafePointer())
	write(e.out)
}

// writer numbers the shared things of each type as they are written.
type writer struct {
	shipped map[identity]unsafe.Pointer
	numbers map[identity]int
	counts  map[reflect.Type]int
}

func (w *writer) once(e *encoder, id identity, write func()) {
	if number, written := w.numbers[id]; written {
		e.count(earlier + number)
		return
	}
	if w.shipped[id] != nil {
		e.count(elsewhere)
		e.digest(id.digest)
	} else {
		e.count(inline)
		write()
	}
	w.numbers[id] = w.counts[id.typ]
	w.counts[id.typ]++
}
