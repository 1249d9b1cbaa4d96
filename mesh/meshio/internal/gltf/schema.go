package gltf

import (
	"encoding/json"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/mesh"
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
	componentByte          = 5120
	componentUnsignedByte  = 5121
	componentShort         = 5122
	componentUnsignedShort = 5123
	componentUnsignedInt   = 5125
	componentFloat         = 5126
)

// Primitive modes. Those below are points and lines.
const (
	modeTriangles = 4
	modeStrip     = 5
	modeFan       = 6
)

// Sampler settings. The default is to repeat.
const (
	filterNearest = 9728
	wrapClamp     = 33071
	wrapMirror    = 33648
)

type document struct {
	Asset              assetJSON              `json:"asset"`
	ExtensionsUsed     []string               `json:"extensionsUsed,omitempty"`
	ExtensionsRequired []string               `json:"extensionsRequired,omitempty"`
	Scene              *int                   `json:"scene,omitempty"`
	Scenes             []sceneJSON            `json:"scenes,omitempty"`
	Nodes              []nodeJSON             `json:"nodes,omitempty"`
	Meshes             []meshJSON             `json:"meshes,omitempty"`
	Skins              []skinJSON             `json:"skins,omitempty"`
	Animations         []animationJSON        `json:"animations,omitempty"`
	Materials          []materialJSON         `json:"materials,omitempty"`
	Textures           []textureJSON          `json:"textures,omitempty"`
	Samplers           []samplerJSON          `json:"samplers,omitempty"`
	Images             []imageJSON            `json:"images,omitempty"`
	Accessors          []accessorJSON         `json:"accessors,omitempty"`
	BufferViews        []bufferViewJSON       `json:"bufferViews,omitempty"`
	Buffers            []bufferJSON           `json:"buffers,omitempty"`
	Extensions         documentExtensionsJSON `json:"extensions,omitzero"`
	Extras             json.RawMessage        `json:"extras,omitempty"`
}

type documentExtensionsJSON struct {
	Physics physicsShapesJSON `json:"OMI_physics_shape,omitzero"`
}

type assetJSON struct {
	Version    string          `json:"version"`
	MinVersion string          `json:"minVersion,omitempty"`
	Generator  string          `json:"generator,omitempty"`
	Copyright  string          `json:"copyright,omitempty"`
	Extras     json.RawMessage `json:"extras,omitempty"`
}

type sceneJSON struct {
	Name   string          `json:"name,omitempty"`
	Nodes  []int           `json:"nodes,omitempty"`
	Extras json.RawMessage `json:"extras,omitempty"`
}

type nodeJSON struct {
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
	Extensions  nodeExtensionsJSON `json:"extensions,omitzero"`
	Extras      json.RawMessage    `json:"extras,omitempty"`
}

type nodeExtensionsJSON struct {
	Instancing *instancingJSON  `json:"EXT_mesh_gpu_instancing,omitempty"`
	Body       *physicsBodyJSON `json:"OMI_physics_body,omitempty"`
	Shape      *colliderJSON    `json:"OMI_physics_shape,omitempty"` // in the first draft
	Visibility *visibilityJSON  `json:"KHR_node_visibility,omitempty"`
}

type visibilityJSON struct {
	Visible *bool `json:"visible,omitempty"`
}

type instancingJSON struct {
	Attributes map[string]int `json:"attributes"`
}

type meshJSON struct {
	Name       string          `json:"name,omitempty"`
	Primitives []primitiveJSON `json:"primitives"`
	Weights    []float64       `json:"weights,omitempty"`
	Extras     json.RawMessage `json:"extras,omitempty"`
}

type primitiveJSON struct {
	Attributes map[string]int          `json:"attributes"`
	Indices    *int                    `json:"indices,omitempty"`
	Material   *int                    `json:"material,omitempty"`
	Mode       *int                    `json:"mode,omitempty"`
	Targets    []map[string]int        `json:"targets,omitempty"`
	Extensions primitiveExtensionsJSON `json:"extensions,omitzero"`
}

type primitiveExtensionsJSON struct {
	Draco *dracoJSON `json:"KHR_draco_mesh_compression,omitempty"`
}

type dracoJSON struct {
	BufferView int            `json:"bufferView"`
	Attributes map[string]int `json:"attributes"`
}

type skinJSON struct {
	Name                string `json:"name,omitempty"`
	InverseBindMatrices *int   `json:"inverseBindMatrices,omitempty"`
	Skeleton            *int   `json:"skeleton,omitempty"`
	Joints              []int  `json:"joints"`
}

type animationJSON struct {
	Name     string                 `json:"name,omitempty"`
	Channels []channelJSON          `json:"channels"`
	Samplers []animationSamplerJSON `json:"samplers"`
}

type channelJSON struct {
	Sampler int        `json:"sampler"`
	Target  targetJSON `json:"target"`
}

type targetJSON struct {
	Node *int   `json:"node,omitempty"`
	Path string `json:"path"`
}

type animationSamplerJSON struct {
	Input         int    `json:"input"`
	Output        int    `json:"output"`
	Interpolation string `json:"interpolation,omitempty"`
}

type materialJSON struct {
	Name             string           `json:"name,omitempty"`
	PBR              pbrJSON          `json:"pbrMetallicRoughness,omitzero"`
	NormalTexture    *textureInfoJSON `json:"normalTexture,omitempty"`
	OcclusionTexture *textureInfoJSON `json:"occlusionTexture,omitempty"`
	EmissiveTexture  *textureInfoJSON `json:"emissiveTexture,omitempty"`
	EmissiveFactor   [3]float32       `json:"emissiveFactor,omitzero"`
	AlphaMode        string           `json:"alphaMode,omitempty"`
	AlphaCutoff      *float32         `json:"alphaCutoff,omitempty"`
	DoubleSided      bool             `json:"doubleSided,omitempty"`
	Extensions       jsonObject       `json:"extensions,omitempty"`
	Extras           json.RawMessage  `json:"extras,omitempty"`
}

type pbrJSON struct {
	BaseColorFactor          *[4]float32      `json:"baseColorFactor,omitempty"`
	BaseColorTexture         *textureInfoJSON `json:"baseColorTexture,omitempty"`
	MetallicFactor           *float32         `json:"metallicFactor,omitempty"`
	RoughnessFactor          *float32         `json:"roughnessFactor,omitempty"`
	MetallicRoughnessTexture *textureInfoJSON `json:"metallicRoughnessTexture,omitempty"`
}

type textureInfoJSON struct {
	Index      int                       `json:"index"`
	TexCoord   int                       `json:"texCoord,omitempty"`
	Scale      *float32                  `json:"scale,omitempty"`    // of normals
	Strength   *float32                  `json:"strength,omitempty"` // of occlusion
	Extensions textureInfoExtensionsJSON `json:"extensions,omitzero"`
}

type textureInfoExtensionsJSON struct {
	Transform *textureTransformJSON `json:"KHR_texture_transform,omitempty"`
}

type textureTransformJSON struct {
	Offset   mgl32.Vec2  `json:"offset,omitzero"`
	Rotation float32     `json:"rotation,omitempty"`
	Scale    *mgl32.Vec2 `json:"scale,omitempty"`
	TexCoord *int        `json:"texCoord,omitempty"`
}

type textureJSON struct {
	Sampler    *int                  `json:"sampler,omitempty"`
	Source     *int                  `json:"source,omitempty"`
	Extensions textureExtensionsJSON `json:"extensions,omitzero"`
}

type textureExtensionsJSON struct {
	WebP  *textureSourceJSON `json:"EXT_texture_webp,omitempty"`
	Basis *textureSourceJSON `json:"KHR_texture_basisu,omitempty"`
}

type textureSourceJSON struct {
	Source int `json:"source"`
}

type samplerJSON struct {
	MagFilter int `json:"magFilter,omitempty"`
	MinFilter int `json:"minFilter,omitempty"`
	WrapS     int `json:"wrapS,omitempty"`
	WrapT     int `json:"wrapT,omitempty"`
}

type imageJSON struct {
	Name       string `json:"name,omitempty"`
	URI        string `json:"uri,omitempty"`
	MimeType   string `json:"mimeType,omitempty"`
	BufferView *int   `json:"bufferView,omitempty"`
}

type accessorJSON struct {
	BufferView    *int        `json:"bufferView,omitempty"`
	ByteOffset    int         `json:"byteOffset,omitempty"`
	ComponentType int         `json:"componentType"`
	Normalized    bool        `json:"normalized,omitempty"`
	Count         int         `json:"count"`
	Type          string      `json:"type"`
	Min           []float64   `json:"min,omitempty"`
	Max           []float64   `json:"max,omitempty"`
	Sparse        *sparseJSON `json:"sparse,omitempty"`
}

type sparseJSON struct {
	Count   int            `json:"count"`
	Indices sparsePartJSON `json:"indices"`
	Values  sparsePartJSON `json:"values"`
}

type sparsePartJSON struct {
	BufferView    int `json:"bufferView"`
	ByteOffset    int `json:"byteOffset,omitempty"`
	ComponentType int `json:"componentType,omitempty"`
}

type bufferViewJSON struct {
	Buffer     int `json:"buffer"`
	ByteOffset int `json:"byteOffset,omitempty"`
	ByteLength int `json:"byteLength"`
	ByteStride int `json:"byteStride,omitempty"`
	Target     int `json:"target,omitempty"`

	Extensions viewExtensionsJSON `json:"extensions,omitzero"`
}

type viewExtensionsJSON struct {
	Meshopt      *compressedViewJSON `json:"KHR_meshopt_compression,omitempty"`
	OlderMeshopt *compressedViewJSON `json:"EXT_meshopt_compression,omitempty"`
}

type compressedViewJSON struct {
	Buffer     int `json:"buffer"`
	ByteOffset int `json:"byteOffset"`
	ByteLength int `json:"byteLength"`
	meshopt.Layout
}

type bufferJSON struct {
	URI        string `json:"uri,omitempty"`
	ByteLength int    `json:"byteLength"`
}

// The JSON of OMI_physics_body and OMI_physics_shape: https://github.com/omigroup/gltf-extensions
// Their first drafts, which Godot wrote until 4.2, are read too.

var (
	bodyKinds  = []string{mesh.Dynamic: "dynamic", mesh.Static: "static", mesh.Kinematic: "kinematic"}
	shapeKinds = []string{
		mesh.BoxCollider: "box", mesh.SphereCollider: "sphere", mesh.CapsuleCollider: "capsule",
		mesh.CylinderCollider: "cylinder", mesh.ConvexCollider: "convex", mesh.TriangleCollider: "trimesh",
	}
)

type physicsBodyJSON struct {
	motionJSON // in the first draft

	Motion   *motionJSON   `json:"motion,omitempty"`
	Collider *colliderJSON `json:"collider,omitempty"`
	Trigger  *colliderJSON `json:"trigger,omitempty"`
}

// motionJSON leaves the inertia to the engine, as Godot has no use for principal axes that are not the node's own.
type motionJSON struct {
	Type            string     `json:"type,omitempty"`
	Mass            float64    `json:"mass,omitempty"`
	LinearVelocity  [3]float64 `json:"linearVelocity,omitzero"`
	AngularVelocity [3]float64 `json:"angularVelocity,omitzero"`
}

// colliderJSON has no shape, or the shape −1, if it only gathers those of its descendants.
type colliderJSON struct {
	Shape *int `json:"shape,omitempty"`
}

type physicsShapesJSON struct {
	Shapes []physicsShapeJSON `json:"shapes"`
}

type physicsShapeJSON struct {
	measuresJSON // in the first draft

	Type     string        `json:"type"`
	Box      *measuresJSON `json:"box,omitempty"`
	Sphere   *measuresJSON `json:"sphere,omitempty"`
	Capsule  *measuresJSON `json:"capsule,omitempty"`
	Cylinder *measuresJSON `json:"cylinder,omitempty"`
	Convex   *measuresJSON `json:"convex,omitempty"`
	Trimesh  *measuresJSON `json:"trimesh,omitempty"`
}

// measures returns the field that holds those of a kind of shape.
func (s *physicsShapeJSON) measures(kind mesh.ColliderShape) **measuresJSON {
	return [...]**measuresJSON{&s.Box, &s.Sphere, &s.Capsule, &s.Cylinder, &s.Convex, &s.Trimesh}[kind]
}

type measuresJSON struct {
	Size         *[3]float64 `json:"size,omitempty"`
	Radius       *float64    `json:"radius,omitempty"`
	RadiusBottom *float64    `json:"radiusBottom,omitempty"`
	RadiusTop    *float64    `json:"radiusTop,omitempty"`
	Height       *float64    `json:"height,omitempty"`
	Mesh         *int        `json:"mesh,omitempty"`
}
