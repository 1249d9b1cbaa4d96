package meshio

import (
	"bytes"
	"hash/maphash"
	"image/png"
	"net/url"

	"github.com/sunder/sunder/mesh"
)

// costlyCopies is how many bytes of repeated textures are worth a warning.
const costlyCopies = 1 << 20

// imageID finds an image by where it is in memory, which costs nothing, or else by a hash.
type imageID struct {
	start  *byte
	length int
	hash   uint64
}

var imageSeed = maphash.MakeSeed()

// writtenImage is an image in a form that glTF allows.
type writtenImage struct {
	original, content []byte
	kind              string
	file              string // once it has one of its own
	copies            int    // how many GLB files hold it
}

// gltfImage returns the same value for all textures that have the same bytes.
func (o *output) gltfImage(original []byte) (*writtenImage, error) {
	if len(original) == 0 {
		_, err := imageFormat(original)
		return nil, err
	}
	byPlace := imageID{start: &original[0], length: len(original)}
	if known := o.images[byPlace]; known != nil {
		return known, nil
	}
	if o.images == nil {
		o.images = map[imageID]*writtenImage{}
	}
	byContent := imageID{hash: maphash.Bytes(imageSeed, original)}
	if known := o.images[byContent]; known == nil || !bytes.Equal(known.original, original) {
		content, kind, err := asPNGOrJPEG(original)
		if err != nil {
			return nil, err
		}
		o.images[byContent] = &writtenImage{original: original, content: content, kind: kind}
	}
	o.images[byPlace] = o.images[byContent]
	return o.images[byPlace], nil
}

func (o *output) warnOfCopies() {
	repeated := 0
	for id, picture := range o.images {
		if id.start == nil && picture.copies > 1 {
			repeated += (picture.copies - 1) * len(picture.content)
		}
	}
	if repeated >= costlyCopies {
		o.warn("each GLB file holds its own copy of the textures, which adds %.1f MB; the format gltf shares them", float64(repeated)/1e6)
	}
}

func (w *gltfWriter) image(t *mesh.Texture) (int, error) {
	picture, err := w.to.gltfImage(t.Data)
	if err != nil {
		return 0, err
	}
	if index, done := w.images[picture]; done {
		return index, nil
	}
	written := gltfImage{Name: stem(t.Name), MimeType: "image/" + picture.kind}
	if w.embedImages {
		start := len(w.buffer)
		w.buffer = append(w.buffer, picture.content...)
		written.BufferView = w.closeView(start, gltfPlainData)
		picture.copies++
	} else {
		if picture.file == "" {
			if picture.file, err = w.to.attachTexture(&mesh.Texture{Name: t.Name, Data: picture.content}); err != nil {
				return 0, err
			}
		}
		written.URI = url.PathEscape(picture.file)
	}
	w.images[picture] = enlist(&w.doc.Images, written)
	return w.images[picture], nil
}

// asPNGOrJPEG converts an image if need be, as glTF allows no other kinds.
func asPNGOrJPEG(content []byte) (converted []byte, kind string, err error) {
	if kind, err = imageFormat(content); err != nil || kind == "png" || kind == "jpeg" {
		return content, kind, err
	}
	pixels, err := decodeImage(content)
	if err != nil {
		return nil, "", err
	}
	var encoded bytes.Buffer
	err = png.Encode(&encoded, pixels)
	return encoded.Bytes(), "png", err
}
