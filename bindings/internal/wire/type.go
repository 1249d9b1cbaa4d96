// Package wire carries calls between Go and a host that shares its memory: a C program, or JavaScript around WebAssembly.
//
// Values cross as a 64-bit C compiler lays them out. Their layout follows from their Go types, which package
// declare reads too, to write each host's declarations.
package wire

import (
	"reflect"
	"strings"
	"unicode"
)

// Kind is the form in which a Go type crosses.
type Kind int

// The kinds.
const (
	Scalar   Kind = iota // a bool, or a number of a fixed size
	Enum                 // a uint32 that is [Named]
	Vector               // an array of float32
	Text                 // a string: a pointer to UTF-8 that ends in a zero byte
	List                 // a slice: a pointer and a count
	Optional             // a pointer, which may be null
	Handle               // a pointer to a [Resource]: the number that the session gave it
	Struct               // its fields in order, with those of embedded structs in their place
)

// Named is a type whose values are 0, 1, 2 and so on. A value whose name is empty stands for a default.
type Named interface{ Names() []string }

// Resource is what stays in Go, and is known to the host by a handle.
type Resource interface{ Release() }

// Type is how a Go type lies in the host's memory.
type Type struct {
	Go          reflect.Type
	Kind        Kind
	Size, Align uintptr
	Item        *Type    // of a list or an optional
	Fields      []Field  // of a struct
	Names       []string // of an enum's values
}

// Field is a part of a struct.
type Field struct {
	Name     string
	Type     *Type
	Offset   uintptr
	Index    []int // in the Go struct
	Required bool  // it is tagged `wire:"required"`: its zero value is no default
}

const word = 8

// Plain reports whether Go lays the type out as the host does, and any bits are a value of it.
func (t *Type) Plain() bool {
	return t.Kind == Vector || t.Kind == Scalar && t.Go.Kind() != reflect.Bool
}

// TypeOf returns the layout of a Go type. It panics for one that can't cross.
func TypeOf(of reflect.Type) *Type {
	t := &Type{Go: of, Size: word, Align: word}
	value := reflect.Zero(of).Interface()
	switch of.Kind() {
	case reflect.Bool, reflect.Uint8, reflect.Int32, reflect.Uint32, reflect.Uint64, reflect.Float32, reflect.Float64:
		t.Kind, t.Size, t.Align = Scalar, of.Size(), of.Size()
		if named, ok := value.(Named); ok {
			t.Kind, t.Names = Enum, named.Names()
		}
	case reflect.Array:
		t.Kind, t.Size, t.Align = Vector, of.Size(), 4
	case reflect.String:
		t.Kind = Text
	case reflect.Slice:
		t.Kind, t.Size, t.Item = List, 2*word, TypeOf(of.Elem())
	case reflect.Pointer:
		if _, ok := value.(Resource); ok {
			t.Kind = Handle
		} else {
			t.Kind, t.Item = Optional, TypeOf(of.Elem())
		}
	case reflect.Struct:
		t.layFields()
	default:
		panic("wire: a " + of.String() + " can't cross")
	}
	return t
}

func (t *Type) layFields() {
	t.Kind, t.Size, t.Align = Struct, 0, 1
	for _, field := range reflect.VisibleFields(t.Go) {
		if field.Anonymous {
			continue
		}
		own := TypeOf(field.Type)
		offset := roundUp(t.Size, own.Align)
		t.Fields = append(t.Fields, Field{field.Name, own, offset, field.Index, field.Tag.Get("wire") == "required"})
		t.Size, t.Align = offset+own.Size, max(t.Align, own.Align)
	}
	t.Size = roundUp(t.Size, t.Align)
}

func roundUp(n, to uintptr) uintptr { return (n + to - 1) / to * to }

// Words splits a Go name into words in lower case: "UVSet" gives "uv" and "set", and "IDs" gives "ids".
func Words(name string) (words []string) {
	upper := func(i int) bool { return i < len(name) && unicode.IsUpper(rune(name[i])) }
	start := 0
	for i := 1; i < len(name); i++ {
		endsInitials := i+1 < len(name) && !upper(i+1) && name[i+1:] != "s"
		if upper(i) && (!upper(i-1) || endsInitials) {
			words = append(words, strings.ToLower(name[start:i]))
			start = i
		}
	}
	return append(words, strings.ToLower(name[start:]))
}
