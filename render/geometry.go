package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/mesh"
)

// vertex is the arena's layout. It carries its material and its piece's slot,
// because OpenGL 4.1 doesn't tell a shader which draw of a multi-draw it is in.
type vertex struct {
	position mgl32.Vec3
	normal   [4]int16 // the last is the emissive colour, five bits a channel
	uv       mgl32.Vec2
	color    [4]uint16
	finish   [4]uint8 // metallic, roughness, interior, alpha cutoff
	slot     uint32
}

// part is the triangles of one material.
type part struct {
	indices  span // within its geometry, and in the arena once uploaded
	texture  *mesh.Texture
	interior bool
	glass    bool
	cutout   bool // what is too faint is left out
	glows    bool
	blended  bool // its texture is see-through in places
}

// outline is what drawing needs to know of a mesh once its triangles are uploaded.
type outline struct {
	parts  []part
	bounds bounds
	bones  []bone
	joints int  // how long a pose must be; zero if the mesh is rigid
	open   bool // its back faces can be seen
	sloped bool // some face looks up, but not straight up
}

// geometry is a mesh in the form that is uploaded.
type geometry struct {
	outline
	vertices   []vertex
	indices    []uint32
	influences []influence // per vertex, if the mesh is skinned
}

func pack(m *mesh.Mesh) geometry {
	data := m.Triangles()
	low, high := m.Bounds()
	g := geometry{
		outline:  outline{bounds: box{low, high}.bounds(), open: !m.Closed()},
		vertices: make([]vertex, 0, len(data.Positions)),
		indices:  make([]uint32, 0, len(data.Indices)),
	}
	// One more than the latest copy of each position: materials can't share vertices.
	copies := make([]uint32, len(data.Positions))
	boneOf := map[uint16]int{}
	for first, faces := 0, len(data.Indices)/3; first < faces; {
		material, end := materialRun(&data, first)
		partStart, emission := uint32(len(g.vertices)), packEmission(material)
		for _, index := range data.Indices[3*first : 3*end] {
			if copies[index] <= partStart {
				g.vertices = append(g.vertices, packVertex(&data, index, material, emission))
				if data.Joints != nil {
					g.addInfluence(&data, index, boneOf)
				}
				copies[index] = uint32(len(g.vertices))
				g.sloped = g.sloped || data.Normals[index][1] > 0.05 && data.Normals[index][1] < 0.999
			}
			g.indices = append(g.indices, copies[index]-1)
		}
		p := part{indices: span{3 * first, 3 * (end - first)}, interior: material.Interior, cutout: material.AlphaCutoff > 0}
		p.glass, p.glows = material.Color[3] < 1 && !p.cutout, emission != 0
		if data.UVs != nil {
			p.texture = material.Texture
			p.blended = material.Blend && p.texture != nil && !p.cutout
		}
		g.parts, first = append(g.parts, p), end
	}
	return g
}

// materialRun returns the material of a face, and the next face that has another.
func materialRun(data *mesh.Data, first int) (*mesh.Material, int) {
	if data.FaceMaterials == nil {
		return &data.Materials[0], len(data.Indices) / 3
	}
	end := first
	for end < len(data.FaceMaterials) && data.FaceMaterials[end] == data.FaceMaterials[first] {
		end++
	}
	return &data.Materials[data.FaceMaterials[first]], end
}

// packEmission leaves out a glow that a texture masks, which would otherwise cover the whole surface.
func packEmission(material *mesh.Material) (packed int16) {
	if material.EmissiveTexture != nil {
		return 0
	}
	for i, c := range material.Emissive {
		packed |= int16(sqrt(saturate(c))*31+0.5) << (5 * i)
	}
	return packed
}

func packVertex(data *mesh.Data, index uint32, material *mesh.Material, emission int16) vertex {
	v := vertex{position: data.Positions[index], normal: [4]int16{3: emission}}
	for i, n := range data.Normals[index] {
		v.normal[i] = int16(mgl32.Clamp(n, -1, 1) * math.MaxInt16)
	}
	if data.UVs != nil {
		v.uv = data.UVs[index]
	}
	for i, c := range material.Color {
		if data.Colors != nil && i < 3 {
			c *= data.Colors[index][i]
		}
		v.color[i] = uint16(saturate(c) * math.MaxUint16)
	}
	v.finish = [4]uint8{uint8(saturate(material.Metallic) * math.MaxUint8), uint8(saturate(material.Roughness) * math.MaxUint8)}
	v.finish[3] = uint8(math.Ceil(float64(saturate(material.AlphaCutoff) * math.MaxUint8)))
	if material.Interior {
		v.finish[2] = math.MaxUint8
	}
	return v
}

func saturate(x float32) float32 { return mgl32.Clamp(x, 0, 1) }

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }
