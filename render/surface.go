package render

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/mesh"
)

// The maps of a material, in the order of maps.glsl.
const (
	colorMap = iota
	emissiveMap
	normalMap
	metalRoughMap
	occlusionMap
	mapCount
)

// surface is the part of a material that takes GL state of its own. The rest is in its vertices,
// so that materials which differ only in colour or finish are drawn together.
type surface struct {
	maps                           [mapCount]*mesh.Texture
	normalScale, occlusionStrength float32

	interior bool
	glass    bool
	cutout   bool // what is too faint is left out
	blended  bool // its texture is see-through in places
	glows    bool
	unlit    bool
}

// drawable returns a material without the maps that can't be decoded, nor the metal and glow that only they would confine.
func drawable(m mesh.Material) mesh.Material {
	if m.MetallicRoughnessTexture.OnlyKTX2() {
		m.Metallic = 0
	}
	if m.EmissiveTexture.OnlyKTX2() {
		m.Emissive = [3]float32{}
	}
	for _, slot := range [...]**mesh.Texture{&m.Texture, &m.NormalTexture, &m.MetallicRoughnessTexture, &m.OcclusionTexture, &m.EmissiveTexture} {
		if (*slot).OnlyKTX2() {
			*slot = nil
		}
	}
	return m
}

// surfaceOf leaves out the maps of faces that have no UVs.
func surfaceOf(m *mesh.Material, mapped bool) surface {
	s := surface{interior: m.Interior, cutout: m.AlphaCutoff > 0, unlit: m.Unlit}
	s.glass = opacity(m) < 1 && !s.cutout
	s.glows = packEmission(m) != 0 && !m.Unlit && (mapped || m.EmissiveTexture == nil)
	if !mapped {
		return s
	}
	s.maps[colorMap] = m.Texture
	s.blended = m.Blend && m.Texture != nil && !s.cutout
	if m.Unlit {
		return s
	}
	s.maps[normalMap] = m.NormalTexture
	s.maps[metalRoughMap] = m.MetallicRoughnessTexture
	s.maps[occlusionMap] = m.OcclusionTexture
	if s.glows {
		s.maps[emissiveMap] = m.EmissiveTexture
	}
	s.normalScale = cmp.Or(m.NormalScale, 1)
	s.occlusionStrength = cmp.Or(m.OcclusionStrength, 1)
	return s
}

// secondUVSet returns the set that vertices carry beside the first, or zero if no map follows another.
func (s *surface) secondUVSet() int {
	for _, texture := range s.maps {
		if texture != nil && texture.UVSet > 0 {
			return texture.UVSet
		}
	}
	return 0
}

// opacity counts transmission, which leaves enough of a surface for it to be seen.
func opacity(m *mesh.Material) float32 {
	const clearest = 0.85
	passed := saturate(m.Transmission)
	if m.MetallicRoughnessTexture == nil {
		passed *= 1 - saturate(m.Metallic)
	}
	return m.Color[3] * (1 - clearest*passed)
}

// packEmission gives five bits to the root of each channel.
func packEmission(m *mesh.Material) (packed int16) {
	for i, c := range m.Emissive {
		packed |= int16(sqrt(saturate(c))*31+0.5) << (5 * i)
	}
	return packed
}

// packFinish returns metallic, roughness, interior and alpha cutoff.
func packFinish(m *mesh.Material) [4]uint8 {
	finish := [4]uint8{uint8(saturate(m.Metallic) * math.MaxUint8), uint8(saturate(m.Roughness) * math.MaxUint8)}
	if m.Interior {
		finish[2] = math.MaxUint8
	}
	finish[3] = uint8(math.Ceil(float64(saturate(m.AlphaCutoff) * math.MaxUint8)))
	return finish
}

func saturate(x float32) float32 { return mgl32.Clamp(x, 0, 1) }

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }
