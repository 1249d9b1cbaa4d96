package meshio

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/geom"
	"github.com/sunder/sunder/mesh"
)

// The materials of primitives that name none.
const (
	gltfNoMaterial    = -1
	gltfWhiteMaterial = -2 // leaves vertex colours as they are
)

// clearestGlass is the alpha of a material that transmits all light, which would otherwise be invisible.
const clearestGlass = 0.25

type gltfSampledImage struct {
	image   *mesh.Texture
	sampler gltfSampler
}

// gltfMapping says which UVs a material uses, and how it moves them.
type gltfMapping struct {
	set   int
	moved bool
	u, v  geom.Vec // the factors of u, v and 1
}

func (m *gltfMapping) apply(u, v float64) mgl32.Vec2 {
	if uv := geom.V(u, v, 1); m.moved {
		u, v = m.u.Dot(uv), m.v.Dot(uv)
	}
	return mgl32.Vec2{float32(u), float32(v)}
}

func (m *gltfMaterial) baseTexture() *gltfTextureInfo {
	if old := m.Extensions.SpecularGlossiness; old != nil {
		return cmp.Or(old.DiffuseTexture, m.PBR.BaseColorTexture)
	}
	return m.PBR.BaseColorTexture
}

// mapping follows the texture that shows most, as a mesh has one set of UVs.
func (m *gltfMaterial) mapping() gltfMapping {
	info := cmp.Or(m.baseTexture(), m.EmissiveTexture, m.NormalTexture, m.PBR.MetallicRoughnessTexture, m.OcclusionTexture, &gltfTextureInfo{})
	return info.mapping()
}

func (info *gltfTextureInfo) mapping() gltfMapping {
	t := info.Extensions.Transform
	if t == nil {
		return gltfMapping{set: info.TexCoord}
	}
	scale := gltfOr(t.Scale, [2]float64{1, 1})
	sin, cos := math.Sincos(t.Rotation)
	return gltfMapping{
		set: gltfOr(t.TexCoord, info.TexCoord), moved: true,
		u: geom.V(cos*scale[0], sin*scale[1], t.Offset[0]), v: geom.V(-sin*scale[0], cos*scale[1], t.Offset[1]),
	}
}

// gltfShading is a material that has been read.
type gltfShading struct{ mesh.Material }

// materials returns those that the parts use and the interior ones, which cuts will want, with where each went.
func (r *gltfReader) materials(parts []*gltfPart) (materials []mesh.Material, slots map[int]uint16, err error) {
	kept := slices.Clone(r.interiors)
	for _, part := range parts {
		kept = append(kept, part.material)
	}
	slices.Sort(kept)
	slots = map[int]uint16{}
	for _, index := range slices.Compact(kept) {
		if len(materials) == mesh.MaxMaterials {
			return nil, nil, fmt.Errorf("materials[%d] is past the limit of %d materials", index, mesh.MaxMaterials)
		}
		slots[index] = uint16(enlist(&materials, r.shadingOf(index).Material))
	}
	return materials, slots, nil
}

func (r *gltfReader) shadingOf(index int) *gltfShading {
	switch {
	case index == gltfNoMaterial:
		return &gltfShading{Material: mesh.DefaultMaterial()}
	case index == gltfWhiteMaterial:
		return &gltfShading{Material: untinted()}
	case r.shading[index] == nil:
		r.shading[index] = &gltfShading{r.material(&r.doc.Materials[index])}
	}
	return r.shading[index]
}

func (r *gltfReader) material(from *gltfMaterial) mesh.Material {
	texture := func(info *gltfTextureInfo) *mesh.Texture {
		if info == nil {
			return nil
		}
		if info.mapping().set != from.mapping().set {
			r.warn("textures[%d] was left out: it needs a second set of UVs", info.Index)
			return nil
		}
		texture, err := r.sampledTexture(info.Index)
		if err != nil {
			r.warn("textures[%d] was left out: %v", info.Index, err)
		}
		return texture
	}
	m := mesh.Material{
		Name: from.Name, Color: gltfOr(from.PBR.BaseColorFactor, [4]float32{1, 1, 1, 1}),
		Metallic: gltfOr(from.PBR.MetallicFactor, 1), Roughness: gltfOr(from.PBR.RoughnessFactor, 1),
		Emissive: from.EmissiveFactor, DoubleSided: from.DoubleSided, Interior: gltfFlag(from.Extras, "interior"),
		Texture: texture(from.baseTexture()), MetallicRoughnessTexture: texture(from.PBR.MetallicRoughnessTexture),
		NormalTexture: texture(from.NormalTexture), OcclusionTexture: texture(from.OcclusionTexture), EmissiveTexture: texture(from.EmissiveTexture),
	}
	if old := from.Extensions.SpecularGlossiness; old != nil {
		m.Color, m.Metallic, m.Roughness = gltfOr(old.DiffuseFactor, [4]float32{1, 1, 1, 1}), 0, 1-gltfOr(old.GlossinessFactor, 1)
	}
	if glow := from.Extensions.EmissiveStrength; glow != nil {
		m.Emissive = m.Emissive.Mul(gltfOr(glow.Strength, 1))
	}
	for _, share := range []*float32{&m.Color[0], &m.Color[1], &m.Color[2], &m.Color[3], &m.Metallic, &m.Roughness} {
		*share = geom.Clamp(*share, 0, 1)
	}
	switch from.AlphaMode {
	case "BLEND":
		m.Blend = m.Color[3] == 1
	case "MASK":
		m.AlphaCutoff = max(gltfOr(from.AlphaCutoff, 0.5), 0)
	default:
		m.Color[3] = 1
	}
	if glass := from.Extensions.Transmission; glass != nil {
		m.Color[3] *= 1 - (1-clearestGlass)*geom.Clamp(glass.Factor, 0, 1)
	}
	return m
}

// sampledTexture is nil, with no error, if the image's fault has been reported already.
func (r *gltfReader) sampledTexture(index int) (*mesh.Texture, error) {
	from, err := gltfItem(r.doc.Textures, "textures", index)
	if err != nil {
		return nil, err
	}
	source := from.Source
	if webp := from.Extensions.WebP; source == nil && webp != nil { // a plain image suits more readers of what we write
		source = &webp.Source
	}
	if source == nil {
		return nil, errors.New("it has no image in a supported format")
	}
	if _, tried := r.images[*source]; !tried {
		if r.images[*source], err = r.image(*source); err != nil {
			return nil, fmt.Errorf("images[%d]: %w", *source, err)
		}
	}
	key := gltfSampledImage{image: r.images[*source]}
	if from.Sampler != nil {
		sampler, err := gltfItem(r.doc.Samplers, "samplers", *from.Sampler)
		if err != nil {
			return nil, err
		}
		key.sampler = *sampler
	}
	if key.image != nil && r.sampled[key] == nil {
		wraps, texture := map[int]mesh.Wrap{gltfClamp: mesh.Clamp, gltfMirror: mesh.Mirror}, *key.image
		texture.Wrap = [2]mesh.Wrap{wraps[key.sampler.WrapS], wraps[key.sampler.WrapT]}
		texture.Pixelated = key.sampler.MagFilter == gltfNearest
		r.sampled[key] = &texture
	}
	return r.sampled[key], nil
}

func (r *gltfReader) image(index int) (*mesh.Texture, error) {
	image, err := gltfItem(r.doc.Images, "images", index)
	if err != nil {
		return nil, err
	}
	var content []byte
	switch {
	case image.BufferView != nil:
		content, _, err = r.view(*image.BufferView)
	case isDataURI(image.URI):
		content, err = decodeDataURI(image.URI)
	case image.URI != "":
		return r.texture(r.name, r.fileOfURI(image.URI)), nil
	default:
		err = errors.New("it has no data")
	}
	if err != nil {
		return nil, err
	}
	if len(content) > maxTextureBytes {
		return nil, fmt.Errorf("it has %d bytes; the limit is %d MiB", len(content), maxTextureBytes>>20)
	}
	kind, err := imageFormat(content)
	if err != nil {
		return nil, err
	}
	name, extension := fileName(image.Name, fmt.Sprintf("image%d", index)), "."+strings.Replace(kind, "jpeg", "jpg", 1)
	if lower := strings.ToLower(name); !strings.HasSuffix(lower, extension) && !strings.HasSuffix(lower, "."+kind) {
		name += extension
	}
	// A copy lets the rest of the file be freed. Images that overlap could make copies without end, so they share it.
	if r.imageBytes += len(content); image.BufferView != nil && r.imageBytes <= r.size {
		content = append([]byte(nil), content...)
	}
	return &mesh.Texture{Name: name, Data: content}, nil
}
