package ply_test

import (
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio"
	"github.com/sunder/sunder/mesh/meshio/internal/fixture"
)

const (
	strips    = fixture.PLYPoints + "element tristrips 1\nproperty list int int vertex_indices\n" + fixture.PLYRows + "5 0 1 3 2 -1\n"
	bigEndian = "ply\nformat binary_big_endian 1.0\nelement vertex 3\nproperty uchar x\nproperty short y\nproperty char z\n" +
		"element face 1\nproperty list uchar ushort vertex_index\nend_header\n" +
		"\n\xff\xff\x00" + "\x0f\xff\xff\x00" + "\n\x00\x01\x00" + "\x03\x00\x00\x00\x01\x00\x02"
	painted = fixture.PLYPoints + "comment TextureFile a b.png\nelement face 1\nproperty list uchar int vertex_indices\nproperty list uchar float texcoord\n" +
		"property uchar red\nproperty uchar green\nproperty uchar blue\n" + fixture.PLYRows + "3 0 1 2 6 0.25 0.25 0.25 0.25 0.25 0.25 255 0 0\n"
)

func TestPLYHasMaterialColoursAndNoDoubles(t *testing.T) {
	folder := t.TempDir()
	red, blue := mgl32.Vec4{1, 0, 0, 1}, mgl32.Vec4{0, 0, 1, 1}
	d := fixture.SaveAndLoad(t, filepath.Join(folder, "a.ply"), meshio.Piece{Mesh: fixture.BoxOf(t, mesh.Material{Color: red}, mesh.Material{Color: blue})}).Mesh.Triangles()
	corners := map[mgl32.Vec4]int{}
	for _, vertex := range d.Indices {
		corners[d.Colors[vertex]]++
	}
	if corners[red] != 18 || corners[blue] != 18 || strings.Contains(fixture.Listing(t, folder)["a.ply"], "double") {
		t.Errorf("the corners' colours are %v", corners)
	}
}

func TestPLYForms(t *testing.T) {
	fixture.WantAreas(t, fixture.Files{
		"quad.ply":   fixture.PLYQuad,
		"strips.ply": strips,
		"big.ply":    bigEndian,
		"crlf.ply":   "\ufeff" + strings.ReplaceAll(fixture.PLYQuad, "\n", "\r\n"),
		"cr.ply":     strings.ReplaceAll(fixture.PLYQuad, "\n", "\r"),
		"comma.ply":  strings.ReplaceAll(fixture.PLYQuad, ".", ","),
		"utf16.ply":  fixture.InUTF16(t, fixture.PLYQuad),
		"edges.ply":  strings.Replace(fixture.PLYQuad, "end_header", "element edge 1\nproperty int from\nend_header", 1) + "3\n",
	}, 5)
	fixture.WantRefusals(t, "a.ply", map[string]string{
		"point cloud":                               fixture.PLYPoints + fixture.PLYRows,
		"line 3: the header counts 2000000000":      strings.Replace(fixture.PLYQuad, "vertex 4", "vertex 2000000000", 1),
		"line 15, in face 1 of 1: it uses vertex 9": strings.Replace(fixture.PLYQuad, "2 3\n", "2 9\n", 1),
		"line 12, in vertex 2 of 4: a coordinate":   strings.Replace(fixture.PLYQuad, "2.5", "nan", 1),
		"ends too soon":                             bigEndian[:len(bigEndian)-1],
		"no end_header":                             fixture.PLYPoints,
	})
}

func TestPLYFacesCarryUVsAndColours(t *testing.T) {
	d := fixture.Files{"a.ply": painted, "a b.png": fixture.Picture(t, 1)}.Load(t, "a.ply").Mesh.Triangles()
	if d.UVs[0] != (mgl32.Vec2{0.25, 0.75}) || d.Colors[0] != (mgl32.Vec4{1, 0, 0, 1}) || d.Materials[0].Texture == nil {
		t.Errorf("%+v", d)
	}
}

func TestPLYReadsBackTheSame(t *testing.T) {
	from := fixture.Files{"a.obj": "v 0.1 0 0 1 0 0.2\nv 1 0.3 0 0 1 0\nv 0 1 0.7 0 0 1\nvt 0.1 0.875\nvt 1 0.25\nvt 0 0.75\nf 1/1 2/2 3/3\n"}
	want := from.Load(t, "a.obj").Mesh.Triangles()
	got := fixture.Files{"a.ply": fixture.Rewritten(t, from, "a.obj", "ply")}.Load(t, "a.ply").Mesh.Triangles()
	if got.Materials = want.Materials; !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func FuzzPLY(f *testing.F) {
	for _, content := range []string{fixture.PLYQuad, strips, bigEndian, painted, fixture.Rewritten(f, fixture.Files{"a.obj": fixture.Mapped}, "a.obj", "ply")} {
		f.Add(content)
	}
	fixture.FuzzFormat(f, "a.ply")
}
