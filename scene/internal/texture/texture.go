// Package texture paints the scenes' pictures by code.
package texture

import (
	"bytes"
	"image"
	"image/color"
	"image/png"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/mesh"
)

// Paint makes a square texture, so many texels a side, from its linear colour at each place from 0 to 1 across and down.
func Paint(name string, side int, at func(u, v float32) mgl32.Vec3) *mesh.Texture {
	encode := func(linear float32) uint8 { return uint8(255 * fmath.Pow(float64(mgl32.Clamp(linear, 0, 1)), 1/2.2)) }
	picture := image.NewNRGBA(image.Rect(0, 0, side, side))
	for i := range side * side {
		c := at((float32(i%side)+0.5)/float32(side), (float32(i/side)+0.5)/float32(side))
		picture.SetNRGBA(i%side, i/side, color.NRGBA{encode(c[0]), encode(c[1]), encode(c[2]), 255})
	}
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		panic(err) // a buffer takes anything
	}
	return &mesh.Texture{Name: name, Data: file.Bytes()}
}
