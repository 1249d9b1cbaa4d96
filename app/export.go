package app

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/mesh/meshio"
	"github.com/sunder/sunder/scene"
)

// exporter saves frames as models. Exports take turns, so that two never pick the same number.
type exporter struct{ turn sync.Mutex }

// export writes a frame's props and characters, as they are now, to a new file in a folder.
func (e *exporter) export(folder string, frame *scene.Frame) (path string, count int, err error) {
	var pieces []meshio.Piece
	numbers := map[string]int{}
	for _, piece := range frame.Pieces {
		if piece.Scenery || piece.Ground {
			continue
		}
		shown := piece.Mesh
		if piece.Skin != nil {
			if shown, err = shown.Posed(piece.Skin); err != nil {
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
	e.turn.Lock()
	defer e.turn.Unlock()
	for number := 1; ; number++ {
		path = filepath.Join(folder, fmt.Sprintf("sunder-pieces-%03d.glb", number))
		if _, err := os.Lstat(path); err != nil {
			return path, len(pieces), meshio.Save(path, pieces)
		}
	}
}
