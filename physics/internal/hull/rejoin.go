package hull

import (
	"math"
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
)

// How one hull may differ from the two that it replaces. It has no more points than either, so it may lose a corner.
const (
	rejoinWaste = 0.03 // of their volume
	rejoinLoss  = 0.01 // of the mesh's size
)

// rejoin merges pairs of regions that are convex together. A plane runs right through
// its region, so it often parts a leg or a plank on its way to the dent that it is for.
func (d *decomposer) rejoin(regions []region) []region {
	for i := 0; i < len(regions); i++ {
		for j := i + 1; j < len(regions); j++ {
			a, b := &regions[i], &regions[j]
			if joined := d.union(a, b); joined != nil {
				*a = region{samples: append(a.samples, b.samples...), hull: joined}
				regions = slices.Delete(regions, j, j+1)
				j = i
			}
		}
	}
	return regions
}

// union returns the hull around two regions, or nil if that would add much, lose a corner or cover any of their surface.
func (d *decomposer) union(a, b *region) *Hull {
	if !a.hull.box.Padded(float64(d.slit / 2)).Overlaps(b.hull.box) {
		return nil
	}
	d.corners = append(append(d.corners[:0], a.hull.Points...), b.hull.Points...)
	d.wrap(d.corners, d.limit)
	volume, _ := d.measure()
	if math.Abs(volume/(a.hull.Volume+b.hull.Volume)-1) > rejoinWaste {
		return nil
	}
	joined := d.finish()
	dropped := func(p geom.Vec) bool { return joined.inset(p) < -rejoinLoss*d.size }
	if slices.ContainsFunc(d.corners, dropped) {
		return nil
	}
	closes := func(v void) bool {
		return d.blockage(v, joined, false) > max(d.blockage(v, a.hull, false), d.blockage(v, b.hull, false))+leastDent
	}
	if slices.ContainsFunc(d.dents, closes) || d.covers(joined, a) || d.covers(joined, b) {
		return nil
	}
	return joined
}

// covers reports whether any of a region's surface lies much deeper below a hull than below its own.
func (d *decomposer) covers(h *Hull, r *region) bool {
	for i := range r.samples {
		s := &r.samples[i]
		depth := math.Abs(d.depthOf(s, h.Planes, h.Centre))
		if depth > d.slit && depth > d.slit+math.Abs(d.depthOf(s, r.hull.Planes, r.hull.Centre)) {
			return true
		}
	}
	return false
}
