package physics

import (
	"math"

	"github.com/sunder/sunder/internal/geom"
	"github.com/sunder/sunder/internal/hull"
)

// minFacing is the cosine below which a face is too steep to measure gaps from.
const minFacing = 0.5

// facing returns the face of each hull that is turned most towards the other, among those at the feature.
func (k *collider) facing() (faceA, faceB int) {
	a, b, f := k.a.hull, k.b.hull, k.feature
	switch f.kind {
	case faceOfA:
		return f.onA, faceAtPoint(b.Edges, k.planes[:], uint8(f.onB), k.normal.Neg())
	case faceOfB:
		return faceAtPoint(a.Edges, a.Planes, uint8(f.onA), k.normal), f.onB
	case edgeCross:
	}
	return faceAtEdge(a.Edges[f.onA], a.Planes, k.normal), faceAtEdge(b.Edges[f.onB], k.planes[:], k.normal.Neg())
}

func faceAtEdge(e hull.Edge, planes []geom.Plane, towards geom.Vec) int {
	if planes[e.Left].Normal.Dot(towards) >= planes[e.Right].Normal.Dot(towards) {
		return int(e.Left)
	}
	return int(e.Right)
}

func faceAtPoint(edges []hull.Edge, planes []geom.Plane, point uint8, towards geom.Vec) (best int) {
	most := -unlimited
	// A point inside a merged face has no edges, and then any face may be the one.
	for _, anywhere := range [...]bool{false, true} {
		for _, e := range edges {
			if anywhere || e.From == point || e.To == point {
				face := faceAtEdge(e, planes, towards)
				if facing := planes[face].Normal.Dot(towards); facing > most {
					best, most = face, facing
				}
			}
		}
		if most > -unlimited {
			break
		}
	}
	return best
}

// clipFaces finds the corners of the overlap of the facing faces, seen along the normal.
// Crossed edges get them too, so that a plank across another doesn't rock on one point.
func (k *collider) clipFaces(reach float64) {
	a, b := k.a.hull, k.b.hull
	faceA, faceB := k.facing()
	facingA, facingB := a.Planes[faceA].Normal.Dot(k.normal), -k.planes[faceB].Normal.Dot(k.normal)
	switch {
	case max(facingA, facingB) < minFacing:
	case k.feature.kind == faceOfA || k.feature.kind == edgeCross && facingA >= facingB:
		for _, p := range k.clip(k.points[:], b.Face(faceB), a.Points, a.Face(faceA), k.normal) {
			if gap := a.Planes[faceA].Distance(p) / facingA; gap <= reach {
				k.found = append(k.found, spot{p.AddScaled(k.normal, -gap), gap})
			}
		}
	default:
		for _, p := range k.clip(a.Points, a.Face(faceA), k.points[:], b.Face(faceB), k.normal.Neg()) {
			if gap := k.planes[faceB].Distance(p) / facingB; gap <= reach {
				k.found = append(k.found, spot{p, gap})
			}
		}
	}
}

// clip returns the part of a face that lies over a window (Sutherland and Hodgman, 1974).
func (k *collider) clip(points []geom.Vec, face []uint8, frame []geom.Vec, window []uint8, up geom.Vec) []geom.Vec {
	ring, spare := k.ring[:0], k.clipped
	for _, corner := range face {
		ring = append(ring, points[corner])
	}
	from := frame[window[len(window)-1]]
	for _, corner := range window {
		if len(ring) == 0 {
			break
		}
		to := frame[corner]
		side := geom.PlaneThrough(from, to.Sub(from).Cross(up))
		last := ring[len(ring)-1]
		before := side.Distance(last)
		spare = spare[:0]
		for _, p := range ring {
			now := side.Distance(p)
			if (before > 0) != (now > 0) {
				spare = append(spare, last.Lerp(p, before/(before-now)))
			}
			if now <= 0 {
				spare = append(spare, p)
			}
			last, before = p, now
		}
		ring, spare, from = spare, ring, to
	}
	k.ring, k.clipped = ring, spare
	return ring
}

// reduce keeps the deepest point and up to three that span the most area with it.
// It drops those that add next to none, as they would only slow the solver.
func (k *collider) reduce() {
	all, kept := k.found, 0
	if len(all) < 2 {
		return
	}
	keep := func(least float64, score func(s spot) float64) bool {
		best := none
		for i := kept; i < len(all); i++ {
			if s := score(all[i]); s > least {
				best, least = i, s
			}
		}
		if best != none {
			all[kept], all[best] = all[best], all[kept]
			kept++
		}
		return best != none
	}
	area := func(from, to int, s spot) float64 {
		return all[to].at.Sub(all[from].at).Cross(s.at.Sub(all[from].at)).Dot(k.normal)
	}
	// A point that is well clear counts for less than one that may bear weight.
	bearing := func(s spot) float64 { return 1 / (1 + max(0, s.gap-all[0].gap)/k.margin) }
	tiny := axisShare * k.margin
	keep(-unlimited, func(s spot) float64 { return -s.gap })
	if keep(tiny, func(s spot) float64 { return s.at.Sub(all[0].at).Len() * bearing(s) }) {
		sliver := tiny * all[1].at.Sub(all[0].at).Len()
		if keep(sliver, func(s spot) float64 { return math.Abs(area(0, 1, s)) * bearing(s) }) {
			inward := math.Copysign(1, area(0, 1, all[2]))
			keep(sliver, func(s spot) float64 {
				return -min(inward*area(0, 1, s), inward*area(1, 2, s), inward*area(2, 0, s)) * bearing(s)
			})
		}
	}
	k.found = all[:kept]
}
