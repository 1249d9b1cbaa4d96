package hull

import (
	"math"

	"github.com/sunder/sunder/internal/numeric/geom"
)

// bestPlane tries a few planes on a sample of the region, and returns the one that leaves the least waste.
func (d *decomposer) bestPlane(r *region, dent void) (best geom.Plane, ok bool) {
	axes, middle := principalAxes(r), r.hull.Centre
	candidates := [...]geom.Plane{
		geom.PlaneThrough(dent.foot, dent.normal), geom.PlaneThrough(middle, axes.Z), geom.PlaneThrough(middle, axes.Y),
		geom.PlaneThrough(middle, axes.X), geom.PlaneThrough(dent.foot, axes.Z), geom.PlaneThrough(dent.foot, axes.Y),
	}
	planes := candidates[:d.effort.trialPlanes]
	if d.effort.thorough {
		bore := boreOf(r)
		across := dent.normal.AddScaled(bore, -dent.normal.Dot(bore)).Unit()
		planes = append(planes, geom.PlaneThrough(dent.centre, across), geom.PlaneThrough(dent.centre, across.Cross(bore)))
	}
	d.trial = thin(d.trial, r, d.effort.trialSamples)
	least := math.MaxFloat64
	for _, plane := range planes {
		d.halves = splitSamples([2][]sample{d.halves[0][:0], d.halves[1][:0]}, d.trial, plane, d.planeTolerance())
		if len(d.halves[0]) == 0 || len(d.halves[1]) == 0 {
			continue
		}
		cost := d.cost(d.halves[0])
		if cost < least {
			cost += d.cost(d.halves[1])
		}
		if cost < least {
			best, least, ok = plane, cost, true
		}
	}
	return best, ok
}

// boreOf returns the direction in which a hole would run: the one that the region's deep faces face least.
func boreOf(r *region) geom.Vec {
	var facing geom.Mat
	for i := range r.samples {
		s := &r.samples[i]
		facing = facing.Add(geom.Outer(s.normal, s.normal.Scale(s.area*math.Abs(r.depths[i]))))
	}
	_, axes := facing.Eigen()
	return axes.X
}

// principalAxes returns the axes of a region's surface, from the shortest to the longest.
func principalAxes(r *region) geom.Mat {
	var spread geom.Mat
	var first geom.Vec
	area := 0.0
	for i := range r.samples {
		s := &r.samples[i]
		offset := s.centre.Sub(r.hull.Centre)
		area += s.area
		first = first.AddScaled(offset, s.area)
		spread = spread.Add(geom.Outer(offset, offset.Scale(s.area)))
	}
	_, axes := spread.Add(geom.Outer(first, first.Scale(-1/area))).Eigen()
	return axes
}

// cost returns the waste over some samples. Their hull's volume would be a worse guide: it varies more with which were picked than a small hole holds.
func (d *decomposer) cost(samples []sample) (cost float64) {
	d.wrapSamples(samples, nil, d.effort.trialPoints)
	d.planes = d.planes[:0]
	for _, i := range d.alive {
		d.planes = append(d.planes, d.plane(&d.facets[i]))
	}
	_, middle := d.measure()
	for i := range samples {
		cost += float64(math.Abs(d.depthOf(&samples[i], d.planes, middle)) * samples[i].area)
	}
	return cost
}
