package meshio

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

const stlTriangle = "solid a part\nfacet normal 0 0 0\nouter loop\nvertex 0 0 0\nvertex 2.5 0 0\nvertex 0 2 0\nendloop\nendfacet\nendsolid\n"

// rewritten returns a model saved in another format.
func rewritten(t testing.TB, from files, name, extension string) string {
	t.Helper()
	model, err := Load(from.fs(), name)
	must(t, err)
	path := filepath.Join(t.TempDir(), "out."+extension)
	must(t, Save(path, []Piece{{Name: "piece", Mesh: model.Mesh}}))
	content, err := os.ReadFile(path)
	must(t, err)
	return string(content)
}

func inUTF16(t *testing.T, text string) string {
	text, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	must(t, err)
	return text
}

func wantAreas(t *testing.T, models files, area float64) {
	t.Helper()
	for name := range models {
		if model := models.load(t, name); math.Abs(model.Mesh.Area()-area) > 1e-6 || len(model.Warnings) > 0 {
			t.Errorf("%s has area %g, not %g; warnings: %q", name, model.Mesh.Area(), area, model.Warnings)
		}
	}
}

func wantRefusals(t *testing.T, name string, contentByCause map[string]string) {
	t.Helper()
	for cause, content := range contentByCause {
		if _, err := Load(files{name: content}.fs(), name); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}

func TestSTLForms(t *testing.T) {
	packed := rewritten(t, files{"a.stl": stlTriangle}, "a.stl", "stl")
	wantAreas(t, files{
		"upper.STL":    strings.ToUpper(stlTriangle),
		"comma.stl":    strings.ReplaceAll(stlTriangle, ".", ","),
		"utf16.stl":    inUTF16(t, stlTriangle),
		"one line.stl": strings.ReplaceAll(stlTriangle, "\n", " "),
		"spaced.stl":   strings.ReplaceAll(stlTriangle, "end", "end "),
		"nan.stl":      strings.Replace(stlTriangle, "0 0 0", "nan nan nan", 1),
		"two.stl":      "solid empty\nendsolid empty\n" + stlTriangle,
		"binary.stl":   packed,
		"solid.stl":    "solid" + packed[5:],
		"trailing.stl": "solid" + packed[5:] + "\r\n",
	}, 2.5)
	wantRefusals(t, "a.stl", map[string]string{
		"byte 80: the header counts 1 ":     packed[:100],
		"byte 96: a corner":                 packed[:96] + "\xff\xff\xff\xff" + packed[100:],
		"line 5: \"nan\" is not a finite":   strings.Replace(stlTriangle, "2.5", "nan", 1),
		"line 7: the file ends in the midd": strings.TrimSuffix(stlTriangle, "endfacet\nendsolid\n"),
		"line 1: \"<html>\"":                "<html>",
	})
	red := files{"a.stl": packed[:len(packed)-2] + "\x00\xfc"}.load(t, "a.stl").Mesh.Triangles()
	if red.Colors[0] != [4]float32{1, 0, 0, 1} {
		t.Errorf("a red facet is %v", red.Colors[0])
	}
}

func FuzzSTL(f *testing.F) {
	f.Add(stlTriangle)
	f.Add(rewritten(f, files{"a.obj": cube}, "a.obj", "stl"))
	fuzzFormat(f, "a.stl")
}
