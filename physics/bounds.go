package physics

import "github.com/sunder/sunder/internal/numeric/geom"

// bound finds the tight box.
func (p *proxy) bound(b *body) {
	if s := p.part.surface; s != nil {
		half, centre := s.box.Size().Scale(0.5), b.toWorld(p.part.centre)
		half = b.axes.Reach(half)
		p.tight = geom.Box{Min: centre.Sub(half), Max: centre.Add(half)}.Padded(burialDepth)
		return
	}
	if p.part.hull == nil {
		p.tight = p.part.roundBox(b.toWorld(p.part.centre), &b.axes)
		return
	}
	inWorld := placement{axes: b.axes, origin: b.toWorld(geom.Vec{})}
	p.tight = inWorld.bound(p.part.hull.Points)
}
