package meshio

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/mesh"
)

// gltfMapping is which UVs a texture follows, and how it moves them.
type gltfMapping struct {
	set       int
	transform mesh.UVTransform
}

// gltfLaidImage is all that makes one texture differ from another.
type gltfLaidImage struct {
	image   *mesh.Texture
	sampler gltfSampler
	mapping gltfMapping
}

// nearlyZero stands for a stated zero, in the fields where zero means one.
const nearlyZero = math.SmallestNonzeroFloat32

// factorOf takes a factor that the file may state to a field where zero means one.
func factorOf(stated *float32) float32 {
	if stated == nil || *stated == 1 {
		return 0
	}
	return cmp.Or(*stated, nearlyZero)
}

func (info *gltfTextureInfo) mapping() gltfMapping {
	t := info.Extensions.Transform
	if t == nil {
		return gltfMapping{set: info.TexCoord}
	}
	m := gltfMapping{gltfOr(t.TexCoord, info.TexCoord), mesh.UVTransform{Offset: t.Offset, Rotation: t.Rotation}}
	if t.Scale != nil && *t.Scale != (mgl32.Vec2{1, 1}) {
		m.transform.Scale = cmp.Or(*t.Scale, mgl32.Vec2{nearlyZero, nearlyZero})
	}
	return m
}

// transformedUV keeps its result finite.
func transformedUV(m *mgl32.Mat3, uv mgl32.Vec2) (moved mgl32.Vec2) {
	for axis := range moved {
		exact := float64(m[axis])*float64(uv[0]) + float64(m[3+axis])*float64(uv[1]) + float64(m[6+axis])
		moved[axis] = finite32(exact)
	}
	return moved
}

func finite32(x float64) float32 { return float32(geom.Clamp(x, -math.MaxFloat32, math.MaxFloat32)) }

// laidTexture is nil, with no error, if the image's fault has been reported already.
func (r *gltfReader) laidTexture(index int, mapping gltfMapping) (*mesh.Texture, error) {
	from, err := gltfItem(r.doc.Textures, "textures", index)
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
	if source == nil {
		return nil, errors.New("it has no image in a supported format")
	}
	if _, tried := r.images[*source]; !tried {
		r.images[*source], err = r.image(*source)
		if err != nil {
			return nil, fmt.Errorf("images[%d]: %w", *source, err)
		}
	}
	key := gltfLaidImage{image: r.images[*source], mapping: mapping}
	if from.Sampler != nil {
		sampler, err := gltfItem(r.doc.Samplers, "samplers", *from.Sampler)
		if err != nil {
			return nil, err
		}
		key.sampler = *sampler
	}
	if key.image != nil && r.laid[key] == nil {
		wraps, texture := map[int]mesh.Wrap{gltfClamp: mesh.Clamp, gltfMirror: mesh.Mirror}, *key.image
		texture.Wrap = [2]mesh.Wrap{wraps[key.sampler.WrapS], wraps[key.sampler.WrapT]}
		texture.Pixelated = key.sampler.MagFilter == gltfNearest
		texture.UVSet, texture.Transform = mapping.set, mapping.transform
		r.laid[key] = &texture
	}
	return r.laid[key], nil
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
