package state

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
)

// Layout describes each struct that can be reached from a T, with its fields in the order that they are written,
// and those that are left out. A test that pins it fails when the format changes, or when a field is newly left out.
func Layout[T any]() string {
	structs := map[reflect.Type]string{}
	describe(reflect.TypeFor[T](), structs)
	return strings.Join(slices.Sorted(maps.Values(structs)), "")
}

// describe returns what a type is made of, and adds the structs that it reaches.
func describe(t reflect.Type, structs map[reflect.Type]string) string {
	switch t.Kind() {
	case reflect.Pointer:
		return "*" + describe(t.Elem(), structs)
	case reflect.Slice:
		return "[]" + describe(t.Elem(), structs)
	case reflect.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), describe(t.Elem(), structs))
	case reflect.Map:
		return fmt.Sprintf("map[%s]%s", describe(t.Key(), structs), describe(t.Elem(), structs))
	case reflect.Interface:
		var variants []string
		for _, name := range slices.Sorted(maps.Keys(namedTypes)) {
			if namedTypes[name].Implements(t) {
				variants = append(variants, fmt.Sprintf("%q %s", name, describe(namedTypes[name], structs)))
			}
		}
		return "one of " + strings.Join(variants, ", ")
	case reflect.Struct:
		if _, begun := structs[t]; !begun {
			structs[t] = ""
			structs[t] = describeFields(t, structs)
		}
		return shortName(t)
	default:
		return t.Kind().String()
	}
}

func describeFields(t reflect.Type, structs map[reflect.Type]string) string {
	var text strings.Builder
	fmt.Fprintln(&text, shortName(t))
	for field := range t.Fields() {
		words := []string{field.Name}
		if tag := tagOf(field); !tag.scratch && !tag.local && !tag.derived {
			words = append(words, describe(field.Type, structs))
		}
		if tag := field.Tag.Get("state"); tag != "" {
			words = append(words, "("+tag+")")
		}
		fmt.Fprintf(&text, "\t%s\n", strings.Join(words, " "))
	}
	return text.String()
}

// shortName leaves the import paths out of a generic type's arguments.
func shortName(t reflect.Type) string {
	name, arguments, generic := strings.Cut(t.String(), "[")
	if !generic {
		return name
	}
	return name + "[" + arguments[strings.LastIndex(arguments, "/")+1:]
}
