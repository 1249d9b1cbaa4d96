package shape

import "github.com/sunder/sunder/internal/numeric/geom"

// Segment is the core of a capsule, or an edge.
type Segment struct{ From, To geom.Vec }

// Along returns the vector from one end to the other.
func (s Segment) Along() geom.Vec { return s.To.Sub(s.From) }

// Nearest returns the point of the segment that is nearest to p.
func (s Segment) Nearest(p geom.Vec) geom.Vec { return geom.NearestOnSegment(s.From, s.To, p) }

// Approach returns the points at which two segments are nearest. It clamps the answer for their
// lines and projects it to and fro, as in Christer Ericson's "Real-Time Collision Detection".
func (s Segment) Approach(other Segment) (here, there geom.Vec) {
	here = s.From
	side := other.Along().Cross(s.Along().Cross(other.Along()))
	if rate := side.Dot(s.Along()); rate > 0 {
		here = s.From.Lerp(s.To, geom.Clamp(side.Dot(other.From.Sub(s.From))/rate, 0, 1))
	}
	there = other.Nearest(here)
	here = s.Nearest(there)
	return here, other.Nearest(here)
}

// behind returns the part of the segment that is behind a plane, if there is one.
func (s Segment) behind(plane geom.Plane) (Segment, bool) {
	from, to := plane.Distance(s.From), plane.Distance(s.To)
	switch {
	case from > 0 && to > 0:
		return s, false
	case from > 0:
		s.From = s.From.Lerp(s.To, from/(from-to))
	case to > 0:
		s.To = s.From.Lerp(s.To, from/(from-to))
	}
	return s, true
}

// Over returns the part of the segment that projects into a convex polygon with this normal, if there is one.
func (s Segment) Over(face Polygon, normal geom.Vec) (part Segment, ok bool) {
	from := face.Points[face.Corners[len(face.Corners)-1]]
	for _, corner := range face.Corners {
		to := face.Points[corner]
		if s, ok = s.behind(geom.PlaneThrough(from, to.Sub(from).Cross(normal))); !ok {
			break
		}
		from = to
	}
	return s, ok
}

// Lowest returns the end that is lower along a direction.
func (s Segment) Lowest(direction geom.Vec) geom.Vec {
	if s.Along().Dot(direction) < 0 {
		return s.To
	}
	return s.From
}

// Polygon is a face, with all the points of its hull.
type Polygon struct {
	Points  []geom.Vec
	Corners []uint8
}
