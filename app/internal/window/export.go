package window

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/mesh/meshio"
	"github.com/sunder/sunder/scene"
)

// exportPieces writes a frame's props and characters, as they are now, to a new file in a folder.
func exportPieces(folder string, frame *scene.Frame, copyright string) (path string, count int, err error) {
	var pieces []meshio.Piece
	numbers := map[string]int{}
	for _, piece := range frame.Pieces {
		if piece.Scenery || piece.Ground {
			continue
		}
		shown := piece.Mesh
		if piece.Skin != nil {
			shown, err = shown.Posed(piece.Skin)
			if err != nil {
				return "", 0, fmt.Errorf("%s: %w", piece.Name, err)
			}
		}
		numbers[piece.Name]++
		at := piece.Pose.Position
		pieces = append(pieces, meshio.Piece{
			Name: fmt.Sprintf("%s_%03d", piece.Name, numbers[piece.Name]),
			Mesh: shown.Transformed(mgl32.Translate3D(at[0], at[1], at[2]).Mul4(piece.Pose.Rotation.Mat4())),
		})
	}
	if len(pieces) == 0 {
		return "", 0, errors.New("there are no pieces to export")
	}
	options := meshio.SaveOptions{Copyright: copyright}
	path, err = saveNumbered(folder, "sunder-pieces-%03d.glb", func(path string) error {
		_, err := options.Save(path, pieces)
		return err
	})
	return path, len(pieces), err
}

// saveNumbered saves under the first free name of a series. It claims the name by creating
// the file, so that no other goroutine or process can take it too.
func saveNumbered(folder, series string, save func(path string) error) (string, error) {
	for number := 1; ; number++ {
		path := filepath.Join(folder, fmt.Sprintf(series, number))
		claim, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if errors.Is(err, fs.ErrExist) {
			continue
		}
		if err != nil {
			return "", err
		}
		err = claim.Close()
		if err == nil {
			err = save(path)
		}
		if err != nil {
			return "", errors.Join(err, os.Remove(path))
		}
		return path, nil
	}
}
