package assets

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/numeric/noise"
	"github.com/sunder/sunder/internal/system/task"
	"github.com/sunder/sunder/mesh"
)

// rgb returns the sRGB colour written 0xRRGGBB, with channels from 0 to 1.
func rgb(hex uint32) geom.Vec {
	return geom.V(float64(hex>>16), float64(hex>>8&0xff), float64(hex&0xff)).Scale(1.0 / 255)
}

// plain returns an untextured material of an sRGB colour.
func plain(name string, hex uint32, metallic, roughness float32) mesh.Material {
	linear := func(c float64) float32 { return float32(fmath.Pow(c, 2.2)) }
	c := rgb(hex)
	return mesh.Material{Name: name, Color: mgl32.Vec4{linear(c.X), linear(c.Y), linear(c.Z), 1}, Metallic: metallic, Roughness: roughness}
}

// painted returns a material whose texture has the sRGB colour that shade gives
// at each point, from (0, 0) at the top left to (1, 1).
func painted(name string, roughness float32, width, height int, shade func(u, v float64) geom.Vec) mesh.Material {
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	level := func(c float64) uint8 { return uint8(geom.Clamp(int(float64(c*255)+0.5), 0, 255)) }
	task.For(height, func(y int) {
		for x := range width {
			c := shade((float64(x)+0.5)/float64(width), (float64(y)+0.5)/float64(height))
			picture.SetRGBA(x, y, color.RGBA{R: level(c.X), G: level(c.Y), B: level(c.Z), A: 255})
		}
	})
	var file bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, picture); err != nil {
		panic(fmt.Sprintf("assets: %s: %v", name, err))
	}
	texture := &mesh.Texture{Name: name + ".png", Data: file.Bytes()}
	return mesh.Material{Name: name, Color: mgl32.Vec4{1, 1, 1, 1}, Roughness: roughness, Texture: texture}
}

// offCentre returns how far x lies from the nearest whole number, from -0.5 to 0.5.
func offCentre(x float64) float64 { return x - math.Floor(x+0.5) }

// scatter hashes a lattice point to a number from -1 to 1.
func scatter(x, y int) float64 {
	h := uint32(x)*0x9e3779b1 + uint32(y)*0x85ebca6b + 0x2545f491
	h = (h ^ h>>15) * 0x2c1b3c6d
	h = (h ^ h>>12) * 0x297a2d39
	return float64(int32(h^h>>15)) / (1 << 31)
}

// mottle is value noise from -1 to 1 with so many cells across and down the
// texture. It repeats as u goes from 0 to 1, so a turned surface has no seam.
func mottle(u, v float64, across int, down float64) float64 {
	return noise.Value(noise.Wrapped(u, across), noise.Open(float64(v*down)), scatter)
}
