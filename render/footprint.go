package render

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

const tileSize = 16 // pixels

// footprint is the tiles and the range of depths that something covers in the view.
type footprint struct {
	tiles     image.Rectangle
	near, far float32
}

// extent is a box in normalised device coordinates. It is made for every piece in
// every frame, so it uses plain numbers, which Go keeps in registers as it doesn't arrays.
type extent struct{ left, right, bottom, top, near, far float32 }

func noExtent() extent {
	const most = math.MaxFloat32
	return extent{most, -most, most, -most, most, -most}
}

// add takes a point in clip space. One behind the eye is taken to be just before it, which throws it far to its side.
func (e *extent) add(x, y, z, w float32) {
	shrink := 1 / max(w, 1e-3)
	widen(&e.left, &e.right, x*shrink)
	widen(&e.bottom, &e.top, y*shrink)
	widen(&e.near, &e.far, z*shrink)
}

func widen(low, high *float32, to float32) {
	if to < *low {
		*low = to
	}
	if to > *high {
		*high = to
	}
}

func (e *extent) footprint(view View) footprint {
	tile := func(coordinate float32, pixels int) int {
		return int(mgl32.Clamp(coordinate+1, -1, 3) * float32(pixels) / (2 * tileSize))
	}
	tiles := image.Rect(tile(e.left, view.Width), tile(-e.top, view.Height), tile(e.right, view.Width)+1, tile(-e.bottom, view.Height)+1)
	return footprint{tiles, e.near, e.far}
}

func footprintOf(b bounds, view View, toClip mgl32.Mat4) footprint {
	centre := toClip.Mul4x1(b.centre.Vec4(1))
	var axes [3]mgl32.Vec4
	for i, axis := range b.axes {
		axes[i] = toClip.Mul4x1(axis.Vec4(0))
	}
	covered := noExtent()
	for corner := range 8 {
		i, j, k := float32(corner&1*2-1), float32(corner&2-1), float32(corner&4/2-1)
		at := func(n int) float32 { return centre[n] + i*axes[0][n] + j*axes[1][n] + k*axes[2][n] }
		covered.add(at(0), at(1), at(2), at(3))
	}
	return covered.footprint(view)
}
