package physics

import (
	"math"

	"github.com/sunder/sunder/internal/numeric/geom"
)

// sounding is how one hull's points lie against each face of another. Any byte can index it, which spares bounds checks.
type sounding struct {
	lowest [256]depth
	below  [256]uint64 // a bit for each point that is lower than a limit

	shortlist [256]uint8 // of edges
}

// depth is the height of a point over a face, as a float64 whose last two bytes are their indices.
// So the least or the greatest of several brings its indices along.
type depth uint64

func (d depth) height() float64 { return math.Float64frombits(uint64(d) &^ 0xffff) }
func (d depth) face() uint8     { return uint8(d >> 8) }
func (d depth) point() uint8    { return uint8(d) }

// take measures every point from every plane. It returns the deepest point for the face that they are farthest in front of.
func (s *sounding) take(planes []geom.Plane, points []geom.Vec, limit float64) depth {
	if hasVectorKernel && len(planes) >= 4 {
		return soundWide(s, planes, points, limit)
	}
	return s.takePortably(planes, points, limit)
}

func (s *sounding) takePortably(planes []geom.Plane, points []geom.Vec, limit float64) (best depth) {
	for face, plane := range planes {
		lowest, deepest, below := unlimited, 0, uint64(0)
		for i, p := range points {
			height := plane.Distance(p)
			below = below<<1 | uint64(bit(height < limit))
			if height < lowest {
				lowest, deepest = height, i
			}
		}
		s.lowest[face], s.below[face] = depth(math.Float64bits(lowest)&^0xffff)|depth(face<<8|deepest), below
		if face == 0 || s.lowest[face].height() > best.height() {
			best = s.lowest[face]
		}
	}
	return best
}
