package mesh

import "github.com/go-gl/mathgl/mgl32"

// Material says how faces look, in glTF's metallic-roughness terms.
type Material struct {
	Name      string
	Color     mgl32.Vec4 // linear RGBA; it multiplies Texture and the vertex colours
	Metallic  float32    // 0 to 1
	Roughness float32    // 0 to 1
	Texture   *Texture   // the base colour in sRGB, or nil
	Interior  bool       // the material of the faces that cuts expose

	// These are kept from file to file, though the window shows none of the extra textures.
	Emissive    mgl32.Vec3 // linear RGB
	AlphaCutoff float32    // above zero, what is less opaque than this is cut out
	Blend       bool       // the texture's alpha is see-through, even though Color is opaque
	DoubleSided bool

	NormalTexture, MetallicRoughnessTexture, OcclusionTexture, EmissiveTexture *Texture
}

// Texture is an image file's contents. Meshes share it, so don't change one that is in use.
type Texture struct {
	Name string // a file name with no folder, such as "bark.png"
	Data []byte // the encoded file

	Wrap      [2]Wrap // along u and v
	Pixelated bool    // it is magnified with no smoothing
}

// Wrap says what a texture shows past its edge.
type Wrap uint8

// The ways to wrap.
const (
	Repeat Wrap = iota
	Clamp
	Mirror
)

// DefaultMaterial returns the light grey of faces that were given no material.
func DefaultMaterial() Material {
	return Material{Name: "default", Color: mgl32.Vec4{0.75, 0.73, 0.7, 1}, Roughness: 0.6}
}

// DefaultInterior returns the terracotta of caps on a mesh that has no interior material.
func DefaultInterior() Material {
	return Material{Name: "interior", Color: mgl32.Vec4{0.8, 0.33, 0.16, 1}, Roughness: 0.9, Interior: true}
}
