package physics

import (
	"github.com/sunder/sunder/internal/geom"
	"github.com/sunder/sunder/internal/hull"
)

type featureKind uint8

const (
	faceOfA   featureKind = iota // against a point of B
	faceOfB                      // against a point of A
	edgeCross                    // an edge of each
)

// feature is what gives two hulls their separating axis.
type feature struct {
	kind     featureKind
	onA, onB int
}

// hullScratch is the memory for one pair of hulls. Its arrays can be indexed by any byte, which spares bounds checks.
type hullScratch struct {
	points         [256]geom.Vec // B's, in A's coordinates
	planes         [256]geom.Plane
	underA, underB [256]uint8 // per face: the other hull's deepest point
	edgesA, edgesB []arc
	sides          []geom.Plane
	ring, clipped  []geom.Vec
}

// arc is an edge, and the arc between its faces' normals on the Gauss map.
type arc struct {
	from, along geom.Vec
	left, right geom.Vec
	index       int
}

// separateHulls is the separating axis test.
func (k *collider) separateHulls(enough float64) {
	a, b := k.a.hull, k.b.hull
	points, planes := k.points[:len(b.Points)], k.planes[:len(b.Planes)]
	origin := k.fromB(geom.Vec{})
	for i, p := range b.Points {
		points[i] = k.axes.Apply(p).Add(origin)
	}
	face, gap := bestFace(a.Planes, points, k.centre, k.underA[:], enough)
	k.feature, k.normal, k.gap = feature{faceOfA, face, int(k.underA[face])}, a.Planes[face].Normal, gap
	if gap > enough {
		return
	}

	for i, plane := range b.Planes {
		normal := k.axes.Apply(plane.Normal)
		planes[i] = geom.Plane{Normal: normal, Offset: plane.Offset + normal.Dot(origin)}
	}
	bias := axisShare * k.margin
	if face, gap = bestFace(planes, a.Points, a.Centre, k.underB[:], enough); gap > min(k.gap+bias, enough) {
		k.feature, k.normal, k.gap = feature{faceOfB, int(k.underB[face]), face}, planes[face].Normal.Neg(), gap
		if gap > enough {
			return
		}
	}

	toBeat := k.gap + bias
	k.edgesA = promisingEdges(k.edgesA[:0], a.Edges, a.Points, a.Planes, points, &k.underA, toBeat)
	if len(k.edgesA) > 0 {
		k.edgesB = promisingEdges(k.edgesB[:0], b.Edges, points, planes, a.Points, &k.underB, toBeat)
		k.crossEdges(toBeat)
	}
}

// bestFace returns the face that the other hull's points are farthest in front of, and fills in under.
func bestFace(planes []geom.Plane, points []geom.Vec, inside geom.Vec, under []uint8, enough float64) (face int, gap float64) {
	// The face that looks most directly at the other hull usually wins, so it goes first.
	most := -unlimited
	for i := range planes {
		if distance := planes[i].Distance(inside); distance > most {
			face, most = i, distance
		}
	}
	deepest, height := hull.Lowest(points, planes[face].Normal)
	under[face], gap = uint8(deepest), height-planes[face].Offset
	first, probe := face, points[deepest]
	for i := 0; i < len(planes) && gap <= enough; i++ {
		// Any one point that is deep enough rules a face out.
		if i == first || planes[i].Distance(probe) < min(gap, 0) {
			under[i] = uint8(deepest)
			continue
		}
		lowest, height := hull.Lowest(points, planes[i].Normal)
		if under[i] = uint8(lowest); height-planes[i].Offset > gap {
			face, gap = i, height-planes[i].Offset
		}
	}
	return face, gap
}

// promisingEdges appends the edges that could give a gap above toBeat. An edge's
// axes are blends of its faces' normals, so one point below both faces rules them all out.
func promisingEdges(arcs []arc, edges []hull.Edge, points []geom.Vec, planes []geom.Plane,
	others []geom.Vec, under *[256]uint8, toBeat float64,
) []arc {
	for i, e := range edges {
		left, right, limit := &planes[e.Left], &planes[e.Right], toBeat
		if limit > 0 {
			limit *= float64(e.Bluntness)
		}
		p, q := others[under[e.Left]], others[under[e.Right]]
		if bit(right.Distance(p) <= limit)&bit(left.Distance(p) <= limit)|bit(left.Distance(q) <= limit)&bit(right.Distance(q) <= limit) != 0 {
			continue
		}
		arcs = append(arcs, arc{points[e.From], points[e.To].Sub(points[e.From]), left.Normal, right.Normal, i})
	}
	return arcs
}

// crossEdges tries the pairs of edges whose arcs cross, as only those make a face of the Minkowski difference.
func (k *collider) crossEdges(toBeat float64) {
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
func (k *collider) witness() (at geom.Vec, onBoth bool) {
	a := k.a.hull
	switch k.feature.kind {
	case faceOfA:
		return k.points[k.feature.onB].AddScaled(k.normal, -k.gap), false
	case faceOfB:
		return a.Points[k.feature.onA], false
	case edgeCross:
	}
	edgeA, edgeB := a.Edges[k.feature.onA], k.b.hull.Edges[k.feature.onB]
	fromA, toA, fromB, toB := a.Points[edgeA.From], a.Points[edgeA.To], k.points[edgeB.From], k.points[edgeB.To]
	s, t := k.crossing(fromA, toA, fromB, toB), k.crossing(fromB, toB, fromA, toA)
	return fromA.Lerp(toA, geom.Clamp(s, 0, 1)), min(s, t) >= 0 && max(s, t) <= 1
}

// crossing returns how far along a segment another's line crosses it, seen along the normal.
func (k *collider) crossing(from, to, otherFrom, otherTo geom.Vec) float64 {
	side := otherTo.Sub(otherFrom).Cross(k.normal)
	rate := to.Sub(from).Dot(side)
	if rate == 0 {
		return -1
	}
	return otherFrom.Sub(from).Dot(side) / rate
}
