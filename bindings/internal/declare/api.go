package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path"
	"path/filepath"
	"reflect"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/sunder/sunder/bindings/internal/flat"
	"github.com/sunder/sunder/bindings/internal/wire"
)

const root = "Sunder"

// api is the calls, with what only their source says.
type api struct {
	calls         []call
	types         []*wire.Type // each after those in it
	given, gotten map[reflect.Type]bool

	comments map[string]string   // of "Type", "Type.Field" and "Type.Method()"
	params   map[string][]string // the names of those of "Type.Method()"
}

type call struct {
	wire.Call
	receiver, name string
	params         []string // their names
	comment        string
}

func readAPI(project string) (*api, error) {
	a := &api{given: map[reflect.Type]bool{}, gotten: map[reflect.Type]bool{}, comments: map[string]string{}, params: map[string][]string{}}
	files, _ := filepath.Glob(filepath.Join(project, "bindings/internal/flat/*.go"))
	for _, file := range files {
		source, err := parser.ParseFile(token.NewFileSet(), file, nil, parser.ParseComments)
		if err != nil {
			return nil, err
		}
		ast.Inspect(source, a.readNode)
	}
	for _, c := range flat.Calls {
		receiver := c.Function.Type().In(0).Elem().Name()
		name := path.Ext(runtime.FuncForPC(c.Function.Pointer()).Name())[1:]
		key := receiver + "." + name + "()"
		params := a.params[key]
		if !c.Rooted {
			params = append([]string{camel(receiver)}, params...)
		}
		a.calls = append(a.calls, call{c, receiver, name, params, a.comments[key]})
		for _, param := range c.Params {
			a.collect(param, a.given)
		}
		a.collect(c.Result, a.gotten)
	}
	return a, nil
}

func (a *api) readNode(node ast.Node) bool {
	switch node := node.(type) {
	case *ast.FuncDecl:
		if node.Recv == nil {
			return false
		}
		if star, ok := node.Recv.List[0].Type.(*ast.StarExpr); ok {
			key := star.X.(*ast.Ident).Name + "." + node.Name.Name + "()"
			a.comments[key] = withoutSubject(node.Doc.Text())
			for _, param := range node.Type.Params.List {
				for _, name := range param.Names {
					a.params[key] = append(a.params[key], name.Name)
				}
			}
		}
		return false
	case *ast.GenDecl:
		if node.Tok == token.TYPE {
			a.readType(node.Specs[0].(*ast.TypeSpec), node.Doc.Text())
		}
	}
	return true
}

func (a *api) readType(spec *ast.TypeSpec, comment string) {
	a.comments[spec.Name.Name] = withoutSubject(comment)
	if declared, ok := spec.Type.(*ast.StructType); ok {
		for _, field := range declared.Fields.List {
			for _, name := range field.Names {
				a.comments[spec.Name.Name+"."+name.Name] = strings.TrimSpace(field.Comment.Text())
			}
		}
	}
}

var subject = regexp.MustCompile(`^\w+ (is |are )?`)

// withoutSubject drops the Go name that a comment starts with.
func withoutSubject(comment string) string {
	rest := subject.ReplaceAllString(strings.Join(strings.Fields(comment), " "), "")
	return strings.ToUpper(rest[:min(1, len(rest))]) + rest[min(1, len(rest)):]
}

func (a *api) collect(t *wire.Type, seen map[reflect.Type]bool) {
	if t == nil || seen[t.Go] {
		return
	}
	seen[t.Go] = true
	a.collect(t.Item, seen)
	for _, field := range t.Fields {
		a.collect(field.Type, seen)
	}
	if !slices.ContainsFunc(a.types, func(other *wire.Type) bool { return other.Go == t.Go }) {
		a.types = append(a.types, t)
	}
}

// nameOf returns the name that package flat has for a type, or none for a list, a pointer or one of Go's own.
func nameOf(t *wire.Type) string {
	switch {
	case t.Kind == wire.Handle:
		return t.Go.Elem().Name()
	case t.Go.PkgPath() == "":
		return ""
	}
	return t.Go.Name()
}

// commentOf returns a field's comment, from the struct that declares it.
func (a *api) commentOf(t *wire.Type, field wire.Field) string {
	owner := t.Go
	for _, embedded := range field.Index[:len(field.Index)-1] {
		owner = owner.Field(embedded).Type
	}
	return a.comments[owner.Name()+"."+field.Name]
}

var link = regexp.MustCompile(`\[(?:(\w+)\.)?(\w+)\]`)

// spelt gives a comment's links to a language to spell. The receiver is empty for a type or a field.
func (a *api) spelt(comment string, spell func(receiver, name string, isType bool) string) string {
	return link.ReplaceAllStringFunc(comment, func(found string) string {
		parts := link.FindStringSubmatch(found)
		_, isType := a.comments[parts[2]]
		return spell(parts[1], parts[2], isType && parts[1] == "")
	})
}

// block returns a comment in the form that C and TypeScript share, or nothing if it is empty.
func block(indent, comment string) string {
	const width = 120
	var lines []string
	for word := range strings.FieldsSeq(comment) {
		if last := len(lines) - 1; last >= 0 && len(lines[last])+len(word) < width {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	if len(lines) == 0 {
		return ""
	}
	return indent + "/** " + strings.Join(lines, "\n"+indent+" *  ") + " */\n"
}

func snake(name string) string { return strings.Join(wire.Words(name), "_") }

func camel(name string) string {
	words := wire.Words(name)
	for i, word := range words[1:] {
		words[i+1] = strings.ToUpper(word[:1]) + word[1:]
	}
	return strings.Join(words, "")
}
