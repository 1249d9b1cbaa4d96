package meshio

import (
	"reflect"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

const (
	plyPoints = "ply\nformat ascii 1.0\nelement vertex 4\nproperty float y\nproperty list uchar int tags\nproperty double x\nproperty short z\n"
	plyRows   = "end_header\n0 1 7 0 0\n0 0 2.5 0\n2 0 2.5 0\n2 0 0 0\n"
	plyQuad   = plyPoints + "element face 1\nproperty list uchar int vertex_indices\n" + plyRows + "4 0 1 2 3\n"
	plyStrips = plyPoints + "element tristrips 1\nproperty list int int vertex_indices\n" + plyRows + "5 0 1 3 2 -1\n"
	plyBig    = "ply\nformat binary_big_endian 1.0\nelement vertex 3\nproperty uchar x\nproperty short y\nproperty char z\n" +
		"element face 1\nproperty list uchar ushort vertex_index\nend_header\n" +
		"\n\xff\xff\x00" + "\x0f\xff\xff\x00" + "\n\x00\x01\x00" + "\x03\x00\x00\x00\x01\x00\x02"
	plyPainted = plyPoints + "comment TextureFile a b.png\nelement face 1\nproperty list uchar int vertex_indices\nproperty list uchar float texcoord\n" +
		"property uchar red\nproperty uchar green\nproperty uchar blue\n" + plyRows + "3 0 1 2 6 0.25 0.25 0.25 0.25 0.25 0.25 255 0 0\n"
)

func TestPLYForms(t *testing.T) {
	wantAreas(t, files{
		"quad.ply":   plyQuad,
		"strips.ply": plyStrips,
		"big.ply":    plyBig,
		"crlf.ply":   "\ufeff" + strings.ReplaceAll(plyQuad, "\n", "\r\n"),
		"cr.ply":     strings.ReplaceAll(plyQuad, "\n", "\r"),
		"comma.ply":  strings.ReplaceAll(plyQuad, ".", ","),
		"utf16.ply":  inUTF16(t, plyQuad),
		"edges.ply":  strings.Replace(plyQuad, "end_header", "element edge 1\nproperty int from\nend_header", 1) + "3\n",
	}, 5)
	wantRefusals(t, "a.ply", map[string]string{
		"point cloud":                               plyPoints + plyRows,
		"line 3: the header counts 2000000000":      strings.Replace(plyQuad, "vertex 4", "vertex 2000000000", 1),
		"line 15, in face 1 of 1: it uses vertex 9": strings.Replace(plyQuad, "2 3\n", "2 9\n", 1),
		"line 12, in vertex 2 of 4: a coordinate":   strings.Replace(plyQuad, "2.5", "nan", 1),
		"ends too soon":                             plyBig[:len(plyBig)-1],
		"no end_header":                             plyPoints,
	})
}

func TestPLYFacesCarryUVsAndColours(t *testing.T) {
	d := files{"a.ply": plyPainted, "a b.png": picture(t, 1)}.load(t, "a.ply").Mesh.Triangles()
	if d.UVs[0] != (mgl32.Vec2{0.25, 0.75}) || d.Colors[0] != (mgl32.Vec4{1, 0, 0, 1}) || d.Materials[0].Texture == nil {
		t.Errorf("%+v", d)
	}
}

func TestPLYReadsBackTheSame(t *testing.T) {
	from := files{"a.obj": "v 0.1 0 0 1 0 0.2\nv 1 0.3 0 0 1 0\nv 0 1 0.7 0 0 1\nvt 0.1 0.875\nvt 1 0.25\nvt 0 0.75\nf 1/1 2/2 3/3\n"}
	want := from.load(t, "a.obj").Mesh.Triangles()
	got := files{"a.ply": rewritten(t, from, "a.obj", "ply")}.load(t, "a.ply").Mesh.Triangles()
	if got.Materials = want.Materials; !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func FuzzPLY(f *testing.F) {
	for _, content := range []string{plyQuad, plyStrips, plyBig, plyPainted, rewritten(f, files{"a.obj": mapped}, "a.obj", "ply")} {
		f.Add(content)
	}
	fuzzFormat(f, "a.ply")
}
