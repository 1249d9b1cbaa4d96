package render

import (
	"fmt"
	"image"
	"image/draw"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

const (
	atlasSize = 2048
	// A glyph is drawn at this many offsets within a pixel, which keeps small text evenly spaced.
	glyphPhases = 3
)

type faceKey struct {
	pixels int
	bold   bool
}

type glyphKey struct {
	face  faceKey
	char  rune
	phase int
}

type glyph struct {
	box   image.Rectangle // relative to the pen
	texel image.Point     // the box's top left in the atlas
}

// atlas draws glyphs into one image, in rows, as they are first needed.
type atlas struct {
	regular, bold *opentype.Font
	faces         map[faceKey]font.Face
	glyphs        map[glyphKey]glyph
	image         *image.Alpha
	pen           image.Point
	bottom        int             // of the tallest glyph so far
	dirty         image.Rectangle // what has changed since the last upload
}

func newAtlas() (*atlas, error) {
	regular, err := opentype.Parse(gomedium.TTF)
	if err != nil {
		return nil, fmt.Errorf("font: %w", err)
	}
	bold, err := opentype.Parse(gobold.TTF)
	if err != nil {
		return nil, fmt.Errorf("font: %w", err)
	}
	return &atlas{
		regular: regular, bold: bold,
		faces: map[faceKey]font.Face{}, glyphs: map[glyphKey]glyph{},
		image: image.NewAlpha(image.Rect(0, 0, atlasSize, atlasSize)),
	}, nil
}

// makeRoom forgets every glyph once the image is mostly full. Call it between frames.
func (a *atlas) makeRoom() {
	if a.bottom > atlasSize*3/4 {
		clear(a.glyphs)
		clear(a.faces)
		a.pen, a.bottom = image.Point{}, 0
	}
}

func (a *atlas) face(key faceKey) font.Face {
	if a.faces[key] == nil {
		outlines := a.regular
		if key.bold {
			outlines = a.bold
		}
		// NewFace only stores its arguments, and has no way to fail.
		a.faces[key], _ = opentype.NewFace(outlines, &opentype.FaceOptions{Size: float64(key.pixels), DPI: 72})
	}
	return a.faces[key]
}

// advance returns the character to show for char, and how many pixels it takes.
func (a *atlas) advance(key faceKey, char rune) (rune, float32) {
	if unicode.IsSpace(char) {
		char = ' '
	}
	width, ok := a.face(key).GlyphAdvance(char)
	if !ok {
		char = '□'
		width, _ = a.face(key).GlyphAdvance(char)
	}
	return char, float32(width) / 64
}

func (a *atlas) glyph(key glyphKey) glyph {
	if g, ok := a.glyphs[key]; ok {
		return g
	}
	box, mask, corner, _, _ := a.face(key.face).Glyph(fixed.Point26_6{X: fixed.Int26_6(key.phase * 64 / glyphPhases)}, key.char)
	if a.pen.X+box.Dx() > atlasSize {
		a.pen = image.Pt(0, a.bottom)
	}
	place := image.Rectangle{a.pen, a.pen.Add(box.Size())}
	var g glyph
	if !place.Empty() && place.In(a.image.Rect) {
		draw.Draw(a.image, place, mask, corner, draw.Src)
		g = glyph{box, a.pen}
		a.pen.X, a.bottom, a.dirty = place.Max.X, max(a.bottom, place.Max.Y), a.dirty.Union(place)
	}
	a.glyphs[key] = g
	return g
}
