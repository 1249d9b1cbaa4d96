package flat

import (
	"bytes"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/mesh/meshio"
)

// GLB returns a file with a node for each mesh.
func (*Sunder) GLB(meshes []*Mesh) ([]byte, error) {
	credits := map[string]bool{}
	for _, m := range meshes {
		credits[m.credit] = true
	}
	return writeGLB(each(meshes, func(m *Mesh) meshio.Piece { return meshio.Piece{Mesh: m.native} }), credits)
}

// GLB returns a file with a node for each piece, where it is now. It leaves out scenery and the terrain.
func (w *World) GLB() ([]byte, error) {
	var pieces []meshio.Piece
	for p := range w.native.Pieces() {
		if !p.Scenery && !p.Terrain {
			place := fmath.QuatToMat4(p.Rotation)
			copy(place[12:], p.Position[:])
			pieces = append(pieces, meshio.Piece{Mesh: p.Mesh.Transformed(place), Density: float32(p.Material.Density)})
		}
	}
	return writeGLB(pieces, w.credits)
}

func writeGLB(pieces []meshio.Piece, credits map[string]bool) ([]byte, error) {
	for i := range pieces {
		pieces[i].Name = fmt.Sprint("piece_", i)
	}
	var file bytes.Buffer
	options := meshio.SaveOptions{
		Copyright: joined(credits),
		Create:    func(_ string, write func(io.Writer) error) error { return write(&file) },
	}
	_, err := options.Save("pieces.glb", pieces)
	return file.Bytes(), err
}

func joined(credits map[string]bool) string {
	return strings.TrimPrefix(strings.Join(slices.Sorted(maps.Keys(credits)), "; "), "; ")
}
