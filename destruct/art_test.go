package destruct_test

import (
	"bytes"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/internal/specimen"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/slicer"
)

func savedArt(t *testing.T, meshes ...*mesh.Mesh) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := (destruct.Art{Meshes: meshes}).Save(&file); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

// A mesh that was loaded lies differently in memory, which must leave no mark on its pieces.
func TestALoadedMeshIsCutIntoTheVerySamePieces(t *testing.T) {
	original := specimen.Blob(1, 0.1, 64).Mesh()
	art, err := destruct.LoadArt(bytes.NewReader(savedArt(t, original, nil)))
	if err != nil || len(art.Meshes) != 2 || art.Meshes[1] != nil {
		t.Fatalf("got %v and error %v", art, err)
	}
	for offset := float32(0.5); offset < 1; offset += 0.04 {
		var pieces [2][]*mesh.Mesh
		for i, m := range []*mesh.Mesh{original, art.Meshes[0]} {
			result, err := slicer.Cut(m, slicer.Plane{Normal: mgl32.Vec3{0.6, 0, 0.8}, Offset: offset}, nil)
			if err != nil {
				t.Fatal(err)
			}
			for _, piece := range result.Pieces {
				pieces[i] = append(pieces[i], piece.Mesh)
			}
		}
		if !bytes.Equal(savedArt(t, pieces[0]...), savedArt(t, pieces[1]...)) {
			t.Errorf("at %.2f from the middle, the pieces differ", offset)
		}
	}
}
