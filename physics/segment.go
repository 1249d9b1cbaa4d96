package physics

import "github.com/sunder/sunder/internal/numeric/geom"

// segment is the core of a capsule, or an edge.
type segment struct{ from, to geom.Vec }

func (s segment) along() geom.Vec { return s.to.Sub(s.from) }

func (s segment) nearest(p geom.Vec) geom.Vec { return geom.NearestOnSegment(s.from, s.to, p) }

// approach returns the points at which two segments are nearest. It clamps the answer for their
// lines and projects it to and fro, as in Christer Ericson's "Real-Time Collision Detection".
func (s segment) approach(other segment) (here, there geom.Vec) {
	here = s.from
	side := other.along().Cross(s.along().Cross(other.along()))
	if rate := side.Dot(s.along()); rate > 0 {
		here = s.from.Lerp(s.to, geom.Clamp(side.Dot(other.from.Sub(s.from))/rate, 0, 1))
	}
	there = other.nearest(here)
	here = s.nearest(there)
	return here, other.nearest(here)
}

// behind returns the part of the segment that is behind a plane, if there is one.
func (s segment) behind(plane geom.Plane) (segment, bool) {
	from, to := plane.Distance(s.from), plane.Distance(s.to)
	switch {
	case from > 0 && to > 0:
		return s, false
	case from > 0:
		s.from = s.from.Lerp(s.to, from/(from-to))
	case to > 0:
		s.to = s.from.Lerp(s.to, from/(from-to))
	}
	return s, true
}

// over returns the part of the segment that projects into a convex polygon with this normal, if there is one.
func (s segment) over(face polygon, normal geom.Vec) (part segment, ok bool) {
	from := face.points[face.corners[len(face.corners)-1]]
	for _, corner := range face.corners {
		to := face.points[corner]
		if s, ok = s.behind(geom.PlaneThrough(from, to.Sub(from).Cross(normal))); !ok {
			break
		}
		from = to
	}
	return s, ok
}

// lowest returns the end that is lower along a direction.
func (s segment) lowest(direction geom.Vec) geom.Vec {
	if s.along().Dot(direction) < 0 {
		return s.to
	}
	return s.from
}
