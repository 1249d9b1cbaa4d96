package gltf

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio/internal/input"
	"github.com/sunder/sunder/mesh/meshio/internal/look"
	"github.com/sunder/sunder/mesh/meshio/internal/naming"
)

// The materials of primitives that name none.
const (
	noMaterial    = -1
	whiteMaterial = -2 // leaves vertex colours as they are
)

// wornMaterial is a material on a mesh of some scale, which is 1 unless the material has a thickness.
type wornMaterial struct {
	material int
	scale    float64
}

// worn gives a material the scale of a node, as a thickness is in the mesh's own units and that scale is about to be baked in.
func (r *reader) worn(material int, world geom.Mat) wornMaterial {
	worn := wornMaterial{material, 1}
	if material < 0 || r.doc.Materials[material].Extensions[extVolume] == nil {
		return worn
	}
	if scale := fmath.Cbrt(math.Abs(world.Det())); geom.Finite(scale) {
		// Four digits can't be told from more, and leave few materials however many nodes there are.
		worn.scale, _ = strconv.ParseFloat(strconv.FormatFloat(scale, 'g', 4, 64), 64)
	}
	return worn
}

// materials returns those that the placements use and the interior ones, which cuts will want, with where each went.
func (r *reader) materials(placements []placement, place placer) (materials []mesh.Material, slots map[wornMaterial]uint16, err error) {
	slots = map[wornMaterial]uint16{}
	used := map[int]bool{}
	for i := range placements {
		for _, part := range placements[i].mesh.parts {
			slots[r.worn(part.material, place(&placements[i], part, 0).Linear)] = 0
			used[part.material] = true
		}
	}
	for _, index := range r.interiors {
		if !used[index] {
			slots[r.worn(index, r.Frame().Linear)] = 0
		}
	}
	inOrder := func(a, b wornMaterial) int {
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

func (r *reader) shadingOf(worn wornMaterial) mesh.Material {
	switch {
	case worn.material == noMaterial:
		return mesh.DefaultMaterial()
	case worn.material == whiteMaterial:
		return look.Untinted()
	case r.shading[worn] == nil:
		r.shading[worn] = r.material(worn)
	}
	return *r.shading[worn]
}

// textureInfos lists the material's references to textures, with nil for those that it lacks.
func (m *materialJSON) textureInfos() []*textureInfoJSON {
	infos := []*textureInfoJSON{m.PBR.BaseColorTexture, m.PBR.MetallicRoughnessTexture, m.NormalTexture, m.OcclusionTexture, m.EmissiveTexture}
	eachTextureInfo(m.Extensions, func(info textureInfoJSON, whole jsonObject) jsonObject {
		infos = append(infos, &info)
		return whole
	})
	return infos
}

// bakedMapping is the mapping that all a material's textures have, or none if they differ or the UVs are to be kept.
func (r *reader) bakedMapping(index int) uvMapping {
	if shared, known := r.mappings[index]; known || r.Options.KeepUVs {
		return shared
	}
	var distinct []uvMapping
	for _, info := range r.doc.Materials[index].textureInfos() {
		if info != nil && len(distinct) < 2 {
			enlistOnce(&distinct, info.mapping())
		}
	}
	r.mappings[index] = uvMapping{}
	if len(distinct) == 1 && distinct[0].set >= 0 && distinct[0].set < mesh.MaxUVSets {
		r.mappings[index] = distinct[0]
	}
	return r.mappings[index]
}

// textureReader opens a reference, which may be nil. It warns and returns nil if the texture can't be used.
type textureReader func(*textureInfoJSON) *mesh.Texture

func (r *reader) textureReader(material int) textureReader {
	baked := r.bakedMapping(material)
	return func(info *textureInfoJSON) *mesh.Texture {
		if info == nil {
			return nil
		}
		mapping := info.mapping()
		if mapping == baked {
			mapping = uvMapping{}
		}
		texture, err := r.laidTexture(info.Index, mapping)
		if err != nil {
			r.Warn("textures[%d] was left out: %v", info.Index, err)
		}
		return texture
	}
}

func (r *reader) material(worn wornMaterial) *mesh.Material {
	from, texture := &r.doc.Materials[worn.material], r.textureReader(worn.material)
	m := &mesh.Material{
		Name: from.Name, Color: orDefault(from.PBR.BaseColorFactor, [4]float32{1, 1, 1, 1}),
		Metallic: orDefault(from.PBR.MetallicFactor, 1), Roughness: orDefault(from.PBR.RoughnessFactor, 1),
		Emissive: from.EmissiveFactor, DoubleSided: from.DoubleSided,
		MetallicUnstated: from.PBR.MetallicFactor == nil && from.PBR.MetallicRoughnessTexture == nil,
		Texture:          texture(from.PBR.BaseColorTexture), MetallicRoughnessTexture: texture(from.PBR.MetallicRoughnessTexture),
		NormalTexture: texture(from.NormalTexture), OcclusionTexture: texture(from.OcclusionTexture), EmissiveTexture: texture(from.EmissiveTexture),
	}
	if m.NormalTexture != nil {
		m.NormalScale = look.FactorOf(from.NormalTexture.Scale)
	}
	if m.OcclusionTexture != nil {
		m.OcclusionStrength = look.FactorOf(from.OcclusionTexture.Strength)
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
		m.AlphaCutoff = max(orDefault(from.AlphaCutoff, 0.5), 0)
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
	if hasFlag(extras, "interior") {
		fields := fieldsOf(extras)
		delete(fields, "interior")
		return true, string(objectOf(fields))
	}
	var compact bytes.Buffer
	_ = json.Compact(&compact, extras) // it was parsed as JSON, or is empty
	return false, compact.String()
}

// materialExtensions moves what has a field of its own there, and keeps the rest as it is.
func (r *reader) materialExtensions(m *mesh.Material, worn wornMaterial, texture textureReader) {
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
	if old := extension(extGlossiness); old != nil {
		r.fromGlossiness(m, old, texture)
	}
	strength := takeNumber(extension(extGlow), "emissiveStrength", 1)
	for i, channel := range m.Emissive {
		m.Emissive[i] = look.Finite32(float64(channel) * float64(strength))
	}
	m.Transmission = takeNumber(extension(extTransmission), "transmissionFactor", 0)
	if m.Transmission > 0 && len(extension(extTransmission)) == 0 {
		delete(rest, extTransmission)
	}
	m.Unlit = extension(extUnlit) != nil
	delete(rest, extUnlit)
	delete(rest, extGlow)
	scaleNumber(extension(extVolume), "thicknessFactor", worn.scale)
	for name := range rest { // these are in the scene's units, which no node changes
		scaleNumber(extension(name), "attenuationDistance", cmp.Or(r.Options.Scale, 1))
		scaleNumber(extension(name), "scatterDistance", cmp.Or(r.Options.Scale, 1))
	}
	if len(rest) == 0 {
		return
	}
	m.Extensions = &mesh.Extensions{}
	eachTextureInfo(rest, func(info textureInfoJSON, whole jsonObject) jsonObject {
		opened := texture(&info)
		if opened == nil {
			return nil
		}
		return withTexture(whole, textureInfoJSON{Index: enlist(&m.Extensions.Textures, opened)})
	})
	text, _ := json.Marshal(rest) // it was parsed as JSON
	m.Extensions.JSON = string(text)
}

// uvMapping is which UVs a texture follows, and how it moves them.
type uvMapping struct {
	set       int
	transform mesh.UVTransform
}

// laidImage is all that makes one texture differ from another.
type laidImage struct {
	image, basis *mesh.Texture
	sampler      samplerJSON
	mapping      uvMapping
}

func (info *textureInfoJSON) mapping() uvMapping {
	t := info.Extensions.Transform
	if t == nil {
		return uvMapping{set: info.TexCoord}
	}
	m := uvMapping{orDefault(t.TexCoord, info.TexCoord), mesh.UVTransform{Offset: t.Offset, Rotation: t.Rotation}}
	if t.Scale != nil && *t.Scale != (mgl32.Vec2{1, 1}) {
		m.transform.Scale = cmp.Or(*t.Scale, mgl32.Vec2{look.NearlyZero, look.NearlyZero})
	}
	return m
}

// laidTexture is nil, with no error, if the image's fault has been reported already.
func (r *reader) laidTexture(index int, mapping uvMapping) (*mesh.Texture, error) {
	from, err := itemAt(r.doc.Textures, "textures", index)
	if err != nil {
		return nil, err
	}
	if mapping.set < 0 || mapping.set >= mesh.MaxUVSets {
		return nil, fmt.Errorf("it follows TEXCOORD_%d; the limit is %d sets of UVs", mapping.set, mesh.MaxUVSets)
	}
	source := from.Source
	if webp := from.Extensions.WebP; source == nil && webp != nil { // a plain image suits more readers of what we write
		source = &webp.Source
	}
	if source == nil && from.Extensions.Basis == nil {
		return nil, errors.New("it has no image in a supported format")
	}
	key := laidImage{mapping: mapping}
	if source != nil {
		key.image = r.imageOnce(*source)
	}
	if basis := from.Extensions.Basis; basis != nil {
		key.basis = r.imageOnce(basis.Source)
	}
	if from.Sampler != nil {
		sampler, err := itemAt(r.doc.Samplers, "samplers", *from.Sampler)
		if err != nil {
			return nil, err
		}
		key.sampler = *sampler
	}
	if found := cmp.Or(key.image, key.basis); found != nil && r.laid[key] == nil {
		wraps, texture := map[int]mesh.Wrap{wrapClamp: mesh.Clamp, wrapMirror: mesh.Mirror}, *found
		if key.basis != nil && key.basis.KTX2 != nil {
			texture.KTX2 = key.basis.KTX2
		}
		texture.Wrap = [2]mesh.Wrap{wraps[key.sampler.WrapS], wraps[key.sampler.WrapT]}
		texture.Pixelated = key.sampler.MagFilter == filterNearest
		texture.UVSet, texture.Transform = mapping.set, mapping.transform
		r.laid[key] = &texture
	}
	return r.laid[key], nil
}

// imageOnce warns and returns nil if the image can't be used.
func (r *reader) imageOnce(index int) *mesh.Texture {
	texture, tried := r.images[index]
	if !tried {
		var err error
		if texture, err = r.image(index); err != nil {
			r.Warn("images[%d] was left out: %v", index, err)
		}
		r.images[index] = texture
	}
	return texture
}

func (r *reader) image(index int) (*mesh.Texture, error) {
	image, err := itemAt(r.doc.Images, "images", index)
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
		return r.Texture(r.Name, r.fileOfURI(image.URI)), nil
	default:
		err = errors.New("it has no data")
	}
	if err != nil {
		return nil, err
	}
	if len(content) > input.MaxTextureBytes {
		return nil, fmt.Errorf("it has %d bytes; the limit is %d MiB", len(content), input.MaxTextureBytes>>20)
	}
	kind, err := look.ImageFormat(content)
	if err != nil {
		return nil, err
	}
	name, extension := naming.File(image.Name, fmt.Sprintf("image%d", index)), "."+strings.Replace(kind, "jpeg", "jpg", 1)
	if lower := strings.ToLower(name); !strings.HasSuffix(lower, extension) && !strings.HasSuffix(lower, "."+kind) {
		name += extension
	}
	// A copy lets the rest of the file be freed. Images that overlap could make copies without end, so they share it.
	if r.imageBytes += len(content); image.BufferView != nil && r.imageBytes <= r.size {
		content = append([]byte(nil), content...)
	}
	return look.NewTexture(name, content), nil
}
