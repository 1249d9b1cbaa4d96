package relief

import (
	"math"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/numeric/sets"
	"github.com/sunder/sunder/internal/surface/poly"
)

// shear slides each plane that is square to an axis within itself, so it keeps
// volumes, and the opposite slide undoes it. The slide is linear between knots.
type shear struct {
	axis    geom.Vec
	start   float64 // knot i lies from i to i+1 spacings past this
	spacing float64
	knots   []float64
	slides  []geom.Vec // per knot
}

// slab returns how many knots lie at or below a height along the axis.
func (s *shear) slab(height float64) int {
	i := int(geom.Clamp((height-s.start)/s.spacing, 0, float64(len(s.knots)-1)))
	if s.knots[i] <= height {
		return i + 1
	}
	return i
}

func (s *shear) shift(p geom.Vec) geom.Vec {
	height := s.axis.Dot(p)
	slab := s.slab(height)
	if slab == 0 || slab == len(s.knots) {
		return s.slides[max(slab-1, 0)]
	}
	return s.slides[slab-1].Lerp(s.slides[slab], (height-s.knots[slab-1])/(s.knots[slab]-s.knots[slab-1]))
}

// level orders heights: 2i+1 is on knot i, and the even numbers lie between knots.
func (s *shear) level(height, slack float64) int32 {
	slab := s.slab(height)
	switch {
	case slab > 0 && height-s.knots[slab-1] <= slack:
		return int32(2*slab - 1)
	case slab < len(s.knots) && s.knots[slab]-height <= slack:
		return int32(2*slab + 1)
	}
	return int32(2 * slab)
}

// surface is a mesh of convex faces, in full precision.
type surface struct {
	points  []geom.Vec
	corners []int32
	faces   []face

	levels     []int32 // per point
	crossings  table   // from an edge to the first point made on it
	ring       []int32
	oldCorners []int32
	oldFaces   []face
}

type face struct{ start, end, tag int32 }

// reset takes the soup's points, and drops all faces.
func (s *surface) reset(soup *poly.Soup) {
	s.points, s.corners, s.faces = s.points[:0], s.corners[:0], s.faces[:0]
	for _, p := range soup.Points {
		s.points = append(s.points, p.Vec())
	}
}

func (s *surface) addFace(ring []poly.Corner, tag int32) {
	start := int32(len(s.corners))
	for _, c := range ring {
		s.corners = append(s.corners, c.Point)
	}
	s.faces = append(s.faces, face{start, int32(len(s.corners)), tag})
}

func (s *surface) ringOf(f face) []int32 { return s.corners[f.start:f.end] }

// apply splits the faces at a shear's knots, and slides the points forwards (sign 1) or back (−1).
func (s *surface) apply(by *shear, sign, slack float64) {
	s.levels = sets.Resize(s.levels, len(s.points))
	for i, p := range s.points {
		s.levels[i] = by.level(by.axis.Dot(p), slack)
	}
	s.crossings.reset(len(s.points))
	s.corners, s.oldCorners = s.oldCorners[:0], s.corners
	s.faces, s.oldFaces = s.oldFaces[:0], s.faces
	for _, f := range s.oldFaces {
		ring := s.oldCorners[f.start:f.end]
		if s.passesKnot(ring) {
			s.addStrips(s.withCrossings(ring, by), f.tag)
		} else {
			s.addRing(ring, f.tag)
		}
	}
	for i, p := range s.points {
		s.points[i] = p.AddScaled(by.shift(p), sign)
	}
}

func (s *surface) passesKnot(ring []int32) bool {
	bottom, top := int32(math.MaxInt32), int32(0)
	for _, point := range ring {
		bottom, top = min(bottom, s.levels[point]), max(top, s.levels[point])
	}
	return knotAbove(bottom) < top
}

func (s *surface) addRing(ring []int32, tag int32) {
	start := len(s.corners)
	s.corners = append(s.corners, ring...)
	s.faces = append(s.faces, face{int32(start), int32(len(s.corners)), tag})
}

// knotAbove returns the level of the first knot above a level.
func knotAbove(level int32) int32 { return (level + 1) | 1 }

// withCrossings returns the ring with a point wherever an edge passes a knot.
func (s *surface) withCrossings(ring []int32, by *shear) []int32 {
	s.ring = s.ring[:0]
	from := ring[len(ring)-1]
	for _, to := range ring {
		switch {
		case knotAbove(s.levels[from]) < s.levels[to]:
			first, count := s.cross(from, to, by)
			for i := range count {
				s.ring = append(s.ring, first+i)
			}
		case knotAbove(s.levels[to]) < s.levels[from]:
			first, count := s.cross(to, from, by)
			for i := range count {
				s.ring = append(s.ring, first+count-1-i)
			}
		}
		s.ring = append(s.ring, to)
		from = to
	}
	return s.ring
}

// cross returns the run of points at which an edge passes knots, making it if no other face has.
func (s *surface) cross(low, high int32, by *shear) (first, count int32) {
	lowest := knotAbove(s.levels[low])
	count = (s.levels[high] - lowest + 1) / 2
	first, made := s.crossings.get(edgeKey(low, high))
	if made {
		return first, count
	}
	first = int32(len(s.points))
	s.crossings.set(edgeKey(low, high), first)
	a, b := s.points[low], s.points[high]
	bottom, top := by.axis.Dot(a), by.axis.Dot(b)
	for level := lowest; level < s.levels[high]; level += 2 {
		s.points = append(s.points, a.Lerp(b, (by.knots[level/2]-bottom)/(top-bottom)))
		s.levels = append(s.levels, level)
	}
	return first, count
}

// addStrips climbs both sides of a ring from its lowest point, and parts it at each knot.
// The strips cover the ring even if rounding has left it weaving about a knot.
func (s *surface) addStrips(ring []int32, tag int32) {
	n := len(ring)
	lowest, bottom, top := 0, int32(math.MaxInt32), int32(0)
	for i, point := range ring {
		if s.levels[point] < bottom {
			lowest, bottom = i, s.levels[point]
		}
		top = max(top, s.levels[point])
	}
	// With the lowest point at both ends, each side is a plain run.
	s.ring = ring
	s.ring = append(s.ring, ring[:lowest+1]...)
	ring = s.ring[lowest:]
	left, right := 0, n
	for knot := knotAbove(bottom); ; knot += 2 {
		if knot >= top {
			s.addRing(ring[left:right+1], tag)
			return
		}
		start := len(s.corners)
		nextLeft, nextRight := left, right
		for s.levels[ring[nextLeft]] < knot {
			nextLeft++
		}
		for s.levels[ring[nextRight]] < knot {
			nextRight--
		}
		s.corners = append(s.corners, ring[left:nextLeft+1]...)
		s.corners = append(s.corners, ring[nextRight:min(right+1, n)]...)
		s.faces = append(s.faces, face{int32(start), int32(len(s.corners)), tag})
		left, right = nextLeft, nextRight
	}
}
