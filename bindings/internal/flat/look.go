package flat

import (
	"cmp"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/mesh"
)

// Look says how faces are drawn, in glTF's terms. It names its textures by their keys, and zero is none.
type Look struct {
	Key          uint32 // in [Changes] only
	Name         string
	Color        Color   // zero means light grey
	Metallic     float32 // 0 to 1
	Roughness    float32 // up to 1; in a definition, zero means 0.7
	Emissive     Vec3    // linear red, green and blue
	AlphaCutoff  float32 // what is less opaque than this is cut out
	Transmission float32 // the share of light that passes through
	Blend        bool    // the texture's alpha is see-through
	DoubleSided  bool
	Unlit        bool
	Interior     bool // it is for the faces that cuts expose

	Texture, NormalTexture, MetallicRoughnessTexture, OcclusionTexture, EmissiveTexture uint32

	NormalScale float32 // zero means 1
	Extras      string  // your own data, as JSON
}

// Wrap says what a texture shows past its edge.
type Wrap uint32

// Names follow [mesh.Wrap].
func (Wrap) Names() []string { return []string{"repeat", "clamp", "mirror"} }

// Texture is an image file, and how it is laid on a surface. The UV (0, 0) is its top left.
type Texture struct {
	Key          uint32 `wire:"required"` // any number but zero
	Name         string
	File         []byte `wire:"required"` // such as a PNG or a JPEG
	WrapU, WrapV Wrap
	Pixelated    bool
	Second       bool    // it follows the second UVs
	Scale        Vec2    // UVs are scaled, then turned, and then offset; zero means (1, 1)
	Rotation     float32 // radians
	Offset       Vec2
}

// Palette is a mesh's looks, and their textures.
type Palette struct {
	Looks    []Look // in a definition that has none, each group gets a plain one
	Textures []Texture
}

// Palette returns the looks that the mesh's groups refer to. Those of a piece start with its parent's, in the same order.
func (m *Mesh) Palette() (p Palette) {
	keys := map[*mesh.Texture]uint32{}
	p.Looks = each(m.native.Materials(), func(material mesh.Material) Look {
		return lookOf(material, func(texture *mesh.Texture) uint32 {
			if keys[texture] == 0 {
				keys[texture] = uint32(len(keys) + 1)
				p.Textures = append(p.Textures, textureOf(texture, keys[texture]))
			}
			return keys[texture]
		})
	})
	return p
}

// textureSlots pairs each of a look's keys with the material's texture.
func textureSlots(l *Look, m *mesh.Material) ([5]*uint32, [5]**mesh.Texture) {
	return [...]*uint32{&l.Texture, &l.NormalTexture, &l.MetallicRoughnessTexture, &l.OcclusionTexture, &l.EmissiveTexture},
		[...]**mesh.Texture{&m.Texture, &m.NormalTexture, &m.MetallicRoughnessTexture, &m.OcclusionTexture, &m.EmissiveTexture}
}

// lookOf asks for the key of each texture that can be drawn with the two sets of UVs that cross.
func lookOf(m mesh.Material, keyOf func(*mesh.Texture) uint32) Look {
	look := Look{
		Name: m.Name, Color: Color(m.Color), Metallic: m.Metallic, Roughness: m.Roughness, Emissive: m.Emissive,
		AlphaCutoff: m.AlphaCutoff, Transmission: m.Transmission, Blend: m.Blend, DoubleSided: m.DoubleSided,
		Unlit: m.Unlit, Interior: m.Interior, NormalScale: cmp.Or(m.NormalScale, 1), Extras: m.Extras,
	}
	keys, textures := textureSlots(&look, &m)
	for i, texture := range textures {
		if t := *texture; t != nil && t.UVSet <= 1 && !t.OnlyKTX2() {
			*keys[i] = keyOf(t)
		}
	}
	return look
}

func textureOf(t *mesh.Texture, key uint32) Texture {
	return Texture{
		Key: key, Name: t.Name, File: t.Data, WrapU: Wrap(t.Wrap[0]), WrapV: Wrap(t.Wrap[1]), Pixelated: t.Pixelated, Second: t.UVSet == 1,
		Scale: cmp.Or(t.Transform.Scale, Vec2{1, 1}), Rotation: t.Transform.Rotation, Offset: t.Transform.Offset,
	}
}

func (l Look) native(known map[uint32]*mesh.Texture) (mesh.Material, error) {
	m := mesh.Material{
		Name: l.Name, Color: cmp.Or(mgl32.Vec4(l.Color), mesh.DefaultMaterial().Color), Metallic: l.Metallic,
		Roughness: cmp.Or(l.Roughness, 0.7), Emissive: l.Emissive, AlphaCutoff: l.AlphaCutoff, Transmission: l.Transmission,
		Blend: l.Blend, DoubleSided: l.DoubleSided, Unlit: l.Unlit, Interior: l.Interior, NormalScale: l.NormalScale, Extras: l.Extras,
	}
	keys, textures := textureSlots(&l, &m)
	for i, key := range keys {
		if *key == 0 {
			continue
		}
		if *textures[i] = known[*key]; *textures[i] == nil {
			return m, fmt.Errorf("the look %q has the texture %d, which was not given", l.Name, *key)
		}
	}
	return m, nil
}

func (p *Palette) materials() (materials []mesh.Material, err error) {
	known := map[uint32]*mesh.Texture{}
	for _, t := range p.Textures {
		known[t.Key] = &mesh.Texture{
			Name: t.Name, Data: t.File, Wrap: [2]mesh.Wrap{mesh.Wrap(t.WrapU), mesh.Wrap(t.WrapV)}, Pixelated: t.Pixelated,
			Transform: mesh.UVTransform{Scale: t.Scale, Rotation: t.Rotation, Offset: t.Offset},
		}
		if t.Second {
			known[t.Key].UVSet = 1
		}
	}
	for _, look := range p.Looks {
		material, err := look.native(known)
		if err != nil {
			return nil, err
		}
		materials = append(materials, material)
	}
	return materials, nil
}
