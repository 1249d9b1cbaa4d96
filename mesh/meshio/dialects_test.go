package meshio

import (
	"fmt"
	"image/color"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/specimen"
	"github.com/sunder/sunder/mesh"
)

func materialIn(t *testing.T, library string, beside files) mesh.Material {
	t.Helper()
	beside["a.obj"], beside["a.mtl"] = "mtllib a.mtl\nusemtl m\n"+mapped, library
	return beside.load(t, "a.obj").Mesh.Materials()[0]
}

func TestALibraryMeansWhatItsWriterMeant(t *testing.T) {
	for heading, want := range map[string][3]float32{
		"# Blender 4.2.0 MTL File: 'a.blend'": {0.5, 0.75, 0.25},
		"# Blender MTL File: 'None'":          {0.5, 0.75, 0.25},
		"#\u00a0Blender MTL File":             {0.5, 0.75, 0.25},
		"# Written by Sunder\n" + linearMark:  {0.5, 0.75, 0.25},
		"# Written by Sunder":                 {0.214, 0, 0},
		"# Max2Mtl, then Blender":             {0.214, 0, 0},
	} {
		m := materialIn(t, heading+"\nnewmtl m\nKa 0.75 0.75 0.75\nKd 0.5 0.5 0.5\nTf 0.25 0.25 0.25\nillum 3\n", files{})
		if got := (mgl32.Vec3{m.Color[1], m.Metallic, m.Transmission}); got.Sub(want).Len() > 1e-3 {
			t.Errorf("%q: green, metalness and transmission are %v, want %v", heading, got, want)
		}
	}
	m := materialIn(t, "# Blender\nnewmtl m\nKa 1 1 1\nKd 0.8 0.8 0.8\nillum 2\nmap_Kd a.png\n", files{"a.png": picture(t, 1)})
	if m.Metallic != 0 || m.Color != (mgl32.Vec4{1, 1, 1, 1}) {
		t.Errorf("Blender's textured plastic is %+v", m)
	}
}

func boxOf(t *testing.T, materials ...mesh.Material) *mesh.Mesh {
	t.Helper()
	d := specimen.Cube(1).Mesh().Triangles()
	d.Materials, d.UVs = materials, nil
	for face := range d.FaceMaterials {
		d.FaceMaterials[face] = uint16(face % len(materials))
	}
	for _, p := range d.Positions {
		d.UVs = append(d.UVs, p.Vec2())
	}
	m, err := mesh.New(d)
	must(t, err)
	return m
}

func TestOBJStatesTheMetalnessOfAMap(t *testing.T) {
	folder := t.TempDir()
	packed := &mesh.Texture{Name: "a.png", Data: swatch(t, color.NRGBA{0, 51, 0, 255}, color.NRGBA{0, 153, 0, 255})}
	wood := mesh.Material{Color: mgl32.Vec4{0.5, 0.2, 0.05, 1}, Metallic: 1, Roughness: 1, MetallicRoughnessTexture: packed}
	back := saveAndLoad(t, filepath.Join(folder, "a.obj"), Piece{Mesh: boxOf(t, wood)}).Mesh.Materials()[0]
	for _, line := range []string{"Kd 0.5 0.2 0.05", "Pm 0", "Pr 0.4", "illum 2"} {
		if library := listing(t, folder)["a.mtl"]; !strings.Contains(library, "\n"+line+"\n") {
			t.Errorf("there is no %q in %s", line, library)
		}
	}
	maps, _, err := openTexels(back.MetallicRoughnessTexture)
	must(t, err)
	if back.Metallic != 0 || back.Roughness != 1 || maps[0].at(1, 0).G != 153 {
		t.Errorf("it reads back as %+v", back)
	}
}

func TestTexturesLieTheSameInOBJAndPLY(t *testing.T) {
	m := textured("tiles", "a.png", picture(t, 1))
	m.Texture.Transform = mesh.UVTransform{Scale: mgl32.Vec2{2, 4}, Offset: mgl32.Vec2{0.5, 0.25}}
	m.NormalTexture = &mesh.Texture{Name: "b.png", Data: []byte(picture(t, 2)), Transform: mesh.UVTransform{Scale: mgl32.Vec2{8, 8}}}
	m.NormalScale = 0.5
	for _, file := range []string{"a.obj", "a.ply"} {
		d := saveAndLoad(t, filepath.Join(t.TempDir(), file), Piece{Mesh: boxOf(t, m, mesh.DefaultMaterial())}).Mesh.Triangles()
		for i, vertex := range d.Indices {
			back, p := d.Materials[d.FaceMaterials[i/3]], d.Positions[vertex].Vec2()
			for _, pair := range [][2]*mesh.Texture{{m.Texture, back.Texture}, {m.NormalTexture, back.NormalTexture}} {
				if pair[1] != nil && transformedUV(new(pair[0].Transform.Mat3()), p) != transformedUV(new(pair[1].Transform.Mat3()), d.UVs[vertex]) {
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

func TestPLYHasMaterialColoursAndNoDoubles(t *testing.T) {
	folder := t.TempDir()
	red, blue := mgl32.Vec4{1, 0, 0, 1}, mgl32.Vec4{0, 0, 1, 1}
	d := saveAndLoad(t, filepath.Join(folder, "a.ply"), Piece{Mesh: boxOf(t, mesh.Material{Color: red}, mesh.Material{Color: blue})}).Mesh.Triangles()
	corners := map[mgl32.Vec4]int{}
	for _, vertex := range d.Indices {
		corners[d.Colors[vertex]]++
	}
	if corners[red] != 18 || corners[blue] != 18 || strings.Contains(listing(t, folder)["a.ply"], "double") {
		t.Errorf("the corners' colours are %v", corners)
	}
}

func TestPolypaintFollowsItsVertices(t *testing.T) {
	const shifted = "v 0 0 1\nv 1 0 1\nv 0 1 1\n"
	for name, text := range map[string]string{
		"one block":  corners + shifted + "#MRGB ffff0000FFFF0000\n#MRGB 00ff0000" + strings.Repeat("ff0000ff", 3) + "\n",
		"two blocks": corners + "#MRGB " + strings.Repeat("ffff0000", 3) + "\r\n" + shifted + "#MRGB " + strings.Repeat("ff0000ff", 3) + "\n",
		"first":      "#MRGB " + strings.Repeat("ffff0000", 3) + strings.Repeat("ff0000ff", 3) + "\n" + corners + shifted,
	} {
		d := files{"a.obj": text + "f 1 2 3\nf 4 5 6\n"}.load(t, "a.obj").Mesh.Triangles()
		for i, p := range d.Positions {
			if want := (mgl32.Vec4{1 - p[2], 0, p[2], 1}); d.Colors[i] != want || d.Materials[0] != untinted() {
				t.Errorf("%s: %v is %v, want %v", name, p, d.Colors[i], want)
			}
		}
	}
	for _, digits := range []string{"ffff00", "ffff00zz", strings.Repeat("ffff0000", 4)} {
		if model := (files{"a.obj": corners + "#MRGB " + digits + "\nf 1 2 3\n"}).load(t, "a.obj"); !warns(model, "#MRGB") {
			t.Errorf("%s: the warnings are %q", digits, model.Warnings)
		}
	}
}

func TestSTLColourDialects(t *testing.T) {
	facet := rewritten(t, files{"a.stl": stlTriangle}, "a.stl", "stl")[stlTitleBytes:]
	red, green := mgl32.Vec4{1, 0, 0, 1}, mgl32.Vec4{0, 1, 0, 1}
	for name, c := range map[string]struct {
		title, spare string
		want         mgl32.Vec4
	}{
		"VisCAM":           {"VCG", "\x00\xfc", red},
		"Magics":           {"COLOR=\x00\xff\x00\xff", "\x1f\x00", red},
		"Magics, as whole": {"COLOR=\x00\xff\x00\xff", "\x00\x80", green},
		"MeshLab":          {"COLOR=" + meshLabColor, "\x1f\x80", red},
		"MeshLab, black":   {"COLOR=" + meshLabColor, "\x00\x80", mgl32.Vec4{3: 1}},
		"MeshLab, none":    {"COLOR=" + meshLabColor, "\x00\x00", mesh.DefaultMaterial().Color},
	} {
		content := c.title + strings.Repeat(" ", stlTitleBytes-len(c.title)) + facet[:len(facet)-2] + c.spare
		if got := flattened(files{"a.stl": content}.load(t, "a.stl").Mesh, true); got.Colors == nil && c.want != got.Materials[0].Color || got.Colors != nil && got.Colors[0] != c.want {
			t.Errorf("%s: the colours are %v, want %v", name, got.Colors, c.want)
		}
	}
}

func TestEveryFormatRestoresTheOriginAndKeepsTheCredit(t *testing.T) {
	var text strings.Builder
	for corner := range slices.Chunk(strings.Fields(cubePoints), 4) {
		at := func(axis int, from float64) float64 { return from + map[string]float64{"1.5": 1.2}[corner[axis]] }
		fmt.Fprintf(&text, "v %.1f %.1f %.1f\n", at(1, 512345.6), at(2, 0), at(3, 5412345.6))
	}
	options := LoadOptions{Recentre: true}
	model := files{"a.obj": text.String() + cubeFaces}.loadWith(t, "a.obj", options)
	model.Copyright = "CC-BY, Zoë"
	for _, format := range Formats() {
		saved, err := model.SaveOptions().Save(filepath.Join(t.TempDir(), "a."+format), []Piece{{Mesh: model.Mesh}})
		must(t, err)
		back, err := options.LoadFile(saved.Files[0])
		must(t, err)
		low, _ := back.Mesh.Bounds()
		if z := back.Origin[2] + float64(low[2]); math.Abs(z-5412345.6) > 1e-5 || math.Abs(back.Mesh.Volume()-1.728) > 1e-5 || back.Copyright != model.Copyright {
			t.Errorf("%s: it starts at z = %f, with the volume %g and the credit %q", format, z, back.Mesh.Volume(), back.Copyright)
		}
	}
}

func TestSTLWarnsOfFourFacesOnAnEdge(t *testing.T) {
	const next = "v 1.5 -0.5 1.5\nv 3 -0.5 2\nv 2 -0.5 3\nv 1.5 1.5 1.5\nf 9 10 11\nf 9 12 10\nf 10 12 11\nf 11 12 9\n"
	for text, want := range map[string]int{cube: 0, cube + next: 1} {
		saved, err := SaveOptions{}.Save(filepath.Join(t.TempDir(), "a.stl"), []Piece{{Name: "pinched", Mesh: files{"a.obj": text}.load(t, "a.obj").Mesh}})
		if err != nil || len(saved.Warnings) != want || want > 0 && !strings.Contains(saved.Warnings[0], "pinched") {
			t.Errorf("got %q, %v; want %d warnings", saved.Warnings, err, want)
		}
	}
}
