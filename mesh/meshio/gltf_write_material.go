package meshio

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/sunder/sunder/internal/geom"
	"github.com/sunder/sunder/mesh"
)

// The filters that are written when a texture isn't pixelated. Left out, they are up to the viewer.
const (
	gltfSmooth          = 9729
	gltfSmoothMipmapped = 9987
)

func hasAnyTexture(m mesh.Material) bool {
	return cmp.Or(m.Texture, m.NormalTexture, m.MetallicRoughnessTexture, m.OcclusionTexture, m.EmissiveTexture) != nil
}

func (w *gltfWriter) material(m mesh.Material) (int, error) {
	if index, done := w.materials[m]; done {
		return index, nil
	}
	written := materialFactors(m)
	for _, slot := range []struct {
		texture *mesh.Texture
		info    **gltfTextureInfo
	}{
		{m.Texture, &written.PBR.BaseColorTexture}, {m.MetallicRoughnessTexture, &written.PBR.MetallicRoughnessTexture},
		{m.NormalTexture, &written.NormalTexture}, {m.OcclusionTexture, &written.OcclusionTexture},
		{m.EmissiveTexture, &written.EmissiveTexture},
	} {
		if slot.texture == nil {
			continue
		}
		index, err := w.texture(slot.texture)
		if err != nil {
			return 0, fmt.Errorf("the texture %q: %w", slot.texture.Name, err)
		}
		*slot.info = &gltfTextureInfo{Index: index}
	}
	if written.Extensions.EmissiveStrength != nil {
		enlistOnce(&w.doc.ExtensionsUsed, "KHR_materials_emissive_strength")
	}
	index := enlist(&w.doc.Materials, written)
	w.materials[m] = index
	return index, nil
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
	strength := max(1, m.Emissive[0], m.Emissive[1], m.Emissive[2])
	for i, channel := range m.Emissive {
		written.EmissiveFactor[i] = share(channel / strength)
	}
	if strength > 1 {
		written.Extensions.EmissiveStrength = &gltfEmissiveStrength{Strength: &strength}
	}
	if m.AlphaCutoff > 0 {
		written.AlphaMode, written.AlphaCutoff = "MASK", &m.AlphaCutoff
	} else if m.Blend || m.Color[3] < 1 {
		written.AlphaMode = "BLEND"
	}
	if m.Interior {
		written.Extras = json.RawMessage(`{"interior":true}`)
	}
	return written
}

func (w *gltfWriter) texture(t *mesh.Texture) (int, error) {
	if index, done := w.textures[t]; done {
		return index, nil
	}
	source, err := w.image(t)
	if err != nil {
		return 0, err
	}
	wraps := map[mesh.Wrap]int{mesh.Clamp: gltfClamp, mesh.Mirror: gltfMirror}
	sampler := gltfSampler{MagFilter: gltfSmooth, MinFilter: gltfSmoothMipmapped, WrapS: wraps[t.Wrap[0]], WrapT: wraps[t.Wrap[1]]}
	if t.Pixelated {
		sampler.MagFilter = gltfNearest
	}
	w.textures[t] = enlist(&w.doc.Textures, gltfTexture{Source: &source, Sampler: new(enlistOnce(&w.doc.Samplers, sampler))})
	return w.textures[t], nil
}

func enlistOnce[T comparable](list *[]T, item T) int {
	if at := slices.Index(*list, item); at >= 0 {
		return at
	}
	return enlist(list, item)
}
