package collide

// A capsule that is the collider's B is treated as a row of balls. The one nearest A gives
// the normal, and others, at the ends of the stretch that lies along A, keep it from rocking.

import (
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/physics/internal/hull"
	"github.com/sunder/sunder/physics/internal/shape"
	"github.com/sunder/sunder/physics/internal/tuning"
)

// alongCosine is how nearly a ball of the row must be pushed along the normal to share a manifold.
const alongCosine = 0.95

// capsuleScratch is the memory for one capsule against one part or facet.
type capsuleScratch struct {
	nearest geom.Vec   // the centre of the ball that gave the normal
	row     []geom.Vec // the centres of other balls that may touch
}

// coreOfB returns B's core in A's coordinates.
func (k *Collider) coreOfB() shape.Segment {
	half := k.axes.Apply(k.b.Half)
	return shape.Segment{From: k.centre.Sub(half), To: k.centre.Add(half)}
}

// separateCapsules sets the normal and the gap when A is a capsule too.
func (k *Collider) separateCapsules() {
	core := k.coreOfB()
	onA, onB := k.a.Core().Approach(core)
	k.nearest = onB
	k.normal, k.gap = k.a.Outward(onB)
	k.gap -= k.b.Inner
	if onB.Sub(onA).Len() <= 1e-9*k.a.Outer {
		if across := k.a.Half.Cross(core.Along()); across.Len() > 1e-6*k.a.Outer*k.b.Outer {
			k.normal = across.Unit()
		}
	}
}

// separateCore returns the direction from hull A to B's core along which they are farthest
// apart, and the distance. It may settle for any direction that shows one above enough.
func (k *Collider) separateCore(enough float64) (normal geom.Vec, distance float64) {
	h, core := k.a.Hull, k.coreOfB()
	face := 0
	distance = -tuning.Unlimited
	for i, plane := range h.Planes {
		if d := min(plane.Distance(core.From), plane.Distance(core.To)); d > distance {
			face, distance = i, d
		}
	}
	normal = h.Planes[face].Normal
	if k.nearest = core.Lowest(normal); distance > enough {
		return normal, distance
	}
	if part, ok := core.Over(shape.Polygon{Points: h.Points, Corners: h.Face(face)}, normal); ok {
		if k.nearest = part.Lowest(normal); distance > 0 && h.Planes[face].Distance(k.nearest) <= distance {
			return normal, distance
		}
	}
	for _, e := range h.Edges {
		left, right := h.Planes[e.Left].Normal, h.Planes[e.Right].Normal
		if l, r := left.Dot(core.Along()), right.Dot(core.Along()); l*r < 0 {
			across := left.Lerp(right, l/(l-r)).Unit()
			if across.Dot(core.From.Sub(h.Points[e.From])) <= distance {
				continue
			}
			// Merged faces can pass by rounding, so the whole hull has the last word.
			if _, low := hull.Lowest(h.Points, across.Neg()); across.Dot(core.From)+low > distance {
				normal, distance = across, across.Dot(core.From)+low
				k.nearest, _ = core.Approach(shape.Segment{From: h.Points[e.From], To: h.Points[e.To]})
			}
		}
	}
	if distance <= 1e-6*k.b.Inner {
		return normal, distance
	}
	return k.nearestToHull(core)
}

// nearestToHull is for a core that is outside A. Separating axes alone would square off the capsule's ends.
func (k *Collider) nearestToHull(core shape.Segment) (normal geom.Vec, distance float64) {
	h := k.a.Hull
	k.nearest = core.From
	normal, distance = h.Nearest(core.From)
	if n, d := h.Nearest(core.To); d < distance {
		k.nearest, normal, distance = core.To, n, d
	}
	for _, e := range h.Edges {
		here, there := core.Approach(shape.Segment{From: h.Points[e.From], To: h.Points[e.To]})
		if away := here.Sub(there); away.Len2() < distance*distance {
			k.nearest, normal, distance = here, away.Unit(), away.Len()
		}
	}
	return normal, distance
}

// gatherCapsule finds the points that are within reach of a convex A.
func (k *Collider) gatherCapsule(reach float64) {
	core, radius := k.coreOfB(), k.b.Inner
	if h := k.a.Hull; h != nil {
		face := faceTowards(h.Planes, k.normal)
		k.lineUp(core, shape.Polygon{Points: h.Points, Corners: h.Face(face)}, h.Planes[face].Normal, reach)
	} else {
		other := k.a.Core()
		k.row = append(k.row[:0], core.Nearest(other.From), core.Nearest(other.To))
	}
	k.found = append(k.found, spot{k.nearest.AddScaled(k.normal, -radius-k.gap), k.gap})
	for _, p := range k.row {
		if normal, distance := k.a.Outward(p); distance-radius <= reach && normal.Dot(k.normal) >= alongCosine {
			gap := max(distance-radius, k.gap)
			k.found = append(k.found, spot{p.AddScaled(k.normal, -radius-gap), gap})
		}
	}
	k.reduceRow()
}

func faceTowards(planes []geom.Plane, direction geom.Vec) (best int) {
	most := -tuning.Unlimited
	for i := range planes {
		if facing := planes[i].Normal.Dot(direction); facing > most {
			best, most = i, facing
		}
	}
	return best
}

// lineUp sets row to the places where the core may stop lying along a face or one of its edges.
func (k *Collider) lineUp(core shape.Segment, face shape.Polygon, normal geom.Vec, reach float64) {
	k.row = append(k.row[:0], core.From, core.To)
	if part, ok := core.Over(face, normal); ok {
		if part == core {
			return
		}
		k.row = append(k.row, part.From, part.To)
	}
	for _, corner := range face.Corners {
		if p := core.Nearest(face.Points[corner]); p.Sub(face.Points[corner]).Len() <= k.b.Inner+reach {
			k.row = append(k.row, p)
		}
	}
}

// reduceRow keeps a point on each side of the deepest, and that one too unless the others can bear its load.
func (k *Collider) reduceRow() {
	all, tiny, axis := k.found, float64(tuning.AxisShare*k.margin), k.coreOfB().Along().Unit()
	deepest := all[0]
	for _, s := range all {
		if s.gap < deepest.gap {
			deepest = s
		}
	}
	var ends [2]spot
	count := 0
	for _, side := range [...]float64{-1, 1} {
		most := 0.0
		for _, s := range all {
			// A point that is clear of the surface counts for much less than one that bears weight.
			if arm := side * s.at.Sub(deepest.at).Dot(axis); arm > tiny {
				if score := arm / (tiny + max(0, s.gap-max(0, deepest.gap))); score > most {
					ends[count], most = s, score
				}
			}
		}
		if most > 0 {
			count++
		}
	}
	k.found = append(k.found[:0], ends[:count]...)
	if count < 2 || deepest.gap < min(ends[0].gap, ends[1].gap)-tiny {
		k.found = append(k.found, deepest)
	}
}

var facetCorners = []uint8{0, 1, 2}

// separateCoreFromFacet returns the direction from a facet to B's core, and the distance, which is negative if it pierces.
func (k *Collider) separateCoreFromFacet(f *shape.Facet) (axis geom.Vec, distance float64) {
	core := k.coreOfB()
	axis, distance = f.Normal, tuning.Unlimited
	if part, ok := core.Over(shape.Polygon{Points: f.Points[:], Corners: facetCorners}, f.Normal); ok && max(f.Height(part.From), f.Height(part.To)) >= 0 {
		k.nearest = part.Lowest(f.Normal)
		if distance = f.Height(k.nearest); distance <= 0 || k.nearest == core.Lowest(f.Normal) {
			return axis, distance
		}
	}
	for i, corner := range f.Points {
		here, there := core.Approach(shape.Segment{From: corner, To: f.Points[(i+1)%3]})
		if away := here.Sub(there); away.Len() < distance-float64(1e-9*k.b.Inner) {
			if k.nearest, distance = here, away.Len(); distance > 1e-9*k.b.Inner {
				axis = away.Unit()
			}
		}
	}
	return axis, distance
}

// markCapsule adds the points that are within reach of a facet, from which B is parted by gap.
func (k *Collider) markCapsule(f *shape.Facet, normal geom.Vec, gap, reach float64) {
	radius := k.b.Inner
	k.mark(k.nearest.AddScaled(normal, -radius), gap, reach)
	k.lineUp(k.coreOfB(), shape.Polygon{Points: f.Points[:], Corners: facetCorners}, f.Normal, reach)
	for _, p := range k.row {
		// A ball that seems deeper than the whole capsule has gone round the rim.
		axis, distance := f.Outward(p)
		if own := distance - radius; axis.Dot(normal) >= alongCosine && own >= gap-float64(tuning.AxisShare*k.margin) {
			k.mark(p.AddScaled(normal, -radius), max(own, gap), reach)
		}
	}
}
