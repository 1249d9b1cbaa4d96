package meshio_test

import (
	"fmt"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio"
	"github.com/sunder/sunder/mesh/meshio/internal/fixture"
	"github.com/sunder/sunder/mesh/meshio/internal/look"
)

func TestTexturesLieTheSameInOBJAndPLY(t *testing.T) {
	m := fixture.Textured("tiles", "a.png", fixture.Picture(t, 1))
	m.Texture.Transform = mesh.UVTransform{Scale: mgl32.Vec2{2, 4}, Offset: mgl32.Vec2{0.5, 0.25}}
	m.NormalTexture = &mesh.Texture{Name: "b.png", Data: []byte(fixture.Picture(t, 2)), Transform: mesh.UVTransform{Scale: mgl32.Vec2{8, 8}}}
	m.NormalScale = 0.5
	for _, file := range []string{"a.obj", "a.ply"} {
		d := fixture.SaveAndLoad(t, filepath.Join(t.TempDir(), file), meshio.Piece{Mesh: fixture.BoxOf(t, m, mesh.DefaultMaterial())}).Mesh.Triangles()
		for i, vertex := range d.Indices {
			back, p := d.Materials[d.FaceMaterials[i/3]], d.Positions[vertex].Vec2()
			for _, pair := range [][2]*mesh.Texture{{m.Texture, back.Texture}, {m.NormalTexture, back.NormalTexture}} {
				if pair[1] != nil && look.TransformedUV(new(pair[0].Transform.Mat3()), p) != look.TransformedUV(new(pair[1].Transform.Mat3()), d.UVs[vertex]) {
					t.Fatalf("%s: %s has the UV %v and %+v at %v", file, pair[0].Name, d.UVs[vertex], pair[1].Transform, p)
				}
			}
			if back.Texture == nil && d.UVs[vertex] != p || back.NormalTexture != nil && back.NormalScale != 0.5 {
				t.Fatalf("%s: %+v has the UV %v at %v", file, back, d.UVs[vertex], p)
			}
		}
		if first := d.Materials[0]; first.Texture == nil || (first.NormalTexture != nil) != (file == "a.obj") {
			t.Errorf("%s: the material is %+v", file, first)
		}
	}
}

func TestEveryFormatRestoresTheOriginAndKeepsTheCredit(t *testing.T) {
	var text strings.Builder
	for corner := range slices.Chunk(strings.Fields(fixture.CubePoints), 4) {
		at := func(axis int, from float64) float64 { return from + map[string]float64{"1.5": 1.2}[corner[axis]] }
		fmt.Fprintf(&text, "v %.1f %.1f %.1f\n", at(1, 512345.6), at(2, 0), at(3, 5412345.6))
	}
	options := meshio.LoadOptions{Recentre: true}
	model := fixture.Files{"a.obj": text.String() + fixture.CubeFaces}.LoadWith(t, "a.obj", options)
	model.Copyright = "CC-BY, Zoë"
	for _, format := range meshio.Formats() {
		saved, err := model.SaveOptions().Save(filepath.Join(t.TempDir(), "a."+format), []meshio.Piece{{Mesh: model.Mesh}})
		fixture.Must(t, err)
		back, err := options.LoadFile(saved.Files[0])
		fixture.Must(t, err)
		low, _ := back.Mesh.Bounds()
		if z := back.Origin[2] + float64(low[2]); math.Abs(z-5412345.6) > 1e-5 || math.Abs(back.Mesh.Volume()-1.728) > 1e-5 || back.Copyright != model.Copyright {
			t.Errorf("%s: it starts at z = %f, with the volume %g and the credit %q", format, z, back.Mesh.Volume(), back.Copyright)
		}
	}
}

func TestNamesStayText(t *testing.T) {
	folder := t.TempDir()
	m := fixture.Confetti(t,
		fixture.Textured("same", "../up.png", fixture.Picture(t, 1)), fixture.Textured("same", `..\UP.sh`, fixture.Picture(t, 2)),
		fixture.Textured("two\nlines\\", "", fixture.Picture(t, 3)), fixture.Textured("", "-s 1.png", fixture.Picture(t, 4)))
	back := fixture.SaveAndLoad(t, filepath.Join(folder, "out.obj"), meshio.Piece{Name: "a\nf 1 2 3\u2028\\", Mesh: m}).Mesh
	if back.TriangleCount() != m.TriangleCount() || len(back.Materials()) != 4 {
		t.Fatalf("%d triangles, materials %v", back.TriangleCount(), back.Materials())
	}
	for i, material := range back.Materials() {
		if string(material.Texture.Data) != fixture.Picture(t, i+1) {
			t.Errorf("%q has another's texture", material.Name)
		}
	}
	want := []string{"UP-2.png", "out.mtl", "out.obj", "s_1.png", "texture.png", "up.png"}
	if got := slices.Sorted(maps.Keys(fixture.Listing(t, folder))); !slices.Equal(got, want) {
		t.Errorf("the files are %q, want %q", got, want)
	}
}

func TestOtherModelsKeepTheirFiles(t *testing.T) {
	folder := t.TempDir()
	theirs := fixture.Files{"out.mtl": "newmtl theirs", "bark.png": fixture.Picture(t, 9)}
	for name, content := range theirs {
		fixture.Must(t, os.WriteFile(filepath.Join(folder, name), []byte(content), 0o666))
	}
	for range 2 { // saving again adds no more files
		back := fixture.SaveAndLoad(t, filepath.Join(folder, "out.obj"), meshio.Piece{Name: "a", Mesh: fixture.Confetti(t, fixture.Textured("bark", "bark.png", fixture.Picture(t, 1)))})
		after := fixture.Listing(t, folder)
		if string(back.Mesh.Materials()[0].Texture.Data) != fixture.Picture(t, 1) || len(after) != 5 ||
			after["out.mtl"] != theirs["out.mtl"] || after["bark.png"] != theirs["bark.png"] {
			t.Fatalf("the files are %q", slices.Sorted(maps.Keys(after)))
		}
	}
}

func TestFailedSaveChangesNothing(t *testing.T) {
	folder := t.TempDir()
	fixture.Must(t, os.WriteFile(filepath.Join(folder, "out.obj"), []byte("earlier work"), 0o666))
	fixture.Must(t, os.Mkdir(filepath.Join(folder, "blocked.obj"), 0o777))
	before, good := fixture.Listing(t, folder), fixture.Textured("a", "a.png", fixture.Picture(t, 1))
	_, eachErr := meshio.SaveEach(folder, "obj", []meshio.Piece{{Name: "out", Mesh: fixture.Confetti(t, good)}, {Name: "blocked", Mesh: fixture.Confetti(t, good)}})
	for want, err := range map[string]error{
		"blocked.obj: it is a folder": eachErr,
		`texture "b.png"`:             meshio.Save(filepath.Join(folder, "out.obj"), []meshio.Piece{{Name: "a", Mesh: fixture.Confetti(t, good, fixture.Textured("b", "b.png", "text"))}}),
		"no pieces":                   meshio.Save(filepath.Join(folder, "out.obj"), nil),
		"no mesh":                     meshio.Save(filepath.Join(folder, "out.obj"), []meshio.Piece{{}}),
		".fbx is not supported":       meshio.Save(filepath.Join(folder, "out.fbx"), []meshio.Piece{{Name: "a", Mesh: fixture.Confetti(t, good)}}),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if after := fixture.Listing(t, folder); !maps.Equal(after, before) {
		t.Errorf("the files are %q", slices.Sorted(maps.Keys(after)))
	}
}

func TestSaveEachSharesMaterials(t *testing.T) {
	folder, m := filepath.Join(t.TempDir(), "new", "pieces"), fixture.Confetti(t, fixture.Textured("a", "a.png", fixture.Picture(t, 1)))
	paths, err := meshio.SaveEach(folder, "obj", []meshio.Piece{{Name: "top", Mesh: m}, {Name: "Top", Mesh: m}, {Name: "../nul", Mesh: m}, {Name: "nul", Mesh: m}})
	fixture.Must(t, err)
	want := []string{"Top-2.obj", "_nul-2.obj", "_nul.obj", "a.png", "materials.mtl", "top.obj"}
	if got := slices.Sorted(maps.Keys(fixture.Listing(t, folder))); !slices.Equal(got, want) || len(paths) != 4 {
		t.Fatalf("wrote %q; the files are %q, want %q", paths, got, want)
	}
	for _, path := range paths {
		if model, err := meshio.LoadFile(path); err != nil || model.Mesh.Materials()[0].Texture == nil {
			t.Errorf("%s: %v", path, err)
		}
	}
}

func TestEveryFormatKeepsACreditWhereverItWasStated(t *testing.T) {
	const sketchfab = `"asset":{"version":"2.0","extras":{"title":"Pot","author":"Ann Maker (https://example.com/ann)",
		"license":"CC-BY-4.0 (http://creativecommons.org/licenses/by/4.0/)","source":"https://example.com/3d-models/pot"}}`
	folder := fixture.Files{
		"extras.gltf": fixture.NewGLTF().Set(sketchfab).Text(),
		"both.gltf":   fixture.NewGLTF().Set(`"asset":{"version":"2.0","copyright":"Ann Maker","extras":{"Author":"Ann Maker","License":"CC-BY-4.0"}}`).Text(),
		"a.obj":       "# Author: Ann Maker\n#License: CC-BY-4.0\n# Exporter (c)2007 Others\n" + fixture.Cube,
		"a.ply":       strings.Replace(fixture.PLYQuad, "element", "comment Copyright Ann Maker, CC-BY-4.0\nelement", 1),
	}
	for name := range folder {
		model := folder.Load(t, name)
		for _, format := range meshio.Formats() {
			saved, err := model.SaveOptions().Save(filepath.Join(t.TempDir(), "out."+format), []meshio.Piece{{Mesh: model.Mesh}})
			fixture.Must(t, err)
			back, err := meshio.LoadFile(saved.Files[0])
			fixture.Must(t, err)
			got := back.Credit()
			if strings.Count(got, "Ann Maker") != 1 || !strings.Contains(got, "CC-BY-4.0") || strings.Contains(got, "Others") ||
				got != model.Credit() && (format != "stl" || len(saved.Warnings) == 0) {
				t.Errorf("%s as %s: the credit %q became %q", name, format, model.Credit(), got)
			}
		}
	}
}
