package soft

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/internal/space/polygon"
)

// Triangulate returns three indices for each triangle that fills a counter-clockwise outline, to draw a body with.
func Triangulate(outline []mgl32.Vec2) (indices []int32) {
	const gridSteps = 1 << 20 // across the outline
	var reach float32
	for _, p := range outline {
		reach = max(reach, fmath.Len(p.Sub(outline[0])))
	}
	if !(reach > 0 && reach < mgl32.MaxValue) {
		return nil
	}
	points := make([]polygon.Point, len(outline))
	for i, p := range outline {
		p = fmath.Scale(p.Sub(outline[0]), gridSteps/reach)
		points[i] = polygon.Point{X: int64(p[0]), Y: int64(p[1])}
	}
	corners := polygon.AppendCorners(nil, points, 1)
	if len(corners) < 3 {
		return nil
	}
	var tiler polygon.Tiler
	tiler.Tile(points, []polygon.Ring{{End: int32(len(points)), Corners: corners}}, 1, func(tile []int32) {
		for i := 2; i < len(tile); i++ {
			indices = append(indices, tile[0], tile[i-1], tile[i])
		}
	})
	return indices
}
