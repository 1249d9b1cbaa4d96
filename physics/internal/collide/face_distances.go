package collide

import (
	"math"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/physics/internal/simd"
)

// faceDistances is how one hull's points lie against each face of another. Any byte can index it, which spares bounds checks.
type faceDistances struct {
	lowest [256]depth
	below  [256]uint64 // a bit for each point that is lower than a limit

	shortlist [256]uint8 // of edges
}

// depth is the height of a point over a face, as a float64 whose last two bytes are their indices.
// So the least or the greatest of several brings its indices along.
type depth uint64

func (d depth) height() float64 { return math.Float64frombits(uint64(d) &^ 0xffff) }

func (d depth) face() uint8 { return uint8(d >> 8) }

func (d depth) point() uint8 { return uint8(d) }

// measure finds the height of every point over every plane. It returns the deepest point for the face that they are farthest in front of.
func (s *faceDistances) measure(planes []geom.Plane, points []geom.Vec, limit float64) depth {
	if simd.Available && len(planes) >= 4 {
		return measureWide(s, planes, points, limit)
	}
	return s.measurePortably(planes, points, limit)
}

// measurePortably ranks depths with their indices in them, so that it breaks near ties as the vector kernel does.
func (s *faceDistances) measurePortably(planes []geom.Plane, points []geom.Vec, limit float64) depth {
	best := -math.MaxFloat64
	for face, plane := range planes {
		lowest, below := math.MaxFloat64, uint64(0)
		for i, p := range points {
			height := plane.Distance(p)
			below = below<<1 | uint64(simd.Bit(height < limit))
			if marked := math.Float64frombits(math.Float64bits(height)&^0xffff | uint64(face<<8|i)); marked < lowest {
				lowest = marked
			}
		}
		s.lowest[face], s.below[face] = depth(math.Float64bits(lowest)), below
		if lowest > best {
			best = lowest
		}
	}
	return depth(math.Float64bits(best))
}
