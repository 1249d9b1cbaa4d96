// Package images decodes the image files that textures hold: PNG, JPEG, GIF, BMP, TIFF and WebP.
package images

import (
	"bytes"
	"image"
	"image/color"
	_ "image/gif"  // a texture format
	_ "image/jpeg" // a texture format
	_ "image/png"  // a texture format
	"math"

	_ "golang.org/x/image/bmp"  // a texture format
	_ "golang.org/x/image/tiff" // a texture format
	_ "golang.org/x/image/webp" // a texture format
)

// Header returns an image's size and the name of its format, without decoding its pixels.
func Header(content []byte) (image.Config, string, error) {
	return image.DecodeConfig(bytes.NewReader(content))
}

// Decode returns an image's pixels.
func Decode(content []byte) (image.Image, error) {
	pixels, format, err := image.Decode(bytes.NewReader(content))
	if err != nil || format != "webp" {
		return pixels, err
	}
	switch lossy := pixels.(type) {
	case *image.YCbCr:
		return fromLimitedRange(lossy, nil), nil
	case *image.NYCbCrA:
		return fromLimitedRange(&lossy.YCbCr, lossy), nil
	}
	return pixels, nil
}

// fromLimitedRange converts by ITU-R BT.601, where black is 16 and white is 235, as lossy WebP asks (RFC 9649,
// section 2.5). Package image takes all YCbCr for JPEG's, which runs from 0 to 255. The alpha may be nil.
func fromLimitedRange(planes *image.YCbCr, alpha *image.NYCbCrA) *image.NRGBA {
	level := func(thousandths int) uint8 { return uint8(min(max((thousandths+500)/1000, 0), math.MaxUint8)) }
	box := planes.Rect
	pixels := image.NewNRGBA(box)
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			stated := planes.YCbCrAt(x, y)
			luma, blue, red := 1164*(int(stated.Y)-16), int(stated.Cb)-128, int(stated.Cr)-128
			texel := color.NRGBA{level(luma + 1596*red), level(luma - 392*blue - 813*red), level(luma + 2017*blue), math.MaxUint8}
			if alpha != nil {
				texel.A = alpha.A[alpha.AOffset(x, y)]
			}
			pixels.SetNRGBA(x, y, texel)
		}
	}
	return pixels
}
