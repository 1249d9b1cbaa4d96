package obj_test

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/text/encoding/unicode"

	"github.com/sunder/sunder/mesh/meshio"
	"github.com/sunder/sunder/mesh/meshio/internal/fixture"
	"github.com/sunder/sunder/mesh/meshio/internal/input"
	"github.com/sunder/sunder/mesh/meshio/internal/look"
	"github.com/sunder/sunder/mesh/meshio/internal/naming"
	"github.com/sunder/sunder/mesh/meshio/internal/obj"
)

func TestUntidyFilesReadAsCleanOnes(t *testing.T) {
	utf16 := func(order unicode.Endianness) string {
		text, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(fixture.Cube)
		fixture.Must(t, err)
		return text
	}
	untidy := fixture.Files{
		"crlf.obj":          strings.ReplaceAll(fixture.Cube, "\n", "\r\n"),
		"cr.obj":            strings.ReplaceAll(fixture.Cube, "\n", "\r"),
		"marks.obj":         "\ufeff" + fixture.CubePoints + "\ufeff" + fixture.CubeFaces,
		"utf16le.obj":       utf16(unicode.LittleEndian),
		"utf16be.obj":       utf16(unicode.BigEndian),
		"latin1.obj":        "# W\xfcrfel\n" + fixture.Cube,
		"tabs.obj":          strings.NewReplacer(" ", " \t", "\n", " \n\n ").Replace(fixture.Cube),
		"decimal comma.obj": strings.ReplaceAll(fixture.Cube, ".", ","),
		"list comma.obj":    strings.ReplaceAll(fixture.Cube, ".5 ", ".5, "),
		"exponents.obj":     strings.ReplaceAll(fixture.Cube, "1.5", "+1.5E+000"),
		"unfinished.obj":    strings.TrimSpace(fixture.Cube),
		"continued.obj":     strings.ReplaceAll(fixture.Cube, " ", " \\\r\n"),
		"comments.obj":      "# C:\\models\\\n" + strings.ReplaceAll(fixture.Cube, "\n", "# note\n"),
		"weights.obj":       strings.ReplaceAll(fixture.CubePoints, "\n", " 1\n") + fixture.CubeFaces,
		"faces first.obj":   fixture.CubeFaces + fixture.CubePoints,
		"groups.obj":        "o box\n" + strings.ReplaceAll(fixture.Cube, "f ", "g side a\nf "),
		"backwards.obj":     fixture.CubePoints + strings.NewReplacer("1", "-8", "2", "-7", "7", "-2", "8", "-1").Replace(fixture.CubeFaces),
		"WÜRFEL.OBJ":        fixture.Cube,
	}
	clean := fixture.Files{"cube.obj": fixture.Cube}.Load(t, "cube.obj")
	if clean.Name != "cube" || !clean.Mesh.Closed() || math.Abs(clean.Mesh.Volume()-8) > 1e-9 {
		t.Fatalf("%q has volume %g", clean.Name, clean.Mesh.Volume())
	}
	for name := range untidy {
		if model := untidy.Load(t, name); len(model.Warnings) > 0 || !reflect.DeepEqual(model.Mesh.Triangles(), clean.Mesh.Triangles()) {
			t.Errorf("%s reads differently; warnings: %q", name, model.Warnings)
		}
	}
}

func TestBrokenFilesNameThePlaceAndTheCause(t *testing.T) {
	for content, want := range map[string]string{
		"":                                      "empty",
		"<!doctype html>":                       "not an OBJ",
		"v\x00 \x000\x00":                       "UTF-16",
		fixture.Corners:                         "3 vertices but no faces",
		fixture.Corners + "f 1 2 9\nf 1 2 3":    "line 4: a face uses vertex 9, but there are only 3",
		fixture.Corners + "f 0 1 2":             `line 4: "0" is not a corner`,
		fixture.Corners + "f 1 2 x":             `line 4: "x" is not a corner`,
		fixture.Corners + "f 1 2 3/1/1/1":       `line 4: "3/1/1/1" is not a corner`,
		fixture.Corners + "f 1 2 99999999999":   "line 4:",
		fixture.Corners + "f -1 -2 -4":          "line 4: the corner \"-4\" counts back",
		fixture.Mapped + "f 1/1 2/2 3/4":        "line 8: a face uses texture coordinate 4",
		fixture.Mapped + "f 1 2":                "line 8: the file ends in the middle of a face",
		"\nv 1 2":                               "line 2: a vertex needs 3",
		"v 1 \\\n2 3\nv 1 nan 3":                `line 3: "nan" is not a finite number`,
		"v 1 1e39 3":                            `"1e39" is too large`,
		"v 1 1,234.5 3":                         `"1,234.5" is not a number`,
		"vt inf 0":                              "line 1:",
		fixture.Corners + "v 1e30 0 0\nf 1 2 4": "at most",
	} {
		_, err := meshio.Load(fixture.Files{"bad.obj": content}.FS(), "bad.obj")
		if err == nil || !strings.HasPrefix(err.Error(), "bad.obj: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", content, err, want)
		}
	}
	fsys := fixture.Files{"a.fbx": "x", "folder.obj/a": "x", "bare": "x"}.FS()
	for name, want := range map[string]string{"a.fbx": ".fbx is not supported", "folder.obj": "a folder", "bare": "no extension"} {
		if _, err := meshio.Load(fsys, name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want %q", name, err, want)
		}
	}
	if _, err := meshio.Load(fsys, "absent.obj"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file gave %v", err)
	}
}

func TestLesserFaultsAreWarnings(t *testing.T) {
	for content, want := range map[string]string{
		"mtllib gone.mtl\n" + fixture.Cube:               `"gone.mtl" is missing`,
		"usemtl oak\n" + fixture.Cube:                    `"oak" is not defined`,
		"o W\xfcrfel\n" + fixture.Cube:                   `"W\xfcrfel" is not UTF-8`,
		fixture.Cube + "l 1 2\n":                         "line 15: lines and points",
		fixture.Cube + "surf 0 1 0 1 1 2 3 4\n":          "free-form",
		"f 1 2\n" + fixture.Cube:                         "line 1: a face with fewer than 3",
		"title\n" + fixture.Cube:                         `"title"`,
		fixture.Corners + "f 1/1/1 2/2/2 3/3/3":          "normals, but there are none",
		fixture.Corners + "vn nan 0 0\nf 1//1 2//1 3//1": "line 4: a normal",
	} {
		if model := (fixture.Files{"a.obj": content}).Load(t, "a.obj"); !fixture.Warns(model, want) {
			t.Errorf("%q gave %q, want %q", content, model.Warnings, want)
		}
	}
	var flood strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&flood, "mtllib %d.mtl\n", i)
	}
	if model := (fixture.Files{"a.obj": flood.String() + fixture.Cube}).Load(t, "a.obj"); len(model.Warnings) != naming.MaxWarnings+1 {
		t.Errorf("%d warnings", len(model.Warnings))
	}
}

func TestConcaveFacesKeepTheirArea(t *testing.T) {
	const ell = "v 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nv 0 0 0\nv 2 0 0\nf 1 2 3 4 5 6"
	if area := (fixture.Files{"a.obj": ell}).Load(t, "a.obj").Mesh.Area(); math.Abs(area-3) > 1e-9 {
		t.Errorf("the area is %g, want 3", area)
	}
}

func TestSmoothingGroups(t *testing.T) {
	for statement, want := range map[string]float32{"s off\n": 1, "s 0\n": 1, "s 1\n": float32(1 / math.Sqrt(3))} {
		for _, n := range (fixture.Files{"a.obj": statement + fixture.Cube}).Load(t, "a.obj").Mesh.Triangles().Normals {
			if largest := max(n[0], n[1], n[2], -n[0], -n[1], -n[2]); mgl32.Abs(largest-want) > 1e-4 {
				t.Fatalf("%q gave the normal %v", statement, n)
			}
		}
	}
}

func TestUVsAreFlippedAndColoursMadeLinear(t *testing.T) {
	d := fixture.Files{"a.obj": fixture.Mapped}.Load(t, "a.obj").Mesh.Triangles()
	if uv := d.UVs[slices.Index(d.Positions, mgl32.Vec3{0, 1, 0})]; uv != (mgl32.Vec2{0, 0.25}) {
		t.Errorf("the UV is %v", uv)
	}
	for _, colour := range []string{"1 0.5 0", "255 127.5 0"} {
		d := fixture.Files{"a.obj": "v 0 0 0\nv 1 0 0 " + colour + "\nv 0 1 0\nf 1 2 3"}.Load(t, "a.obj").Mesh.Triangles()
		for i, p := range d.Positions {
			want := map[float32]mgl32.Vec4{0: {1, 1, 1, 1}, 1: {1, 0.214, 0, 1}}[p[0]]
			if d.Colors[i].Sub(want).Len() > 1e-3 {
				t.Errorf("%s: %v has the colour %v, want %v", colour, p, d.Colors[i], want)
			}
		}
	}
}

func BenchmarkReadOBJ(b *testing.B) {
	const side = 700
	var text []byte
	for i := range side * side {
		x, y := float64(i%side)/side, float64(i/side)/side
		text = fmt.Appendf(text, "v %f %f %f\nvt %f %f\n", x, y, math.Sin(9*x*y), x, y)
		if i%side > 0 && i > side {
			text = fmt.Appendf(text, "f %[1]d/%[1]d %[2]d/%[2]d %[3]d/%[3]d\nf %[1]d/%[1]d %[3]d/%[3]d %[4]d/%[4]d\n", i-side, i-side+1, i+1, i)
		}
	}
	b.SetBytes(int64(len(text)))
	b.ReportAllocs()
	for b.Loop() {
		_, err := obj.Read(input.New(fstest.MapFS{}, "grid.obj", input.Options{}), text)
		fixture.Must(b, err)
	}
}

func TestPolypaintFollowsItsVertices(t *testing.T) {
	const shifted = "v 0 0 1\nv 1 0 1\nv 0 1 1\n"
	for name, text := range map[string]string{
		"one block":  fixture.Corners + shifted + "#MRGB ffff0000FFFF0000\n#MRGB 00ff0000" + strings.Repeat("ff0000ff", 3) + "\n",
		"two blocks": fixture.Corners + "#MRGB " + strings.Repeat("ffff0000", 3) + "\r\n" + shifted + "#MRGB " + strings.Repeat("ff0000ff", 3) + "\n",
		"first":      "#MRGB " + strings.Repeat("ffff0000", 3) + strings.Repeat("ff0000ff", 3) + "\n" + fixture.Corners + shifted,
	} {
		d := fixture.Files{"a.obj": text + "f 1 2 3\nf 4 5 6\n"}.Load(t, "a.obj").Mesh.Triangles()
		for i, p := range d.Positions {
			if want := (mgl32.Vec4{1 - p[2], 0, p[2], 1}); d.Colors[i] != want || d.Materials[0] != look.Untinted() {
				t.Errorf("%s: %v is %v, want %v", name, p, d.Colors[i], want)
			}
		}
	}
	for _, digits := range []string{"ffff00", "ffff00zz", strings.Repeat("ffff0000", 4)} {
		if model := (fixture.Files{"a.obj": fixture.Corners + "#MRGB " + digits + "\nf 1 2 3\n"}).Load(t, "a.obj"); !fixture.Warns(model, "#MRGB") {
			t.Errorf("%s: the warnings are %q", digits, model.Warnings)
		}
	}
}

func FuzzOBJ(f *testing.F) {
	const used = "mtllib a.mtl\nusemtl m\ns 1\n" + fixture.Mapped
	f.Add(fixture.Cube, "")
	f.Add(used, "newmtl m\nKd 1 0,5 0\nNs 9\nmap_Kd -s 1 1 a.png\n# sunder: interior")
	f.Add(used+"#MRGB ff00ff00ff00ff00\n", "# Blender\nnewmtl m\nKa 1\nillum 3\nTf 1\nmap_Pr a.png\nmap_d a.png\nnorm -bm 2 -s 2 3 -o 1 1 a.png\n")
	f.Add("v 0 0 0 1 0 0\nv 2 0 0\nv 1 1 \\\n0\nv 0 3 1\nvn 0 0 1\ns off\nf -4//1 -3//1 -2 -1\n", "")
	texture := fixture.Picture(f, 1)
	f.Fuzz(func(t *testing.T, obj, mtl string) {
		fixture.CheckAnyFile(t, fixture.Files{"a.obj": obj, "a.mtl": mtl, "a.png": texture}, "a.obj")
	})
}
