package render

import (
	"bytes"
	"fmt"
	"image"
	_ "image/gif"  // a texture format
	_ "image/jpeg" // a texture format
	_ "image/png"  // a texture format

	_ "golang.org/x/image/bmp" // a texture format
	"golang.org/x/image/draw"
	_ "golang.org/x/image/tiff" // a texture format
	_ "golang.org/x/image/webp" // a texture format

	"github.com/sunder/sunder/mesh"
)

// maxTexels stops a small file that claims to be enormous from using up the memory.
const maxTexels = 1 << 28

// decodeTexture returns a texture's pixels, scaled down until neither side is over limit.
func decodeTexture(texture *mesh.Texture, limit int) (*image.NRGBA, error) {
	header, _, err := image.DecodeConfig(bytes.NewReader(texture.Data))
	if err != nil {
		return nil, fmt.Errorf("texture %s: %w", texture.Name, err)
	}
	if header.Width < 1 || header.Height < 1 || header.Width > maxTexels/header.Height {
		return nil, fmt.Errorf("texture %s: can't use an image of %dx%d", texture.Name, header.Width, header.Height)
	}
	source, _, err := image.Decode(bytes.NewReader(texture.Data))
	if err != nil {
		return nil, fmt.Errorf("texture %s: %w", texture.Name, err)
	}
	size := source.Bounds().Size()
	picture := image.NewNRGBA(image.Rect(0, 0, min(size.X, limit), min(size.Y, limit)))
	if picture.Rect.Size() == size {
		draw.Draw(picture, picture.Rect, source, source.Bounds().Min, draw.Src)
	} else {
		draw.ApproxBiLinear.Scale(picture, picture.Rect, source, source.Bounds(), draw.Src, nil)
	}
	return picture, nil
}
