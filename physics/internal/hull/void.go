package hull

// A dent is measured by the empty ball that fits into it, which tells a hole from a slit or from
// relief. The ball is found by shrinking, as for the medial axis in Ma, Bae and Choi (2012).

import (
	"math"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/poly"
)

// void is an empty ball that touches a surface.
type void struct {
	centre  geom.Vec
	radius  float64
	normal  geom.Vec // of the surface, towards the centre
	foot    geom.Vec // where it touches
	spacing float64  // between the samples there
}

// voidAt returns the largest ball, up to a radius, that stands on a point and holds no sample.
// It is lifted a little, so that a rough surface doesn't crush it. It gives up below the least radius.
func (s *surface) voidAt(foot, normal geom.Vec, least, most float64) (v void, ok bool) {
	base := foot.AddScaled(normal, least/4)
	v = void{centre: base.AddScaled(normal, most), radius: most, normal: normal, foot: foot}
	for i := range s.samples {
		t := &s.samples[i]
		if math.Abs(v.centre.Sub(t.centre).Dot(t.normal)) >= v.radius || !t.mayReach(v.centre, v.radius) {
			continue
		}
		for range 6 {
			touch := t.Nearest(v.centre)
			if touch.Sub(v.centre).Len2() > 0.96*v.radius*v.radius {
				break
			}
			chord := touch.Sub(base)
			v.radius = chord.Len2() / (2 * chord.Dot(normal))
			v.centre = base.AddScaled(normal, v.radius)
			if v.radius < least {
				return v, false
			}
		}
	}
	return v, true
}

// mayReach is a quick test that is false only if the sample lies wholly outside a ball.
func (s *sample) mayReach(centre geom.Vec, radius float64) bool {
	towards := centre.Sub(s.centre)
	squared := towards.Len2()
	if squared <= radius*radius {
		return true
	}
	limit := radius * math.Sqrt(squared)
	return centre.Sub(s.A).Dot(towards) < limit || centre.Sub(s.B).Dot(towards) < limit || centre.Sub(s.C).Dot(towards) < limit
}

// buries reports whether a point lies in the solid. The faces of parts that are pushed into others look into such space.
func (s *surface) buries(solid *poly.Solid, p geom.Vec) bool {
	ahead, behind := poly.Winding(solid.Patches, p)
	if s.inverted {
		ahead, behind = -ahead, -behind
	}
	return !s.twoSided && ahead > 0 && behind > 0
}
