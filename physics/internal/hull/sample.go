package hull

import (
	"math"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/poly"
)

const (
	// A patch that is due no more samples than this gives them by index, and its other faces are never read.
	blindPicks = 4
	// A surface whose area vectors sum to more than this share of its area is a sheet, such as a bowl.
	sheetOpening = 0.15
)

// sample is a triangle of a surface, with the area that it stands for.
type sample struct {
	geom.Triangle
	normal, centre geom.Vec
	area           float64 // at least its own
	own            float64
}

// surface stands for a mesh of any size with a bounded number of its triangles.
type surface struct {
	samples  []sample // facing outward
	spacing  float64  // between the samples that stand for more than themselves; zero if none does
	inverted bool     // the mesh faces inward
	twoSided bool     // things may rest on the backs of the faces
	volume   float64  // what it encloses; an estimate if there is a spacing
}

// take picks about count triangles, evenly by area, and every one that is larger than its share.
func (s *surface) take(solid *poly.Solid, count int) {
	s.samples = s.samples[:0]
	var pace pacer
	if _, triangles := solid.Counts(); triangles > count {
		for _, patch := range solid.Patches {
			pace.stride += roughArea(patch) / float64(count)
		}
	}
	// A triangle with no normal could join the wrong side of a split, and stretch that hull.
	least := 1e-13 * solid.Box.Size().Len2()
	offer := func(t geom.Triangle) {
		if own := t.AreaVector().Len(); own > least {
			if share, ok := pace.take(own); ok {
				s.add(t, share)
			}
		}
	}
	for i, patch := range solid.Patches {
		area := roughArea(patch)
		if pace.stride == 0 || area > blindPicks*pace.stride || len(patch.Faces) <= blindPicks {
			poly.Fan(solid.Patches[i:i+1], offer)
			continue
		}
		picks := int(area/pace.stride) + 1
		for range picks {
			if share, ok := pace.take(area / float64(picks)); ok {
				if t := triangleAt(patch, pace.jitter()); t.AreaVector().Len() > least {
					s.add(t, share)
				}
			}
		}
	}
	s.spacing = math.Sqrt(pace.stride)
	s.orient(solid)
}

func (s *surface) add(t geom.Triangle, share float64) {
	vector := t.AreaVector()
	own := vector.Len()
	s.samples = append(s.samples, sample{t, vector.Scale(1 / own), t.Centre(), max(share, own), own})
}

// orient finds which way the surface faces and how open it is, and turns the samples outward.
func (s *surface) orient(solid *poly.Solid) {
	var opening geom.Vec
	var area, signed, unsigned float64
	middle := solid.Box.Centre()
	for i := range s.samples {
		t := &s.samples[i]
		cone := t.centre.Sub(middle).Dot(t.normal) * t.area / 3
		signed += cone
		unsigned += math.Abs(cone)
		area += t.area
		opening = opening.AddScaled(t.normal, t.area)
	}
	// The two sides of a thin wall nearly cancel, so sampling can give its volume either sign.
	if s.spacing > 0 && signed < 0 && signed > -unsigned/2 {
		signed = poly.Volume(solid.Patches, middle)
	}
	s.inverted = signed < 0
	s.volume = math.Abs(signed)
	s.twoSided = solid.Open && opening.Len() > sheetOpening*area
	if s.inverted {
		for i := range s.samples {
			s.samples[i].normal = s.samples[i].normal.Neg()
		}
	}
}

// roughArea guesses a patch's area from its box.
func roughArea(patch *poly.Patch) float64 {
	size := patch.Box.Size()
	return 0.4 * (float64(size.X*size.Y) + float64(size.Y*size.Z) + float64(size.Z*size.X))
}

// triangleAt returns a triangle of the face that is a share of the way through a patch.
func triangleAt(patch *poly.Patch, share float64) geom.Triangle {
	face, start := int(share*float64(len(patch.Faces))), int32(0)
	if face > 0 {
		start = patch.Faces[face-1].End
	}
	ring := patch.Corners[start:patch.Faces[face].End]
	corner := func(third int) geom.Vec { return patch.Points[ring[third*len(ring)/3].Point].Vec() }
	return geom.Triangle{A: corner(0), B: corner(1), C: corner(2)}
}

// pacer picks one item for each stride of weight, and every item if the stride is zero.
type pacer struct {
	stride, owed float64
	taken        int
}

// take returns the weight that the next item stands for, if it is picked.
func (p *pacer) take(weight float64) (share float64, ok bool) {
	if weight >= p.stride {
		p.taken++
		return weight, true
	}
	p.owed += weight
	if p.owed < 0 {
		return 0, false
	}
	// An uneven pace can't fall into step with the rings of a turned shape.
	p.taken++
	p.owed -= float64(p.stride * (0.5 + p.jitter()))
	return p.stride, true
}

// jitter returns a number from 0 to 1 that changes with each pick, and covers that range evenly.
func (p *pacer) jitter() float64 {
	turns := float64(float64(p.taken) * math.Phi)
	return turns - math.Floor(turns)
}

// thin returns about count of a sounded region's samples, in into's memory. Half are picked by area, and half by the waste above them.
func thin(into []sample, r *region, count int) []sample {
	into = into[:0]
	if len(r.samples) <= count {
		return append(into, r.samples...)
	}
	area := areaOf(r.samples)
	meanDepth := max(r.waste/area, 1e-9)
	pace := pacer{stride: (r.waste + float64(meanDepth*area)) / float64(count)}
	for i := range r.samples {
		weight := math.Abs(r.depths[i]) + meanDepth
		if share, ok := pace.take(float64(r.samples[i].area * weight)); ok {
			into = append(into, r.samples[i])
			into[len(into)-1].area = max(share/weight, r.samples[i].area)
		}
	}
	return into
}

func areaOf(samples []sample) (area float64) {
	for i := range samples {
		area += samples[i].area
	}
	return area
}

// outerPoints returns points that have nearly the solid's hull, in into's memory: about count of them,
// or one for each patch. Of each run of neighbours it keeps the farthest out, so sharp corners stay.
func outerPoints(into []geom.Vec, solid *poly.Solid, count int) []geom.Vec {
	into = into[:0]
	points, girth := 0, 0.0
	for _, patch := range solid.Patches {
		points += len(patch.Points)
		girth += halfPerimeter(patch.Box)
	}
	// Distances are taken with the box squeezed to a cube, or a rod's ends would be all that counts.
	size := solid.Box.Size()
	size = size.Max(geom.V(1, 1, 1).Scale(max(1e-3*size.Largest(), 1e-12)))
	middle, scale := poly.Round(solid.Box.Centre()), poly.Round(geom.V(1/size.X, 1/size.Y, 1/size.Z))
	for _, patch := range solid.Patches {
		all := patch.Points
		runs := len(all)
		if points > count && girth > 0 {
			runs = min(runs, 1+int(float64(count)*halfPerimeter(patch.Box)/girth))
		}
		if runs == len(all) {
			for _, p := range all {
				into = append(into, p.Vec())
			}
			continue
		}
		for run := range runs {
			into = append(into, farthest(all[run*len(all)/runs:(run+1)*len(all)/runs], middle, scale).Vec())
		}
	}
	return into
}

func halfPerimeter(box geom.Box) float64 {
	size := box.Size()
	return size.X + size.Y + size.Z
}

func farthest(points []poly.Point, from, scale poly.Point) poly.Point {
	// The bits of a square sort as it does, so one integer can carry it and its index with no branch.
	var best uint64
	for i, p := range points {
		x, y, z := (p.X-from.X)*scale.X, (p.Y-from.Y)*scale.Y, (p.Z-from.Z)*scale.Z
		best = max(best, uint64(math.Float32bits(float32(x*x)+float32(y*y)+float32(z*z)))<<32|uint64(i))
	}
	return points[uint32(best)]
}
