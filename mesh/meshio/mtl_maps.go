package meshio

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/mesh"
)

// mtlMap is a statement that names a texture.
type mtlMap struct {
	file    string
	clamped bool
	uvs     uvPlacement
}

// uvPlacement scales and then offsets UVs as MTL states them, from the bottom left.
type uvPlacement struct{ scale, offset mgl32.Vec2 }

var unplaced = uvPlacement{scale: mgl32.Vec2{1, 1}}

// textureOptions gives the most arguments that each option takes. All after the first are numbers.
var textureOptions = map[string]int{
	"-blendu": 1, "-blendv": 1, "-bm": 1, "-boost": 1, "-cc": 1, "-clamp": 1, "-colorspace": 1, "-imfchan": 1,
	"-texres": 1, "-type": 1, "-mm": 2, "-o": 3, "-s": 3, "-t": 3,
}

func parseMTLMap(line words) mtlMap {
	m := mtlMap{uvs: unplaced}
	for {
		m.file = line.rest()
		option := strings.ToLower(string(line.next()))
		if textureOptions[option] == 0 {
			return m
		}
		for i := range textureOptions[option] {
			ahead := line
			word := ahead.next()
			value, err := parseNumber(word, 32)
			if err != nil && i > 0 {
				break
			}
			switch line = ahead; {
			case option == "-clamp":
				m.clamped = bytes.EqualFold(word, []byte("on"))
			case option == "-s" && i < 2 && value != 0:
				m.uvs.scale[i] = float32(value)
			case option == "-o" && i < 2:
				m.uvs.offset[i] = float32(value)
			}
		}
	}
}

func (m mtlMap) load(from *source, library string) *mesh.Texture {
	if m.file == "" {
		return nil
	}
	texture := from.texture(library, m.file)
	if texture == nil || !m.clamped {
		return texture
	}
	clamped := *texture
	clamped.Wrap = [2]mesh.Wrap{mesh.Clamp, mesh.Clamp}
	return &clamped
}

// placeUVs bakes each material's placement into the UVs of its faces.
func placeUVs(d *mesh.Data, placements []uvPlacement) {
	if d.UVs == nil || !slices.ContainsFunc(placements, func(p uvPlacement) bool { return p != unplaced }) {
		return
	}
	separateCorners(d)
	uvs := d.UVs
	for face, size := range d.Sizes {
		if p := placements[d.FaceMaterials[face]]; p != unplaced {
			for i, uv := range uvs[:size] {
				uvs[i] = mgl32.Vec2{uv[0]*p.scale[0] + p.offset[0], 1 - ((1-uv[1])*p.scale[1] + p.offset[1])}
			}
		}
		uvs = uvs[size:]
	}
}

// holdsNormals tells a normal map, which is mostly blue, from a height map. Exporters call both "bump".
func holdsNormals(texture *mesh.Texture) bool {
	const samples = 8 // along each side
	picture, _, err := image.Decode(bytes.NewReader(texture.Data))
	if err != nil {
		return false
	}
	box, blue := picture.Bounds(), 0
	for i := range samples * samples {
		r, g, b, _ := picture.At(box.Min.X+i%samples*box.Dx()/samples, box.Min.Y+i/samples*box.Dy()/samples).RGBA()
		if b > max(r, g)+0x1000 {
			blue++
		}
	}
	return 2*blue > samples*samples
}

// masked returns base, or white if that is nil, with its alpha taken from another image. It is nil if either is damaged.
func masked(base, mask *mesh.Texture) *mesh.Texture {
	opacity, _, err := image.Decode(bytes.NewReader(mask.Data))
	if err != nil {
		return nil
	}
	result, area := *mask, opacity.Bounds()
	colors, box := image.Image(image.White), area
	if base != nil {
		if colors, _, err = image.Decode(bytes.NewReader(base.Data)); err != nil {
			return nil
		}
		result, box = *base, colors.Bounds()
	}
	picture := image.NewNRGBA(image.Rectangle{Max: box.Size()})
	for y := range box.Dy() {
		for x := range box.Dx() {
			texel, _ := color.NRGBAModel.Convert(colors.At(box.Min.X+x, box.Min.Y+y)).(color.NRGBA)
			// Premultiplied grey serves both for a grey mask and for a white one with alpha.
			_, grey, _, _ := opacity.At(area.Min.X+x*area.Dx()/box.Dx(), area.Min.Y+y*area.Dy()/box.Dy()).RGBA()
			texel.A = uint8(grey >> 8)
			picture.SetNRGBA(x, y, texel)
		}
	}
	var file bytes.Buffer
	if (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, picture) != nil {
		return nil
	}
	result.Name, result.Data = stem(result.Name)+".png", file.Bytes()
	return &result
}
