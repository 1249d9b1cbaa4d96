package input

import (
	"fmt"

	"github.com/sunder/sunder/internal/system/images"
	"github.com/sunder/sunder/internal/system/memory"
	"github.com/sunder/sunder/mesh"
)

// The largest files that are read.
const (
	MaxModelBytes   = 4 << 30
	MaxTextureBytes = 256 << 20
)

// Afford returns an error if this many more bytes won't fit in memory. Many small requests add up to a check.
func (s *Source) Afford(size int64) error {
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

// AffordTexels counts the work of making new images from some textures, of which any may be nil.
func (s *Source) AffordTexels(textures ...*mesh.Texture) error {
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
	BytesPerTriangle = 130
	bytesPerVertex   = 70
	bytesPerNumber   = 16 // for each that a vertex has in colours, skin, tangents and further UVs
)

// MeshSize is what the memory for a mesh depends on.
type MeshSize struct{ Triangles, Vertices, Numbers int64 }

func (m MeshSize) bytes() int64 {
	return BytesPerTriangle*m.Triangles + bytesPerVertex*m.Vertices + bytesPerNumber*m.Numbers
}

// Plus returns the size of two meshes together.
func (m MeshSize) Plus(other MeshSize) MeshSize {
	return MeshSize{m.Triangles + other.Triangles, m.Vertices + other.Vertices, m.Numbers + other.Numbers}
}

// Admit refuses a mesh that is past the limit, or that won't fit in memory, before any of it is made.
func Admit(size MeshSize) error {
	if size.Triangles > mesh.MaxTriangles {
		return fmt.Errorf("there are %d triangles; the limit is %d", size.Triangles, mesh.MaxTriangles)
	}
	if err := memory.Check(size.bytes()); err != nil {
		return fmt.Errorf("with %d triangles, it %w", size.Triangles, err)
	}
	return nil
}
