package obj

import (
	"bytes"
	"cmp"
	"image"
	"image/color"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio/internal/input"
	"github.com/sunder/sunder/mesh/meshio/internal/lex"
	"github.com/sunder/sunder/mesh/meshio/internal/look"
	"github.com/sunder/sunder/mesh/meshio/internal/meshdata"
)

// mtlMap is a statement that names a texture.
type mtlMap struct {
	file     string
	clamped  bool
	uvs      uvPlacement
	strength *float32 // of a bump, or nil
}

// uvPlacement scales and then offsets UVs as MTL states them, from the bottom left.
type uvPlacement struct{ scale, offset mgl32.Vec2 }

var unplaced = uvPlacement{scale: mgl32.Vec2{1, 1}}

// flipped returns the same placement for UVs that start at the other edge.
func (p uvPlacement) flipped() uvPlacement {
	p.offset[1] = 1 - p.scale[1] - p.offset[1]
	return p
}

// textureOptions gives the most arguments that each option takes. All after the first are numbers.
var textureOptions = map[string]int{
	"-blendu": 1, "-blendv": 1, "-bm": 1, "-boost": 1, "-cc": 1, "-clamp": 1, "-colorspace": 1, "-imfchan": 1,
	"-texres": 1, "-type": 1, "-mm": 2, "-o": 3, "-s": 3, "-t": 3,
}

func parseMTLMap(line lex.Words) mtlMap {
	m := mtlMap{uvs: unplaced}
	for {
		m.file = line.Rest()
		option := strings.ToLower(string(line.Next()))
		if textureOptions[option] == 0 {
			return m
		}
		for i := range textureOptions[option] {
			ahead := line
			word := ahead.Next()
			value, err := lex.ParseNumber(word, 32)
			if err != nil && i > 0 {
				break
			}
			switch line = ahead; {
			case option == "-clamp":
				m.clamped = bytes.EqualFold(word, []byte("on"))
			case option == "-bm" && err == nil:
				m.strength = new(float32(value))
			case option == "-s" && i < 2 && value != 0:
				m.uvs.scale[i] = float32(value)
			case option == "-o" && i < 2:
				m.uvs.offset[i] = float32(value)
			}
		}
	}
}

// load returns the texture as it lies on UVs that have had a placement baked in, or nil.
func (m mtlMap) load(from *input.Source, library string, baked uvPlacement) *mesh.Texture {
	if m.file == "" {
		return nil
	}
	texture := from.Texture(library, m.file)
	if texture.OnlyKTX2() {
		from.Warn("the texture %q was left out: only glTF can have KTX2 images", m.file)
		return nil
	}
	if texture == nil || !m.clamped && m.uvs == baked {
		return texture
	}
	laid := *texture
	if m.clamped {
		laid.Wrap = [2]mesh.Wrap{mesh.Clamp, mesh.Clamp}
	}
	var rest uvPlacement
	for axis := range 2 {
		rest.scale[axis] = m.uvs.scale[axis] / baked.scale[axis]
		rest.offset[axis] = m.uvs.offset[axis] - float32(rest.scale[axis]*baked.offset[axis])
	}
	rest = rest.flipped()
	if m.uvs != baked && geom.Finite(rest.offset[:]...) {
		laid.Transform = mesh.UVTransform{Scale: rest.scale, Offset: rest.offset}
	}
	return &laid
}

// placeUVs bakes each material's placement into the UVs of its faces.
func placeUVs(d *mesh.Data, placements []uvPlacement) {
	if d.UVs == nil || !slices.ContainsFunc(placements, func(p uvPlacement) bool { return p != unplaced }) {
		return
	}
	meshdata.SeparateCorners(d)
	uvs := d.UVs
	for face, size := range d.Sizes {
		if p := placements[d.FaceMaterials[face]]; p != unplaced {
			for i, uv := range uvs[:size] {
				uvs[i] = mgl32.Vec2{float32(uv[0]*p.scale[0]) + p.offset[0], 1 - (float32((1-uv[1])*p.scale[1]) + p.offset[1])}
			}
		}
		uvs = uvs[size:]
	}
}

// holdsNormals tells a normal map, which is mostly blue, from a height map. Exporters call both "bump".
func (r *reader) holdsNormals(texture *mesh.Texture) bool {
	const samples = 8 // along each side
	if holds, known := r.normalMaps[&texture.Data[0]]; known {
		return holds
	}
	blue := 0
	if maps, size, err := look.Open(texture); err == nil {
		for i := range samples * samples {
			texel := maps[0].At(i%samples*size.Dx()/samples, i/samples*size.Dy()/samples)
			if int(texel.B) > int(max(texel.R, texel.G))+16 {
				blue++
			}
		}
	}
	r.normalMaps[&texture.Data[0]] = 2*blue > samples*samples
	return r.normalMaps[&texture.Data[0]]
}

// combining is a way to make one of glTF's textures from two of MTL's.
type combining uint8

const (
	masking combining = iota // the first's colours, with the second as their alpha
	packing                  // the first as roughness, and the second as metalness
)

// combination names the images by their first bytes, which materials share however they lay them.
type combination struct {
	how           combining
	first, second *byte
}

// combined takes white for a texture that is nil. It returns nil if both are, or warns and does so if either is damaged.
func (r *reader) combined(how combining, first, second *mesh.Texture) *mesh.Texture {
	if first == nil && second == nil {
		return nil
	}
	key, laid := combination{how: how}, *cmp.Or(first, second)
	if first != nil {
		key.first = &first.Data[0]
	}
	if second != nil {
		key.second = &second.Data[0]
	}
	made, known := r.combinations[key]
	if !known {
		err := r.AffordTexels(first, second)
		if err == nil {
			made, err = how.apply(first, second)
		}
		if err != nil {
			r.Warn("the texture %q was left out: %v", cmp.Or(second, first).Name, err)
		}
		r.combinations[key] = made
	}
	if made == nil {
		return nil
	}
	laid.Name, laid.Data = made.Name, made.Data
	return &laid
}

func (how combining) apply(first, second *mesh.Texture) (*mesh.Texture, error) {
	maps, size, err := look.Open(first, second)
	if err != nil {
		return nil, err
	}
	// Premultiplied grey serves both for a grey map and for a white one with alpha.
	grey := func(texel color.NRGBA) uint8 { return uint8(int(texel.G) * int(texel.A) / math.MaxUint8) }
	pixels := image.NewNRGBA(size)
	look.EachTexel(size, func(x, y int) {
		texel, other := maps[0].At(x, y), grey(maps[1].At(x, y))
		if how == masking {
			texel.A = other
		} else {
			texel = color.NRGBA{math.MaxUint8, grey(texel), other, math.MaxUint8}
		}
		pixels.SetNRGBA(x, y, texel)
	})
	return look.TextureLike(cmp.Or(first, second), "", pixels), nil
}
