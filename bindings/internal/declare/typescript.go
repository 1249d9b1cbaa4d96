package main

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/sunder/sunder/bindings/internal/wire"
)

var typedArrays = map[reflect.Kind]string{
	reflect.Uint8: "Uint8Array", reflect.Uint32: "Uint32Array", reflect.Uint64: "BigUint64Array", reflect.Float32: "Float32Array",
}

// tsType returns a type as the host gives it, or as it gets it.
func (a *api) tsType(t *wire.Type, given bool) string {
	switch {
	case t.Kind == wire.Text:
		return "string"
	case t.Kind == wire.Optional:
		return a.tsType(t.Item, given) + " | undefined"
	case t.Kind == wire.List:
		return a.tsList(t.Item, given)
	case t.Kind == wire.Vector && given:
		return "Iterable<number>"
	case t.Kind == wire.Struct && given && a.gotten[t.Go]:
		return nameOf(t) + "Init"
	case nameOf(t) != "":
		return nameOf(t)
	}
	return tsScalar(t)
}

func tsScalar(t *wire.Type) string {
	switch {
	case t.Go.Kind() == reflect.Bool:
		return "boolean"
	case t.Go.Kind() == reflect.Uint64 && nameOf(t) != "Tag":
		return "bigint"
	}
	return "number"
}

func (a *api) tsList(item *wire.Type, given bool) string {
	switch {
	case item.Kind == wire.Scalar && !given:
		return typedArrays[item.Go.Kind()] + "<ArrayBuffer>"
	case item.Go.Kind() == reflect.Uint8:
		return "ArrayBuffer | ArrayBufferView"
	case item.Kind == wire.Scalar:
		return "ArrayLike<" + tsScalar(item) + ">"
	case given:
		return "readonly " + a.tsType(item, given) + "[]"
	}
	return a.tsType(item, given) + "[]"
}

// codec returns the expression for what carries a type, in the terms of js/src/wire.ts.
func codec(t *wire.Type) string {
	switch {
	case t.Kind == wire.Text:
		return "wire.text"
	case t.Kind == wire.Optional:
		return "wire.optional(" + codec(t.Item) + ")"
	case t.Kind == wire.List && t.Item.Kind == wire.Scalar:
		return "wire.numbers(" + typedArrays[t.Item.Go.Kind()] + ")"
	case t.Kind == wire.List:
		return "wire.list(" + codec(t.Item) + ")"
	case t.Kind == wire.Vector:
		return fmt.Sprintf("wire.vector(%d)", t.Go.Len())
	case t.Kind != wire.Scalar:
		return "as" + nameOf(t)
	case t.Go.Kind() == reflect.Uint64 && tsScalar(t) == "number":
		return "wire.uint53"
	}
	return "wire." + t.Go.Kind().String()
}

func (a *api) tsComment(indent, comment string) string {
	return block(indent, a.spelt(comment, func(receiver, name string, isType bool) string {
		switch {
		case receiver != "":
			return "{@link " + receiver + "." + camel(name) + "}"
		case isType:
			return "{@link " + name + "}"
		}
		return "`" + camel(name) + "`"
	}))
}

func (a *api) typescript() string {
	var out strings.Builder
	fmt.Fprintf(&out, "// %s\n\nimport { Handle, Root } from \"./instance.js\";\nimport * as wire from \"./wire.js\";\n", notice)
	a.class(&out, root, "Root")
	for _, t := range a.types {
		if t.Kind == wire.Handle {
			a.class(&out, nameOf(t), "Handle")
		} else if nameOf(t) != "" {
			a.declaration(&out, t)
		}
	}
	out.WriteString("\n")
	for _, t := range a.types {
		defineCodec(&out, t)
	}
	out.WriteString("\nconst calls = [\n")
	for index, c := range a.calls {
		var params []string
		for i, param := range c.Params {
			params = append(params, c.params[i]+": "+codec(param))
		}
		result := "wire.nothing"
		if c.Result != nil {
			result = codec(c.Result)
		}
		fmt.Fprintf(&out, "  wire.call(%d, %q, { %s }, %s),\n", index, camel(c.name), strings.Join(params, ", "), result)
	}
	out.WriteString("] as const;\n")
	return out.String()
}

func (a *api) class(out *strings.Builder, name, base string) {
	var methods []string
	for index, c := range a.calls {
		if c.receiver != name {
			continue
		}
		var params []string
		args := slices.Clone(c.params)
		for i, param := range c.Params {
			switch {
			case i == 0 && !c.Rooted:
				args[0] = "this"
			case args[i] == "options":
				params = append(params, "options?: "+a.tsType(param, true))
			default:
				params = append(params, args[i]+": "+a.tsType(param, true))
			}
		}
		result := "void"
		if c.Result != nil {
			result = a.tsType(c.Result, false)
		}
		methods = append(methods, fmt.Sprintf("%s  %s(%s): %s {\n    return this.call(calls[%d], [%s]);\n  }\n",
			a.tsComment("  ", c.comment), camel(c.name), strings.Join(params, ", "), result, index, strings.Join(args, ", ")))
	}
	fmt.Fprintf(out, "\n%sexport class %s extends %s {\n%s}\n", a.tsComment("", a.comments[name]), name, base, strings.Join(methods, "\n"))
}

func (a *api) declaration(out *strings.Builder, t *wire.Type) {
	var alias string
	switch t.Kind {
	case wire.Scalar:
		alias = tsScalar(t)
	case wire.Vector:
		alias = "[" + strings.Repeat("number, ", t.Go.Len()-1) + "number]"
	case wire.Enum:
		alias = strings.Join(quoted(slices.DeleteFunc(slices.Clone(t.Names), func(name string) bool { return name == "" })), " | ")
	default:
		if a.gotten[t.Go] {
			a.tsInterface(out, t, false)
		}
		if a.given[t.Go] {
			a.tsInterface(out, t, true)
		}
		return
	}
	fmt.Fprintf(out, "\n%sexport type %s = %s;\n", a.tsComment("", a.comments[nameOf(t)]), nameOf(t), alias)
}

func (a *api) tsInterface(out *strings.Builder, t *wire.Type, given bool) {
	fmt.Fprintf(out, "\n%sexport interface %s {\n", a.tsComment("", a.comments[nameOf(t)]), a.tsType(t, given))
	for _, field := range t.Fields {
		name, own := camel(field.Name), a.tsType(field.Type, given)
		if given && !field.Required {
			name, own = name+"?", strings.TrimSuffix(own, " | undefined")+" | undefined"
		}
		fmt.Fprintf(out, "%s  %s: %s;\n", a.tsComment("  ", a.commentOf(t, field)), name, own)
	}
	out.WriteString("}\n")
}

func defineCodec(out *strings.Builder, t *wire.Type) {
	var definition string
	switch t.Kind {
	case wire.Handle:
		definition = fmt.Sprintf("Handle.codec(%s, %q)", nameOf(t), camel(nameOf(t)))
	case wire.Enum:
		definition = "wire.choice([" + strings.Join(quoted(t.Names), ", ") + "])"
	case wire.Struct:
		var fields []string
		for _, field := range t.Fields {
			fields = append(fields, fmt.Sprintf("%s: [%d, %s, %t]", camel(field.Name), field.Offset, codec(field.Type), field.Required))
		}
		definition = fmt.Sprintf("wire.struct(%d, { %s })", t.Size, strings.Join(fields, ", "))
	default:
		return
	}
	fmt.Fprintf(out, "const %s = %s;\n", codec(t), definition)
}

func quoted(words []string) (all []string) {
	for _, word := range words {
		all = append(all, strconv.Quote(word))
	}
	return all
}
