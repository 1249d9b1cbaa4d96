package physics

import "github.com/sunder/sunder/internal/numeric/geom"

// holdBack undoes as much of a body's move from an old pose as took the centre of a
// part into something static. Contacts can't see to that, as they know only the speed that a body had when the
// step began. It keeps its velocity, so the next step sweeps it and sees the impact.
func (w *World) holdBack(b *body, oldCentre geom.Vec, oldAxes geom.Mat) {
	for _, index := range b.proxies {
		p := w.proxies.at(index)
		from := oldAxes.Apply(p.part.centre.Sub(b.localCentre)).Add(oldCentre)
		path := b.toWorld(p.part.centre).Sub(from)
		// A convex part pushes out whatever is not yet halfway through, so only a long move can cross one.
		long := path.Len2() > p.part.inner*p.part.inner
		if !long && p.surfaces == 0 || b.sensor {
			continue
		}
		length, along := path.Len(), path.Unit()
		free := length
		w.static.Overlapping(stretched(geom.Box{Min: from, Max: from}, path), func(item int32) bool {
			if q := w.proxies.at(item); (long || q.part.surface != nil) && w.collides(p.body, q.body) {
				ground := w.bodies.at(q.body)
				if at, _, met := q.part.hit(ground.toLocal(from), ground.axes.ApplyTransposed(along), length); met && at <= length {
					free = min(free, max(0, at-p.part.inner/2))
				}
			}
			return true
		})
		if free < length {
			b.centre = b.centre.AddScaled(along, free-length)
			w.doubtBurial(b) // the other parts have moved by a path that nobody checked
		}
	}
}
