package meshio

import (
	"encoding/json"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/mesh/meshio/internal/meshopt"
)

// The JSON of glTF 2.0, for both reading and writing. A pointer or a slice is nil where the file leaves the default.

// The words that frame a GLB file, little-endian.
const (
	glbMagic     = 0x46546C67
	glbJSONChunk = 0x4E4F534A
	glbBinChunk  = 0x004E4942
)

// Component types.
const (
	gltfByte          = 5120
	gltfUnsignedByte  = 5121
	gltfShort         = 5122
	gltfUnsignedShort = 5123
	gltfUnsignedInt   = 5125
	gltfFloat         = 5126
)

// Primitive modes. Those below are points and lines.
const (
	gltfTriangles = 4
	gltfStrip     = 5
	gltfFan       = 6
)

// Sampler settings. The default is to repeat.
const (
	gltfNearest = 9728
	gltfClamp   = 33071
	gltfMirror  = 33648
)

type gltfDocument struct {
	Asset              gltfAsset              `json:"asset"`
	ExtensionsUsed     []string               `json:"extensionsUsed,omitempty"`
	ExtensionsRequired []string               `json:"extensionsRequired,omitempty"`
	Scene              *int                   `json:"scene,omitempty"`
	Scenes             []gltfScene            `json:"scenes,omitempty"`
	Nodes              []gltfNode             `json:"nodes,omitempty"`
	Meshes             []gltfMesh             `json:"meshes,omitempty"`
	Skins              []gltfSkin             `json:"skins,omitempty"`
	Animations         []gltfAnimation        `json:"animations,omitempty"`
	Materials          []gltfMaterial         `json:"materials,omitempty"`
	Textures           []gltfTexture          `json:"textures,omitempty"`
	Samplers           []gltfSampler          `json:"samplers,omitempty"`
	Images             []gltfImage            `json:"images,omitempty"`
	Accessors          []gltfAccessor         `json:"accessors,omitempty"`
	BufferViews        []gltfBufferView       `json:"bufferViews,omitempty"`
	Buffers            []gltfBuffer           `json:"buffers,omitempty"`
	Extensions         gltfDocumentExtensions `json:"extensions,omitzero"`
	Extras             json.RawMessage        `json:"extras,omitempty"`
}

type gltfDocumentExtensions struct {
	Physics gltfPhysicsShapes `json:"OMI_physics_shape,omitzero"`
}

type gltfAsset struct {
	Version    string          `json:"version"`
	MinVersion string          `json:"minVersion,omitempty"`
	Generator  string          `json:"generator,omitempty"`
	Copyright  string          `json:"copyright,omitempty"`
	Extras     json.RawMessage `json:"extras,omitempty"`
}

type gltfScene struct {
	Name   string          `json:"name,omitempty"`
	Nodes  []int           `json:"nodes,omitempty"`
	Extras json.RawMessage `json:"extras,omitempty"`
}

type gltfNode struct {
	Name        string             `json:"name,omitempty"`
	Children    []int              `json:"children,omitempty"`
	Mesh        *int               `json:"mesh,omitempty"`
	Camera      *int               `json:"camera,omitempty"`
	Skin        *int               `json:"skin,omitempty"`
	Matrix      *[16]float64       `json:"matrix,omitempty"`
	Translation *[3]float64        `json:"translation,omitempty"`
	Rotation    *[4]float64        `json:"rotation,omitempty"`
	Scale       *[3]float64        `json:"scale,omitempty"`
	Weights     []float64          `json:"weights,omitempty"`
	Extensions  gltfNodeExtensions `json:"extensions,omitzero"`
	Extras      json.RawMessage    `json:"extras,omitempty"`
}

type gltfNodeExtensions struct {
	Instancing *gltfInstancing  `json:"EXT_mesh_gpu_instancing,omitempty"`
	Body       *gltfPhysicsBody `json:"OMI_physics_body,omitempty"`
	Shape      *gltfCollider    `json:"OMI_physics_shape,omitempty"` // in the first draft
	Visibility *gltfVisibility  `json:"KHR_node_visibility,omitempty"`
}

type gltfVisibility struct {
	Visible *bool `json:"visible,omitempty"`
}

type gltfInstancing struct {
	Attributes map[string]int `json:"attributes"`
}

type gltfMesh struct {
	Name       string          `json:"name,omitempty"`
	Primitives []gltfPrimitive `json:"primitives"`
	Weights    []float64       `json:"weights,omitempty"`
	Extras     json.RawMessage `json:"extras,omitempty"`
}

type gltfPrimitive struct {
	Attributes map[string]int   `json:"attributes"`
	Indices    *int             `json:"indices,omitempty"`
	Material   *int             `json:"material,omitempty"`
	Mode       *int             `json:"mode,omitempty"`
	Targets    []map[string]int `json:"targets,omitempty"`
}

type gltfSkin struct {
	Name                string `json:"name,omitempty"`
	InverseBindMatrices *int   `json:"inverseBindMatrices,omitempty"`
	Skeleton            *int   `json:"skeleton,omitempty"`
	Joints              []int  `json:"joints"`
}

type gltfAnimation struct {
	Name     string                 `json:"name,omitempty"`
	Channels []gltfChannel          `json:"channels"`
	Samplers []gltfAnimationSampler `json:"samplers"`
}

type gltfChannel struct {
	Sampler int        `json:"sampler"`
	Target  gltfTarget `json:"target"`
}

type gltfTarget struct {
	Node *int   `json:"node,omitempty"`
	Path string `json:"path"`
}

type gltfAnimationSampler struct {
	Input         int    `json:"input"`
	Output        int    `json:"output"`
	Interpolation string `json:"interpolation,omitempty"`
}

type gltfMaterial struct {
	Name             string           `json:"name,omitempty"`
	PBR              gltfPBR          `json:"pbrMetallicRoughness,omitzero"`
	NormalTexture    *gltfTextureInfo `json:"normalTexture,omitempty"`
	OcclusionTexture *gltfTextureInfo `json:"occlusionTexture,omitempty"`
	EmissiveTexture  *gltfTextureInfo `json:"emissiveTexture,omitempty"`
	EmissiveFactor   [3]float32       `json:"emissiveFactor,omitzero"`
	AlphaMode        string           `json:"alphaMode,omitempty"`
	AlphaCutoff      *float32         `json:"alphaCutoff,omitempty"`
	DoubleSided      bool             `json:"doubleSided,omitempty"`
	Extensions       jsonObject       `json:"extensions,omitempty"`
	Extras           json.RawMessage  `json:"extras,omitempty"`
}

type gltfPBR struct {
	BaseColorFactor          *[4]float32      `json:"baseColorFactor,omitempty"`
	BaseColorTexture         *gltfTextureInfo `json:"baseColorTexture,omitempty"`
	MetallicFactor           *float32         `json:"metallicFactor,omitempty"`
	RoughnessFactor          *float32         `json:"roughnessFactor,omitempty"`
	MetallicRoughnessTexture *gltfTextureInfo `json:"metallicRoughnessTexture,omitempty"`
}

type gltfTextureInfo struct {
	Index      int                       `json:"index"`
	TexCoord   int                       `json:"texCoord,omitempty"`
	Scale      *float32                  `json:"scale,omitempty"`    // of normals
	Strength   *float32                  `json:"strength,omitempty"` // of occlusion
	Extensions gltfTextureInfoExtensions `json:"extensions,omitzero"`
}

type gltfTextureInfoExtensions struct {
	Transform *gltfTextureTransform `json:"KHR_texture_transform,omitempty"`
}

type gltfTextureTransform struct {
	Offset   mgl32.Vec2  `json:"offset,omitzero"`
	Rotation float32     `json:"rotation,omitempty"`
	Scale    *mgl32.Vec2 `json:"scale,omitempty"`
	TexCoord *int        `json:"texCoord,omitempty"`
}

type gltfTexture struct {
	Sampler    *int                  `json:"sampler,omitempty"`
	Source     *int                  `json:"source,omitempty"`
	Extensions gltfTextureExtensions `json:"extensions,omitzero"`
}

type gltfTextureExtensions struct {
	WebP *gltfTextureSource `json:"EXT_texture_webp,omitempty"`
}

type gltfTextureSource struct {
	Source int `json:"source"`
}

type gltfSampler struct {
	MagFilter int `json:"magFilter,omitempty"`
	MinFilter int `json:"minFilter,omitempty"`
	WrapS     int `json:"wrapS,omitempty"`
	WrapT     int `json:"wrapT,omitempty"`
}

type gltfImage struct {
	Name       string `json:"name,omitempty"`
	URI        string `json:"uri,omitempty"`
	MimeType   string `json:"mimeType,omitempty"`
	BufferView *int   `json:"bufferView,omitempty"`
}

type gltfAccessor struct {
	BufferView    *int        `json:"bufferView,omitempty"`
	ByteOffset    int         `json:"byteOffset,omitempty"`
	ComponentType int         `json:"componentType"`
	Normalized    bool        `json:"normalized,omitempty"`
	Count         int         `json:"count"`
	Type          string      `json:"type"`
	Min           []float64   `json:"min,omitempty"`
	Max           []float64   `json:"max,omitempty"`
	Sparse        *gltfSparse `json:"sparse,omitempty"`
}

type gltfSparse struct {
	Count   int            `json:"count"`
	Indices gltfSparsePart `json:"indices"`
	Values  gltfSparsePart `json:"values"`
}

type gltfSparsePart struct {
	BufferView    int `json:"bufferView"`
	ByteOffset    int `json:"byteOffset,omitempty"`
	ComponentType int `json:"componentType,omitempty"`
}

type gltfBufferView struct {
	Buffer     int `json:"buffer"`
	ByteOffset int `json:"byteOffset,omitempty"`
	ByteLength int `json:"byteLength"`
	ByteStride int `json:"byteStride,omitempty"`
	Target     int `json:"target,omitempty"`

	Extensions gltfViewExtensions `json:"extensions,omitzero"`
}

type gltfViewExtensions struct {
	Meshopt      *gltfCompressedView `json:"KHR_meshopt_compression,omitempty"`
	OlderMeshopt *gltfCompressedView `json:"EXT_meshopt_compression,omitempty"`
}

type gltfCompressedView struct {
	Buffer     int `json:"buffer"`
	ByteOffset int `json:"byteOffset"`
	ByteLength int `json:"byteLength"`
	meshopt.Layout
}

type gltfBuffer struct {
	URI        string `json:"uri,omitempty"`
	ByteLength int    `json:"byteLength"`
}
