package meshio

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"math"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/text/encoding/unicode"
)

const (
	cubePoints = "v -0.5 -0.5 -0.5\nv 1.5 -0.5 -0.5\nv 1.5 1.5 -0.5\nv -0.5 1.5 -0.5\nv -0.5 -0.5 1.5\nv 1.5 -0.5 1.5\nv 1.5 1.5 1.5\nv -0.5 1.5 1.5\n"
	cubeFaces  = "f 4 3 2 1\nf 5 6 7 8\nf 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\n"
	cube       = cubePoints + cubeFaces
	corners    = "v 0 0 0\nv 1 0 0\nv 0 1 0\n"
	mapped     = corners + "vt 0 0\nvt 1 0\nvt 0 0.75\nf 1/1 2/2 3/3\n"
)

type files map[string]string

func (f files) fs() fs.FS {
	fsys := fstest.MapFS{}
	for name, content := range f {
		fsys[name] = &fstest.MapFile{Data: []byte(content)}
	}
	return fsys
}

func (f files) load(t *testing.T, name string) *Model {
	t.Helper()
	model, err := Load(f.fs(), name)
	must(t, err)
	return model
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func picture(t testing.TB, width int) string {
	var file bytes.Buffer
	must(t, png.Encode(&file, image.NewGray(image.Rect(0, 0, width, 1))))
	return file.String()
}

func warns(model *Model, about string) bool {
	return slices.ContainsFunc(model.Warnings, func(w string) bool { return strings.Contains(w, about) })
}

func TestUntidyFilesReadAsCleanOnes(t *testing.T) {
	utf16 := func(order unicode.Endianness, mark unicode.BOMPolicy) string {
		text, err := unicode.UTF16(order, mark).NewEncoder().String(cube)
		must(t, err)
		return text
	}
	untidy := files{
		"crlf.obj":          strings.ReplaceAll(cube, "\n", "\r\n"),
		"cr.obj":            strings.ReplaceAll(cube, "\n", "\r"),
		"marks.obj":         "\ufeff" + cubePoints + "\ufeff" + cubeFaces,
		"utf16le.obj":       utf16(unicode.LittleEndian, unicode.UseBOM),
		"utf16be.obj":       utf16(unicode.BigEndian, unicode.UseBOM),
		"unmarked.obj":      utf16(unicode.LittleEndian, unicode.IgnoreBOM),
		"latin1.obj":        "# W\xfcrfel\n" + cube,
		"tabs.obj":          strings.NewReplacer(" ", " \t", "\n", " \n\n ").Replace(cube),
		"decimal comma.obj": strings.ReplaceAll(cube, ".", ","),
		"list comma.obj":    strings.ReplaceAll(cube, ".5 ", ".5, "),
		"exponents.obj":     strings.ReplaceAll(cube, "1.5", "+1.5E+000"),
		"unfinished.obj":    strings.TrimSpace(cube),
		"continued.obj":     strings.ReplaceAll(cube, " ", " \\\r\n"),
		"comments.obj":      "# C:\\models\\\n" + strings.ReplaceAll(cube, "\n", "# note\n"),
		"weights.obj":       strings.ReplaceAll(cubePoints, "\n", " 1\n") + cubeFaces,
		"faces first.obj":   cubeFaces + cubePoints,
		"groups.obj":        "o box\n" + strings.ReplaceAll(cube, "f ", "g side a\nf "),
		"backwards.obj":     cubePoints + strings.NewReplacer("1", "-8", "2", "-7", "7", "-2", "8", "-1").Replace(cubeFaces),
		"WÜRFEL.OBJ":        cube,
	}
	clean := files{"cube.obj": cube}.load(t, "cube.obj")
	if clean.Name != "cube" || !clean.Mesh.Closed() || math.Abs(clean.Mesh.Volume()-8) > 1e-9 {
		t.Fatalf("%q has volume %g", clean.Name, clean.Mesh.Volume())
	}
	for name := range untidy {
		if model := untidy.load(t, name); len(model.Warnings) > 0 || !reflect.DeepEqual(model.Mesh.Triangles(), clean.Mesh.Triangles()) {
			t.Errorf("%s reads differently; warnings: %q", name, model.Warnings)
		}
	}
}

func TestBrokenFilesNameThePlaceAndTheCause(t *testing.T) {
	for content, want := range map[string]string{
		"":                              "empty",
		"<!doctype html>":               "not an OBJ",
		corners:                         "3 vertices but no faces",
		corners + "f 1 2 9\nf 1 2 3":    "line 4: a face uses vertex 9, but there are only 3",
		corners + "f 0 1 2":             `line 4: "0" is not a corner`,
		corners + "f 1 2 x":             `line 4: "x" is not a corner`,
		corners + "f 1 2 3/1/1/1":       `line 4: "3/1/1/1" is not a corner`,
		corners + "f 1 2 99999999999":   "line 4:",
		corners + "f -1 -2 -4":          "line 4: the corner \"-4\" counts back",
		mapped + "f 1/1 2/2 3/4":        "line 8: a face uses texture coordinate 4",
		mapped + "f 1 2":                "line 8: the file ends in the middle of a face",
		"\nv 1 2":                       "line 2: a vertex needs 3",
		"v 1 \\\n2 3\nv 1 nan 3":        `line 3: "nan" is not a finite number`,
		"v 1 1e39 3":                    `"1e39" is too large`,
		"v 1 1,234.5 3":                 `"1,234.5" is not a number`,
		"vt inf 0":                      "line 1:",
		corners + "v 1e30 0 0\nf 1 2 4": "at most",
	} {
		_, err := Load(files{"bad.obj": content}.fs(), "bad.obj")
		if err == nil || !strings.HasPrefix(err.Error(), "bad.obj: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", content, err, want)
		}
	}
	fsys := files{"a.fbx": "x", "folder.obj/a": "x", "bare": "x"}.fs()
	for name, want := range map[string]string{"a.fbx": ".fbx is not supported", "folder.obj": "a folder", "bare": "no extension"} {
		if _, err := Load(fsys, name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want %q", name, err, want)
		}
	}
	if _, err := Load(fsys, "absent.obj"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file gave %v", err)
	}
}

func TestLesserFaultsAreWarnings(t *testing.T) {
	for content, want := range map[string]string{
		"mtllib gone.mtl\n" + cube:               `"gone.mtl" is missing`,
		"usemtl oak\n" + cube:                    `"oak" is not defined`,
		cube + "l 1 2\n":                         "line 15: lines and points",
		cube + "surf 0 1 0 1 1 2 3 4\n":          "free-form",
		"f 1 2\n" + cube:                         "line 1: a face with fewer than 3",
		"title\n" + cube:                         `"title"`,
		corners + "f 1/1/1 2/2/2 3/3/3":          "normals, but there are none",
		corners + "vn nan 0 0\nf 1//1 2//1 3//1": "line 4: a normal",
	} {
		if model := (files{"a.obj": content}).load(t, "a.obj"); !warns(model, want) {
			t.Errorf("%q gave %q, want %q", content, model.Warnings, want)
		}
	}
	var flood strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&flood, "mtllib %d.mtl\n", i)
	}
	if model := (files{"a.obj": flood.String() + cube}).load(t, "a.obj"); len(model.Warnings) != maxWarnings+1 {
		t.Errorf("%d warnings", len(model.Warnings))
	}
}

func TestConcaveFacesKeepTheirArea(t *testing.T) {
	const ell = "v 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nv 0 0 0\nv 2 0 0\nf 1 2 3 4 5 6"
	if area := (files{"a.obj": ell}).load(t, "a.obj").Mesh.Area(); math.Abs(area-3) > 1e-9 {
		t.Errorf("the area is %g, want 3", area)
	}
}

func TestSmoothingGroups(t *testing.T) {
	for statement, want := range map[string]float32{"s off\n": 1, "s 0\n": 1, "s 1\n": float32(1 / math.Sqrt(3))} {
		for _, n := range (files{"a.obj": statement + cube}).load(t, "a.obj").Mesh.Triangles().Normals {
			if largest := max(n[0], n[1], n[2], -n[0], -n[1], -n[2]); mgl32.Abs(largest-want) > 1e-4 {
				t.Fatalf("%q gave the normal %v", statement, n)
			}
		}
	}
}

func TestUVsAreFlippedAndColoursMadeLinear(t *testing.T) {
	d := files{"a.obj": mapped}.load(t, "a.obj").Mesh.Triangles()
	if uv := d.UVs[slices.Index(d.Positions, mgl32.Vec3{0, 1, 0})]; uv != (mgl32.Vec2{0, 0.25}) {
		t.Errorf("the UV is %v", uv)
	}
	for _, colour := range []string{"1 0.5 0", "255 127.5 0"} {
		d := files{"a.obj": "v 0 0 0\nv 1 0 0 " + colour + "\nv 0 1 0\nf 1 2 3"}.load(t, "a.obj").Mesh.Triangles()
		for i, p := range d.Positions {
			want := map[float32]mgl32.Vec4{0: {1, 1, 1, 1}, 1: {1, 0.214, 0, 1}}[p[0]]
			if d.Colors[i].Sub(want).Len() > 1e-3 {
				t.Errorf("%s: %v has the colour %v, want %v", colour, p, d.Colors[i], want)
			}
		}
	}
}

func TestMaterials(t *testing.T) {
	model := files{
		"a.obj":          "mtllib one.mtl two.mtl\nmtllib with space.mtl\n" + corners + "usemtl Material #2\nf 1 2 3\nusemtl gr\xfcn\nf 3 2 1\n",
		"one.mtl":        "newmtl Material #2\r\n\tKd 0,5 1 0\r\nNs 250\r\nd 0.5\r\nTr 0.9\r\nnewmtl unused\r\nmap_Kd gone.png",
		"two.mtl":        "newmtl grün\nKd 1\nPr 0.25\nNs 0\nPm 1\nd x\n",
		"with space.mtl": "newmtl core\n" + interiorMark,
	}.load(t, "a.obj")
	all := model.Mesh.Materials()
	if len(all) != 3 || len(model.Warnings) != 1 || !warns(model, `"two.mtl", line 6`) {
		t.Fatalf("materials %v, warnings %q", all, model.Warnings)
	}
	if m := all[0]; m.Name != "Material #2" || m.Color.Sub(mgl32.Vec4{0.214, 1, 0, 0.5}).Len() > 1e-3 || m.Roughness != 0.5 {
		t.Errorf("%+v", m)
	}
	if m := all[1]; m.Name != "grün" || m.Color != (mgl32.Vec4{1, 1, 1, 1}) || m.Roughness != 0.25 || m.Metallic != 1 || m.Interior {
		t.Errorf("%+v", m)
	}
	if !all[2].Interior {
		t.Errorf("%+v", all[2])
	}
}

func TestTexturePaths(t *testing.T) {
	wood := picture(t, 2)
	load := func(reference string) *Model {
		return files{
			"models/a.obj": "mtllib a.mtl\nusemtl m\n" + mapped, "models/a.mtl": "newmtl m\nmap_Kd " + reference,
			"models/old wood.png": wood, "models/maps/oak.png": wood, "textures/x.png": wood,
			"models/notes.png": "not a picture", "models/wide.png": picture(t, maxTextureSide+1),
		}.load(t, "models/a.obj")
	}
	for _, reference := range []string{
		"old wood.png", `"old wood.png"`, `.\maps\oak.png`, "MAPS/Oak.PNG", "../textures/x.png", `C:\Users\me\old wood.png`,
		"/home/me/old wood.png", "-s 1 1 -o 0.5 -clamp on -bm 0.3 old wood.png",
	} {
		model := load(reference)
		if m := model.Mesh.Materials()[0]; m.Texture == nil || string(m.Texture.Data) != wood || m.Color != (mgl32.Vec4{1, 1, 1, 1}) {
			t.Errorf("%s gave %+v and %q", reference, m, model.Warnings)
		}
	}
	for reference, want := range map[string]string{
		"gone.png": "missing", "../../x.png": "missing", "/textures/x.png": "missing",
		"notes.png": "not a PNG", "wide.png": "the limit is", "maps": "a folder",
	} {
		if model := load(reference); model.Mesh.Materials()[0].Texture != nil || !warns(model, want) {
			t.Errorf("%s gave %q, want %q", reference, model.Warnings, want)
		}
	}
}

func TestSiblingPictureStandsInForMaterials(t *testing.T) {
	for _, name := range []string{"cow.png", "cow_texture.png"} {
		model := files{"cow.obj": mapped, name: picture(t, 1)}.load(t, "cow.obj")
		if model.Mesh.Materials()[0].Texture == nil || !warns(model, name) {
			t.Errorf("%s was not used: %q", name, model.Warnings)
		}
	}
	if model := (files{"cow.obj": cube, "cow.png": picture(t, 1)}).load(t, "cow.obj"); model.Mesh.Materials()[0].Texture != nil {
		t.Error("a model with no UVs got a texture")
	}
}

func TestRealModels(t *testing.T) {
	folder := os.Getenv("SUNDER_MODELS")
	if folder == "" {
		t.Skip("SUNDER_MODELS names no folder of models")
	}
	manifest, err := os.ReadFile(filepath.Join(folder, "manifest.json"))
	must(t, err)
	var entries []struct {
		File, Needs  string
		Closed       bool
		Volume, Area float64 // zero where it isn't known; a volume is negative if the file is inside out
	}
	must(t, json.Unmarshal(manifest, &entries))
	for _, want := range entries {
		if _, err := formatOf(path.Ext(want.File)); err != nil {
			continue
		}
		t.Run(want.File, func(t *testing.T) {
			model, err := Load(os.DirFS(folder), want.File)
			if want.Needs != "" {
				if err == nil || !strings.Contains(err.Error(), want.Needs) {
					t.Errorf("got %v, want a refusal that names %s", err, want.Needs)
				}
				return
			}
			must(t, err)
			volume := math.Abs(want.Volume)
			if want.Closed && (!model.Mesh.Closed() || volume > 0 && math.Abs(model.Mesh.Volume()/volume-1) > 1e-3) {
				t.Errorf("%d open edges and volume %g, want %g", model.Mesh.OpenEdges(), model.Mesh.Volume(), volume)
			}
			if want.Area > 0 && math.Abs(model.Mesh.Area()/want.Area-1) > 1e-3 {
				t.Errorf("the area is %g, want %g", model.Mesh.Area(), want.Area)
			}
		})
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
		_, err := readOBJ(&source{fsys: fstest.MapFS{}, name: "grid.obj"}, text)
		must(b, err)
	}
}
