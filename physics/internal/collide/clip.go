package collide

import (
	"math"
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/physics/internal/hull"
	"github.com/sunder/sunder/physics/internal/pool"
	"github.com/sunder/sunder/physics/internal/shape"
	"github.com/sunder/sunder/physics/internal/simd"
	"github.com/sunder/sunder/physics/internal/tuning"
)

// minFacing is the cosine below which a face is too steep to measure gaps from.
const minFacing = 0.5

// facing returns the face of each hull that is turned most towards the other, among those at the feature.
func (k *Collider) facing() (faceA, faceB int) {
	a, b, f, towardsA := k.a.Hull, k.b.Hull, k.feature, k.axes.ApplyTransposed(k.normal.Neg())
	switch f.kind {
	case faceOfA:
		return int(f.onA), k.faceAtPoint(b, f.onB, towardsA)
	case faceOfB:
		return k.faceAtPoint(a, f.onA, k.normal), int(f.onB)
	case edgeCross, noFeature:
	}
	return faceAtEdge(a.Edges[f.onA], a.Planes, k.normal), faceAtEdge(b.Edges[f.onB], b.Planes, towardsA)
}

func faceAtEdge(e hull.Edge, planes []geom.Plane, towards geom.Vec) int {
	if planes[e.Left].Normal.Dot(towards) >= planes[e.Right].Normal.Dot(towards) {
		return int(e.Left)
	}
	return int(e.Right)
}

func (k *Collider) faceAtPoint(h *hull.Hull, point uint8, towards geom.Vec) (best int) {
	var count uint8
	for _, e := range h.Edges {
		// Each face at the point is on the left of the edge that leaves it. A branch would be mispredicted.
		k.facesAtPoint[count] = e.Right + (e.Left-e.Right)*simd.Bit(e.From == point)
		count += simd.Bit(e.From == point) | simd.Bit(e.To == point)
	}
	if count == 0 { // the point is inside a merged face
		return faceTowards(h.Planes, towards)
	}
	most := -tuning.Unlimited
	for _, face := range k.facesAtPoint[:count] {
		if facing := h.Planes[face].Normal.Dot(towards); facing > most {
			best, most = int(face), facing
		}
	}
	return best
}

// clipFaces finds the corners of the overlap of the facing faces, seen along the normal.
// Crossed edges get them too, so that a plank across another doesn't rock on one point.
func (k *Collider) clipFaces(reach, cornerReach float64) {
	a, b := k.a.Hull, k.b.Hull
	faceA, faceB := k.facing()
	planeB := geom.PlaneThrough(k.fromB(b.Planes[faceB].Normal.Scale(b.Planes[faceB].Offset)), k.axes.Apply(b.Planes[faceB].Normal))
	facingA, facingB := a.Planes[faceA].Normal.Dot(k.normal), -planeB.Normal.Dot(k.normal)
	switch {
	case max(facingA, facingB) < minFacing:
	case k.feature.kind == faceOfA || k.feature.kind == edgeCross && facingA >= facingB:
		incident, reference := shape.Polygon{Points: k.points[:len(b.Points)], Corners: b.Face(faceB)}, shape.Polygon{Points: a.Points, Corners: a.Face(faceA)}
		k.clip(incident, reference, k.normal)
		k.addCorners(incident, a.Planes[faceA], cornerReach)
		for _, p := range k.ring {
			if gap := a.Planes[faceA].Distance(p) / facingA; gap <= reach {
				k.found = append(k.found, spot{p.AddScaled(k.normal, -gap), gap})
			}
		}
	default:
		incident, reference := shape.Polygon{Points: a.Points, Corners: a.Face(faceA)}, shape.Polygon{Points: k.points[:], Corners: b.Face(faceB)}
		k.clip(incident, reference, k.normal.Neg())
		k.addCorners(incident, planeB, cornerReach)
		for _, p := range k.ring {
			if gap := planeB.Distance(p) / facingB; gap <= reach {
				k.found = append(k.found, spot{p, gap})
			}
		}
	}
}

// clip sets ring to the part of the incident face that lies over the reference
// face (Sutherland and Hodgman, 1974), and sides to the planes around that face.
func (k *Collider) clip(incident, reference shape.Polygon, up geom.Vec) {
	k.sides = k.sides[:0]
	from := reference.Points[reference.Corners[len(reference.Corners)-1]]
	for _, corner := range reference.Corners {
		to := reference.Points[corner]
		k.sides, from = append(k.sides, geom.PlaneThrough(from, to.Sub(from).Cross(up))), to
	}
	ring, spare := k.ring[:0], k.clipped
	for _, corner := range incident.Corners {
		ring = append(ring, incident.Points[corner])
	}
	for _, side := range k.sides {
		if len(ring) == 0 {
			break
		}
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
		ring, spare = spare, ring
	}
	k.ring, k.clipped = ring, spare
}

// addCorners adds to ring the incident hull's other points that are near the reference face.
// Held by one small facet alone, a splinter would pivot on it and work its other end into the ground.
func (k *Collider) addCorners(incident shape.Polygon, reference geom.Plane, reach float64) {
	var clipped uint64
	for _, corner := range incident.Corners {
		clipped |= 1 << corner
	}
	for i, p := range incident.Points {
		if clipped>>i&1 == 0 && reference.Distance(p) <= reach &&
			!slices.ContainsFunc(k.sides, func(side geom.Plane) bool { return side.Distance(p) > 0 }) {
			k.ring = append(k.ring, p)
		}
	}
}

// reduce keeps the deepest point and up to three that span the most area with it.
// It drops those that add next to none, as they would only slow the solver.
func (k *Collider) reduce() {
	all, kept := k.found, 1
	if len(all) < 2 {
		return
	}
	if k.b.IsCapsule() {
		k.reduceRow()
		return
	}
	tiny := float64(tuning.AxisShare * k.margin)
	keep := func(least float64, score func(s spot) float64) bool {
		best, most := pool.None, 0.0
		for i := kept; i < len(all); i++ {
			// A point that is clear of the surface counts for much less than one that bears weight.
			if s := score(all[i]); s > least {
				if s /= tiny + max(0, all[i].gap-max(0, all[0].gap)); s > most {
					best, most = i, s
				}
			}
		}
		if best != pool.None {
			all[kept], all[best] = all[best], all[kept]
			kept++
		}
		return best != pool.None
	}
	area := func(from, to int, s spot) float64 {
		return all[to].at.Sub(all[from].at).Cross(s.at.Sub(all[from].at)).Dot(k.normal)
	}
	for i := range all {
		if all[i].gap < all[0].gap {
			all[0], all[i] = all[i], all[0]
		}
	}
	if keep(tiny, func(s spot) float64 { return s.at.Sub(all[0].at).Len() }) {
		sliver := tiny * all[1].at.Sub(all[0].at).Len()
		if keep(sliver, func(s spot) float64 { return math.Abs(area(0, 1, s)) }) {
			inward := math.Copysign(1, area(0, 1, all[2]))
			keep(sliver, func(s spot) float64 {
				return -min(inward*area(0, 1, s), inward*area(1, 2, s), inward*area(2, 0, s))
			})
		}
	}
	k.found = all[:kept]
}
