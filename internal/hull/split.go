package hull

import (
	"math"

	"github.com/sunder/sunder/internal/geom"
)

// splitSamples appends what lies behind a plane to one half, and what lies in front to the other.
func splitSamples(halves [2][]sample, samples []sample, plane geom.Plane, tolerance float64) [2][]sample {
	behind, front := halves[0], halves[1]
	for i := range samples {
		s := &samples[i]
		heights := [3]float64{plane.Distance(s.A), plane.Distance(s.B), plane.Distance(s.C)}
		dips := heights[0] < -tolerance || heights[1] < -tolerance || heights[2] < -tolerance
		rises := heights[0] > tolerance || heights[1] > tolerance || heights[2] > tolerance
		switch {
		case dips && rises:
			behind = s.appendBelow(behind, heights)
			front = s.appendBelow(front, [3]float64{-heights[0], -heights[1], -heights[2]})
		case dips, !rises && s.normal.Dot(plane.Normal) > 0: // a face in the plane goes with the solid behind it
			behind = append(behind, *s)
		default:
			front = append(front, *s)
		}
	}
	return [2][]sample{behind, front}
}

// appendBelow appends the part of the sample where the heights at its corners are negative.
func (s *sample) appendBelow(samples []sample, heights [3]float64) []sample {
	corners := [3]geom.Vec{s.A, s.B, s.C}
	ring := make([]geom.Vec, 0, 4)
	for i, from := range corners {
		j := (i + 1) % 3
		if heights[i] < 0 {
			ring = append(ring, from)
		}
		if (heights[i] < 0) != (heights[j] < 0) {
			ring = append(ring, from.Lerp(corners[j], heights[i]/(heights[i]-heights[j])))
		}
	}
	for i := 2; i < len(ring); i++ {
		t := geom.Triangle{A: ring[0], B: ring[i-1], C: ring[i]}
		if own := t.AreaVector().Len(); own > 0 {
			samples = append(samples, sample{t, s.normal, t.Centre(), s.area * own / s.own, own})
		}
	}
	return samples
}

// splitPoints parts a region's extra points. It drops those in the plane, which have no normal to show their side.
// Where samples stand for unseen neighbours, it adds points at which those would cross, or the two hulls would gape.
func splitPoints(r *region, plane geom.Plane, tolerance float64) (halves [2][]geom.Vec) {
	for _, p := range r.points {
		switch height := plane.Distance(p); {
		case height < -tolerance:
			halves[0] = append(halves[0], p)
		case height > tolerance:
			halves[1] = append(halves[1], p)
		}
	}
	for i := range r.samples {
		s := &r.samples[i]
		height := plane.Distance(s.centre)
		if s.area < 2*s.own || height*height > s.area/2 {
			continue
		}
		uphill := plane.Normal.AddScaled(s.normal, -s.normal.Dot(plane.Normal))
		if slope := uphill.Len2(); slope > 0.5 {
			// The tangent leaves a curved surface, so the point is only kept if the old hull had it.
			if p := s.centre.AddScaled(uphill, -height/slope); r.hull.holds(p, 0.02*math.Sqrt(s.area)) {
				halves[0] = append(halves[0], p)
				halves[1] = append(halves[1], p)
			}
		}
	}
	return halves
}
