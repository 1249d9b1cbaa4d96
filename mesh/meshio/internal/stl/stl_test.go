package stl_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio"
	"github.com/sunder/sunder/mesh/meshio/internal/fixture"
	"github.com/sunder/sunder/mesh/meshio/internal/meshdata"
)

func TestSTLColourDialects(t *testing.T) {
	facet := fixture.Rewritten(t, fixture.Files{"a.stl": fixture.STLTriangle}, "a.stl", "stl")[80:]
	red, green := mgl32.Vec4{1, 0, 0, 1}, mgl32.Vec4{0, 1, 0, 1}
	for name, c := range map[string]struct {
		title, spare string
		want         mgl32.Vec4
	}{
		"VisCAM":           {"VCG", "\x00\xfc", red},
		"Magics":           {"COLOR=\x00\xff\x00\xff", "\x1f\x00", red},
		"Magics, as whole": {"COLOR=\x00\xff\x00\xff", "\x00\x80", green},
		"MeshLab":          {"COLOR=\x7f\x7f\x7f", "\x1f\x80", red},
		"MeshLab, black":   {"COLOR=\x7f\x7f\x7f", "\x00\x80", mgl32.Vec4{3: 1}},
		"MeshLab, none":    {"COLOR=\x7f\x7f\x7f", "\x00\x00", mesh.DefaultMaterial().Color},
	} {
		content := c.title + strings.Repeat(" ", 80-len(c.title)) + facet[:len(facet)-2] + c.spare
		if got := meshdata.Flattened(fixture.Files{"a.stl": content}.Load(t, "a.stl").Mesh, true); got.Colors == nil && c.want != got.Materials[0].Color || got.Colors != nil && got.Colors[0] != c.want {
			t.Errorf("%s: the colours are %v, want %v", name, got.Colors, c.want)
		}
	}
}

func TestSTLWarnsOfFourFacesOnAnEdge(t *testing.T) {
	const next = "v 1.5 -0.5 1.5\nv 3 -0.5 2\nv 2 -0.5 3\nv 1.5 1.5 1.5\nf 9 10 11\nf 9 12 10\nf 10 12 11\nf 11 12 9\n"
	for text, want := range map[string]int{fixture.Cube: 0, fixture.Cube + next: 1} {
		saved, err := meshio.SaveOptions{}.Save(filepath.Join(t.TempDir(), "a.stl"), []meshio.Piece{{Name: "pinched", Mesh: fixture.Files{"a.obj": text}.Load(t, "a.obj").Mesh}})
		if err != nil || len(saved.Warnings) != want || want > 0 && !strings.Contains(saved.Warnings[0], "pinched") {
			t.Errorf("got %q, %v; want %d warnings", saved.Warnings, err, want)
		}
	}
}

func TestSTLForms(t *testing.T) {
	packed := fixture.Rewritten(t, fixture.Files{"a.stl": fixture.STLTriangle}, "a.stl", "stl")
	fixture.WantAreas(t, fixture.Files{
		"upper.STL":    strings.ToUpper(fixture.STLTriangle),
		"comma.stl":    strings.ReplaceAll(fixture.STLTriangle, ".", ","),
		"utf16.stl":    fixture.InUTF16(t, fixture.STLTriangle),
		"one line.stl": strings.ReplaceAll(fixture.STLTriangle, "\n", " "),
		"spaced.stl":   strings.ReplaceAll(fixture.STLTriangle, "end", "end "),
		"nan.stl":      strings.Replace(fixture.STLTriangle, "0 0 0", "nan nan nan", 1),
		"two.stl":      "solid empty\nendsolid empty\n" + fixture.STLTriangle,
		"binary.stl":   packed,
		"solid.stl":    "solid" + packed[5:],
		"trailing.stl": "solid" + packed[5:] + "\r\n",
	}, 2.5)
	fixture.WantRefusals(t, "a.stl", map[string]string{
		"byte 80: the header counts 1 ":     packed[:100],
		"byte 96: a corner":                 packed[:96] + "\xff\xff\xff\xff" + packed[100:],
		"line 5: \"nan\" is not a finite":   strings.Replace(fixture.STLTriangle, "2.5", "nan", 1),
		"line 7: the file ends in the midd": strings.TrimSuffix(fixture.STLTriangle, "endfacet\nendsolid\n"),
		"line 1: \"<html>\"":                "<html>",
	})
	red := fixture.Files{"a.stl": packed[:len(packed)-2] + "\x00\xfc"}.Load(t, "a.stl").Mesh.Triangles()
	if red.Colors[0] != [4]float32{1, 0, 0, 1} {
		t.Errorf("a red facet is %v", red.Colors[0])
	}
}

func FuzzSTL(f *testing.F) {
	f.Add(fixture.STLTriangle)
	f.Add(fixture.Rewritten(f, fixture.Files{"a.obj": fixture.Cube}, "a.obj", "stl"))
	fixture.FuzzFormat(f, "a.stl")
}
