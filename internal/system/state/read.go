package state

import (
	"encoding/binary"
	"errors"
	"fmt"
	"reflect"
	"unsafe"

	"github.com/sunder/sunder/internal/system/task"
)

// deepest bounds how far pointers nest, so that a stranger's bytes can't overflow the stack.
const deepest = 64

// ErrTooLarge reports values that need more memory than they may have.
var ErrTooLarge = errors.New("it needs more memory than it may have")

var errShort = errors.New("it ends too soon")

// MissingError reports a thing that was left out as shipped, and that the reader doesn't have.
type MissingError struct {
	Type   reflect.Type
	Digest string
}

func (e *MissingError) Error() string { return fmt.Sprintf("%v %s is missing", e.Type, e.Digest) }

// Read fills in what a pointer points to, as [Copy] would, and allocates about budget bytes at most.
// It returns the shared things that the bytes held, as pointers. After an error the value is of no use.
func (f Format) Read(data []byte, pointer any, budget int64) (shared []any, err error) {
	r := reader{data: data, budget: budget, shipped: f.shipped(), earlier: map[reflect.Type][]unsafe.Pointer{}}
	v := reflect.ValueOf(pointer)
	p := planFor(v.Type().Elem(), route{purpose: reading, version: f.Version})
	// A check that trips over what it is checking has found a fault too.
	if fault := task.Try(func() { r.read(p, v.UnsafePointer()) }); fault != nil {
		return nil, fault
	}
	if r.err == nil && len(r.data) > 0 {
		r.err = fmt.Errorf("%d bytes are left over", len(r.data))
	}
	return r.things, r.err
}

// reader keeps its first error, and reads nothing after it.
type reader struct {
	data    []byte
	budget  int64
	depth   int
	shipped map[identity]unsafe.Pointer
	earlier map[reflect.Type][]unsafe.Pointer
	things  []any
	err     error
}

func (r *reader) fail(err error) {
	if r.err == nil {
		r.err = err
	}
	r.data = nil
}

// fill takes the next bytes.
func (r *reader) fill(to []byte) {
	if copy(to, r.data) < len(to) {
		r.fail(errShort)
		return
	}
	r.data = r.data[len(to):]
}

func (r *reader) word() uint64 {
	var bytes [8]byte
	r.fill(bytes[:])
	return binary.LittleEndian.Uint64(bytes[:])
}

func (r *reader) number() uint64 {
	n, size := binary.Uvarint(r.data)
	if size <= 0 {
		r.fail(errShort)
		return 0
	}
	r.data = r.data[size:]
	return n
}

// count reads how many items follow, and charges for their memory. Each takes a byte at least.
func (r *reader) count(itemSize uintptr) int {
	n := r.number()
	if n > uint64(len(r.data)) {
		r.fail(errShort)
		return 0
	}
	if !r.charge(int64(n) * int64(itemSize)) {
		return 0
	}
	return int(n)
}

func (r *reader) charge(size int64) bool {
	if r.budget -= size; r.budget < 0 {
		r.fail(ErrTooLarge)
	}
	return r.err == nil
}

func (r *reader) bytes() []byte {
	bytes := make([]byte, r.count(1))
	r.fill(bytes)
	return bytes
}

func (r *reader) read(p *plan, base unsafe.Pointer) {
	for i := 0; i < len(p.steps) && r.err == nil; i++ {
		s := &p.steps[i]
		at := unsafe.Add(base, s.offset)
		switch s.kind {
		case bytesStep:
			r.fill(bytesAt(at, s.size))
		case boolStep:
			*(*bool)(at) = r.number() != 0
		case narrowIntStep:
			*(*int)(at) = int(r.word())
		case stringStep:
			*(*string)(at) = string(r.bytes())
		case arrayStep:
			r.row(s.elem, at, s.typ.Len())
		case sliceStep:
			*(*header)(at) = r.slice(s)
		case mapStep:
			r.entries(s, valueAt(s.typ, at))
		case ownedStep, sharedStep:
			*(*unsafe.Pointer)(at) = r.pointer(s)
		case blobStep:
			*(*[]byte)(at) = r.blob()
		case interfaceStep:
			r.variant(s, valueAt(s.typ, at))
		default:
			if err := s.check(at); err != nil {
				r.fail(err)
			}
		}
	}
}

func (r *reader) row(elem *plan, at unsafe.Pointer, count int) {
	if elem.dense() {
		r.fill(bytesAt(at, uintptr(count)*elem.size))
		return
	}
	elem.each(count, func(offset uintptr) { r.read(elem, unsafe.Add(at, offset)) })
}

func (r *reader) slice(s *step) header {
	count := r.count(s.elem.size)
	if count == 0 {
		return header{}
	}
	data := reflect.MakeSlice(s.typ, count, count).UnsafePointer()
	r.nested(func() { r.row(s.elem, data, count) })
	return header{data, count, count}
}

func (r *reader) nested(read func()) {
	if r.depth++; r.depth > deepest {
		r.fail(errors.New("it nests too deeply"))
	}
	read()
	r.depth--
}

func (r *reader) entries(s *step, m reflect.Value) {
	const overhead = 3 // a map's, with the copies that fill it
	m.SetZero()
	count := r.count(overhead * (s.key.size + s.elem.size))
	if count > 0 {
		m.Set(reflect.MakeMapWithSize(s.typ, count))
	}
	for range count {
		key, value := reflect.New(s.key.typ), reflect.New(s.elem.typ)
		r.read(s.key, key.UnsafePointer())
		r.nested(func() { r.read(s.elem, value.UnsafePointer()) })
		m.SetMapIndex(key.Elem(), value.Elem())
	}
}

func (r *reader) pointer(s *step) (to unsafe.Pointer) {
	const bookkeeping = 64 // bytes for each
	made := func() unsafe.Pointer {
		if !r.charge(int64(s.elem.size) + bookkeeping) {
			return nil
		}
		thing := reflect.New(s.elem.typ)
		r.nested(func() { r.read(s.elem, thing.UnsafePointer()) })
		if s.kind == sharedStep {
			r.things = append(r.things, thing.Interface())
		}
		return thing.UnsafePointer()
	}
	if s.kind == sharedStep {
		to = r.shared(s.elem.typ, made)
	} else if r.number() != absent {
		to = made()
	}
	if to == nil && s.route.required {
		r.fail(fmt.Errorf("a %v is absent", s.elem.typ))
	}
	return to
}

func (r *reader) blob() []byte {
	if at := r.shared(blobType, func() unsafe.Pointer { return unsafe.Pointer(new(r.bytes())) }); at != nil {
		return *(*[]byte)(at)
	}
	return nil
}

// shared can only refer back to a thing that is complete, so what is read has no cycles.
func (r *reader) shared(t reflect.Type, read func() unsafe.Pointer) (thing unsafe.Pointer) {
	switch mark := r.number(); {
	case mark == absent:
		return nil
	case mark == inline:
		thing = read()
	case mark == elsewhere:
		sum := digest{Lo: r.word(), Hi: r.word()}
		if thing = r.shipped[identity{t, sum}]; thing == nil {
			r.fail(&MissingError{t, fmt.Sprintf("%016x", sum.Lo)})
		}
	case mark-earlier < uint64(len(r.earlier[t])):
		return r.earlier[t][mark-earlier]
	default:
		r.fail(fmt.Errorf("it refers to a %v that it doesn't have", t))
	}
	r.earlier[t] = append(r.earlier[t], thing)
	return thing
}

func (r *reader) variant(s *step, v reflect.Value) {
	name := string(r.bytes())
	t := namedTypes[name]
	switch {
	case name == "" && !s.route.required:
		v.SetZero()
	case t == nil || !t.Implements(s.typ):
		r.fail(fmt.Errorf("%.40q is no kind of %v", name, s.typ))
	case r.charge(2 * int64(t.Size())):
		inner, held := s.route, reflect.New(t)
		inner.required = true
		r.nested(func() { r.read(planFor(t, inner), held.UnsafePointer()) })
		v.Set(held.Elem())
	}
}
