package physics

// These bring out what has turned up behind a surface.

import (
	"math"

	"github.com/sunder/sunder/internal/numeric/geom"
)

// exitSearch finds the triangle that is nearest a point, among any number of surfaces.
// They are searched together, since the two sides of a thin wall may belong to different ones.
type exitSearch struct {
	distance float64    // to the nearest so far, or how far to look
	facing   float64    // the cosine between that triangle's normal and the way to it
	exit     geom.Plane // through its nearest point and facing that way, in its surface's coordinates
}

func (e *exitSearch) buried() bool { return e.facing >= buriedCosine }

// try reports whether a surface has a nearer triangle. The point is in its coordinates.
func (e *exitSearch) try(s *surface, local geom.Vec) (nearer bool) {
	s.tree.Overlapping(geom.Box{Min: local, Max: local}.Padded(e.distance+seamWidth), func(item int) bool {
		t := s.triangles[item].wide()
		normal := t.AreaVector().Unit()
		if math.Abs(normal.Dot(local.Sub(t.A))) > e.distance+seamWidth {
			return true
		}
		at := t.Nearest(local)
		out, length := at.Sub(local).Unit(), at.Sub(local).Len()
		if length < seamWidth {
			out = normal
		}
		// Of the triangles that share an edge or a corner, the one that is seen most squarely knows the side.
		cosine := out.Dot(normal)
		if length < e.distance-seamWidth || length < e.distance+seamWidth && math.Abs(cosine) > math.Abs(e.facing) {
			*e, nearer = exitSearch{length, cosine, geom.PlaneThrough(at, out)}, true
		}
		return true
	})
	return nearer
}

func (w *World) doubtBurial(b *body) {
	for _, index := range b.proxies {
		w.proxies.at(index).mayBeBuried = true
	}
}

// findBuried gives a way out to the parts that are just behind a surface.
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
func (w *World) findExit(p *proxy, centre geom.Vec) bool {
	var nearest *contact
	search := exitSearch{distance: burialDepth}
	for _, id := range p.contacts {
		c := w.contacts.at(id)
		if !c.onSurface {
			continue
		}
		c.exit, c.slack = geom.Plane{}, 0
		if search.try(w.proxies.at(c.proxies[0]).part.surface, w.bodies.at(c.bodies[0]).toLocal(centre)) {
			nearest = c
		}
	}
	if search.buried() {
		nearest.exit = search.exit
	}
	return search.buried()
}

// noteCovered marks the bodies that are awake under a surface that has just been put in place.
func (w *World) noteCovered(ground *body) {
	if !ground.shape.isSurface() || ground.disabled {
		return
	}
	w.newGround = true
	w.moving.Overlapping(stretched(w.proxies.at(ground.proxies[0]).tight, w.gravity.Unit().Scale(maxBurial)), func(item int32) bool {
		if b := w.bodies.at(w.proxies.at(item).body); b.awake() {
			w.drifts[b.id.index].covered = true
		}
		return true
	})
}

// noteAddedUnder marks a new body as covered if a surface may be over it.
// One that is moving may be meant to come through from behind.
func (w *World) noteAddedUnder(b *body) {
	if b.kind != Dynamic || b.sensor || b.velocity != (geom.Vec{}) {
		return
	}
	open := w.static.Overlapping(stretched(geom.BoxOf(b.centre), w.gravity.Unit().Scale(-maxBurial)), func(item int32) bool {
		return w.proxies.at(item).part.surface == nil
	})
	if !open {
		w.drifts[b.id.index].covered, w.newGround = true, true
	}
}

// unearth moves the bodies that new ground has buried deeply up to where contacts can lift them.
// A surface may be a mere sheet, so being behind one is not enough: a body must
// also have lost the ground that it was on, or have nothing at all below it.
func (w *World) unearth() {
	for _, index := range w.awake {
		d := &w.drifts[index]
		undermined, covered := d.undermined, d.covered
		d.undermined, d.covered = false, false
		if !w.newGround || !undermined && !covered {
			continue
		}
		b := w.bodies.at(index)
		if b.kind != Dynamic || !undermined && w.hasFloor(b) {
			continue
		}
		if way, ok := w.wayOut(b); ok {
			b.centre = b.centre.Add(way.Mul(b.locked.free(AlongX)))
			b.stop()
			w.place(index)
		}
	}
	w.newGround = false
}

func (w *World) hasFloor(b *body) (found bool) {
	down := w.gravity.Unit()
	w.static.Along(b.centre, down, maxCoordinate, func(item int32) float64 {
		q := w.proxies.at(item)
		if ground := w.bodies.at(q.body); !found && b.filter.Meets(ground.filter) {
			_, _, found = q.part.hit(ground.toLocal(b.centre), ground.axes.ApplyTransposed(down), maxCoordinate)
		}
		return float64(bit(!found)) * maxCoordinate
	})
	return found || down == geom.Vec{}
}

// wayOut returns the move that brings a body nearly to the surface, if all of its parts are deeply buried.
func (w *World) wayOut(b *body) (way geom.Vec, ok bool) {
	const shallow = burialDepth / 2
	least := unlimited
	for i := range b.shape.parts {
		search, ground := w.nearestSurface(b, b.toWorld(b.shape.parts[i].centre))
		if !search.buried() || search.distance <= shallow {
			return geom.Vec{}, false
		}
		if search.distance < least {
			least, way = search.distance, ground.axes.Apply(search.exit.Normal).Scale(search.distance-shallow)
		}
	}
	return way, true
}

// nearestSurface looks ever farther from a point for a triangle that a body collides with.
func (w *World) nearestSurface(b *body, point geom.Vec) (search exitSearch, nearest *body) {
	for reach := burialDepth / 2; nearest == nil && reach < 2*maxBurial; reach *= 2 {
		search = exitSearch{distance: min(reach, maxBurial)}
		w.static.Overlapping(geom.Box{Min: point, Max: point}.Padded(reach), func(item int32) bool {
			q := w.proxies.at(item)
			ground := w.bodies.at(q.body)
			if q.part.surface != nil && b.filter.Meets(ground.filter) && search.try(q.part.surface, ground.toLocal(point)) {
				nearest = ground
			}
			return true
		})
	}
	return search, nearest
}
