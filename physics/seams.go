package physics

// Something that slides over flush parts sinks a hair into one, and so meets the side of the next. Such a
// contact is known by the face that already bears the body: its plane parts the two, so they can only graze.

import (
	"math"
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/physics/internal/hull"
)

// bearing is the plane in which something holds a body.
type bearing struct {
	geom.Plane       // it faces the body
	owner      *body // of the plane
}

// maxBearings is the most planes that are tried for one body, which may have thousands of links.
const maxBearings = 8

// findSeams marks, for each of some bodies, the links that are only the edge of a seam.
func (w *World) findSeams(_ *collider, from, to int) {
	s := &w.solver
	for motion := from + 1; motion <= to; motion++ {
		ends, tried := s.endsOf.Of(motion), make([]int32, 0, maxBearings)
		for _, end := range ends {
			l := &s.links[end/2]
			if !l.bears || l.seam[end%2] || len(tried) == maxBearings || s.repeatsPlane(end, tried) {
				continue
			}
			tried = append(tried, end)
			w.markSeams(ends, end)
		}
	}
}

// markSeams tries the floor at one of a body's ends against all the others.
func (w *World) markSeams(ends []int32, floor int32) {
	s := &w.solver
	var plane bearing
	for _, end := range ends {
		if end == floor || !s.mayTrip(end, floor) {
			continue
		}
		if plane.owner == nil {
			plane = w.bearingAt(floor)
		}
		if w.isSeam(end, &plane) {
			s.links[end/2].seam[end%2] = true
		}
	}
}

// repeatsPlane reports whether a link's end is level with one of some others, on the same body.
func (s *solver) repeatsPlane(end int32, others []int32) bool {
	l := &s.links[end/2]
	return slices.ContainsFunc(others, func(other int32) bool {
		return l.bodies[1-end%2] == s.links[other/2].bodies[1-other%2] && s.cosine(end, other) > faceCosine &&
			math.Abs(s.rise(l.deepest[end%2], other)) < seamShare*maxMargin/4
	})
}

// rise returns how far a point, given from a body's centre, is above the floor at one of its ends.
func (s *solver) rise(point vec, floor int32) float64 {
	l := &s.links[floor/2]
	return float64(l.normal.dot(l.deepest[floor%2].sub(point)) * float32(1-2*(floor%2)))
}

// cosine returns that between the outward normals at two ends.
func (s *solver) cosine(end, other int32) float32 {
	return s.links[end/2].normal.dot(s.links[other/2].normal) * float32(1-2*((end^other)&1))
}

// mayTrip is the cheap test that clears most links: they are well above the floor, or push as it does or against it.
func (s *solver) mayTrip(end, floor int32) bool {
	l := &s.links[end/2]
	if l.exact && s.rise(l.middle[end%2], floor) > maxMargin {
		return false
	}
	// A ball meets the next edge with a normal that is only a little off.
	cosine := s.cosine(end, floor)
	return (cosine <= seamCosine || l.glancing) && cosine >= -seamCosine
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
func (w *World) isSeam(end int32, plane *bearing) bool {
	l, near, far := &w.solver.links[end/2], end%2, 1-end%2
	c, slider, tile := w.contacts.at(l.contact), w.bodies.at(l.bodies[near]), w.bodies.at(l.bodies[far])
	if l.whirled && slider.spin.Sub(tile.spin).Cross(plane.Normal).Len()*w.dt > mostSmallAngle {
		return false // it tumbles, and won't stay above the plane
	}
	part := w.proxies.at(c.proxies[far]).part
	var top float64
	switch {
	case part.surface != nil:
		top = l.manifold.sources.top(part.surface, tile, plane.Normal) - plane.Offset
	case plane.Distance(tile.toWorld(part.centre)) > 0:
		return false
	default:
		top = -tile.lowest(part, plane.Normal.Neg()) - plane.Offset
	}
	tolerance, point := seamShare*l.manifold.margin, l.manifold.surfacePoint(0, far, tile)
	rise := tile.velocityAt(point.Sub(tile.centre)).Sub(plane.owner.velocityAt(point.Sub(plane.owner.centre))).Dot(plane.Normal) * w.dt
	return math.Abs(top) <= tolerance && rise <= tolerance &&
		slider.lowest(w.proxies.at(c.proxies[near]).part, plane.Normal)-plane.Offset >= -tolerance
}

// sources are the triangles that gave a manifold its points.
type sources struct {
	triangles [5]int32
	count     int16
	lifting   bool   // it brings out something that is buried
	rest      [2]vec // the bounds of those that are not listed
}

func (s *sources) add(of *surface, triangle int32) {
	switch listed := int16(len(s.triangles)); {
	case triangle == none:
		s.lifting = true
	case s.count < listed:
		s.triangles[s.count] = triangle
		s.count++
	default:
		box := of.triangles[triangle].wide().Box()
		if s.count > listed {
			box = box.With(s.rest[0].wide()).With(s.rest[1].wide())
		}
		s.rest, s.count = [2]vec{narrow(box.Min), narrow(box.Max)}, listed+1
	}
}

// top returns how high they may reach along a unit direction in the world.
func (s *sources) top(of *surface, owner *body, up geom.Vec) float64 {
	if s.lifting {
		return unlimited
	}
	local, top := owner.axes.ApplyTransposed(up), -unlimited
	listed := min(int(s.count), len(s.triangles))
	for _, index := range s.triangles[:listed] {
		for _, corner := range of.triangles[index].corners {
			top = max(top, corner.wide().Dot(local))
		}
	}
	if int(s.count) > listed {
		highest := s.rest[0].wide().Mul(local).Max(s.rest[1].wide().Mul(local))
		top = max(top, highest.X+highest.Y+highest.Z)
	}
	return owner.toWorld(geom.Vec{}).Dot(up) + top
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
