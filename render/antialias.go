//go:build cgo

package render

import (
	"image"
	"slices"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"
)

// antialiaser decides where the scene is drawn, and leaves it smoothed in the window's framebuffer.
type antialiaser interface {
	begin(view View)
	finish(view View, visible []*instance)
}

// multisampler draws off screen with several samples a pixel.
type multisampler struct {
	size                   image.Point
	target, resolved       uint32
	color, depth, averaged uint32
}

func newMultisampler(d *device) *multisampler {
	return &multisampler{
		target: d.framebuffer(), resolved: d.framebuffer(),
		color: d.create(renderbufferKind), depth: d.create(renderbufferKind), averaged: d.create(renderbufferKind),
	}
}

func (m *multisampler) begin(view View) {
	if size := image.Pt(view.Width, view.Height); size != m.size {
		m.size = size
		samples := min(4, integer(gl.MAX_SAMPLES))
		allocate(m.target, gl.COLOR_ATTACHMENT0, m.color, gl.RGBA8, size, samples)
		allocate(m.target, gl.DEPTH_ATTACHMENT, m.depth, gl.DEPTH_COMPONENT24, size, samples)
		allocate(m.resolved, gl.COLOR_ATTACHMENT0, m.averaged, gl.RGBA8, size, 0)
	}
	gl.BindFramebuffer(gl.FRAMEBUFFER, m.target)
}

// finish copies twice, because samples can only be averaged into the same format, and the window's is unknown.
func (m *multisampler) finish(View, []*instance) {
	width, height := int32(m.size.X), int32(m.size.Y)
	for _, step := range [][2]uint32{{m.target, m.resolved}, {m.resolved, 0}} {
		gl.BindFramebuffer(gl.READ_FRAMEBUFFER, step[0])
		gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, step[1])
		gl.BlitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.COLOR_BUFFER_BIT, gl.NEAREST)
	}
	gl.BindFramebuffer(gl.FRAMEBUFFER, 0)
}

const tileSize = 16

// edgeFilter draws straight into the window, then blurs along edges. In software
// a pass over every pixel is dear, so it visits only the tiles that pieces touch.
type edgeFilter struct {
	painter *painter
	copy    uint32
	size    image.Point
	tiles   []bool
	runs    flats
}

func newEdgeFilter(p *painter) *edgeFilter {
	return &edgeFilter{painter: p, copy: p.device.texture(imageUnit, gl.LINEAR, gl.CLAMP_TO_EDGE)}
}

func (e *edgeFilter) begin(view View) {
	if size := image.Pt(view.Width, view.Height); size != e.size {
		e.size = size
		bindTexture(imageUnit, e.copy)
		gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, int32(size.X), int32(size.Y), 0, gl.BGRA, gl.UNSIGNED_BYTE, nil)
	}
	gl.BindFramebuffer(gl.FRAMEBUFFER, 0)
}

func (e *edgeFilter) finish(view View, visible []*instance) {
	touched := e.markTiles(view, visible)
	if touched.Empty() {
		return
	}
	// The filter reads a little way beyond the tiles.
	source := image.Rectangle{touched.Min.Mul(tileSize), touched.Max.Mul(tileSize)}.Inset(-4).Intersect(image.Rectangle{Max: e.size})
	x, y := int32(source.Min.X), int32(e.size.Y-source.Max.Y)
	bindTexture(imageUnit, e.copy)
	gl.CopyTexSubImage2D(gl.TEXTURE_2D, 0, x, y, x, y, int32(source.Dx()), int32(source.Dy()))

	e.runs = e.runs[:0]
	for y := touched.Min.Y; y < touched.Max.Y; y++ {
		row := e.row(y)
		for x := touched.Min.X; x < touched.Max.X; x++ {
			start := x
			for x < touched.Max.X && row[x] {
				x++
			}
			if x > start {
				e.addRun(view, start, x, y)
			}
		}
	}
	// A cheap pass marks edges in the depth buffer, whose early test then spares every other pixel.
	gl.Enable(gl.DEPTH_TEST)
	gl.DepthMask(true)
	gl.ColorMask(false, false, false, false)
	e.painter.draw(e.runs, "FIND_EDGES")
	gl.ColorMask(true, true, true, true)
	gl.DepthMask(false)
	gl.DepthFunc(gl.EQUAL)
	e.painter.draw(e.runs, "SMOOTH")
	gl.DepthFunc(gl.LEQUAL)
	gl.Disable(gl.DEPTH_TEST)
}

func (e *edgeFilter) grid() image.Rectangle {
	return image.Rectangle{Max: e.size.Add(image.Pt(tileSize-1, tileSize-1)).Div(tileSize)}
}

func (e *edgeFilter) row(y int) []bool { return e.tiles[y*e.grid().Dx():] }

// markTiles marks the tiles that may hold a hard edge, and returns their bounds.
func (e *edgeFilter) markTiles(view View, visible []*instance) (touched image.Rectangle) {
	grid, toClip := e.grid(), view.worldToClip()
	e.tiles = slices.Grow(e.tiles[:0], grid.Dx()*grid.Dy())[:grid.Dx()*grid.Dy()]
	clear(e.tiles)
	for _, in := range visible {
		if in.piece.Ground { // stretching the backdrop has softened its edges
			continue
		}
		covered := tilesUnder(in.world, view, toClip).Intersect(grid)
		touched = touched.Union(covered)
		for y := covered.Min.Y; y < covered.Max.Y; y++ {
			row := e.row(y)
			for x := covered.Min.X; x < covered.Max.X; x++ {
				row[x] = true
			}
		}
	}
	return touched
}

func tilesUnder(b bounds, view View, toClip mgl32.Mat4) (tiles image.Rectangle) {
	for i := range 8 {
		clip := toClip.Mul4x1(b.corner(i).Vec4(1))
		// A corner behind the eye is taken to be just before it, which throws it far to its side.
		clip[3] = max(clip[3], 1e-3)
		pixel := view.toPixel(clip).Mul(1.0 / tileSize)
		tile := image.Pt(int(pixel[0]), int(pixel[1]))
		tiles = tiles.Union(image.Rectangle{tile, tile.Add(image.Pt(1, 1))})
	}
	return tiles
}

func (e *edgeFilter) addRun(view View, start, end, y int) {
	texel := mgl32.Vec4{1 / float32(e.size.X), 1 / float32(e.size.Y), float32(e.size.X), float32(e.size.Y)}
	var corners [4]flatVertex
	for i, tile := range [4]image.Point{{start, y}, {end, y}, {end, y + 1}, {start, y + 1}} {
		corners[i] = flatVertex{clip: view.toClip(vec2(tile.Mul(tileSize))), shape: texel}
		corners[i].clip[2] = -1 // nearer than anything in the scene
	}
	e.runs.quad(corners)
}
