package merge

import (
	"cmp"

	"github.com/sunder/sunder/internal/numeric/exact"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/numeric/sets"
	"github.com/sunder/sunder/internal/surface/halfedge"
)

// fate is what becomes of a facet.
type fate struct {
	behind, ahead int32 // the part that it bounds on each side, or none
	hidden        bool  // there are parts on both sides
	stranded      bool  // there is none on either
}

// buried reports whether a facet is within a part, or covered by an earlier face.
func (f fate) buried() bool { return f.behind == none && f.ahead == none && !f.stranded }

// classify gives each facet its fate. That can change only across an edge where
// more than two facets meet, so one ray serves each region between such edges.
func (a *arrangement) classify(f *facets) ([]fate, error) {
	var regions sets.Forest
	regions.Reset(len(f.parents))
	halfedge.Edges(f.corners, func(halves []int32) {
		if len(halves) == 2 {
			regions.Join(halves[0]/3, halves[1]/3)
		}
	})
	count := regions.Number()

	// A ray from the largest facet is the least likely to need exact arithmetic.
	largest, areas := make([]int, count), sets.Filled([]float64(nil), count, -1)
	for i, region := range regions {
		if area := a.shape(f.points(i)).AreaVector().Len2(); area > areas[region] {
			largest[region], areas[region] = i, area
		}
	}
	regionFates := make([]fate, count)
	for region, i := range largest {
		a.report(0.8, 1, region, count)
		regionFates[region] = a.judge(f.parents[i], a.points.Centre(f.points(i)))
		if a.overspent() {
			return nil, ErrTangled
		}
	}
	fates := make([]fate, len(regions))
	for i, region := range regions {
		fates[i] = regionFates[region]
	}
	return fates, nil
}

// judge counts the faces ahead of a point in a facet, along an axis. Only
// triangles in the facet's own plane can pass through the point.
func (a *arrangement) judge(parent int32, centre exact.Centre) fate {
	a.current = parent
	own := &a.triangles[parent]
	var reach [3]float64
	reach[own.axis] = float64(float64(own.facing) * 4 * exact.Limit)
	ray := geom.BoxOf(centre.At, centre.At.Add(geom.V(reach[0], reach[1], reach[2]))).Padded(1)

	clear(a.front)
	clear(a.back)
	a.back[a.layers.of(own.source)] = 1
	first, opposed := true, false
	a.index.overlapping(ray, func(i int32) {
		a.pairsLeft--
		t := &a.triangles[i]
		facing := exact.Sign(t.plane.Normal.Axis(own.axis))
		if t == own || facing == 0 || !a.covers(t, facing, own.axis, &centre) {
			return
		}
		leaving, layer := facing*own.facing, a.layers.of(t.source)
		switch {
		case a.coplanar(own, t):
			a.back[layer] += int32(leaving)
			first = first && (leaving < 0 || i > parent)
			opposed = opposed || leaving < 0
		case a.points.Side(t.plane, &centre) == -leaving:
			a.front[layer] += int32(leaving)
			a.back[layer] += int32(leaving)
		}
	})
	behind, ahead := a.layers.owner(a.back), a.layers.owner(a.front)
	f := fate{behind: none, ahead: none, hidden: behind != Void && ahead != Void, stranded: behind == Void && ahead == Void}
	if behind != ahead && first {
		f.behind = behind
		if !opposed { // otherwise the face that lies against this one bounds that part
			f.ahead = ahead
		}
	}
	return f
}

// covers reports whether a triangle holds a point as seen along an axis. A point on an edge is
// taken to be a hair to one side, the same for all triangles, so that a ray meets just one of two neighbours.
func (a *arrangement) covers(t *triangle, facing, axis int, centre *exact.Centre) bool {
	for i, point := range t.points {
		wall := exact.PlaneAlong(a.points.At[point], a.points.At[t.points[(i+1)%3]], axis)
		side := a.points.Side(wall, centre)
		if side == 0 {
			side = exact.Sign(cmp.Or(wall.Normal.X, wall.Normal.Y, wall.Normal.Z))
		}
		if side != facing {
			return false
		}
	}
	return true
}
