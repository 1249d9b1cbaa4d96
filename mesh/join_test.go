package mesh_test

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/specimen"
	"github.com/sunder/sunder/mesh"
)

func TestJoinKeepsEachMeshAndItsLooks(t *testing.T) {
	red := mgl32.Vec4{1, 0, 0, 1}
	data := specimen.Box(mgl32.Vec3{2, 0, 0}, mgl32.Vec3{3, 1, 1}).Data()
	data.Colors, data.Materials = slices.Repeat([]mgl32.Vec4{red}, len(data.Positions)), []mesh.Material{{Name: "paint"}}
	data.ExtraUVs = [][]mgl32.Vec2{make([]mgl32.Vec2, len(data.Positions))}
	painted, err := mesh.New(data)
	if err != nil {
		t.Fatal(err)
	}
	joined, err := mesh.Join(specimen.Cube(1).Mesh(), painted, specimen.Cube(0.5).Mesh())
	if err != nil {
		t.Fatal(err)
	}
	d := joined.Triangles()
	if !mgl32.FloatEqual(float32(joined.Volume()), 10) || len(d.Materials) != 2 || len(d.ExtraUVs) != 1 {
		t.Errorf("the volume is %g, with %d materials and %d extra sets of UVs", joined.Volume(), len(d.Materials), len(d.ExtraUVs))
	}
	for i, p := range d.Positions {
		if (d.Colors[i] == red) != (p[0] >= 2) {
			t.Fatalf("the colour at %v is %v", p, d.Colors[i])
		}
	}
	if _, err := mesh.Join(); err == nil {
		t.Error("no meshes made a mesh")
	}
}
