package physics

// A capsule that is the collider's B is treated as a row of balls. The one nearest A gives
// the normal, and others, at the ends of the stretch that lies along A, keep it from rocking.

import (
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/physics/internal/hull"
)

// alongCosine is how nearly a ball of the row must be pushed along the normal to share a manifold.
const alongCosine = 0.95

// capsuleScratch is the memory for one capsule against one part or facet.
type capsuleScratch struct {
	nearest geom.Vec   // the centre of the ball that gave the normal
	row     []geom.Vec // the centres of other balls that may touch
}

// coreOfB returns B's core in A's coordinates.
func (k *collider) coreOfB() segment {
	half := k.axes.Apply(k.b.half)
	return segment{k.centre.Sub(half), k.centre.Add(half)}
}

// outward returns the unit direction out of a convex part towards p, and how far outside p lies.
func (c *convex) outward(p geom.Vec) (normal geom.Vec, distance float64) {
	if c.hull != nil {
		return c.hull.Nearest(p)
	}
	away := p.Sub(c.core().nearest(p))
	if distance = away.Len(); distance > 1e-9*c.outer {
		return away.Scale(1 / distance), distance - c.inner
	}
	if normal = geom.V(0, 1, 0); c.isCapsule() {
		normal, _ = c.half.Unit().Basis()
	}
	return normal, -c.inner
}

// separateCapsules sets the normal and the gap when A is a capsule too.
func (k *collider) separateCapsules() {
	core := k.coreOfB()
	onA, onB := k.a.core().approach(core)
	k.nearest = onB
	k.normal, k.gap = k.a.outward(onB)
	k.gap -= k.b.inner
	if onB.Sub(onA).Len() <= 1e-9*k.a.outer {
		if across := k.a.half.Cross(core.along()); across.Len() > 1e-6*k.a.outer*k.b.outer {
			k.normal = across.Unit()
		}
	}
}

// separateCore returns the direction from hull A to B's core along which they are farthest
// apart, and the distance. It may settle for any direction that shows one above enough.
func (k *collider) separateCore(enough float64) (normal geom.Vec, distance float64) {
	h, core := k.a.hull, k.coreOfB()
	face := 0
	distance = -unlimited
	for i, plane := range h.Planes {
		if d := min(plane.Distance(core.from), plane.Distance(core.to)); d > distance {
			face, distance = i, d
		}
	}
	normal = h.Planes[face].Normal
	if k.nearest = core.lowest(normal); distance > enough {
		return normal, distance
	}
	if part, ok := core.over(polygon{h.Points, h.Face(face)}, normal); ok {
		if k.nearest = part.lowest(normal); distance > 0 && h.Planes[face].Distance(k.nearest) <= distance {
			return normal, distance
		}
	}
	for _, e := range h.Edges {
		left, right := h.Planes[e.Left].Normal, h.Planes[e.Right].Normal
		if l, r := left.Dot(core.along()), right.Dot(core.along()); l*r < 0 {
			across := left.Lerp(right, l/(l-r)).Unit()
			if across.Dot(core.from.Sub(h.Points[e.From])) <= distance {
				continue
			}
			// Merged faces can pass by rounding, so the whole hull has the last word.
			if _, low := hull.Lowest(h.Points, across.Neg()); across.Dot(core.from)+low > distance {
				normal, distance = across, across.Dot(core.from)+low
				k.nearest, _ = core.approach(segment{h.Points[e.From], h.Points[e.To]})
			}
		}
	}
	if distance <= 1e-6*k.b.inner {
		return normal, distance
	}
	return k.nearestToHull(core)
}

// nearestToHull is for a core that is outside A. Separating axes alone would square off the capsule's ends.
func (k *collider) nearestToHull(core segment) (normal geom.Vec, distance float64) {
	h := k.a.hull
	k.nearest = core.from
	normal, distance = h.Nearest(core.from)
	if n, d := h.Nearest(core.to); d < distance {
		k.nearest, normal, distance = core.to, n, d
	}
	for _, e := range h.Edges {
		here, there := core.approach(segment{h.Points[e.From], h.Points[e.To]})
		if away := here.Sub(there); away.Len2() < distance*distance {
			k.nearest, normal, distance = here, away.Unit(), away.Len()
		}
	}
	return normal, distance
}

// gatherCapsule finds the points that are within reach of a convex A.
func (k *collider) gatherCapsule(reach float64) {
	core, radius := k.coreOfB(), k.b.inner
	if h := k.a.hull; h != nil {
		face := faceTowards(h.Planes, k.normal)
		k.lineUp(core, polygon{h.Points, h.Face(face)}, h.Planes[face].Normal, reach)
	} else {
		other := k.a.core()
		k.row = append(k.row[:0], core.nearest(other.from), core.nearest(other.to))
	}
	k.found = append(k.found, spot{k.nearest.AddScaled(k.normal, -radius-k.gap), k.gap})
	for _, p := range k.row {
		if normal, distance := k.a.outward(p); distance-radius <= reach && normal.Dot(k.normal) >= alongCosine {
			gap := max(distance-radius, k.gap)
			k.found = append(k.found, spot{p.AddScaled(k.normal, -radius-gap), gap})
		}
	}
	k.reduceRow()
}

func faceTowards(planes []geom.Plane, direction geom.Vec) (best int) {
	most := -unlimited
	for i := range planes {
		if facing := planes[i].Normal.Dot(direction); facing > most {
			best, most = i, facing
		}
	}
	return best
}

// lineUp sets row to the places where the core may stop lying along a face or one of its edges.
func (k *collider) lineUp(core segment, face polygon, normal geom.Vec, reach float64) {
	k.row = append(k.row[:0], core.from, core.to)
	if part, ok := core.over(face, normal); ok {
		if part == core {
			return
		}
		k.row = append(k.row, part.from, part.to)
	}
	for _, corner := range face.corners {
		if p := core.nearest(face.points[corner]); p.Sub(face.points[corner]).Len() <= k.b.inner+reach {
			k.row = append(k.row, p)
		}
	}
}

// reduceRow keeps a point on each side of the deepest, and that one too unless the others can bear its load.
func (k *collider) reduceRow() {
	all, tiny, axis := k.found, axisShare*k.margin, k.coreOfB().along().Unit()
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
func (k *collider) separateCoreFromFacet(f *facet) (axis geom.Vec, distance float64) {
	core := k.coreOfB()
	axis, distance = f.normal, unlimited
	if part, ok := core.over(polygon{f.points[:], facetCorners}, f.normal); ok && max(f.height(part.from), f.height(part.to)) >= 0 {
		k.nearest = part.lowest(f.normal)
		if distance = f.height(k.nearest); distance <= 0 || k.nearest == core.lowest(f.normal) {
			return axis, distance
		}
	}
	for i, corner := range f.points {
		here, there := core.approach(segment{corner, f.points[(i+1)%3]})
		if away := here.Sub(there); away.Len() < distance-1e-9*k.b.inner {
			if k.nearest, distance = here, away.Len(); distance > 1e-9*k.b.inner {
				axis = away.Unit()
			}
		}
	}
	return axis, distance
}

// markCapsule adds the points that are within reach of a facet, from which B is parted by gap.
func (k *collider) markCapsule(f *facet, normal geom.Vec, gap, reach float64) {
	radius := k.b.inner
	k.mark(k.nearest.AddScaled(normal, -radius), gap, reach)
	k.lineUp(k.coreOfB(), polygon{f.points[:], facetCorners}, f.normal, reach)
	for _, p := range k.row {
		// A ball that seems deeper than the whole capsule has gone round the rim.
		axis, distance := f.outward(p)
		if own := distance - radius; axis.Dot(normal) >= alongCosine && own >= gap-axisShare*k.margin {
			k.mark(p.AddScaled(normal, -radius), max(own, gap), reach)
		}
	}
}
