package wire

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"unsafe"

	"github.com/sunder/sunder/internal/system/memory"
)

const (
	// MaxList is the most bytes in a list that the host sends.
	MaxList = 1 << 31
	maxText = 1 << 20
)

var errNaN = errors.New("NaN is not a number that can be used")

// read copies a value out of the host's memory.
func (s *Session) read(t *Type, from unsafe.Pointer, to reflect.Value) error {
	switch t.Kind {
	case Text:
		return readText(*(*unsafe.Pointer)(from), to)
	case List:
		return s.readList(t.Item, *(*unsafe.Pointer)(from), *(*uint64)(unsafe.Add(from, word)), to)
	case Optional:
		if value := *(*unsafe.Pointer)(from); value != nil {
			to.Set(reflect.New(t.Item.Go))
			return s.read(t.Item, value, to.Elem())
		}
	case Handle:
		return s.readHandle(*(*uint64)(from), to)
	case Struct:
		for _, field := range t.Fields {
			if err := s.read(field.Type, unsafe.Add(from, field.Offset), to.FieldByIndex(field.Index)); err != nil {
				return fmt.Errorf("%s: %w", strings.Join(Words(field.Name), " "), err)
			}
		}
	default:
		copy(bytesAt(to.Addr().UnsafePointer(), t.Size), bytesAt(from, t.Size))
		return check(t, from, to)
	}
	return nil
}

// check refuses the bits that are no value of a scalar, an enum or a vector.
func check(t *Type, from unsafe.Pointer, value reflect.Value) error {
	isNaN := func(x float32) bool { return math.IsNaN(float64(x)) }
	switch {
	case value.Kind() == reflect.Bool:
		value.SetBool(*(*byte)(from) != 0)
	case t.Kind == Enum && value.Uint() >= uint64(len(t.Names)):
		return fmt.Errorf("%d is no %s", value.Uint(), noun(t.Go))
	case value.CanFloat() && math.IsNaN(value.Float()):
		return errNaN
	case t.Kind == Vector && slices.ContainsFunc(unsafe.Slice((*float32)(from), value.Len()), isNaN):
		return errNaN
	}
	return nil
}

func readText(from unsafe.Pointer, to reflect.Value) error {
	length := uintptr(0)
	for from != nil && *(*byte)(unsafe.Add(from, length)) != 0 {
		if length++; length > maxText {
			return fmt.Errorf("the text is longer than %d bytes", maxText)
		}
	}
	to.SetString(string(bytesAt(from, length)))
	return nil
}

func (s *Session) readList(item *Type, from unsafe.Pointer, count uint64, to reflect.Value) error {
	each := uint64(max(item.Size, item.Go.Size()))
	switch {
	case count == 0:
		return nil
	case from == nil:
		return fmt.Errorf("the count is %d, but the data is null", count)
	case count > MaxList/each:
		return fmt.Errorf("there are %d items; the limit is %d", count, MaxList/each)
	}
	if err := memory.Check(int64(count * each)); err != nil {
		return fmt.Errorf("it %w", err)
	}
	to.Set(reflect.MakeSlice(to.Type(), int(count), int(count)))
	if item.Plain() {
		size := uintptr(count) * item.Size
		copy(bytesAt(to.UnsafePointer(), size), bytesAt(from, size))
		return nil
	}
	for i := range int(count) {
		if err := s.read(item, unsafe.Add(from, uintptr(i)*item.Size), to.Index(i)); err != nil {
			return fmt.Errorf("item %d: %w", i, err)
		}
	}
	return nil
}

func (s *Session) readHandle(handle uint64, to reflect.Value) error {
	resource, found := s.resources[handle]
	switch wanted := to.Type().Elem(); {
	case handle == 0:
		return fmt.Errorf("no %s was given", noun(wanted))
	case !found:
		return fmt.Errorf("the %s has been disposed of, or is another session's", noun(wanted))
	case reflect.TypeOf(resource) != to.Type():
		return fmt.Errorf("the handle is of a %s, and not of a %s", noun(reflect.TypeOf(resource).Elem()), noun(wanted))
	}
	to.Set(reflect.ValueOf(resource))
	return nil
}

func noun(t reflect.Type) string { return strings.Join(Words(t.Name()), " ") }

func bytesAt(start unsafe.Pointer, size uintptr) []byte { return unsafe.Slice((*byte)(start), size) }
