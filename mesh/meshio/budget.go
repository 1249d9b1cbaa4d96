package meshio

import (
	"fmt"

	"github.com/sunder/sunder/internal/system/images"
	"github.com/sunder/sunder/internal/system/memory"
	"github.com/sunder/sunder/mesh"
)

// afford returns an error if this many more bytes won't fit in memory. Many small requests add up to a check.
func (s *source) afford(size int64) error {
	const step = 64 << 20
	s.unchecked += size
	if s.unchecked < step {
		return nil
	}
	s.unchecked = 0
	if err := memory.Check(max(size, step)); err != nil {
		return fmt.Errorf("it %w", err)
	}
	return nil
}

// maxConvertedTexels bounds the time for a file whose many materials each ask for new images from a large one.
const maxConvertedTexels = 1 << 29

// affordTexels counts the work of making new images from some textures, of which any may be nil.
func (s *source) affordTexels(textures ...*mesh.Texture) error {
	var largest int64
	for _, texture := range textures {
		if texture != nil {
			config, _, _ := images.Header(texture.Data) // it was checked when it was read
			largest = max(largest, int64(config.Width)*int64(config.Height))
		}
	}
	if s.texels+largest > maxConvertedTexels {
		return fmt.Errorf("converting it would pass the limit of %d million texels", maxConvertedTexels/1_000_000)
	}
	s.texels += largest
	return nil
}

// The most memory that making a mesh takes, with its plain buffers. Small separate shells come nearest to it.
const (
	bytesPerTriangle = 130
	bytesPerVertex   = 70
	bytesPerNumber   = 16 // for each that a vertex has in colours, skin, tangents and further UVs
)

// meshSize is what the memory for a mesh depends on.
type meshSize struct{ triangles, vertices, numbers int64 }

func (m meshSize) bytes() int64 {
	return bytesPerTriangle*m.triangles + bytesPerVertex*m.vertices + bytesPerNumber*m.numbers
}

func (m meshSize) plus(other meshSize) meshSize {
	return meshSize{m.triangles + other.triangles, m.vertices + other.vertices, m.numbers + other.numbers}
}

// admit refuses a mesh that is past the limit, or that won't fit in memory, before any of it is made.
func admit(size meshSize) error {
	if size.triangles > mesh.MaxTriangles {
		return fmt.Errorf("there are %d triangles; the limit is %d", size.triangles, mesh.MaxTriangles)
	}
	if err := memory.Check(size.bytes()); err != nil {
		return fmt.Errorf("with %d triangles, it %w", size.triangles, err)
	}
	return nil
}

// admitSave refuses pieces whose plain buffers won't fit in memory.
func admitSave(pieces []Piece) error {
	const whileWritten, untilDone = 200, 80 // bytes for a triangle of the piece in hand, and for one of any other
	var largest, total int64
	for _, leaf := range leavesOf(pieces) {
		triangles := int64(leaf.Mesh.TriangleCount())
		largest, total = max(largest, triangles), total+triangles
	}
	if err := memory.Check(whileWritten*largest + untilDone*total); err != nil {
		return fmt.Errorf("with %d triangles, it %w", total, err)
	}
	return nil
}
