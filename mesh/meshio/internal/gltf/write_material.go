package gltf

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"hash/maphash"
	"image/png"
	"maps"
	"net/url"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio/internal/look"
	"github.com/sunder/sunder/mesh/meshio/internal/naming"
	"github.com/sunder/sunder/mesh/meshio/internal/output"
)

// The filters that are written when a texture isn't pixelated. Left out, they are up to the viewer.
const (
	filterSmooth    = 9729
	filterMipmapped = 9987
)

// texturesOf returns all that a material uses.
func texturesOf(m *mesh.Material) []*mesh.Texture {
	all := []*mesh.Texture{m.Texture, m.MetallicRoughnessTexture, m.NormalTexture, m.OcclusionTexture, m.EmissiveTexture}
	if m.Extensions != nil {
		all = append(all, m.Extensions.Textures...)
	}
	return slices.DeleteFunc(all, func(t *mesh.Texture) bool { return t == nil })
}

func (w *writer) material(m mesh.Material) (int, error) {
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
		written.NormalTexture.Scale = look.StatedFactor(m.NormalScale)
	}
	if m.OcclusionTexture != nil {
		written.OcclusionTexture.Strength = look.StatedFactor(min(m.OcclusionStrength, 1))
	}
	if err := cmp.Or(w.materialExtensions(&written, &m), materialExtras(&written, &m)); err != nil {
		return 0, fmt.Errorf("the material %q: %w", m.Name, err)
	}
	index := enlist(&w.doc.Materials, written)
	w.materials[m] = index
	return index, nil
}

// glowStrength is the part of an emissive colour that glTF's own factor, which stops at one, can't hold.
func glowStrength(m *mesh.Material) float32 {
	return max(1, m.Emissive[0], m.Emissive[1], m.Emissive[2])
}

func (w *writer) materialExtensions(written *materialJSON, m *mesh.Material) error {
	all := jsonObject{}
	if m.Extensions != nil && m.Extensions.JSON != "" {
		if err := json.Unmarshal([]byte(m.Extensions.JSON), &all); err != nil || all == nil {
			return errors.New("its extensions are not a JSON object")
		}
		eachTextureInfo(all, func(info textureInfoJSON, whole jsonObject) jsonObject {
			texture, err := itemAt(m.Extensions.Textures, "textures", info.Index)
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
		extension(extGlow)["emissiveStrength"] = strength
	}
	if m.Transmission > 0 {
		extension(extTransmission)["transmissionFactor"] = min(m.Transmission, 1)
	}
	if m.Unlit {
		extension(extUnlit)
	}
	for _, name := range slices.Sorted(maps.Keys(all)) {
		enlistOnce(&w.doc.ExtensionsUsed, name)
	}
	written.Extensions = all
	return nil
}

func materialExtras(written *materialJSON, m *mesh.Material) (err error) {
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

func materialFactors(m mesh.Material) materialJSON {
	share := func(x float32) float32 { return geom.Clamp(x, 0, 1) }
	written := materialJSON{
		Name: m.Name, DoubleSided: m.DoubleSided,
		PBR: pbrJSON{
			BaseColorFactor: &[4]float32{share(m.Color[0]), share(m.Color[1]), share(m.Color[2]), share(m.Color[3])},
			MetallicFactor:  new(share(m.Metallic)), RoughnessFactor: new(share(m.Roughness)),
		},
	}
	if m.MetallicUnstated && m.Metallic == 1 {
		written.PBR.MetallicFactor = nil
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
func (w *writer) textureInfo(t *mesh.Texture) *textureInfoJSON {
	if t == nil {
		return nil
	}
	info := &textureInfoJSON{Index: w.textures[t], TexCoord: t.UVSet}
	if t.Transform == (mesh.UVTransform{}) {
		return info
	}
	transform := &textureTransformJSON{Offset: t.Transform.Offset, Rotation: t.Transform.Rotation}
	if t.Transform.Scale != (mgl32.Vec2{}) {
		transform.Scale = &t.Transform.Scale
	}
	info.Extensions.Transform = transform
	enlistOnce(&w.doc.ExtensionsUsed, "KHR_texture_transform")
	return info
}

func (w *writer) texture(t *mesh.Texture) error {
	if _, done := w.textures[t]; done {
		return nil
	}
	if t.UVSet < 0 || t.UVSet >= mesh.MaxUVSets {
		return fmt.Errorf("it follows UV set %d; the limit is %d sets", t.UVSet, mesh.MaxUVSets)
	}
	var written textureJSON
	if !t.OnlyKTX2() {
		source, err := w.image(t.Name, t.Data)
		if err != nil {
			return err
		}
		written.Source = &source
	}
	if len(t.KTX2) > 0 {
		source, err := w.image(t.Name, t.KTX2)
		if err != nil {
			return err
		}
		written.Extensions.Basis = &textureSourceJSON{source}
		enlistOnce(&w.doc.ExtensionsUsed, extBasis)
	}
	if t.OnlyKTX2() {
		enlistOnce(&w.doc.ExtensionsRequired, extBasis)
	}
	wraps := map[mesh.Wrap]int{mesh.Clamp: wrapClamp, mesh.Mirror: wrapMirror}
	sampler := samplerJSON{MagFilter: filterSmooth, MinFilter: filterMipmapped, WrapS: wraps[t.Wrap[0]], WrapT: wraps[t.Wrap[1]]}
	if t.Pixelated {
		sampler.MagFilter = filterNearest
	}
	written.Sampler = new(enlistOnce(&w.doc.Samplers, sampler))
	w.textures[t] = enlist(&w.doc.Textures, written)
	return nil
}

// costlyCopies is how many bytes of repeated textures are worth a warning.
const costlyCopies = 1 << 20

// imageID finds an image by where it is in memory, which costs nothing, or else by a hash.
type imageID struct {
	start  *byte
	length int
	hash   uint64
}

var imageSeed = maphash.MakeSeed()

// writtenImage is an image in a form that glTF allows.
type writtenImage struct {
	original, content []byte
	kind              string
	file              string // once it has one of its own
	copies            int    // how many GLB files hold it
}

// gallery holds the images of a whole save, so that each is converted once.
type gallery map[imageID]*writtenImage

// image returns the same value for all textures that have the same bytes.
func (g gallery) image(original []byte) (*writtenImage, error) {
	if len(original) == 0 {
		_, err := look.ImageFormat(original)
		return nil, err
	}
	byPlace := imageID{start: &original[0], length: len(original)}
	if known := g[byPlace]; known != nil {
		return known, nil
	}
	byContent := imageID{hash: maphash.Bytes(imageSeed, original)}
	if known := g[byContent]; known == nil || !bytes.Equal(known.original, original) {
		content, kind, err := asPNGOrJPEG(original)
		if err != nil {
			return nil, err
		}
		g[byContent] = &writtenImage{original: original, content: content, kind: kind}
	}
	g[byPlace] = g[byContent]
	return g[byPlace], nil
}

func (g gallery) warnOfCopies(to *output.Save) {
	repeated := 0
	for id, picture := range g {
		if id.start == nil && picture.copies > 1 {
			repeated += (picture.copies - 1) * len(picture.content)
		}
	}
	if repeated >= costlyCopies {
		to.Warn("each GLB file holds its own copy of the textures, which adds %.1f MB; the format gltf shares them", float64(repeated)/1e6)
	}
}

func (w *writer) image(name string, content []byte) (int, error) {
	picture, err := w.pictures.image(content)
	if err != nil {
		return 0, err
	}
	if index, done := w.images[picture]; done {
		return index, nil
	}
	written := imageJSON{Name: naming.Stem(name), MimeType: "image/" + picture.kind}
	if w.embedImages {
		start := len(w.buffer)
		w.buffer = append(w.buffer, picture.content...)
		written.BufferView = w.closeView(start, plainData)
		picture.copies++
	} else {
		if picture.file == "" {
			if picture.file, err = w.to.AttachTexture(&mesh.Texture{Name: name, Data: picture.content}); err != nil {
				return 0, err
			}
		}
		written.URI = url.PathEscape(picture.file)
	}
	w.images[picture] = enlist(&w.doc.Images, written)
	return w.images[picture], nil
}

// asPNGOrJPEG converts an image if need be, as glTF allows no other kinds but KTX2.
func asPNGOrJPEG(content []byte) (converted []byte, kind string, err error) {
	if kind, err = look.ImageFormat(content); err != nil || kind == "png" || kind == "jpeg" || kind == look.KTX2 {
		return content, kind, err
	}
	pixels, err := look.DecodeImage(content)
	if err != nil {
		return nil, "", err
	}
	var encoded bytes.Buffer
	err = png.Encode(&encoded, pixels)
	return encoded.Bytes(), "png", err
}
