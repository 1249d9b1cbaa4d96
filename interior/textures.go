package interior

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	"maps"
	"slices"
	"strings"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/numeric/srgb"
	"github.com/sunder/sunder/internal/system/task"
	"github.com/sunder/sunder/mesh"
)

const (
	tilePixels  = 512
	jpegQuality = 85
)

// Textured returns the material with the tiling colour and normal textures of a substance, which is
// the name of any built-in material of package fracture. The material's colour becomes the mean of the
// colour texture, and its own turns white, since some programs show only one of the two.
func Textured(material mesh.Material, substance string) (mesh.Material, error) {
	substance = strings.ToLower(substance)
	s, found := substances[substance]
	if !found {
		return material, fmt.Errorf("there is no texture for %q: choose from %s", substance, strings.Join(slices.Sorted(maps.Keys(substances)), ", "))
	}
	texels := s.paint()
	material.Texture = encoded(substance+"_interior.jpg", colours(texels, geom.From(material.Color.Vec3())))
	material.NormalTexture = encoded(substance+"_interior_normal.jpg", normals(texels, float64(s.tile/tilePixels)))
	material.Color[0], material.Color[1], material.Color[2] = 1, 1, 1
	return Tiled(material, s.tile)
}

func (s substance) paint() []texel {
	texels := make([]texel, tilePixels*tilePixels)
	task.For(tilePixels, func(y int) {
		for x := range tilePixels {
			texels[y*tilePixels+x] = s.at((float64(x)+0.5)/tilePixels, (float64(y)+0.5)/tilePixels)
		}
	})
	return texels
}

func colours(texels []texel, mean geom.Vec) image.Image {
	var sum geom.Vec
	for _, t := range texels {
		sum = sum.Add(t.shade)
	}
	gain := mean.Mul(geom.V(1/sum.X, 1/sum.Y, 1/sum.Z)).Scale(float64(len(texels)))
	// A table is several times quicker than a power for each channel.
	var table [4096]uint8
	for i := range table {
		table[i] = uint8(float64(255*srgb.Encode(float64(i)/4095)) + 0.5)
	}
	channel := func(x float64) uint8 { return table[geom.Clamp(int(float64(4095*x)+0.5), 0, 4095)] }
	return picture(func(x, y int) color.RGBA {
		c := texels[y*tilePixels+x].shade.Mul(gain)
		return color.RGBA{channel(c.X), channel(c.Y), channel(c.Z), 255}
	})
}

// normals follow glTF: x is to the right, and y is up the image.
func normals(texels []texel, pixel float64) image.Image {
	height := func(x, y int) float64 {
		return texels[(y+tilePixels)%tilePixels*tilePixels+(x+tilePixels)%tilePixels].height
	}
	channel := func(x float64) uint8 { return uint8(float64(127.5*x) + 128) }
	return picture(func(x, y int) color.RGBA {
		n := geom.V(height(x-1, y)-height(x+1, y), height(x, y+1)-height(x, y-1), 2*pixel).Unit()
		return color.RGBA{channel(n.X), channel(n.Y), channel(n.Z), 255}
	})
}

func picture(at func(x, y int) color.RGBA) image.Image {
	pixels := image.NewRGBA(image.Rect(0, 0, tilePixels, tilePixels))
	task.For(tilePixels, func(y int) {
		for x := range tilePixels {
			pixels.SetRGBA(x, y, at(x, y))
		}
	})
	return pixels
}

func encoded(name string, pixels image.Image) *mesh.Texture {
	var file bytes.Buffer
	_ = jpeg.Encode(&file, pixels, &jpeg.Options{Quality: jpegQuality}) // a buffer takes any image this small
	return &mesh.Texture{Name: name, Data: file.Bytes()}
}
