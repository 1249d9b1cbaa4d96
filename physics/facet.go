package physics

import (
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/physics/internal/hull"
)

// facet is one triangle of a surface, unpacked to meet a ray or the collider's B.
type facet struct {
	*triangle
	points [3]geom.Vec
	normal geom.Vec
	sides  [3]geom.Vec // per edge: the unit direction out of the triangle, in its plane
}

func (f *facet) load(t *triangle) {
	wide := t.wide()
	f.triangle, f.points, f.normal = t, [3]geom.Vec{wide.A, wide.B, wide.C}, wide.AreaVector().Unit()
}

func (f *facet) findSides() {
	for i := range f.sides {
		f.sides[i] = f.edge(i).Cross(f.normal).Unit()
	}
}

func (f *facet) edge(i int) geom.Vec { return f.points[(i+1)%3].Sub(f.points[i]) }

func (f *facet) height(p geom.Vec) float64 { return f.normal.Dot(p.Sub(f.points[0])) }

func (f *facet) top(up geom.Vec) float64 {
	return max(f.points[0].Dot(up), f.points[1].Dot(up), f.points[2].Dot(up))
}

// beside returns how far p is beyond the farthest edge. It is negative over the triangle.
func (f *facet) beside(p geom.Vec) float64 {
	return max(f.sides[0].Dot(p.Sub(f.points[0])), f.sides[1].Dot(p.Sub(f.points[1])), f.sides[2].Dot(p.Sub(f.points[2])))
}

// outward returns the unit direction from the facet towards p, and the distance, which is negative right behind it.
func (f *facet) outward(p geom.Vec) (axis geom.Vec, distance float64) {
	if f.beside(p) <= 0 {
		return f.normal, f.height(p)
	}
	away := p.Sub(geom.Triangle{A: f.points[0], B: f.points[1], C: f.points[2]}.Nearest(p))
	return away.Unit(), away.Len()
}

func (f *facet) shift(by geom.Vec) {
	for i := range f.points {
		f.points[i] = f.points[i].Add(by)
	}
}

// allows reports whether the surface can push along a unit axis at this triangle's edge or corner.
// Any other axis only exists because the triangle was taken alone, and would trip what slides over it.
func (f *facet) allows(axis geom.Vec) bool {
	if axis.Dot(f.normal) < -flatSine {
		return false
	}
	heights := [3]float64{0, axis.Dot(f.edge(0)), -axis.Dot(f.edge(2))}
	top := max(heights[0], heights[1], heights[2]) - seamWidth
	for i := range 3 {
		from, to, opposite := heights[i] >= top, heights[(i+1)%3] >= top, heights[(i+2)%3] >= top
		if opposite || !from && !to {
			continue
		}
		if wing := f.wings[i]; wing == (vec{}) && axis.Dot(f.sides[i]) > 0 || axis.Dot(wing.wide()) > flatSine {
			return false
		}
	}
	return min(heights[0], heights[1], heights[2]) < top
}

// separateFacet returns the direction from the facet to B along which they are farthest apart, and the gap.
// It may settle for any direction that shows a gap above enough.
func (k *collider) separateFacet(f *facet, enough float64) (axis geom.Vec, gap float64) {
	if k.b.hull == nil {
		if k.b.isCapsule() {
			axis, gap = k.separateCoreFromFacet(f)
		} else {
			axis, gap = f.outward(k.centre)
		}
		return axis, gap - k.b.inner
	}
	points, planes := k.points[:len(k.b.hull.Points)], k.planes[:len(k.b.hull.Planes)]
	deepest, low := hull.Lowest(points, f.normal)
	axis, gap = f.normal, low-f.normal.Dot(f.points[0])
	if gap > enough || gap > -k.margin && f.beside(points[deepest]) <= 0 {
		return axis, gap
	}
	toBeat := gap + axisShare*k.margin
	for i := range planes {
		plane := &planes[i]
		if bit(plane.Distance(f.points[0]) > toBeat)&bit(plane.Distance(f.points[1]) > toBeat)&bit(plane.Distance(f.points[2]) > toBeat) != 0 {
			axis, gap = plane.Normal.Neg(), min(plane.Distance(f.points[0]), plane.Distance(f.points[1]), plane.Distance(f.points[2]))
			toBeat = gap
		}
	}
	for i := 0; i < 3 && gap <= enough; i++ {
		along, side, rates, leans := f.edge(i), f.sides[i], &k.measures[0], &k.measures[1]
		for j := range planes {
			rates[j], leans[j] = planes[j].Normal.Dot(along), planes[j].Normal.Dot(side)
		}
		var count uint8
		for j, e := range k.b.hull.Edges {
			k.shortlist[count] = uint8(j)
			count += bit(rates[e.Left]*rates[e.Right] < 0) & (bit(leans[e.Left] < 0) | bit(leans[e.Right] < 0))
		}
		for _, j := range k.shortlist[:count] {
			e := k.b.hull.Edges[j]
			left, right := rates[e.Left], rates[e.Right]
			across := k.planes[e.Left].Normal.Lerp(k.planes[e.Right].Normal, left/(left-right)).Neg()
			if across.Dot(side) <= 0 {
				continue
			}
			if across = across.Unit(); across.Dot(k.points[e.From].Sub(f.points[i])) <= toBeat {
				continue
			}
			// Merged faces can pass by rounding, so the whole hull has the last word.
			if _, low := hull.Lowest(points, across); low-across.Dot(f.points[i]) > toBeat {
				axis, gap = across, low-across.Dot(f.points[i])
				toBeat = gap
			}
		}
	}
	return axis, gap
}

// overlapFacet adds the corners of the overlap of B and the facet, seen along a normal, that are within reach.
func (k *collider) overlapFacet(f *facet, normal geom.Vec, reach float64) {
	points, edges := k.points[:len(k.b.hull.Points)], k.edgesBelow(normal, f.top(normal)+reach+seamWidth)
	for i := range 3 {
		side := geom.PlaneThrough(f.points[i], f.edge(i).Cross(normal))
		for j, p := range points {
			k.measures[i][j] = side.Distance(p)
		}
	}
	if facing := normal.Dot(f.normal); facing >= minFacing {
		for j, p := range points {
			if bit(k.measures[0][j] <= 0)&bit(k.measures[1][j] <= 0)&bit(k.measures[2][j] <= 0) != 0 {
				k.mark(p, f.height(p)/facing, reach)
			}
		}
	}
	for i, corner := range f.points {
		along, beyond := f.edge(i), &k.measures[i]
		flat := along.AddScaled(normal, -along.Dot(normal))
		for _, j := range edges {
			e := k.b.hull.Edges[j]
			if from, to := beyond[e.From], beyond[e.To]; (from > 0) != (to > 0) {
				p := k.points[e.From].Lerp(k.points[e.To], from/(from-to))
				if share := p.Sub(corner).Dot(flat) / flat.Len2(); share >= 0 && share <= 1 {
					k.mark(p, p.Sub(corner.AddScaled(along, share)).Dot(normal), reach)
				}
			}
		}
		// The ray starts behind all of B, so that it finds the near side even from a corner that is inside.
		back := k.b.outer + k.margin - k.centre.Sub(corner).Dot(normal)
		if corner.AddScaled(normal, k.centre.Sub(corner).Dot(normal)).Sub(k.centre).Len2() <= k.b.outer*k.b.outer {
			if at, _, ok := k.b.hull.Hit(k.toB(corner.AddScaled(normal, -back)), k.axes.ApplyTransposed(normal)); ok {
				k.mark(corner.AddScaled(normal, at-back), at-back, reach)
			}
		}
	}
}

// edgesBelow lists B's edges that reach down to a height along a direction.
func (k *collider) edgesBelow(up geom.Vec, height float64) []uint8 {
	var low uint64
	for i, p := range k.points[:len(k.b.hull.Points)] {
		low |= uint64(bit(p.Dot(up) <= height)) << (i % hull.MaxPoints)
	}
	var count uint8
	for i, e := range k.b.hull.Edges {
		k.shortlist[count] = uint8(i)
		count += uint8(low>>(e.From%hull.MaxPoints)|low>>(e.To%hull.MaxPoints)) & 1
	}
	return k.shortlist[:count]
}

// passes reports whether a hull stays farther than reach to one side of the facet for the whole step.
func (k *collider) passes(f *facet, reach float64) bool {
	for i, side := range f.sides {
		limit := side.Dot(f.points[i]) + reach - min(0, side.Dot(k.travel))
		if side.Dot(k.centre) > limit {
			if _, low := hull.Lowest(k.points[:len(k.b.hull.Points)], side); low > limit {
				return true
			}
		}
	}
	return false
}

// bit lets tests that the processor can't predict be combined and counted with no branch.
func bit(set bool) uint8 {
	if set {
		return 1
	}
	return 0
}

func (k *collider) mark(onB geom.Vec, gap, reach float64) {
	if gap <= reach {
		k.marks = append(k.marks, mark{onB, gap})
	}
}
