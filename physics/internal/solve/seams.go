package solve

// Something that slides over flush parts sinks a hair into one, and so meets the side of the next. Such a
// contact is known by the face that already bears the body: its plane parts the two, so they can only graze.

import (
	"math"
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/system/task"
	"github.com/sunder/sunder/physics/internal/collide"
	"github.com/sunder/sunder/physics/internal/rigid"
	"github.com/sunder/sunder/physics/internal/simd"
	"github.com/sunder/sunder/physics/internal/tuning"
)

// bearing is the plane in which something holds a body.
type bearing struct {
	geom.Plane             // it faces the body
	owner      *rigid.Body // of the plane
}

// seam is a link that was left out.
type seam struct {
	a, b     int32 // motions
	manifold *collide.Manifold
}

// The most planes that are tried for one body, and the most tests that they may take after the first: it may have thousands of links.
const maxBearings, maxSeamTests = 8, 256

// findSeams marks, for each of some bodies, the links that are only the edge of a seam.
func (s *Solver) findSeams(_, from, to int) {
	for motion := from + 1; motion <= to; motion++ {
		ends, tried := s.endsOf.Of(motion), make([]int32, 0, maxBearings)
		for _, end := range ends {
			l := &s.links[end/2]
			if len(tried) == maxBearings || len(tried)*len(ends) > maxSeamTests {
				break
			}
			if !l.bears || l.seam[end%2] || s.repeatsPlane(end, tried) {
				continue
			}
			tried = append(tried, end)
			s.markSeams(ends, end)
		}
	}
}

// markSeams tries the floor at one of a body's ends against all the others.
func (s *Solver) markSeams(ends []int32, floor int32) {
	var plane bearing
	for _, end := range ends {
		if end == floor || !s.mayTrip(end, floor) {
			continue
		}
		if plane.owner == nil {
			plane = s.bearingAt(floor)
		}
		if s.isSeam(end, &plane) {
			s.links[end/2].seam[end%2] = true
			s.seamed.Mark(int(end / 2))
		}
	}
}

// dropSeams takes the seams out of the links, and gives the last link the place of each.
func (s *Solver) dropSeams() {
	s.seams = s.seams[:0]
	for i := range s.seamed.Backward {
		last := len(s.links) - 1
		s.seams = append(s.seams, seam{s.motionAt[2*i], s.motionAt[2*i+1], s.links[i].manifold})
		s.links[i], s.labels[i] = s.links[last], s.labels[last]
		s.motionAt[2*i], s.motionAt[2*i+1] = s.motionAt[2*last], s.motionAt[2*last+1]
		s.links, s.labels, s.motionAt = s.links[:last], s.labels[:last], s.motionAt[:2*last]
	}
	task.Share(s.workers, s, (*Solver).unloadSeams, tuning.Grain, 0, len(s.seams))
}

func (s *Solver) unloadSeams(_, from, to int) {
	for _, dropped := range s.seams[from:to] {
		dropped.manifold.ScaleForces(0)
	}
}

// repeatsPlane reports whether a link's end is level with one of some others, on the same body.
func (s *Solver) repeatsPlane(end int32, others []int32) bool {
	l := &s.links[end/2]
	return slices.ContainsFunc(others, func(other int32) bool {
		return l.bodies[1-end%2] == s.links[other/2].bodies[1-other%2] && s.cosine(end, other) > tuning.FaceCosine &&
			math.Abs(s.rise(l.deepest[end%2], other)) < tuning.SeamShare*tuning.MaxMargin/4
	})
}

// rise returns how far a point, given from a body's centre, is above the floor at one of its ends.
func (s *Solver) rise(point simd.Vec, floor int32) float64 {
	l := &s.links[floor/2]
	return float64(l.normal.Dot(l.deepest[floor%2].Sub(point)) * float32(1-2*(floor%2)))
}

// cosine returns that between the outward normals at two ends.
func (s *Solver) cosine(end, other int32) float32 {
	return s.links[end/2].normal.Dot(s.links[other/2].normal) * float32(1-2*((end^other)&1))
}

// mayTrip is the cheap test that clears most links: they are well above the floor, or push as it does or against it.
func (s *Solver) mayTrip(end, floor int32) bool {
	l := &s.links[end/2]
	if l.exact && s.rise(l.middle[end%2], floor) > tuning.MaxMargin {
		return false
	}
	// A ball meets the next edge with a normal that is only a little off.
	cosine := s.cosine(end, floor)
	return (cosine <= tuning.SeamCosine || l.glancing) && cosine >= -tuning.SeamCosine
}

func (s *Solver) bearingAt(end int32) bearing {
	l, far := &s.links[end/2], 1-end%2
	up, owner, top := s.outward(end).Neg(), s.bodies.At(l.bodies[far]), -tuning.Unlimited
	for i := range l.manifold.Count {
		top = max(top, l.manifold.SurfacePoint(i, far, owner).Dot(up))
	}
	return bearing{geom.Plane{Normal: up, Offset: top}, owner}
}

// isSeam reports whether the body at a link's end is on top of a plane, and the other is flush with it from below.
func (s *Solver) isSeam(end int32, plane *bearing) bool {
	l, near, far := &s.links[end/2], end%2, 1-end%2
	c, slider, tile := s.contacts.At(l.contact), s.bodies.At(l.bodies[near]), s.bodies.At(l.bodies[far])
	if l.spinSwept && slider.Spin.Sub(tile.Spin).Cross(plane.Normal).Len()*s.bodies.Dt > collide.MostSmallAngle {
		return false // it tumbles, and won't stay above the plane
	}
	part := s.broad.At(c.Proxies[far]).Part
	var top float64
	switch {
	case part.Surface != nil:
		top = l.manifold.Sources.Top(part.Surface, tile, plane.Normal) - plane.Offset
	case plane.Distance(tile.ToWorld(part.Centre)) > 0:
		return false
	default:
		top = -tile.Lowest(part, plane.Normal.Neg()) - plane.Offset
	}
	tolerance, point := tuning.SeamShare*l.manifold.Margin, l.manifold.SurfacePoint(0, far, tile)
	rise := tile.VelocityAt(point.Sub(tile.Centre)).Sub(plane.owner.VelocityAt(point.Sub(plane.owner.Centre))).Dot(plane.Normal) * s.bodies.Dt
	return math.Abs(top) <= tolerance && rise <= tolerance &&
		slider.Lowest(s.broad.At(c.Proxies[near]).Part, plane.Normal)-plane.Offset >= -tolerance
}
