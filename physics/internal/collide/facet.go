package collide

import (
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/physics/internal/hull"
	"github.com/sunder/sunder/physics/internal/shape"
	"github.com/sunder/sunder/physics/internal/simd"
	"github.com/sunder/sunder/physics/internal/tuning"
)

// separateFacet returns the direction from the facet to B along which they are farthest apart, and the gap.
// It may settle for any direction that shows a gap above enough.
func (k *Collider) separateFacet(f *shape.Facet, enough float64) (axis geom.Vec, gap float64) {
	if k.b.Hull == nil {
		if k.b.IsCapsule() {
			axis, gap = k.separateCoreFromFacet(f)
		} else {
			axis, gap = f.Outward(k.centre)
		}
		return axis, gap - k.b.Inner
	}
	points, planes := k.points[:len(k.b.Hull.Points)], k.planes[:len(k.b.Hull.Planes)]
	deepest, low := hull.Lowest(points, f.Normal)
	axis, gap = f.Normal, low-f.Normal.Dot(f.Points[0])
	if gap > enough || gap > -k.margin && f.Beside(points[deepest]) <= 0 {
		return axis, gap
	}
	toBeat := gap + float64(tuning.AxisShare*k.margin)
	for i := range planes {
		plane := &planes[i]
		if simd.Bit(plane.Distance(f.Points[0]) > toBeat)&simd.Bit(plane.Distance(f.Points[1]) > toBeat)&simd.Bit(plane.Distance(f.Points[2]) > toBeat) != 0 {
			axis, gap = plane.Normal.Neg(), min(plane.Distance(f.Points[0]), plane.Distance(f.Points[1]), plane.Distance(f.Points[2]))
			toBeat = gap
		}
	}
	for i := 0; i < 3 && gap <= enough; i++ {
		along, side, rates, leans := f.Edge(i), f.Sides[i], &k.measures[0], &k.measures[1]
		for j := range planes {
			rates[j], leans[j] = planes[j].Normal.Dot(along), planes[j].Normal.Dot(side)
		}
		var count uint8
		for j, e := range k.b.Hull.Edges {
			k.shortlist[count] = uint8(j)
			count += simd.Bit(rates[e.Left]*rates[e.Right] < 0) & (simd.Bit(leans[e.Left] < 0) | simd.Bit(leans[e.Right] < 0))
		}
		for _, j := range k.shortlist[:count] {
			e := k.b.Hull.Edges[j]
			left, right := rates[e.Left], rates[e.Right]
			across := k.planes[e.Left].Normal.Lerp(k.planes[e.Right].Normal, left/(left-right)).Neg()
			if across.Dot(side) <= 0 {
				continue
			}
			if across = across.Unit(); across.Dot(k.points[e.From].Sub(f.Points[i])) <= toBeat {
				continue
			}
			// Merged faces can pass by rounding, so the whole hull has the last word.
			if _, low := hull.Lowest(points, across); low-across.Dot(f.Points[i]) > toBeat {
				axis, gap = across, low-across.Dot(f.Points[i])
				toBeat = gap
			}
		}
	}
	return axis, gap
}

// overlapFacet adds the corners of the overlap of B and the facet, seen along a normal, that are within reach.
func (k *Collider) overlapFacet(f *shape.Facet, normal geom.Vec, reach float64) {
	points, edges := k.points[:len(k.b.Hull.Points)], k.edgesBelow(normal, f.Top(normal)+reach+tuning.SeamWidth)
	for i := range 3 {
		side := geom.PlaneThrough(f.Points[i], f.Edge(i).Cross(normal))
		for j, p := range points {
			k.measures[i][j] = side.Distance(p)
		}
	}
	if facing := normal.Dot(f.Normal); facing >= minFacing {
		for j, p := range points {
			if simd.Bit(k.measures[0][j] <= 0)&simd.Bit(k.measures[1][j] <= 0)&simd.Bit(k.measures[2][j] <= 0) != 0 {
				k.mark(p, f.Height(p)/facing, reach)
			}
		}
	}
	for i, corner := range f.Points {
		along, beyond := f.Edge(i), &k.measures[i]
		flat := along.AddScaled(normal, -along.Dot(normal))
		for _, j := range edges {
			e := k.b.Hull.Edges[j]
			if from, to := beyond[e.From], beyond[e.To]; (from > 0) != (to > 0) {
				p := k.points[e.From].Lerp(k.points[e.To], from/(from-to))
				if share := p.Sub(corner).Dot(flat) / flat.Len2(); share >= 0 && share <= 1 {
					k.mark(p, p.Sub(corner.AddScaled(along, share)).Dot(normal), reach)
				}
			}
		}
		// The ray starts behind all of B, so that it finds the near side even from a corner that is inside.
		back := k.b.Outer + k.margin - k.centre.Sub(corner).Dot(normal)
		if corner.AddScaled(normal, k.centre.Sub(corner).Dot(normal)).Sub(k.centre).Len2() <= k.b.Outer*k.b.Outer {
			if at, _, ok := k.b.Hull.Hit(k.toB(corner.AddScaled(normal, -back)), k.axes.ApplyTransposed(normal)); ok {
				k.mark(corner.AddScaled(normal, at-back), at-back, reach)
			}
		}
	}
}

// edgesBelow lists B's edges that reach down to a height along a direction.
func (k *Collider) edgesBelow(up geom.Vec, height float64) []uint8 {
	var low uint64
	for i, p := range k.points[:len(k.b.Hull.Points)] {
		low |= uint64(simd.Bit(p.Dot(up) <= height)) << (i % hull.MaxPoints)
	}
	var count uint8
	for i, e := range k.b.Hull.Edges {
		k.shortlist[count] = uint8(i)
		count += uint8(low>>(e.From%hull.MaxPoints)|low>>(e.To%hull.MaxPoints)) & 1
	}
	return k.shortlist[:count]
}

// passes reports whether a hull stays farther than reach to one side of the facet for the whole step.
func (k *Collider) passes(f *shape.Facet, reach float64) bool {
	for i, side := range f.Sides {
		limit := side.Dot(f.Points[i]) + reach - min(0, side.Dot(k.travel))
		if side.Dot(k.centre) > limit {
			if _, low := hull.Lowest(k.points[:len(k.b.Hull.Points)], side); low > limit {
				return true
			}
		}
	}
	return false
}

func (k *Collider) mark(onB geom.Vec, gap, reach float64) {
	if gap <= reach {
		k.marks = append(k.marks, mark{onB, gap})
	}
}
