// Package state copies, hashes, writes and reads a value by its type's declaration. A system so states
// its fields once, in its struct, and no field can be copied but not hashed, or hashed but not saved.
//
// Every field takes part, exported or not, unless its "state" tag has one of these words:
//
//	scratch   It takes no part: a buffer, a cache, or a link to another system. Its zero value must do.
//	local     It is copied as it is, and neither hashed nor written: a function, or the count of workers.
//	derived   It is copied, and neither hashed nor written: a check given to [OnRead] works it out again.
//	unhashed  It is copied and written, but not hashed: a clock that ticks while nothing happens.
//	shared    Nothing under it ever changes. Copies share it, and each thing that it points to is hashed and written once.
//	required  Reading refuses a nil pointer or interface in it.
//	since=N   Only version N and later have it. It is zero in what is read from an older one.
//
// Any other pointer owns what it points to, which must have no other owner. An empty slice or map is the
// same as nil. A function, a channel, or an interface that is not shared needs a tag, and panics without one.
//
// Numbers are written as they lie in a little-endian machine's memory, with no padding, and an int as 64 bits.
package state

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"sync"
	"unsafe"
)

// purpose is what a plan is for. Each leaves out different fields.
type purpose uint8

const (
	copying purpose = iota
	hashing
	writing
	reading
)

// route is how a value is reached, which decides its plan along with its type.
type route struct {
	purpose  purpose
	version  int // zero for the newest
	shared   bool
	required bool
}

// plan is a type flattened into the steps that cover its fields.
type plan struct {
	typ   reflect.Type
	size  uintptr
	steps []step
}

type stepKind uint8

const (
	bytesStep stepKind = iota // a run of numbers with no padding between them
	boolStep
	narrowIntStep // an int of 32 bits
	stringStep
	arrayStep
	sliceStep
	mapStep
	ownedStep
	sharedStep
	blobStep // shared bytes, such as an image
	interfaceStep
	assignStep // anything that a copy takes as it is
	checkStep
)

type step struct {
	kind      stepKind
	offset    uintptr
	size      uintptr
	typ       reflect.Type
	elem, key *plan
	route     route
	check     func(unsafe.Pointer) error
}

// dense reports whether a value's memory is its encoding, so that a slice of them can be taken whole.
func (p *plan) dense() bool {
	return len(p.steps) == 1 && p.steps[0].kind == bytesStep && p.steps[0].size == p.size
}

type planKey struct {
	typ   reflect.Type
	route route
}

var plans = struct {
	sync.Mutex
	made map[planKey]*plan
}{made: map[planKey]*plan{}}

func planFor(t reflect.Type, r route) *plan {
	plans.Lock()
	defer plans.Unlock()
	return makePlan(t, r)
}

func makePlan(t reflect.Type, r route) *plan {
	key := planKey{t, r}
	if plans.made[key] == nil {
		p := &plan{typ: t, size: t.Size()}
		plans.made[key] = p // before its steps, since a type may refer to itself
		p.add(t, 0, r)
	}
	return plans.made[key]
}

// add appends the steps for a value at an offset.
func (p *plan) add(t reflect.Type, offset uintptr, r route) {
	s := step{offset: offset, size: t.Size(), typ: t, route: r}
	switch kind := t.Kind(); {
	case kind == reflect.Struct:
		p.addFields(t, offset, r)
	case kind == reflect.Bool && r.purpose == reading:
		s.kind = boolStep
		p.append(s)
	case kind == reflect.Int && s.size < 8 && r.purpose != copying:
		s.kind = narrowIntStep
		p.append(s)
	case kind >= reflect.Bool && kind <= reflect.Float64 && kind != reflect.Uint && kind != reflect.Uintptr:
		p.append(s)
	case kind == reflect.Array:
		if s.elem = makePlan(t.Elem(), r); !s.elem.dense() {
			s.kind = arrayStep
		}
		p.append(s)
	default:
		p.append(s.indirect())
	}
	if check := checks[t]; check != nil && r.purpose == reading {
		p.append(step{kind: checkStep, offset: offset, typ: t, check: check})
	}
}

// indirect completes the step for a value that points elsewhere.
func (s step) indirect() step {
	t, r := s.typ, s.route
	switch kind := t.Kind(); {
	case r.shared && r.purpose == copying:
		s.kind = assignStep
	case kind == reflect.String:
		s.kind = stringStep
	case kind == reflect.Slice && r.shared && t.Elem() == reflect.TypeFor[byte]():
		s.kind = blobStep
	case kind == reflect.Slice:
		s.kind, s.elem = sliceStep, makePlan(t.Elem(), r)
	case kind == reflect.Map:
		s.kind, s.key, s.elem = mapStep, makePlan(t.Key(), r), makePlan(t.Elem(), r)
	case kind == reflect.Pointer:
		r.required = false
		s.kind, s.elem = ownedStep, makePlan(t.Elem(), r)
		if r.shared {
			s.kind = sharedStep
		}
	case kind == reflect.Interface && r.shared:
		s.kind = interfaceStep
	default:
		panic(fmt.Sprintf("state: a field of type %v needs a tag", t))
	}
	return s
}

func (p *plan) addFields(t reflect.Type, offset uintptr, r route) {
	for field := range t.Fields() {
		tag, inner := tagOf(field), r
		inner.shared = r.shared || tag.shared
		inner.required = tag.required && r.purpose == reading
		switch {
		case tag.scratch:
		case tag.local && r.purpose == copying:
			p.append(step{kind: assignStep, offset: offset + field.Offset, size: field.Type.Size(), typ: field.Type})
		case tag.local, tag.derived && r.purpose != copying:
		case tag.unhashed && r.shared:
			panic(fmt.Sprintf("state: %v.%s is shared, and is known by its hash", t, field.Name))
		case tag.unhashed && r.purpose == hashing:
		case r.version > 0 && tag.since > r.version:
		default:
			p.add(field.Type, offset+field.Offset, inner)
		}
	}
}

// append joins runs of bytes that meet.
func (p *plan) append(s step) {
	if s.kind == assignStep && s.typ.Kind() >= reflect.Bool && s.typ.Kind() <= reflect.Float64 {
		s.kind = bytesStep
	}
	if n := len(p.steps); n > 0 && s.kind == bytesStep {
		if last := &p.steps[n-1]; last.kind == bytesStep && last.offset+last.size == s.offset {
			last.size += s.size
			return
		}
	}
	p.steps = append(p.steps, s)
}

type tag struct {
	scratch, local, derived, unhashed, shared, required bool
	since                                               int
}

func tagOf(field reflect.StructField) (t tag) {
	flags := map[string]*bool{"scratch": &t.scratch, "local": &t.local, "derived": &t.derived, "unhashed": &t.unhashed, "shared": &t.shared, "required": &t.required}
	for _, word := range strings.FieldsFunc(field.Tag.Get("state"), func(r rune) bool { return r == ',' }) {
		if flag := flags[word]; flag != nil {
			*flag = true
			continue
		}
		var err error
		if t.since, err = strconv.Atoi(strings.TrimPrefix(word, "since=")); err != nil {
			panic(fmt.Sprintf("state: field %s has the tag %q", field.Name, word))
		}
	}
	t.scratch = t.scratch || field.Name == "_"
	return t
}

// These are filled while packages are initialised, and only read after.
var (
	checks      = map[reflect.Type]func(unsafe.Pointer) error{}
	namedTypes  = map[string]reflect.Type{}
	namesOfType = map[reflect.Type]string{}
)

// OnRead has each T that is read passed to check, once all its fields have been. What is read may come from a stranger,
// so check must refuse whatever could later cause a panic or a hang. It may also rebuild scratch fields. Call it from init.
func OnRead[T any](check func(*T) error) {
	checks[reflect.TypeFor[T]()] = func(p unsafe.Pointer) error { return check((*T)(p)) }
}

// Name lets interfaces hold a T, which is written with the name. Call it from init.
func Name[T any](name string) {
	namedTypes[name] = reflect.TypeFor[T]()
	namesOfType[reflect.TypeFor[T]()] = name
}

// Named reports whether a value is of a type that has a [Name].
func Named(value any) bool { return namesOfType[reflect.TypeOf(value)] != "" }

// header is the memory of any slice.
type header struct {
	data     unsafe.Pointer
	len, cap int
}

func bytesAt(p unsafe.Pointer, size uintptr) []byte { return unsafe.Slice((*byte)(p), size) }

// valueAt reaches a value even if it is an unexported field.
func valueAt(t reflect.Type, p unsafe.Pointer) reflect.Value { return reflect.NewAt(t, p).Elem() }

// addressOf returns the address of a copy of a value.
func addressOf(v reflect.Value) unsafe.Pointer {
	copied := reflect.New(v.Type())
	copied.Elem().Set(v)
	return copied.UnsafePointer()
}

// each calls visit with the offset of each of count values that lie in a row.
func (p *plan) each(count int, visit func(offset uintptr)) {
	for i := range uintptr(count) {
		visit(i * p.size)
	}
}
