package render

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/text/unicode/norm"
)

// Canvas collects panels and text to draw over a frame; text goes over all
// panels. Positions are in points from the top left, and colours are sRGB with
// plain alpha. It is not safe for concurrent use, and serves one [Renderer].
type Canvas struct {
	view         View
	scale        float32
	atlas        *atlas
	panels, text flats
}

// Style says how text looks.
type Style struct {
	Size  float32 // in points
	Bold  bool
	Color mgl32.Vec4
}

// NewCanvas returns a canvas. Call [Canvas.Begin] before each frame.
func NewCanvas() (*Canvas, error) {
	a, err := newAtlas()
	if err != nil {
		return nil, err
	}
	return &Canvas{atlas: a}, nil
}

// Begin empties the canvas, and fits it to a view at scale pixels to a point.
func (c *Canvas) Begin(view View, scale float32) {
	c.view, c.scale = view, scale
	c.panels, c.text = c.panels[:0], c.text[:0]
	c.atlas.makeRoom()
}

// Panel adds a rectangle with rounded corners.
func (c *Canvas) Panel(corner, size mgl32.Vec2, radius float32, color mgl32.Vec4) {
	half := size.Mul(c.scale / 2)
	centre := corner.Mul(c.scale).Add(half)
	shape := mgl32.Vec4{half[0], half[1], min(radius*c.scale, half[0], half[1]), crisp}
	var corners [4]flatVertex
	for i, sign := range quadSigns {
		at := mgl32.Vec2{sign[0] * (half[0] + crisp), sign[1] * (half[1] + crisp)}
		corners[i] = flatVertex{c.view.toClip(centre.Add(at)), premultiplied(color), at, shape}
	}
	c.panels.quad(corners)
}

// Text adds one line whose left end, halfway up its capitals, is at start. It returns the line's width.
func (c *Canvas) Text(start mgl32.Vec2, text string, style Style) float32 {
	const capitalHeight = 0.72
	face := c.face(style)
	baseline := int(math.Round(float64(start[1]*c.scale + capitalHeight/2*float32(face.pixels))))
	pen := start[0] * c.scale
	for _, char := range norm.NFC.String(text) {
		shown, width := c.atlas.advance(face, char)
		whole := math.Floor(float64(pen))
		g := c.atlas.glyph(glyphKey{face, shown, int((float64(pen) - whole) * glyphPhases)})
		c.addGlyph(g, image.Pt(int(whole), baseline), premultiplied(style.Color))
		pen += width
	}
	return pen/c.scale - start[0]
}

// Measure returns the width that [Canvas.Text] would give.
func (c *Canvas) Measure(text string, style Style) float32 {
	total := float32(0)
	for _, char := range norm.NFC.String(text) {
		_, width := c.atlas.advance(c.face(style), char)
		total += width
	}
	return total / c.scale
}

func (c *Canvas) face(style Style) faceKey {
	return faceKey{max(int(style.Size*c.scale+0.5), 1), style.Bold}
}

func (c *Canvas) addGlyph(g glyph, pen image.Point, color mgl32.Vec4) {
	if g.box.Empty() {
		return
	}
	var corners [4]flatVertex
	for i, offset := range [4]image.Point{{}, {X: g.box.Dx()}, g.box.Size(), {Y: g.box.Dy()}} {
		corners[i] = flatVertex{clip: c.view.toClip(vec2(pen.Add(g.box.Min).Add(offset))), color: color, at: vec2(g.texel.Add(offset))}
	}
	c.text.quad(corners)
}

func vec2(p image.Point) mgl32.Vec2 { return mgl32.Vec2{float32(p.X), float32(p.Y)} }

func premultiplied(color mgl32.Vec4) mgl32.Vec4 { return color.Vec3().Mul(color[3]).Vec4(color[3]) }
