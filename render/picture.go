package render

import (
	"fmt"
	"image"
	"image/draw"
	"runtime/debug"

	"github.com/sunder/sunder/internal/system/images"
	"github.com/sunder/sunder/mesh"
)

const (
	maxTexels  = 1 << 28 // stops a small file that claims to be enormous from using up the memory
	hugeTexels = 1 << 25
)

// picture identifies a GL texture. Textures that differ only in how they are laid on share one.
type picture struct {
	file      *byte
	wrap      [2]mesh.Wrap
	pixelated bool
	colors    bool // it is in sRGB, where others hold numbers
}

func pictureOf(texture *mesh.Texture, slot int) picture {
	p := picture{wrap: texture.Wrap, pixelated: texture.Pixelated, colors: slot == colorMap || slot == emissiveMap}
	if len(texture.Data) > 0 {
		p.file = &texture.Data[0]
	}
	return p
}

// pictures are the images that some surfaces need, each with a texture that holds it.
type pictures map[picture]*mesh.Texture

func (p pictures) add(s *surface) {
	for slot, texture := range s.maps {
		if texture != nil {
			p[pictureOf(texture, slot)] = texture
		}
	}
}

// scaled is a picture at the size that the budget allows.
type scaled struct {
	picture
	halvings int
}

// textureBudget bounds the memory that images take on the GPU.
type textureBudget struct{ bytes, side int }

// fit halves the largest images until all of them, with their mipmaps, are within the budget.
func (b textureBudget) fit(all pictures) map[scaled]*mesh.Texture {
	sizes := map[picture]image.Point{}
	for p, texture := range all {
		sizes[p], _ = measure(texture) // decoding reports the fault
	}
	for side := b.side; ; side /= 2 {
		fitted, texels := map[scaled]*mesh.Texture{}, 0
		for p, size := range sizes {
			halvings := 0
			for max(size.X, size.Y)>>halvings > side {
				halvings++
			}
			fitted[scaled{p, halvings}] = all[p]
			texels += max(size.X>>halvings, 1) * max(size.Y>>halvings, 1)
		}
		if texels*4*4/3 <= b.bytes || side == 1 {
			return fitted
		}
	}
}

func measure(texture *mesh.Texture) (image.Point, error) {
	header, _, err := images.Header(texture.Data)
	if err != nil {
		return image.Point{}, err
	}
	if header.Width < 1 || header.Height < 1 || header.Width > maxTexels/header.Height {
		return image.Point{}, fmt.Errorf("can't use an image of %dx%d", header.Width, header.Height)
	}
	return image.Pt(header.Width, header.Height), nil
}

// decoded is a texture's pixels, or why it has none.
type decoded struct {
	pixels *image.NRGBA
	err    error
}

func decode(texture *mesh.Texture, halvings int) decoded {
	size, err := measure(texture)
	if size.X*size.Y >= hugeTexels {
		defer debug.FreeOSMemory() // or several at full size would pile up before a collection
	}
	var source image.Image
	if err == nil {
		source, err = images.Decode(texture.Data)
	}
	if err != nil {
		return decoded{err: fmt.Errorf("texture %s: %w", texture.Name, err)}
	}
	return decoded{pixels: shrunk(source, halvings)}
}

// shrunk averages blocks of pixels. It reads a row at a time, so it makes no copy at full size.
func shrunk(source image.Image, halvings int) *image.NRGBA {
	full := source.Bounds().Size()
	result := image.NewNRGBA(image.Rect(0, 0, max(full.X>>halvings, 1), max(full.Y>>halvings, 1)))
	size, row := result.Rect.Size(), rowReader(source)
	if size == full {
		for y := range size.Y {
			copy(result.Pix[y*result.Stride:], row(y))
		}
		return result
	}
	sums := make([][4]int, size.X)
	for y := range size.Y {
		clear(sums)
		top, bottom := y*full.Y/size.Y, (y+1)*full.Y/size.Y
		for from := top; from < bottom; from++ {
			addRow(sums, row(from))
		}
		for x, sum := range sums {
			count := (bottom - top) * ((x+1)*full.X/size.X - x*full.X/size.X)
			for channel, total := range sum {
				result.Pix[y*result.Stride+4*x+channel] = uint8((total + count/2) / count)
			}
		}
	}
	return result
}

// addRow shares a row's pixels out among fewer sums.
func addRow(sums [][4]int, row []byte) {
	width, from := len(row)/4, 0
	for x := range sums {
		sum := &sums[x]
		for end := (x + 1) * width / len(sums); from < end; from++ {
			for channel, value := range row[4*from:][:4] {
				sum[channel] += int(value)
			}
		}
	}
}

// rowReader returns a function that gives a row as RGBA with plain alpha, good until its next call.
func rowReader(source image.Image) func(y int) []byte {
	whole := source.Bounds()
	if plain, ok := source.(*image.NRGBA); ok {
		return func(y int) []byte { return plain.Pix[y*plain.Stride:][:4*whole.Dx()] }
	}
	row := image.NewNRGBA(image.Rect(0, 0, whole.Dx(), 1))
	var to draw.Image = row
	if tested, ok := source.(interface{ Opaque() bool }); ok && tested.Opaque() {
		to = (*image.RGBA)(row) // the same bytes when opaque, and package draw has fast paths to it
	}
	return func(y int) []byte {
		draw.Draw(to, row.Rect, source, whole.Min.Add(image.Pt(0, y)), draw.Src)
		return row.Pix
	}
}
