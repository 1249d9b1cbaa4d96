package meshio

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/mesh"
)

// The filters that are written when a texture isn't pixelated. Left out, they are up to the viewer.
const (
	gltfSmooth          = 9729
	gltfSmoothMipmapped = 9987
)

// texturesOf returns all that a material uses.
func texturesOf(m *mesh.Material) []*mesh.Texture {
	all := []*mesh.Texture{m.Texture, m.MetallicRoughnessTexture, m.NormalTexture, m.OcclusionTexture, m.EmissiveTexture}
	if m.Extensions != nil {
		all = append(all, m.Extensions.Textures...)
	}
	return slices.DeleteFunc(all, func(t *mesh.Texture) bool { return t == nil })
}

func (w *gltfWriter) material(m mesh.Material) (int, error) {
	if index, done := w.materials[m]; done {
		return index, nil
	}
	for _, t := range texturesOf(&m) {
		if err := w.texture(t); err != nil {
			return 0, fmt.Errorf("the texture %q: %w", t.Name, err)
		}
	}
	written := materialFactors(m)
	written.PBR.BaseColorTexture, written.PBR.MetallicRoughnessTexture = w.textureInfo(m.Texture), w.textureInfo(m.MetallicRoughnessTexture)
	written.NormalTexture, written.OcclusionTexture = w.textureInfo(m.NormalTexture), w.textureInfo(m.OcclusionTexture)
	written.EmissiveTexture = w.textureInfo(m.EmissiveTexture)
	if m.NormalTexture != nil {
		written.NormalTexture.Scale = statedFactor(m.NormalScale)
	}
	if m.OcclusionTexture != nil {
		written.OcclusionTexture.Strength = statedFactor(min(m.OcclusionStrength, 1))
	}
	if err := cmp.Or(w.materialExtensions(&written, &m), materialExtras(&written, &m)); err != nil {
		return 0, fmt.Errorf("the material %q: %w", m.Name, err)
	}
	index := enlist(&w.doc.Materials, written)
	w.materials[m] = index
	return index, nil
}

// statedFactor undoes [factorOf].
func statedFactor(factor float32) *float32 {
	switch factor {
	case 0:
		return nil
	case nearlyZero:
		return new(float32)
	}
	return &factor
}

// glowStrength is the part of an emissive colour that glTF's own factor, which stops at one, can't hold.
func glowStrength(m *mesh.Material) float32 {
	return max(1, m.Emissive[0], m.Emissive[1], m.Emissive[2])
}

func (w *gltfWriter) materialExtensions(written *gltfMaterial, m *mesh.Material) error {
	all := jsonObject{}
	if m.Extensions != nil && m.Extensions.JSON != "" {
		if err := json.Unmarshal([]byte(m.Extensions.JSON), &all); err != nil || all == nil {
			return errors.New("its extensions are not a JSON object")
		}
		eachTextureInfo(all, func(info gltfTextureInfo, whole jsonObject) jsonObject {
			texture, err := gltfItem(m.Extensions.Textures, "textures", info.Index)
			if err != nil || *texture == nil {
				return nil
			}
			return withTexture(whole, *w.textureInfo(*texture))
		})
	}
	extension := func(name string) jsonObject {
		fields, _ := all[name].(jsonObject)
		if fields == nil {
			fields = jsonObject{}
			all[name] = fields
		}
		return fields
	}
	if strength := glowStrength(m); strength > 1 {
		extension(gltfGlow)["emissiveStrength"] = strength
	}
	if m.Transmission > 0 {
		extension(gltfTransmission)["transmissionFactor"] = min(m.Transmission, 1)
	}
	if m.Unlit {
		extension(gltfUnlit)
	}
	for _, name := range slices.Sorted(maps.Keys(all)) {
		enlistOnce(&w.doc.ExtensionsUsed, name)
	}
	written.Extensions = all
	return nil
}

func materialExtras(written *gltfMaterial, m *mesh.Material) (err error) {
	const mark = `{"interior":true}`
	written.Extras = json.RawMessage(m.Extras)
	switch {
	case m.Extras != "" && !json.Valid(written.Extras):
		err = errors.New("its extras are not JSON")
	case m.Interior && m.Extras == "":
		written.Extras = json.RawMessage(mark)
	case m.Interior:
		written.Extras, err = mergedExtras(written.Extras, json.RawMessage(mark))
	}
	return err
}

func materialFactors(m mesh.Material) gltfMaterial {
	share := func(x float32) float32 { return geom.Clamp(x, 0, 1) }
	written := gltfMaterial{
		Name: m.Name, DoubleSided: m.DoubleSided,
		PBR: gltfPBR{
			BaseColorFactor: &[4]float32{share(m.Color[0]), share(m.Color[1]), share(m.Color[2]), share(m.Color[3])},
			MetallicFactor:  new(share(m.Metallic)), RoughnessFactor: new(share(m.Roughness)),
		},
	}
	for i, channel := range m.Emissive {
		written.EmissiveFactor[i] = share(channel / glowStrength(&m))
	}
	if m.AlphaCutoff > 0 {
		written.AlphaMode, written.AlphaCutoff = "MASK", &m.AlphaCutoff
	} else if m.Blend || m.Color[3] < 1 {
		written.AlphaMode = "BLEND"
	}
	return written
}

// textureInfo refers to a texture that has been written, or is nil for nil.
func (w *gltfWriter) textureInfo(t *mesh.Texture) *gltfTextureInfo {
	if t == nil {
		return nil
	}
	info := &gltfTextureInfo{Index: w.textures[t], TexCoord: t.UVSet}
	if t.Transform == (mesh.UVTransform{}) {
		return info
	}
	transform := &gltfTextureTransform{Offset: t.Transform.Offset, Rotation: t.Transform.Rotation}
	if t.Transform.Scale != (mgl32.Vec2{}) {
		transform.Scale = &t.Transform.Scale
	}
	info.Extensions.Transform = transform
	enlistOnce(&w.doc.ExtensionsUsed, "KHR_texture_transform")
	return info
}

func (w *gltfWriter) texture(t *mesh.Texture) error {
	if _, done := w.textures[t]; done {
		return nil
	}
	if t.UVSet < 0 || t.UVSet >= mesh.MaxUVSets {
		return fmt.Errorf("it follows UV set %d; the limit is %d sets", t.UVSet, mesh.MaxUVSets)
	}
	source, err := w.image(t)
	if err != nil {
		return err
	}
	wraps := map[mesh.Wrap]int{mesh.Clamp: gltfClamp, mesh.Mirror: gltfMirror}
	sampler := gltfSampler{MagFilter: gltfSmooth, MinFilter: gltfSmoothMipmapped, WrapS: wraps[t.Wrap[0]], WrapT: wraps[t.Wrap[1]]}
	if t.Pixelated {
		sampler.MagFilter = gltfNearest
	}
	w.textures[t] = enlist(&w.doc.Textures, gltfTexture{Source: &source, Sampler: new(enlistOnce(&w.doc.Samplers, sampler))})
	return nil
}

func enlistOnce[T comparable](list *[]T, item T) int {
	if at := slices.Index(*list, item); at >= 0 {
		return at
	}
	return enlist(list, item)
}
