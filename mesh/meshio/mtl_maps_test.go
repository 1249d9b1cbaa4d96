package meshio

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/mesh"
)

func TestMTLMapsSurviveSaving(t *testing.T) {
	model := files{
		"a.obj": "mtllib a.mtl\nusemtl m\n" + mapped, "a.png": picture(t, 2), "mask.png": picture(t, 1), "n.png": picture(t, 3),
		"a.mtl": "newmtl m\nKe 2 0 0\nmap_Kd -s 2 2 -o 0.5 -clamp on a.png\nmap_d mask.png\nnorm n.png\nbump -bm 1 mask.png\n",
	}.load(t, "a.obj")
	path := filepath.Join(t.TempDir(), "b.obj")
	must(t, Save(path, []Piece{{Name: "b", Mesh: model.Mesh}}))
	again, err := LoadFile(path)
	must(t, err)
	for _, d := range []mesh.Data{model.Mesh.Triangles(), again.Mesh.Triangles()} {
		m := d.Materials[0]
		if !m.Blend || m.Emissive[0] != 2 || m.Texture.Wrap[1] != mesh.Clamp || m.NormalTexture.Name != "n.png" || !slices.Contains(d.UVs, mgl32.Vec2{0.5, -0.5}) {
			t.Errorf("%+v with UVs %v", m, d.UVs)
		}
	}
}
