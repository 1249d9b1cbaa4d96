package physics

import (
	"github.com/sunder/sunder/internal/geom"
	"github.com/sunder/sunder/internal/hull"
)

// bound finds the tight box.
func (p *proxy) bound(b *body) {
	if s := p.part.surface; s != nil {
		half, centre := s.box.Size().Scale(0.5), b.toWorld(p.part.centre)
		half = geom.Mat{X: b.axes.X.Abs(), Y: b.axes.Y.Abs(), Z: b.axes.Z.Abs()}.Apply(half)
		p.tight = geom.Box{Min: centre.Sub(half), Max: centre.Add(half)}.Padded(burialDepth)
		return
	}
	if p.part.hull == nil {
		p.tight = p.part.roundBox(b.toWorld(p.part.centre), &b.axes)
		return
	}
	rows, origin, points := b.axes.Transposed(), b.toWorld(geom.Vec{}), p.part.hull.Points
	var box geom.Box
	box.Min.X, box.Max.X = span(points, rows.X)
	box.Min.Y, box.Max.Y = span(points, rows.Y)
	box.Min.Z, box.Max.Z = span(points, rows.Z)
	p.tight = geom.Box{Min: box.Min.Add(origin), Max: box.Max.Add(origin)}
}

func span(points []geom.Vec, axis geom.Vec) (low, high float64) {
	_, low = hull.Lowest(points, axis)
	_, high = hull.Lowest(points, axis.Neg())
	return low, -high
}
