package look

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/numeric/srgb"
	"github.com/sunder/sunder/internal/system/images"
	"github.com/sunder/sunder/internal/system/memory"
	"github.com/sunder/sunder/internal/system/task"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio/internal/lex"
	"github.com/sunder/sunder/mesh/meshio/internal/naming"
)

// MaxSide is the most pixels along the side of a texture.
const MaxSide = 16384

// KTX2 is the name of a format whose files pass through, with no decoding.
const KTX2 = "ktx2"

var ktx2Mark = []byte("\xabKTX 20\xbb\r\n\x1a\n")

// NewTexture puts an image file in the field for its kind.
func NewTexture(name string, content []byte) *mesh.Texture {
	if bytes.HasPrefix(content, ktx2Mark) {
		return &mesh.Texture{Name: name, KTX2: content}
	}
	return &mesh.Texture{Name: name, Data: content}
}

// ImageFormat returns a name such as "png", if content begins as an image within the limits.
func ImageFormat(content []byte) (string, error) {
	if bytes.HasPrefix(content, ktx2Mark) {
		return KTX2, nil
	}
	config, name, err := images.Header(content)
	switch {
	case errors.Is(err, image.ErrFormat):
		return "", errors.New("it is not a PNG, JPEG, GIF, BMP, TIFF, WebP or KTX2 image")
	case err != nil:
		return "", fmt.Errorf("the image is damaged: %w", err)
	case max(config.Width, config.Height) > MaxSide:
		return "", fmt.Errorf("it is %dx%d pixels; the limit is %d a side", config.Width, config.Height, MaxSide)
	}
	return name, nil
}

// DecodeImage checks first that there is memory for the pixels, and for an image or two made from them.
func DecodeImage(content []byte) (image.Image, error) {
	const bytesPerPixel = 20
	if _, err := ImageFormat(content); err != nil {
		return nil, err
	}
	config, _, _ := images.Header(content)
	if err := memory.Check(bytesPerPixel * int64(config.Width) * int64(config.Height)); err != nil {
		return nil, fmt.Errorf("an image of %dx%d pixels %w", config.Width, config.Height, err)
	}
	if config.Width == 0 || config.Height == 0 {
		return nil, errors.New("the image is empty")
	}
	pixels, err := images.Decode(content)
	if err != nil {
		return nil, fmt.Errorf("the image is damaged: %w", err)
	}
	return pixels, nil
}

// Texels is an image stretched to a size. With no image, it is white.
type Texels struct {
	image image.Image
	size  image.Point
}

// Open decodes textures, of which some may be nil, and stretches them to the size of the largest.
func Open(textures ...*mesh.Texture) (all []Texels, size image.Rectangle, err error) {
	all = make([]Texels, len(textures))
	for i, texture := range textures {
		if texture == nil {
			continue
		}
		if texture.OnlyKTX2() {
			return nil, size, errors.New("its image is KTX2, which can't be decoded")
		}
		all[i].image, err = DecodeImage(texture.Data)
		if err != nil {
			return nil, size, err
		}
		if own := all[i].image.Bounds().Size(); own.X*own.Y > size.Max.X*size.Max.Y {
			size.Max = own
		}
	}
	for i := range all {
		all[i].size = size.Max
	}
	return all, size, nil
}

// At returns a texel, with plain alpha.
func (t Texels) At(x, y int) color.NRGBA {
	if t.image == nil {
		return color.NRGBA{math.MaxUint8, math.MaxUint8, math.MaxUint8, math.MaxUint8}
	}
	box := t.image.Bounds()
	x, y = box.Min.X+x*box.Dx()/t.size.X, box.Min.Y+y*box.Dy()/t.size.Y
	switch pixels := t.image.(type) { // the usual kinds, without an allocation for each texel
	case *image.NRGBA:
		return pixels.NRGBAAt(x, y)
	case *image.Gray:
		grey := pixels.GrayAt(x, y).Y
		return color.NRGBA{grey, grey, grey, math.MaxUint8}
	case *image.YCbCr:
		c := pixels.YCbCrAt(x, y)
		r, g, b := color.YCbCrToRGB(c.Y, c.Cb, c.Cr)
		return color.NRGBA{r, g, b, math.MaxUint8}
	case *image.RGBA:
		if c := pixels.RGBAAt(x, y); c.A == math.MaxUint8 {
			return color.NRGBA(c)
		}
	}
	texel, _ := color.NRGBAModel.Convert(t.image.At(x, y)).(color.NRGBA)
	return texel
}

// EachTexel visits rows on all cores.
func EachTexel(size image.Rectangle, visit func(x, y int)) {
	task.For(size.Dy(), func(y int) {
		for x := range size.Dx() {
			visit(x, y)
		}
	})
}

// TextureLike returns new pixels that are laid as another texture is, and named after it.
func TextureLike(other *mesh.Texture, suffix string, pixels image.Image) *mesh.Texture {
	var file bytes.Buffer
	_ = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, pixels) // only an empty image fails
	texture := *other
	texture.Name, texture.Data = naming.Stem(other.Name)+suffix+".png", file.Bytes()
	texture.KTX2 = nil
	return &texture
}

// Level turns a share into eight bits.
func Level(share float32) uint8 { return uint8(float32(geom.Clamp(share, 0, 1)*math.MaxUint8) + 0.5) }

var linearLevels = sync.OnceValue(func() *[256]float32 {
	var table [256]float32
	for i := range table {
		table[i] = lex.SRGB.Read(float64(i) / math.MaxUint8)
	}
	return &table
})

// LinearOf multiplies an SRGB texel by a linear factor.
func LinearOf(texel color.NRGBA, factor mgl32.Vec4) mgl32.Vec4 {
	table := linearLevels()
	return mgl32.Vec4{float32(table[texel.R] * factor[0]), float32(table[texel.G] * factor[1]), float32(table[texel.B] * factor[2]), float32(float32(texel.A) / math.MaxUint8 * factor[3])}
}

// ScreenLevel turns a linear channel into eight bits of sRGB.
func ScreenLevel(linear float32) uint8 { return Level(float32(srgb.Encode(float64(linear)))) }
