package obj_test

import (
	"image/color"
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

func TestMaterials(t *testing.T) {
	model := fixture.Files{
		"a.obj":          "mtllib one.mtl two.mtl\nmtllib with space.mtl\n" + fixture.Corners + "usemtl Material #2\nf 1 2 3\nusemtl grün\nf 3 2 1\n",
		"one.mtl":        "newmtl Material #2\r\n\tKd 0,5 1 0\r\nNs 250\r\nd 0.5\r\nTr 0.9\r\nnewmtl unused\r\nmap_Kd gone.png",
		"two.mtl":        "newmtl grün\nKd 1\nPr 0.25\nNs 0\nPm 1\nd x\n",
		"with space.mtl": "newmtl core\n# sunder: interior",
	}.Load(t, "a.obj")
	all := model.Mesh.Materials()
	if len(all) != 3 || len(model.Warnings) != 1 || !fixture.Warns(model, `"two.mtl", line 6`) {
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
	wood := fixture.Picture(t, 2)
	load := func(reference string) *meshio.Model {
		return fixture.Files{
			"models/a.obj": "mtllib a.mtl\nusemtl m\n" + fixture.Mapped, "models/a.mtl": "newmtl m\nmap_Kd " + reference,
			"models/old wood.png": wood, "models/maps/oak.png": wood, "textures/x.png": wood,
			"models/notes.png": "not a picture", "models/wide.png": fixture.Picture(t, look.MaxSide+1),
		}.Load(t, "models/a.obj")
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
		if model := load(reference); model.Mesh.Materials()[0].Texture != nil || !fixture.Warns(model, want) {
			t.Errorf("%s gave %q, want %q", reference, model.Warnings, want)
		}
	}
}

func TestSiblingPictureStandsInForMaterials(t *testing.T) {
	for _, name := range []string{"cow.png", "cow_texture.png"} {
		model := fixture.Files{"cow.obj": fixture.Mapped, name: fixture.Picture(t, 1)}.Load(t, "cow.obj")
		if model.Mesh.Materials()[0].Texture == nil || !fixture.Warns(model, name) {
			t.Errorf("%s was not used: %q", name, model.Warnings)
		}
	}
	if model := (fixture.Files{"cow.obj": fixture.Cube, "cow.png": fixture.Picture(t, 1)}).Load(t, "cow.obj"); model.Mesh.Materials()[0].Texture != nil {
		t.Error("a model with no UVs got a texture")
	}
}

func TestMTLMapsSurviveSaving(t *testing.T) {
	model := fixture.Files{
		"a.obj": "mtllib a.mtl\nusemtl m\n" + fixture.Mapped, "a.png": fixture.Picture(t, 2), "mask.png": fixture.Picture(t, 1), "n.png": fixture.Picture(t, 3),
		"a.mtl": "newmtl m\nKe 2 0 0\nmap_Kd -s 2 2 -o 0.5 -clamp on a.png\nmap_d mask.png\nnorm n.png\nbump -bm 1 mask.png\n",
	}.Load(t, "a.obj")
	path := filepath.Join(t.TempDir(), "b.obj")
	fixture.Must(t, meshio.Save(path, []meshio.Piece{{Name: "b", Mesh: model.Mesh}}))
	again, err := meshio.LoadFile(path)
	fixture.Must(t, err)
	for _, d := range []mesh.Data{model.Mesh.Triangles(), again.Mesh.Triangles()} {
		m := d.Materials[0]
		if !m.Blend || m.Emissive[0] != 2 || m.Texture.Wrap[1] != mesh.Clamp || m.NormalTexture.Name != "n.png" || !slices.Contains(d.UVs, mgl32.Vec2{0.5, -0.5}) {
			t.Errorf("%+v with UVs %v", m, d.UVs)
		}
	}
}

func materialIn(t *testing.T, library string, beside fixture.Files) mesh.Material {
	t.Helper()
	beside["a.obj"], beside["a.mtl"] = "mtllib a.mtl\nusemtl m\n"+fixture.Mapped, library
	return beside.Load(t, "a.obj").Mesh.Materials()[0]
}

func TestALibraryMeansWhatItsWriterMeant(t *testing.T) {
	for heading, want := range map[string][3]float32{
		"# Blender 4.2.0 MTL File: 'a.blend'":   {0.5, 0.75, 0.25},
		"# Blender MTL File: 'None'":            {0.5, 0.75, 0.25},
		"#\u00a0Blender MTL File":               {0.5, 0.75, 0.25},
		"# Written by Sunder\n# sunder: linear": {0.5, 0.75, 0.25},
		"# Written by Sunder":                   {0.214, 0, 0},
		"# Max2Mtl, then Blender":               {0.214, 0, 0},
	} {
		m := materialIn(t, heading+"\nnewmtl m\nKa 0.75 0.75 0.75\nKd 0.5 0.5 0.5\nTf 0.25 0.25 0.25\nillum 3\n", fixture.Files{})
		if got := (mgl32.Vec3{m.Color[1], m.Metallic, m.Transmission}); got.Sub(want).Len() > 1e-3 {
			t.Errorf("%q: green, metalness and transmission are %v, want %v", heading, got, want)
		}
	}
	m := materialIn(t, "# Blender\nnewmtl m\nKa 1 1 1\nKd 0.8 0.8 0.8\nillum 2\nmap_Kd a.png\n", fixture.Files{"a.png": fixture.Picture(t, 1)})
	if m.Metallic != 0 || m.Color != (mgl32.Vec4{1, 1, 1, 1}) {
		t.Errorf("Blender's textured plastic is %+v", m)
	}
}

func TestOBJStatesTheMetalnessOfAMap(t *testing.T) {
	folder := t.TempDir()
	packed := &mesh.Texture{Name: "a.png", Data: fixture.Swatch(t, color.NRGBA{0, 51, 0, 255}, color.NRGBA{0, 153, 0, 255})}
	wood := mesh.Material{Color: mgl32.Vec4{0.5, 0.2, 0.05, 1}, Metallic: 1, Roughness: 1, MetallicRoughnessTexture: packed}
	back := fixture.SaveAndLoad(t, filepath.Join(folder, "a.obj"), meshio.Piece{Mesh: fixture.BoxOf(t, wood)}).Mesh.Materials()[0]
	for _, line := range []string{"Kd 0.5 0.2 0.05", "Pm 0", "Pr 0.4", "illum 2"} {
		if library := fixture.Listing(t, folder)["a.mtl"]; !strings.Contains(library, "\n"+line+"\n") {
			t.Errorf("there is no %q in %s", line, library)
		}
	}
	maps, _, err := look.Open(back.MetallicRoughnessTexture)
	fixture.Must(t, err)
	if back.Metallic != 0 || back.Roughness != 1 || maps[0].At(1, 0).G != 153 {
		t.Errorf("it reads back as %+v", back)
	}
}
