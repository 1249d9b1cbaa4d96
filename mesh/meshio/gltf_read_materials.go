package meshio

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/mesh"
)

// The materials of primitives that name none.
const (
	gltfNoMaterial    = -1
	gltfWhiteMaterial = -2 // leaves vertex colours as they are
)

// gltfWorn is a material on a mesh of some scale, which is 1 unless the material has a thickness.
type gltfWorn struct {
	material int
	scale    float64
}

// worn gives a material the scale of a node, as a thickness is in the mesh's own units and that scale is about to be baked in.
func (r *gltfReader) worn(material int, world geom.Mat) gltfWorn {
	worn := gltfWorn{material, 1}
	if material < 0 || r.doc.Materials[material].Extensions[gltfVolume] == nil {
		return worn
	}
	if scale := math.Cbrt(math.Abs(world.Det())); geom.Finite(scale) {
		// Four digits can't be told from more, and leave few materials however many nodes there are.
		worn.scale, _ = strconv.ParseFloat(strconv.FormatFloat(scale, 'g', 4, 64), 64)
	}
	return worn
}

// materials returns those that the placements use and the interior ones, which cuts will want, with where each went.
func (r *gltfReader) materials(placements []gltfPlacement, place gltfPlacer) (materials []mesh.Material, slots map[gltfWorn]uint16, err error) {
	slots = map[gltfWorn]uint16{}
	used := map[int]bool{}
	for i := range placements {
		for _, part := range placements[i].mesh.parts {
			slots[r.worn(part.material, place(&placements[i], part, 0).Linear)] = 0
			used[part.material] = true
		}
	}
	for _, index := range r.interiors {
		if !used[index] {
			slots[r.worn(index, r.frame().Linear)] = 0
		}
	}
	inOrder := func(a, b gltfWorn) int {
		return cmp.Or(cmp.Compare(a.material, b.material), cmp.Compare(a.scale, b.scale))
	}
	for _, worn := range slices.SortedFunc(maps.Keys(slots), inOrder) {
		if len(materials) == mesh.MaxMaterials {
			return nil, nil, fmt.Errorf("materials[%d] is past the limit of %d materials", worn.material, mesh.MaxMaterials)
		}
		slots[worn] = uint16(enlist(&materials, r.shadingOf(worn)))
	}
	return materials, slots, nil
}

func (r *gltfReader) shadingOf(worn gltfWorn) mesh.Material {
	switch {
	case worn.material == gltfNoMaterial:
		return mesh.DefaultMaterial()
	case worn.material == gltfWhiteMaterial:
		return untinted()
	case r.shading[worn] == nil:
		r.shading[worn] = r.material(worn)
	}
	return *r.shading[worn]
}

// textureInfos lists the material's references to textures, with nil for those that it lacks.
func (m *gltfMaterial) textureInfos() []*gltfTextureInfo {
	infos := []*gltfTextureInfo{m.PBR.BaseColorTexture, m.PBR.MetallicRoughnessTexture, m.NormalTexture, m.OcclusionTexture, m.EmissiveTexture}
	eachTextureInfo(m.Extensions, func(info gltfTextureInfo, whole jsonObject) jsonObject {
		infos = append(infos, &info)
		return whole
	})
	return infos
}

// bakedMapping is the mapping that all a material's textures have, or none if they differ or the UVs are to be kept.
func (r *gltfReader) bakedMapping(index int) gltfMapping {
	if shared, known := r.mappings[index]; known || r.options.KeepUVs {
		return shared
	}
	var distinct []gltfMapping
	for _, info := range r.doc.Materials[index].textureInfos() {
		if info != nil && len(distinct) < 2 {
			enlistOnce(&distinct, info.mapping())
		}
	}
	r.mappings[index] = gltfMapping{}
	if len(distinct) == 1 && distinct[0].set >= 0 && distinct[0].set < mesh.MaxUVSets {
		r.mappings[index] = distinct[0]
	}
	return r.mappings[index]
}

// gltfTextureReader opens a reference, which may be nil. It warns and returns nil if the texture can't be used.
type gltfTextureReader func(*gltfTextureInfo) *mesh.Texture

func (r *gltfReader) textureReader(material int) gltfTextureReader {
	baked := r.bakedMapping(material)
	return func(info *gltfTextureInfo) *mesh.Texture {
		if info == nil {
			return nil
		}
		mapping := info.mapping()
		if mapping == baked {
			mapping = gltfMapping{}
		}
		texture, err := r.laidTexture(info.Index, mapping)
		if err != nil {
			r.warn("textures[%d] was left out: %v", info.Index, err)
		}
		return texture
	}
}

func (r *gltfReader) material(worn gltfWorn) *mesh.Material {
	from, texture := &r.doc.Materials[worn.material], r.textureReader(worn.material)
	m := &mesh.Material{
		Name: from.Name, Color: gltfOr(from.PBR.BaseColorFactor, [4]float32{1, 1, 1, 1}),
		Metallic: gltfOr(from.PBR.MetallicFactor, 1), Roughness: gltfOr(from.PBR.RoughnessFactor, 1),
		Emissive: from.EmissiveFactor, DoubleSided: from.DoubleSided,
		Texture: texture(from.PBR.BaseColorTexture), MetallicRoughnessTexture: texture(from.PBR.MetallicRoughnessTexture),
		NormalTexture: texture(from.NormalTexture), OcclusionTexture: texture(from.OcclusionTexture), EmissiveTexture: texture(from.EmissiveTexture),
	}
	if m.NormalTexture != nil {
		m.NormalScale = factorOf(from.NormalTexture.Scale)
	}
	if m.OcclusionTexture != nil {
		m.OcclusionStrength = factorOf(from.OcclusionTexture.Strength)
	}
	m.Interior, m.Extras = splitMaterialExtras(from.Extras)
	r.materialExtensions(m, worn, texture)
	for _, share := range []*float32{&m.Color[0], &m.Color[1], &m.Color[2], &m.Color[3], &m.Metallic, &m.Roughness, &m.Transmission} {
		*share = geom.Clamp(*share, 0, 1)
	}
	switch from.AlphaMode {
	case "BLEND":
		m.Blend = m.Color[3] == 1
	case "MASK":
		m.AlphaCutoff = max(gltfOr(from.AlphaCutoff, 0.5), 0)
		if m.AlphaCutoff == 0 { // nothing is cut out, and the rest is opaque
			m.Color[3] = 1
		}
	default:
		m.Color[3] = 1
	}
	return m
}

// splitMaterialExtras takes our own mark out of the author's data.
func splitMaterialExtras(extras json.RawMessage) (interior bool, rest string) {
	if gltfFlag(extras, "interior") {
		fields := fieldsOf(extras)
		delete(fields, "interior")
		return true, string(objectOf(fields))
	}
	var compact bytes.Buffer
	_ = json.Compact(&compact, extras) // it was parsed as JSON, or is empty
	return false, compact.String()
}

// materialExtensions moves what has a field of its own there, and keeps the rest as it is.
func (r *gltfReader) materialExtensions(m *mesh.Material, worn gltfWorn, texture gltfTextureReader) {
	var rest jsonObject
	recode(r.doc.Materials[worn.material].Extensions, &rest)
	maps.DeleteFunc(rest, func(name string, value any) bool {
		_, valid := value.(jsonObject)
		return !valid || !isShading(name)
	})
	extension := func(name string) jsonObject {
		fields, _ := rest[name].(jsonObject)
		return fields
	}
	if old := extension(gltfGlossiness); old != nil {
		r.fromGlossiness(m, old, texture)
	}
	strength := takeNumber(extension(gltfGlow), "emissiveStrength", 1)
	for i, channel := range m.Emissive {
		m.Emissive[i] = finite32(float64(channel) * float64(strength))
	}
	m.Transmission = takeNumber(extension(gltfTransmission), "transmissionFactor", 0)
	if m.Transmission > 0 && len(extension(gltfTransmission)) == 0 {
		delete(rest, gltfTransmission)
	}
	m.Unlit = extension(gltfUnlit) != nil
	delete(rest, gltfUnlit)
	delete(rest, gltfGlow)
	scaleNumber(extension(gltfVolume), "thicknessFactor", worn.scale)
	for name := range rest { // these are in the scene's units, which no node changes
		scaleNumber(extension(name), "attenuationDistance", cmp.Or(r.options.Scale, 1))
		scaleNumber(extension(name), "scatterDistance", cmp.Or(r.options.Scale, 1))
	}
	if len(rest) == 0 {
		return
	}
	m.Extensions = &mesh.Extensions{}
	eachTextureInfo(rest, func(info gltfTextureInfo, whole jsonObject) jsonObject {
		opened := texture(&info)
		if opened == nil {
			return nil
		}
		return withTexture(whole, gltfTextureInfo{Index: enlist(&m.Extensions.Textures, opened)})
	})
	text, _ := json.Marshal(rest) // it was parsed as JSON
	m.Extensions.JSON = string(text)
}
