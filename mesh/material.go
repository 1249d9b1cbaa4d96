package mesh

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fmath"
)

// Material says how faces look, in glTF's metallic-roughness terms.
type Material struct {
	Name      string
	Color     mgl32.Vec4 // linear RGBA; it multiplies Texture and the vertex colours
	Metallic  float32    // 0 to 1
	Roughness float32    // 0 to 1
	Texture   *Texture   // the base colour in sRGB, or nil
	Interior  bool       // the material of the faces that cuts expose

	Emissive    mgl32.Vec3 // linear RGB
	AlphaCutoff float32    // above zero, what is less opaque than this is cut out
	Blend       bool       // the texture's alpha is see-through, even though Color is opaque
	DoubleSided bool

	NormalTexture, MetallicRoughnessTexture, OcclusionTexture, EmissiveTexture *Texture

	NormalScale       float32 // multiplies the x and y of NormalTexture; zero means 1
	OcclusionStrength float32 // how much of OcclusionTexture shows, up to 1; zero means 1
	Transmission      float32 // the share of light that passes through, as for glass; 0 to 1
	Unlit             bool    // the colour is shown as it is, as for a scan whose light is painted in
	MetallicUnstated  bool    // the file gives no metalness, so Metallic is glTF's default of 1, which its author may not have meant

	Extensions *Extensions // what else the file said about shading, or nil
	Extras     string      // the author's own data as JSON, or empty
}

// Extensions are a material's glTF extensions, such as clearcoat and sheen, which pass from
// file to file. Meshes share them, so don't change any that are in use.
type Extensions struct {
	JSON     string     // an object with a key for each extension
	Textures []*Texture // a texture's "index" in JSON is its place here
}

// Texture is an image file's contents, and how it is laid on a surface. Meshes share it, so don't
// change one that is in use. Textures that lay one image in different ways share its Data.
type Texture struct {
	Name string // a file name with no folder, such as "bark.png"
	Data []byte // the encoded file
	KTX2 []byte // the same image for a GPU, or nil; it passes to glTF as it is, and Data may then be empty

	Wrap      [2]Wrap // along u and v
	Pixelated bool    // it is magnified with no smoothing

	UVSet     int         // which of the mesh's sets of UVs it follows; 0 is [Data.UVs]
	Transform UVTransform // from those UVs to the image
}

// OnlyKTX2 reports whether a texture has no image that Sunder can decode. It is false for nil.
func (t *Texture) OnlyKTX2() bool { return t != nil && len(t.Data) == 0 && len(t.KTX2) > 0 }

// UVTransform scales UVs, then rotates them, then offsets them, as glTF's
// KHR_texture_transform does. The zero value changes nothing.
type UVTransform struct {
	Scale    mgl32.Vec2 // (0, 0) means (1, 1)
	Rotation float32    // radians, counter-clockwise as the image is seen
	Offset   mgl32.Vec2
}

// Mat3 returns the matrix that takes (u, v, 1) to the place in the image.
func (t UVTransform) Mat3() mgl32.Mat3 {
	scale := t.Scale
	if scale == (mgl32.Vec2{}) {
		scale = mgl32.Vec2{1, 1}
	}
	sin, cos := fmath.Sincos(float64(t.Rotation))
	u := fmath.Scale(mgl32.Vec3{float32(cos), float32(-sin)}, scale[0])
	v := fmath.Scale(mgl32.Vec3{float32(sin), float32(cos)}, scale[1])
	return mgl32.Mat3FromCols(u, v, t.Offset.Vec3(1))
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
