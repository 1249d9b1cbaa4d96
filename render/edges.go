//go:build cgo

package render

import (
	"image"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"
)

// edgeFilter blurs along the edges of a finished picture. In software
// a pass over every pixel is dear, so it visits only the tiles that pieces touch.
type edgeFilter struct {
	painter      *painter
	copy, target uint32
	size         image.Point
	variant      string // more #defines for flat.frag
	tiles        []bool
	touched      image.Rectangle // the bounds of the marked tiles
	runs         flats
}

func newEdgeFilter(p *painter, variant string) *edgeFilter {
	return &edgeFilter{painter: p, target: p.device.framebuffer(), variant: variant, copy: p.device.texture(imageUnit, gl.LINEAR, gl.CLAMP_TO_EDGE)}
}

// begin fits the filter to a view, with no tiles marked. It may bind another framebuffer.
func (e *edgeFilter) begin(view View) {
	if size := image.Pt(view.Width, view.Height); size != e.size {
		e.size = size
		allocateLikeWindow(e.copy, size)
		gl.BindFramebuffer(gl.FRAMEBUFFER, e.target)
		gl.FramebufferTexture(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, e.copy, 0)
		e.tiles = make([]bool, e.grid().Dx()*e.grid().Dy())
	}
	clear(e.tiles)
	e.touched = image.Rectangle{}
}

func pixelsOf(tiles image.Rectangle) image.Rectangle {
	return image.Rectangle{tiles.Min.Mul(tileSize), tiles.Max.Mul(tileSize)}
}

// smooth filters the marked tiles of a framebuffer that is bound, and spoils its depth.
func (e *edgeFilter) smooth(framebuffer uint32, view View) {
	if !e.touched.Empty() {
		e.smoothFresh(framebuffer, view, pixelsOf(e.touched).Inset(-4)) // the filter reads a little way beyond the tiles
	}
}

// smoothFresh is for a picture that is kept. Beyond its fresh pixels the filter reads them as they were before they were smoothed.
func (e *edgeFilter) smoothFresh(framebuffer uint32, view View, fresh image.Rectangle) {
	touched := e.touched
	e.copyFrom(framebuffer, fresh.Intersect(image.Rectangle{Max: e.size}))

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
	e.painter.draw(e.runs, "FIND_EDGES"+e.variant)
	gl.ColorMask(true, true, true, true)
	gl.DepthMask(false)
	gl.DepthFunc(gl.EQUAL)
	e.painter.draw(e.runs, "SMOOTH"+e.variant)
	gl.DepthFunc(gl.LEQUAL)
	gl.Disable(gl.DEPTH_TEST)
}

// copyFrom copies pixels, counted from the top left. Software keeps a window's rows top first, and
// copies them ten times faster in that order, so flat.frag reads the window's copy upside down.
func (e *edgeFilter) copyFrom(framebuffer uint32, source image.Rectangle) {
	left, right := int32(source.Min.X), int32(source.Max.X)
	bottom, top := int32(e.size.Y-source.Max.Y), int32(e.size.Y-source.Min.Y)
	newBottom, newTop := bottom, top
	if framebuffer == e.painter.device.output {
		newBottom, newTop = int32(source.Max.Y), int32(source.Min.Y)
	}
	gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, e.target)
	gl.BlitFramebuffer(left, bottom, right, top, left, newBottom, right, newTop, gl.COLOR_BUFFER_BIT, gl.NEAREST)
	gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, framebuffer)
	bindTexture(imageUnit, e.copy)
}

func (e *edgeFilter) grid() image.Rectangle {
	return image.Rectangle{Max: e.size.Add(image.Pt(tileSize-1, tileSize-1)).Div(tileSize)}
}

func (e *edgeFilter) row(y int) []bool { return e.tiles[y*e.grid().Dx():] }

// mark notes tiles that may hold a hard edge.
func (e *edgeFilter) mark(tiles image.Rectangle) {
	tiles = tiles.Intersect(e.grid())
	e.touched = e.touched.Union(tiles)
	for y := tiles.Min.Y; y < tiles.Max.Y; y++ {
		row := e.row(y)
		for x := tiles.Min.X; x < tiles.Max.X; x++ {
			row[x] = true
		}
	}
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
