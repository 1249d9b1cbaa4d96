package main

import (
	"cmp"
	_ "embed"
	"fmt"
	"reflect"
	"strings"

	"github.com/sunder/sunder/bindings/internal/wire"
)

//go:embed preamble.h
var preamble string

var cScalars = map[reflect.Kind]string{
	reflect.Bool: "bool", reflect.Uint8: "uint8_t", reflect.Int32: "int32_t", reflect.Uint32: "uint32_t", reflect.Uint64: "uint64_t",
	reflect.Float32: "float", reflect.Float64: "double",
}

// cType returns a type as it is written before a name.
func cType(t *wire.Type) string {
	switch {
	case t.Kind == wire.Text:
		return "const char *"
	case t.Kind == wire.Optional:
		return pointerTo(t.Item)
	case t.Kind == wire.List:
		item := strings.NewReplacer("const char *", "text", "sunder_", "", "_t ", "", " ", "").Replace(cType(t.Item))
		return "sunder_" + item + "_list "
	case nameOf(t) != "":
		return "sunder_" + snake(nameOf(t)) + " "
	}
	return cScalars[t.Go.Kind()] + " "
}

func pointerTo(t *wire.Type) string {
	if t.Kind == wire.Text {
		return "const char *const *"
	}
	return "const " + cType(t) + "*"
}

// cFunction names a call. One that makes what it is named after says so, since a type and a function can't share a name.
func (a *api) cFunction(receiver, name string) string {
	_, clashes := a.comments[name]
	switch {
	case receiver != root:
		return "sunder_" + snake(receiver) + "_" + snake(name)
	case clashes:
		return "sunder_make_" + snake(name)
	}
	return "sunder_" + snake(name)
}

func (a *api) cComment(comment string) string {
	return a.spelt(comment, func(receiver, name string, isType bool) string {
		switch {
		case receiver != "":
			return a.cFunction(receiver, name)
		case isType:
			return "sunder_" + snake(name)
		}
		return snake(name)
	})
}

func (a *api) header() string {
	var out strings.Builder
	fmt.Fprintf(&out, "// %s\n\n%s", notice, preamble)
	for _, t := range a.types {
		if definition := a.typedef(t); definition != "" {
			fmt.Fprintf(&out, "\n%s%s", block("", a.cComment(a.comments[nameOf(t)])), definition)
		}
	}
	for _, c := range a.calls {
		fmt.Fprintf(&out, "\n%sSUNDER_API %s;\n", block("", a.cComment(c.comment)), a.prototype(c))
	}
	out.WriteString("\n#ifdef __cplusplus\n}\n#endif\n\n#endif\n")
	return out.String()
}

func (a *api) typedef(t *wire.Type) string {
	name := strings.TrimSpace(cType(t))
	var out strings.Builder
	switch t.Kind {
	case wire.List:
		fmt.Fprintf(&out, "typedef struct %s { %sdata; size_t count; } %[1]s;\n", name, pointerTo(t.Item))
	case wire.Vector:
		parts := []string{"x", "y", "z", "w"}[:t.Go.Len()]
		if nameOf(t) == "Color" {
			parts = []string{"r", "g", "b", "a"}
		}
		fmt.Fprintf(&out, "typedef struct %s { float %s; } %[1]s;\n", name, strings.Join(parts, ", "))
	case wire.Handle:
		fmt.Fprintf(&out, "typedef uint64_t %s;\n", name)
	case wire.Enum:
		fmt.Fprintf(&out, "typedef uint32_t %s;\nenum {\n", name)
		for value, word := range t.Names {
			if word != "" {
				fmt.Fprintf(&out, "\t%s = %d,\n", strings.ToUpper(strings.TrimSuffix(strings.TrimSuffix(name, "_kind"), "_name")+"_"+word), value)
			}
		}
		out.WriteString("};\n")
	case wire.Struct:
		fmt.Fprintf(&out, "typedef struct %s {\n", name)
		for _, field := range t.Fields {
			fmt.Fprintf(&out, "\t%s%s;", cType(field.Type), snake(field.Name))
			if comment := a.commentOf(t, field); comment != "" {
				fmt.Fprintf(&out, " /**< %s */", a.cComment(comment))
			}
			out.WriteString("\n")
		}
		fmt.Fprintf(&out, "} %s;\n", name)
	case wire.Scalar:
		if nameOf(t) != "" {
			fmt.Fprintf(&out, "typedef %s %s;\n", cScalars[t.Go.Kind()], name)
		}
	}
	return out.String()
}

func (a *api) prototype(c call) string {
	params := []string{"sunder_session session"}
	for i, param := range c.Params {
		if param.Kind == wire.Struct {
			params = append(params, pointerTo(param)+snake(c.params[i]))
		} else {
			params = append(params, cType(param)+snake(c.params[i]))
		}
	}
	if c.Result != nil {
		params = append(params, cType(c.Result)+"*result")
	}
	return fmt.Sprintf("sunder_error %s(%s)", a.cFunction(c.receiver, c.name), strings.Join(params, ", "))
}

// functions returns the source of the header's functions, with checks that the compiler lays the structs out as package wire does.
func (a *api) functions() string {
	var out strings.Builder
	fmt.Fprintf(&out, `// %s

#ifdef _WIN32
#define SUNDER_API __declspec(dllexport)
#endif
#include "sunder.h"
#include "_cgo_export.h"

sunder_session sunder_open(void) { return sunderOpen(); }
void sunder_close(sunder_session session) { sunderClose(session); }
sunder_error sunder_dispose(sunder_session session, uint64_t handle) { return sunderDispose(session, handle); }

`, notice)
	for index, c := range a.calls {
		args, result := []string{}, "NULL"
		for i, param := range c.Params {
			if param.Kind == wire.Struct {
				args = append(args, snake(c.params[i]))
			} else {
				args = append(args, "&"+snake(c.params[i]))
			}
		}
		if c.Result != nil {
			result = "result"
		}
		fmt.Fprintf(&out, "%s {\n\treturn sunderCall(session, %d, (const void *[]){%s}, %s);\n}\n",
			a.prototype(c), index, cmp.Or(strings.Join(args, ", "), "NULL"), result)
	}
	out.WriteString("\n")
	for _, t := range a.types {
		if t.Kind == wire.Struct {
			last := t.Fields[len(t.Fields)-1]
			fmt.Fprintf(&out, "_Static_assert(sizeof(%s) == %d && offsetof(%[1]s, %[3]s) == %d, \"layout\");\n",
				strings.TrimSpace(cType(t)), t.Size, snake(last.Name), last.Offset)
		}
	}
	return out.String()
}
