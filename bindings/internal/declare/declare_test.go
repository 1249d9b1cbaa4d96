package main

import (
	"go/ast"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const project = "../../.."

func read(t *testing.T) *api {
	t.Helper()
	a, err := readAPI(project)
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func TestTheDeclarationsAreUpToDate(t *testing.T) {
	for name, want := range read(t).files() {
		got, err := os.ReadFile(filepath.Join(project, name))
		if strings.ReplaceAll(string(got), "\r\n", "\n") != strings.ReplaceAll(want, "\r\n", "\n") {
			t.Errorf("%s is out of date; run go generate ./bindings/... (%v)", name, err)
		}
	}
}

func TestEveryExportedMethodIsADocumentedCall(t *testing.T) {
	a := read(t)
	for key, comment := range a.comments {
		receiver, rest, _ := strings.Cut(key, ".")
		name, isMethod := strings.CutSuffix(rest, "()")
		if !isMethod || !ast.IsExported(name) || name == "Release" {
			continue
		}
		if comment == "" || !slices.ContainsFunc(a.calls, func(c call) bool { return c.receiver == receiver && c.name == name }) {
			t.Errorf("%s has no comment, or is not in flat.Calls", key)
		}
	}
}
