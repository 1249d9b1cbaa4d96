package physics

// These keep the centre of each dynamic part on the open side of the ground. Contacts
// can't: each sees one surface, and only the speed that a body had when the step began.

import (
	"math"

	"github.com/sunder/sunder/internal/geom"
)

// findBuried gives a way out to the parts that have turned up behind a surface.
func (w *World) findBuried(_ *collider, from, to int) {
	for _, index := range w.awake[from:to] {
		b := w.bodies.at(index)
		for _, proxy := range b.proxies {
			if p := w.proxies.at(proxy); p.mayBeBuried && p.surfaces > 0 {
				p.mayBeBuried = w.findExit(p, b.toWorld(p.part.centre))
			}
		}
	}
}

// findExit reports whether a part's centre is behind the nearest triangle, and if so tells that contact.
// All surfaces are searched together, since the two sides of a thin wall may belong to different ones.
func (w *World) findExit(p *proxy, centre geom.Vec) bool {
	var nearest *contact
	var exit geom.Plane
	distance, facing := burialDepth, 0.0
	for _, id := range p.contacts {
		c := w.contacts.at(id)
		if !c.onSurface {
			continue
		}
		c.exit, c.slack = geom.Plane{}, 0
		s, local := w.proxies.at(c.proxies[0]).part.surface, w.bodies.at(c.bodies[0]).toLocal(centre)
		s.tree.Overlapping(geom.Box{Min: local, Max: local}.Padded(distance+seamWidth), func(item int) bool {
			t := s.triangles[item].wide()
			normal := t.AreaVector().Unit()
			if math.Abs(normal.Dot(local.Sub(t.A))) > distance+seamWidth {
				return true
			}
			at := t.Nearest(local)
			out, length := at.Sub(local).Unit(), at.Sub(local).Len()
			if length < seamWidth {
				out = normal
			}
			// Of the triangles that share an edge or a corner, the one that is seen most squarely knows the side.
			if cosine := out.Dot(normal); length < distance-seamWidth || length < distance+seamWidth && math.Abs(cosine) > math.Abs(facing) {
				nearest, exit, distance, facing = c, geom.PlaneThrough(at, out), length, cosine
			}
			return true
		})
	}
	if facing < buriedCosine {
		return false
	}
	nearest.exit = exit
	return true
}

// holdBack undoes as much of a body's move from an old pose as took the centre of a
// part into something static. It keeps its velocity, so the next step sweeps it and sees the impact.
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

func (w *World) doubtBurial(b *body) {
	for _, index := range b.proxies {
		w.proxies.at(index).mayBeBuried = true
	}
}
