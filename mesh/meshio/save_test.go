package meshio

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/mesh"
)

// confetti makes a triangle with random attributes for each material, many times over.
func confetti(t *testing.T, materials ...mesh.Material) *mesh.Mesh {
	t.Helper()
	random := rand.New(rand.NewPCG(1, 2)).Float32
	d := mesh.Data{Materials: materials}
	for i := range 300 * len(materials) {
		d.Positions = append(d.Positions, mgl32.Vec3{random() * 1e4, random() - 0.5, random() * 1e-6})
		d.Normals = append(d.Normals, mgl32.Vec3{0, 0, 1})
		d.UVs = append(d.UVs, mgl32.Vec2{random(), 4 * (random() - 0.25) * random()})
		d.Colors = append(d.Colors, mgl32.Vec4{random(), random(), random() * random(), min(1, 2*random())})
		d.Indices = append(d.Indices, uint32(i))
		if i%3 == 0 {
			d.FaceMaterials = append(d.FaceMaterials, uint16(i/3%len(materials)))
		}
	}
	m, err := mesh.New(d)
	must(t, err)
	return m
}

func textured(name, file, content string) mesh.Material {
	return mesh.Material{Name: name, Color: mgl32.Vec4{1, 1, 1, 1}, Texture: &mesh.Texture{Name: file, Data: []byte(content)}}
}

func describeCorners(m *mesh.Mesh) []string {
	var all []string
	d := m.Triangles()
	for i, v := range d.Indices {
		all = append(all, fmt.Sprint(d.Positions[v], d.Normals[v], d.UVs[v], d.Colors[v], d.FaceMaterials[i/3]))
	}
	slices.Sort(all)
	return all
}

func listing(t *testing.T, folder string) files {
	t.Helper()
	entries, err := os.ReadDir(folder)
	must(t, err)
	found := files{}
	for _, entry := range entries {
		content, _ := os.ReadFile(filepath.Join(folder, entry.Name())) // a folder is listed as empty
		found[entry.Name()] = string(content)
	}
	return found
}

func saveAndLoad(t *testing.T, path string, pieces ...Piece) *Model {
	t.Helper()
	must(t, Save(path, pieces))
	model, err := LoadFile(path)
	must(t, err)
	if len(model.Warnings) > 0 {
		t.Errorf("warnings: %q", model.Warnings)
	}
	return model
}

func TestWhatIsSavedReadsBackTheSame(t *testing.T) {
	brass := mesh.Material{Name: "old brass", Color: mgl32.Vec4{0.001, 0.3333333, 0.9, 0.7}, Metallic: 0.8, Roughness: 0.123}
	original := confetti(t, textured("bark", "bark.png", picture(t, 3)), brass, mesh.DefaultInterior())
	back := saveAndLoad(t, filepath.Join(t.TempDir(), "my pieces.OBJ"), Piece{Name: "a", Mesh: original}).Mesh
	if !reflect.DeepEqual(back.Materials(), original.Materials()) {
		t.Errorf("the materials are %+v, want %+v", back.Materials(), original.Materials())
	}
	if !slices.Equal(describeCorners(back), describeCorners(original)) {
		t.Error("the corners differ")
	}
}

func TestEachPieceIsAnObjectOfTriangles(t *testing.T) {
	folder, box := t.TempDir(), files{"a.obj": cube}.load(t, "a.obj").Mesh
	model := saveAndLoad(t, filepath.Join(folder, "out.obj"), Piece{Name: "box", Mesh: box}, Piece{Name: "box", Mesh: box.Transformed(mgl32.Translate3D(5, 0, 0))})
	text := listing(t, folder)["out.obj"]
	for statement, want := range map[string]int{"\no box\n": 1, "\no box-2\n": 1, "\nv ": 16, "\nf ": 24} {
		if got := strings.Count(text, statement); got != want {
			t.Errorf("%q occurs %d times, want %d", statement, got, want)
		}
	}
	if !model.Mesh.Closed() || model.Mesh.Volume() < 15.999 || len(model.Mesh.Materials()) != 1 {
		t.Errorf("volume %g, materials %v", model.Mesh.Volume(), model.Mesh.Materials())
	}
}

func TestNamesStayText(t *testing.T) {
	folder := t.TempDir()
	m := confetti(t,
		textured("same", "../up.png", picture(t, 1)), textured("same", `..\UP.sh`, picture(t, 2)),
		textured("two\nlines\\", "", picture(t, 3)), textured("", "-s 1.png", picture(t, 4)))
	back := saveAndLoad(t, filepath.Join(folder, "out.obj"), Piece{Name: "a\nf 1 2 3\u2028\\", Mesh: m}).Mesh
	if back.TriangleCount() != m.TriangleCount() || len(back.Materials()) != 4 {
		t.Fatalf("%d triangles, materials %v", back.TriangleCount(), back.Materials())
	}
	for i, material := range back.Materials() {
		if string(material.Texture.Data) != picture(t, i+1) {
			t.Errorf("%q has another's texture", material.Name)
		}
	}
	want := []string{"UP-2.png", "out.mtl", "out.obj", "s_1.png", "texture.png", "up.png"}
	if got := slices.Sorted(maps.Keys(listing(t, folder))); !slices.Equal(got, want) {
		t.Errorf("the files are %q, want %q", got, want)
	}
}

func TestOtherModelsKeepTheirFiles(t *testing.T) {
	folder := t.TempDir()
	theirs := files{"out.mtl": "newmtl theirs", "bark.png": picture(t, 9)}
	for name, content := range theirs {
		must(t, os.WriteFile(filepath.Join(folder, name), []byte(content), 0o666))
	}
	for range 2 { // saving again adds no more files
		back := saveAndLoad(t, filepath.Join(folder, "out.obj"), Piece{Name: "a", Mesh: confetti(t, textured("bark", "bark.png", picture(t, 1)))})
		after := listing(t, folder)
		if string(back.Mesh.Materials()[0].Texture.Data) != picture(t, 1) || len(after) != 5 ||
			after["out.mtl"] != theirs["out.mtl"] || after["bark.png"] != theirs["bark.png"] {
			t.Fatalf("the files are %q", slices.Sorted(maps.Keys(after)))
		}
	}
}

func TestFailedSaveChangesNothing(t *testing.T) {
	folder := t.TempDir()
	must(t, os.WriteFile(filepath.Join(folder, "out.obj"), []byte("earlier work"), 0o666))
	must(t, os.Mkdir(filepath.Join(folder, "blocked.obj"), 0o777))
	before, good := listing(t, folder), textured("a", "a.png", picture(t, 1))
	_, eachErr := SaveEach(folder, "obj", []Piece{{Name: "out", Mesh: confetti(t, good)}, {Name: "blocked", Mesh: confetti(t, good)}})
	for want, err := range map[string]error{
		"blocked.obj: it is a folder": eachErr,
		`texture "b.png"`:             Save(filepath.Join(folder, "out.obj"), []Piece{{Name: "a", Mesh: confetti(t, good, textured("b", "b.png", "text"))}}),
		"no pieces":                   Save(filepath.Join(folder, "out.obj"), nil),
		"no mesh":                     Save(filepath.Join(folder, "out.obj"), []Piece{{}}),
		".fbx is not supported":       Save(filepath.Join(folder, "out.fbx"), []Piece{{Name: "a", Mesh: confetti(t, good)}}),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if after := listing(t, folder); !maps.Equal(after, before) {
		t.Errorf("the files are %q", slices.Sorted(maps.Keys(after)))
	}
}

func TestSaveEachSharesMaterials(t *testing.T) {
	folder, m := filepath.Join(t.TempDir(), "new", "pieces"), confetti(t, textured("a", "a.png", picture(t, 1)))
	paths, err := SaveEach(folder, "obj", []Piece{{Name: "top", Mesh: m}, {Name: "Top", Mesh: m}, {Name: "../nul", Mesh: m}, {Name: "nul", Mesh: m}})
	must(t, err)
	want := []string{"Top-2.obj", "_nul-2.obj", "_nul.obj", "a.png", "materials.mtl", "top.obj"}
	if got := slices.Sorted(maps.Keys(listing(t, folder))); !slices.Equal(got, want) || len(paths) != 4 {
		t.Fatalf("wrote %q; the files are %q, want %q", paths, got, want)
	}
	for _, path := range paths {
		if model, err := LoadFile(path); err != nil || model.Mesh.Materials()[0].Texture == nil {
			t.Errorf("%s: %v", path, err)
		}
	}
}
