package hull

import (
	"math"
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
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
func splitPoints(points []geom.Vec, plane geom.Plane, tolerance float64) (halves [2][]geom.Vec) {
	halves[0], halves[1] = make([]geom.Vec, 0, len(points)), make([]geom.Vec, 0, len(points))
	for _, p := range points {
		switch height := plane.Distance(p); {
		case height < -tolerance:
			halves[0] = append(halves[0], p)
		case height > tolerance:
			halves[1] = append(halves[1], p)
		}
	}
	return halves
}

// appendSection appends points where the solid's own faces reach a plane from each side, within a region.
// Samples that stand for unseen neighbours stop short of it, and the two hulls would gape.
func (d *decomposer) appendSection(halves [2][]geom.Vec, r *region, plane geom.Plane) [2][]geom.Vec {
	tolerance, gap := d.planeTolerance(), d.spacing/4
	for _, patch := range d.solid.Patches {
		excludes := func(wall geom.Plane) bool {
			low, _ := wall.Span(patch.Box)
			return low > 0
		}
		low, high := plane.Span(patch.Box)
		if low > tolerance || high < -tolerance || slices.ContainsFunc(r.walls, excludes) {
			continue
		}
		d.heights = d.heights[:0]
		for _, p := range patch.Points {
			d.heights = append(d.heights, plane.Distance(p.Vec()))
		}
		start := int32(0)
		for _, face := range patch.Faces {
			ring := patch.Corners[start:face.End]
			start = face.End
			from := ring[len(ring)-1].Point
			for _, corner := range ring {
				a, b := d.heights[from], d.heights[corner.Point]
				// Each edge is met once in each direction, and serves the side that it starts on.
				if math.Abs(a) > tolerance && (a*b < 0 || math.Abs(b) <= tolerance) {
					p := patch.Points[from].Vec().Lerp(patch.Points[corner.Point].Vec(), min(a/(a-b), 1))
					half := &halves[0]
					if a > 0 {
						half = &halves[1]
					}
					isNew := len(*half) == 0 || p.Sub((*half)[len(*half)-1]).Len2() > gap*gap
					if isNew && within(r.walls, p, -tolerance) {
						*half = append(*half, p)
					}
				}
				from = corner.Point
			}
		}
	}
	return halves
}

// within reports whether a point is behind every wall, or no more than margin in front.
func within(walls []geom.Plane, p geom.Vec, margin float64) bool {
	return !slices.ContainsFunc(walls, func(wall geom.Plane) bool { return wall.Distance(p) > margin })
}

// appendBuriedCorners appends the points in the solid where the last wall meets two others.
// No surface reaches those, so without them the hulls would leave the middle of a thick solid empty.
func (d *decomposer) appendBuriedCorners(points []geom.Vec, walls []geom.Plane) []geom.Vec {
	older, last := walls[:len(walls)-1], walls[len(walls)-1]
	// A wall often lies in a face, so the solid is looked for a little way in from all three.
	inset := float64(4 * d.planeTolerance())
	for i, a := range older {
		for _, b := range older[:i] {
			p, meet := cornerOf(a, b, last, inset)
			if meet && d.whole.holds(p, 0) && within(walls, p, 0) && d.buries(d.solid, p) {
				points = append(points, p)
			}
		}
	}
	return points
}

// cornerOf returns the point that lies a distance behind each of three planes, unless they are nearly parallel to one line.
func cornerOf(a, b, c geom.Plane, inset float64) (geom.Vec, bool) {
	bc, ca, ab := b.Normal.Cross(c.Normal), c.Normal.Cross(a.Normal), a.Normal.Cross(b.Normal)
	volume := a.Normal.Dot(bc)
	sum := bc.Scale(a.Offset-inset).AddScaled(ca, b.Offset-inset).AddScaled(ab, c.Offset-inset)
	return sum.Scale(1 / volume), math.Abs(volume) > 1e-3
}
