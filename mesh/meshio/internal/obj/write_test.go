package obj_test

import (
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio"
	"github.com/sunder/sunder/mesh/meshio/internal/fixture"
)

func TestWhatIsSavedReadsBackTheSame(t *testing.T) {
	brass := mesh.Material{Name: "old brass", Color: mgl32.Vec4{0.001, 0.3333333, 0.9, 0.7}, Metallic: 0.8, Roughness: 0.123}
	original := fixture.Confetti(t, fixture.Textured("bark", "bark.png", fixture.Picture(t, 3)), brass, mesh.DefaultInterior())
	back := fixture.SaveAndLoad(t, filepath.Join(t.TempDir(), "my pieces.OBJ"), meshio.Piece{Name: "a", Mesh: original}).Mesh
	if !reflect.DeepEqual(back.Materials(), original.Materials()) {
		t.Errorf("the materials are %+v, want %+v", back.Materials(), original.Materials())
	}
	if !slices.Equal(fixture.DescribeCorners(back), fixture.DescribeCorners(original)) {
		t.Error("the corners differ")
	}
}

func TestEachPieceIsAnObjectOfTriangles(t *testing.T) {
	folder, box := t.TempDir(), fixture.Files{"a.obj": fixture.Cube}.Load(t, "a.obj").Mesh
	model := fixture.SaveAndLoad(t, filepath.Join(folder, "out.obj"), meshio.Piece{Name: "box", Mesh: box}, meshio.Piece{Name: "box", Mesh: box.Transformed(mgl32.Translate3D(5, 0, 0))})
	text := fixture.Listing(t, folder)["out.obj"]
	for statement, want := range map[string]int{"\no box\n": 1, "\no box-2\n": 1, "\nv ": 16, "\nf ": 24} {
		if got := strings.Count(text, statement); got != want {
			t.Errorf("%q occurs %d times, want %d", statement, got, want)
		}
	}
	if !model.Mesh.Closed() || model.Mesh.Volume() < 15.999 || len(model.Mesh.Materials()) != 1 {
		t.Errorf("volume %g, materials %v", model.Mesh.Volume(), model.Mesh.Materials())
	}
}
