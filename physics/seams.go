package physics

// Something that slides over flush parts sinks a hair into one, and so meets the side of the next. Such a
// contact is known by the face that already bears the body: its plane parts the two, so they can only graze.

import (
	"math"

	"github.com/sunder/sunder/internal/geom"
	"github.com/sunder/sunder/internal/hull"
)

// bearing is the plane in which something holds a body.
type bearing struct {
	geom.Plane       // it faces the body
	owner      *body // of the plane
}

// findSeams marks, for each of some bodies, the links that are only the edge of a seam.
func (w *World) findSeams(_ *collider, from, to int) {
	s := &w.solver
	for motion := from + 1; motion <= to; motion++ {
		ends := s.endsOf.Of(motion)
		if len(ends) < 2 {
			continue
		}
		for _, end := range ends {
			if !s.links[end/2].bears {
				continue
			}
			plane := w.bearingAt(end)
			for _, other := range ends {
				if other != end && w.isSeam(other, plane) {
					s.links[other/2].seam[other%2] = true
				}
			}
		}
	}
}

// outward returns the normal of a link, pointing away from the body at one of its ends.
func (s *solver) outward(end int32) geom.Vec {
	return s.links[end/2].normal.wide().Scale(float64(1 - 2*(end%2)))
}

// surfacePoint returns one of a manifold's points on the body at one side, in the world.
func (m *manifold) surfacePoint(i int, side int32, b *body) geom.Vec {
	if side == 0 {
		return b.toWorld(m.points[i].onA)
	}
	return b.toWorld(m.points[i].onB)
}

func (w *World) bearingAt(end int32) bearing {
	l, far := &w.solver.links[end/2], 1-end%2
	up, owner, top := w.solver.outward(end).Neg(), w.bodies.at(l.bodies[far]), -unlimited
	for i := range l.manifold.count {
		top = max(top, l.manifold.surfacePoint(i, far, owner).Dot(up))
	}
	return bearing{geom.Plane{Normal: up, Offset: top}, owner}
}

// isSeam reports whether the body at a link's end is on top of a plane, and the other is flush with it from below.
func (w *World) isSeam(end int32, plane bearing) bool {
	l, near, far := &w.solver.links[end/2], end%2, 1-end%2
	// A ball meets the next edge with a normal that is only a little off.
	if cosine := -w.solver.outward(end).Dot(plane.Normal); cosine > seamCosine && !l.rounded || cosine < -seamCosine {
		return false
	}
	c, slider, tile := w.contacts.at(l.contact), w.bodies.at(l.bodies[near]), w.bodies.at(l.bodies[far])
	part := w.proxies.at(c.proxies[far]).part
	// Triangles know their own neighbours.
	if c.onSurface || plane.Distance(tile.toWorld(part.centre)) > 0 {
		return false
	}
	tolerance, point := seamShare*l.manifold.margin, l.manifold.surfacePoint(0, far, tile)
	rise := tile.velocityAt(point.Sub(tile.centre)).Sub(plane.owner.velocityAt(point.Sub(plane.owner.centre))).Dot(plane.Normal) * w.dt
	top := -tile.lowest(part, plane.Normal.Neg()) - plane.Offset
	return math.Abs(top) <= tolerance && rise <= tolerance &&
		slider.lowest(w.proxies.at(c.proxies[near]).part, plane.Normal)-plane.Offset >= -tolerance
}

// lowest returns how low one of a body's convex parts reaches along a unit direction in the world.
func (b *body) lowest(part *convex, up geom.Vec) float64 {
	local, origin := b.axes.ApplyTransposed(up), b.toWorld(geom.Vec{}).Dot(up)
	if part.hull == nil {
		return origin + part.centre.Dot(local) - math.Abs(part.half.Dot(local)) - part.inner
	}
	_, height := hull.Lowest(part.hull.Points, local)
	return origin + height
}

// snapToFace reports whether the normal from a hull to a round part is nearly that of a
// face, and then makes it so. A ball that runs along a hairline crack is on its faces.
func (k *collider) snapToFace() bool {
	planes := k.a.hull.Planes
	face := planes[faceTowards(planes, k.normal)].Normal
	if face.Dot(k.normal) < faceCosine {
		return false
	}
	k.normal = face
	return true
}

func (l *link) isSeam() bool { return l.seam[0] || l.seam[1] }
