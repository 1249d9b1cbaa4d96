package carve

import (
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/numeric/sets"
	"github.com/sunder/sunder/internal/surface/poly"
)

// shrinker moves the solid's points so that each face near the tool sinks by about the tolerance.
type shrinker struct {
	sound  []int32    // the facets that have a say; a sliver's normal is mostly rounding
	inward []geom.Vec // per point
	stuck  []bool     // per point: no way leads under all its faces
	copies [][2]int32 // each point that [shrinker.bevel] made, and the one that it stands for
}

// aim gives each point the shortest mean of its faces' inward normals, which is the direction that suits them all
// best (Gilbert, "An Iterative Procedure for Computing the Minimum of a Quadratic Form on a Convex Set", 1966).
// It reports whether some point is stuck: at a saddle, on a knife's edge, or where two parts touch.
func (k *shrinker) aim(s *surface, tolerance float64) (stuck bool) {
	const mostSweeps, nearEnough = 12, 0.9
	k.sound, k.inward = k.sound[:0], sets.Filled(k.inward, len(s.at), geom.Vec{})
	for i := range s.facets {
		if face := s.polygon(i); s.soup.AreaVector(face).Len() > tolerance*sizeOf(s.soup, face) {
			k.sound = append(k.sound, int32(i))
		}
	}
	eachCorner := func(visit func(point int32, inward geom.Vec)) {
		for _, i := range k.sound {
			for _, c := range s.ring(int(i)) {
				visit(c.Point, s.facets[i].slab.normal.Neg())
			}
		}
	}
	eachCorner(func(point int32, inward geom.Vec) { k.inward[point] = inward })
	for sweep, moved := 0, true; moved && sweep < mostSweeps; sweep++ {
		moved = false
		eachCorner(func(point int32, inward geom.Vec) {
			if way := &k.inward[point]; way.Dot(inward) < nearEnough*way.Len2() {
				*way, moved = geom.NearestOnSegment(*way, inward, geom.Vec{}), true
			}
		})
	}
	k.stuck = sets.Filled(k.stuck, len(s.at), false)
	eachCorner(func(point int32, inward geom.Vec) {
		if stepAlong(k.inward[point]).Dot(inward) < leastSink {
			k.stuck[point], stuck = true, true
		}
	})
	return stuck
}

// sizeOf returns how far a face reaches from its first corner, which is at least half its length.
func sizeOf(soup *poly.Soup, face poly.Polygon) float64 {
	ring, farthest := soup.Ring(face), geom.Vec{}
	for _, c := range ring[1:] {
		if way := soup.At(c.Point).Sub(soup.At(ring[0].Point)); way.Len2() > farthest.Len2() {
			farthest = way
		}
	}
	return farthest.Len()
}

// stepAlong returns the move that sinks all the faces of a point by one, if that is not too far.
func stepAlong(inward geom.Vec) geom.Vec {
	length := inward.Len()
	if length < 0x1p-20 {
		return geom.Vec{}
	}
	return inward.Scale(min(1/length, mostShrink) / length)
}

func (k *shrinker) move(s *surface, tolerance float64) {
	for i, way := range k.inward {
		s.at[i] = s.at[i].AddScaled(stepAlong(way), tolerance)
	}
}

// bevel gives each face its own copy of its stuck points, so that it can sink alone. Faces with no
// area join it to the edges that it left. Once the copies are welded back, those cancel.
func (k *shrinker) bevel(s *surface, r *region) {
	soup := s.soup
	for _, i := range k.sound {
		face := s.polygon(int(i))
		ring := soup.Ring(face)
		if !slices.ContainsFunc(ring, func(c poly.Corner) bool { return k.stuck[c.Point] }) {
			continue
		}
		own := slices.Clone(ring)
		for at, c := range ring {
			if k.stuck[c.Point] {
				own[at].Point = soup.CopyPoint(c.Point)
				k.copies = append(k.copies, [2]int32{own[at].Point, c.Point})
			}
		}
		r.replace(s.facets[i].face, r.newFace(own, face.Material))
		for at := range ring {
			next := (at + 1) % len(ring)
			if bridge := slices.Compact([]poly.Corner{own[at], ring[at], ring[next], own[next]}); len(bridge) >= 3 {
				r.add(r.newFace(bridge, face.Material))
			}
		}
	}
}
