package collide

import (
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/physics/internal/hull"
	"github.com/sunder/sunder/physics/internal/simd"
	"github.com/sunder/sunder/physics/internal/tuning"
)

type featureKind uint8

const (
	noFeature featureKind = iota
	faceOfA               // against a point of B
	faceOfB               // against a point of A
	edgeCross             // an edge of each
)

// feature is what gives two hulls their separating axis.
type feature struct {
	kind     featureKind
	onA, onB uint8
}

// hullScratch is the memory for one pair of hulls. Its arrays can be indexed by any byte, which spares bounds checks.
type hullScratch struct {
	points             [256]geom.Vec // B's, in A's coordinates
	pointsOfA          [256]geom.Vec // in B's
	facesOfA, facesOfB faceDistances // against the other's points
	edgesA, edgesB     []arc
	facesAtPoint       [256]uint8
	sides              []geom.Plane
	ring, clipped      []geom.Vec
}

// arc is an edge, and the arc between its faces' normals on the Gauss map.
type arc struct {
	from, along geom.Vec
	left, right geom.Vec
	index       uint8
}

// separateHulls is the separating axis test. The gap along some axis is known to be at least atLeast.
func (k *Collider) separateHulls(atLeast, enough float64) {
	a, b := k.a.Hull, k.b.Hull
	bias := float64(tuning.AxisShare * k.margin)
	hopeless := min(atLeast-bias, 0)
	inA := simd.Placement{Axes: k.axes, Origin: k.fromB(geom.Vec{})}
	points := inA.Apply(k.points[:], b.Points)
	if k.tryCachedFeature(atLeast - bias) {
		return
	}

	simd.PrefetchAll(a.Planes)
	simd.PrefetchAll(b.Planes)
	best := k.facesOfA.measure(a.Planes, points, hopeless)
	k.feature, k.normal, k.gap = feature{faceOfA, best.face(), best.point()}, a.Planes[best.face()].Normal, best.height()
	if k.gap > enough || k.nearestFace(a, best.face(), points[best.point()]) {
		return
	}

	simd.PrefetchAll(a.Edges)
	simd.PrefetchAll(b.Edges)
	inB := simd.Placement{Axes: k.axes.Transposed(), Origin: k.toB(geom.Vec{})}
	pointsOfA := inB.Apply(k.pointsOfA[:], a.Points)
	best = k.facesOfB.measure(b.Planes, pointsOfA, hopeless)
	if best.height() > min(k.gap+bias, enough) {
		k.feature, k.gap = feature{faceOfB, best.point(), best.face()}, best.height()
		k.normal = k.axes.Apply(b.Planes[best.face()].Normal).Neg()
		if k.gap > enough || k.nearestFace(b, best.face(), pointsOfA[best.point()]) {
			return
		}
	}

	toBeat := k.gap + bias
	k.edgesA = k.facesOfA.promisingEdges(k.edgesA[:0], a, a.Points, points, toBeat)
	if len(k.edgesA) == 0 {
		return
	}
	k.edgesB = k.facesOfB.promisingEdges(k.edgesB[:0], b, points, pointsOfA, toBeat)
	for i := range k.edgesB {
		e := &k.edgesB[i]
		e.left, e.right = k.axes.Apply(e.left), k.axes.Apply(e.right)
	}
	k.crossEdges(toBeat)
}

// promisingEdges appends the edges of a hull that could give a gap above toBeat. An edge's axes are blends of its faces'
// normals, so one point below both faces rules them all out. Placed is the hull's points as the arcs should have them.
func (s *faceDistances) promisingEdges(arcs []arc, h *hull.Hull, placed, others []geom.Vec, toBeat float64) []arc {
	var count uint8
	for i := range h.Edges {
		s.shortlist[count] = uint8(i)
		count += simd.Bit(s.below[h.Edges[i].Left]&s.below[h.Edges[i].Right] == 0) // a branch would be mispredicted
	}
	for _, i := range s.shortlist[:count] {
		e := &h.Edges[i]
		left, right, limit := &h.Planes[e.Left], &h.Planes[e.Right], toBeat
		if limit > 0 {
			limit *= float64(e.Bluntness)
		}
		p, q := s.lowest[e.Left], s.lowest[e.Right]
		if simd.Bit(p.height() <= limit)&simd.Bit(right.Distance(others[p.point()]) <= limit)|simd.Bit(q.height() <= limit)&simd.Bit(left.Distance(others[q.point()]) <= limit) != 0 {
			continue
		}
		arcs = append(arcs, arc{placed[e.From], placed[e.To].Sub(placed[e.From]), left.Normal, right.Normal, i})
	}
	return arcs
}

// crossEdges tries the pairs of edges whose arcs cross, as only those make a face of the Minkowski difference.
func (k *Collider) crossEdges(toBeat float64) {
	for j := range k.edgesB {
		b := &k.edgesB[j]
		for i := range k.edgesA {
			a := &k.edgesA[i]
			left, right := a.left.Dot(b.along), a.right.Dot(b.along)
			if left*right >= 0 || b.left.Dot(a.along)*b.right.Dot(a.along) >= 0 {
				continue
			}
			normal := a.left.Lerp(a.right, left/(left-right)).Unit()
			if normal.Dot(b.left.Add(b.right)) >= 0 || normal.Dot(b.from.Sub(a.from)) <= toBeat {
				continue
			}
			// Parallel edges and merged faces can pass by rounding, so the whole hulls have the last word.
			if gap := k.gapAlong(normal); gap > toBeat {
				k.feature, k.normal, k.gap = feature{edgeCross, a.index, b.index}, normal, gap
				toBeat = gap
			}
		}
	}
}

// witness returns the point on A where the features are nearest, and whether both surfaces are really there.
func (k *Collider) witness() (at geom.Vec, onBoth bool) {
	a := k.a.Hull
	switch k.feature.kind {
	case faceOfA:
		return k.points[k.feature.onB].AddScaled(k.normal, -k.gap), false
	case faceOfB:
		return a.Points[k.feature.onA], false
	case edgeCross, noFeature:
	}
	edgeA, edgeB := a.Edges[k.feature.onA], k.b.Hull.Edges[k.feature.onB]
	fromA, toA, fromB, toB := a.Points[edgeA.From], a.Points[edgeA.To], k.points[edgeB.From], k.points[edgeB.To]
	s, t := k.crossing(fromA, toA, fromB, toB), k.crossing(fromB, toB, fromA, toA)
	return fromA.Lerp(toA, geom.Clamp(s, 0, 1)), min(s, t) >= 0 && max(s, t) <= 1
}

// crossing returns how far along a segment another's line crosses it, seen along the normal.
func (k *Collider) crossing(from, to, otherFrom, otherTo geom.Vec) float64 {
	side := otherTo.Sub(otherFrom).Cross(k.normal)
	rate := to.Sub(from).Dot(side)
	if rate == 0 {
		return -1
	}
	return otherFrom.Sub(from).Dot(side) / rate
}
