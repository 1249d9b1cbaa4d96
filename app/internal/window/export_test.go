package window

import (
	"path/filepath"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio"
	"github.com/sunder/sunder/scene"
)

func TestExportSavesPropsWhereTheyAre(t *testing.T) {
	block := assets.Block("block", mgl32.Vec3{1, 1, 1}, mesh.DefaultMaterial(), assets.Plain).Mesh
	frame := &scene.Frame{Pieces: []scene.Piece{
		{Name: "block", Mesh: block, Pose: scene.Pose{Position: mgl32.Vec3{5, 0, 0}, Rotation: mgl32.QuatIdent()}},
		{Name: "stand", Mesh: block, Scenery: true},
	}}
	folder := t.TempDir()
	for _, want := range []string{"sunder-pieces-001.glb", "sunder-pieces-002.glb"} {
		path, count, err := exportPieces(folder, frame, "Ann")
		if err != nil || count != 1 || filepath.Base(path) != want {
			t.Fatalf("%d pieces in %s: %v", count, path, err)
		}
		model, err := meshio.LoadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		if low, _ := model.Mesh.Bounds(); mgl32.Abs(low[0]-4.5) > 1e-5 || model.Copyright != "Ann" {
			t.Errorf("it starts at %v, and is by %q", low, model.Copyright)
		}
	}
}

func TestExportSavesACharacterInItsPose(t *testing.T) {
	rig := assets.Figure().Rig
	raised := make(mesh.Pose, len(rig.Skeleton))
	for joint := range raised {
		raised[joint] = mgl32.Translate3D(0, 3, 0)
	}
	frame := &scene.Frame{Pieces: []scene.Piece{{Name: "figure", Mesh: rig.Mesh, Skin: raised, Pose: scene.Pose{Rotation: mgl32.QuatIdent()}}}}
	path, _, err := exportPieces(t.TempDir(), frame, "")
	if err != nil {
		t.Fatal(err)
	}
	model, err := meshio.LoadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if low, _ := model.Mesh.Bounds(); mgl32.Abs(low[1]-3) > 0.05 {
		t.Errorf("its feet are at %v", low)
	}
}

func TestSavesAtTheSameTimeTakeDifferentNames(t *testing.T) {
	var inner string
	folder := t.TempDir()
	outer, err := saveNumbered(folder, "%d.png", func(string) (err error) {
		inner, err = saveNumbered(folder, "%d.png", func(string) error { return nil })
		return err
	})
	if err != nil || filepath.Base(outer) != "1.png" || filepath.Base(inner) != "2.png" {
		t.Errorf("saved %s and %s: %v", outer, inner, err)
	}
}
