package poly

import (
	"math"
	"sync/atomic"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/space/bvh"
)

// A tree over the patches costs about as much as this many rays that try each one's box. So a mesh
// that is replaced after a ray or two, as one under fire is, never gets a tree.
const raysPerTree = 12

// Sides says which sides of a face a ray meets.
type Sides uint8

// The sides.
const (
	Front Sides = 1 << iota
	Back
)

// Crossing is where a ray meets a face.
type Crossing struct {
	Distance float64
	Normal   geom.Vec // of the side that it meets
}

// rayIndex is made for a mesh once it has had enough rays. Goroutines that race to make it make the same.
type rayIndex struct {
	count atomic.Int32
	tree  atomic.Pointer[bvh.Tree]
	open  atomic.Pointer[bool]
}

// IsOpen reports whether the surface has open edges, as [Watertight] finds. It goes through the patches only once.
func (m *Mesh[M]) IsOpen() bool {
	if !m.solid.Open {
		return false
	}
	if m.rays.open.Load() == nil {
		m.rays.open.Store(new(!Watertight(m.solid.Patches)))
	}
	return *m.rays.open.Load()
}

// Raycast returns where a ray of unit direction first meets some side of a face, within reach. No ray slips between
// two faces: both decide their common edge by the same sign (Woop, Benthin and Wald, "Watertight Ray/Triangle Intersection", 2013).
func (m *Mesh[M]) Raycast(origin, direction geom.Vec, reach float64, sides Sides) (Crossing, bool) {
	r := ray{origin: origin, direction: direction, sides: sides, first: Crossing{Distance: reach}, patch: -1}
	r.u, r.v = direction.Basis()
	patches := m.solid.Patches
	if tree := m.rays.treeOver(patches); tree != nil {
		tree.Along(origin, direction, reach, func(i int) float64 {
			r.cross(patches[i], i)
			return r.first.Distance + 1e-9 // so that a tie is seen
		})
		return r.first, r.patch >= 0
	}
	line := bvh.NewRay(origin, direction)
	for i, patch := range patches {
		if line.Meets(&patch.Box, r.first.Distance+1e-9) {
			r.cross(patch, i)
		}
	}
	return r.first, r.patch >= 0
}

// treeOver counts a ray, and returns nil while a tree would not pay.
func (x *rayIndex) treeOver(patches []*Patch) *bvh.Tree {
	const fewPatches = 8
	tree := x.tree.Load()
	if tree != nil || len(patches) <= fewPatches || x.count.Add(1) < raysPerTree {
		return tree
	}
	boxes := make([]geom.Box, len(patches))
	for i, patch := range patches {
		boxes[i] = patch.Box
	}
	tree = new(bvh.Tree)
	tree.Build(boxes)
	x.tree.Store(tree)
	return tree
}

// ray is a search in progress. U and v span the plane across it, in which it is the point zero.
type ray struct {
	origin, direction, u, v geom.Vec
	sides                   Sides
	first                   Crossing
	patch                   int // that has the first crossing; a tie goes to the lowest, whichever is tried first
}

type flatPoint struct{ x, y float64 }

// cross tries the faces of a patch.
func (r *ray) cross(p *Patch, index int) {
	var flatRoom [320]flatPoint
	var quadrantRoom [320]uint8
	flat, quadrants := flatRoom[:0], quadrantRoom[:0]
	for _, point := range p.Points {
		from := point.Vec().Sub(r.origin)
		at := flatPoint{from.Dot(r.u), from.Dot(r.v)}
		flat, quadrants = append(flat, at), append(quadrants, at.quadrant())
	}
	start := int32(0)
	for _, face := range p.Faces {
		ring, shared := p.Corners[start:face.End], uint8(math.MaxUint8)
		start = face.End
		for _, c := range ring {
			shared &= quadrants[c.Point]
		}
		if shared != 0 {
			continue
		}
		if side := sideAround(flat, ring); side&r.sides != 0 {
			r.note(p.Points, ring, side, index)
		}
	}
}

// quadrant has a bit for each of the four half-planes that the point lies strictly in.
func (f flatPoint) quadrant() uint8 {
	bit := func(set bool) uint8 {
		if set {
			return 1
		}
		return 0
	}
	return bit(f.x < 0) | bit(f.x > 0)<<1 | bit(f.y < 0)<<2 | bit(f.y > 0)<<3
}

// sideAround returns the side of a face that the ray sees, or zero if it passes by. A ray through an edge meets both of its faces.
func sideAround(flat []flatPoint, ring []Corner) Sides {
	// Faces are convex only to within rounding, so each triangle of a fan is tried.
	turn := func(a, b flatPoint) float64 { return float64(a.x*b.y) - float64(a.y*b.x) }
	apex, last := flat[ring[0].Point], flat[ring[1].Point]
	for _, c := range ring[2:] {
		next := flat[c.Point]
		first, second, third := turn(apex, last), turn(last, next), turn(next, apex)
		switch area := first + second + third; {
		case area < 0 && first <= 0 && second <= 0 && third <= 0:
			return Front
		case area > 0 && first >= 0 && second >= 0 && third >= 0:
			return Back
		}
		last = next
	}
	return 0
}

// note keeps the crossing of a face, if it is the first so far.
func (r *ray) note(points []Point, ring []Corner, side Sides, patch int) {
	normal := AreaVector(points, ring).Unit()
	rate := normal.Dot(r.direction)
	if rate == 0 || rate < 0 != (side == Front) {
		return // it is seen edge on, and its neighbours answer for it
	}
	nearest, farthest := math.Inf(1), math.Inf(-1)
	for _, c := range ring {
		depth := points[c.Point].Vec().Sub(r.origin).Dot(r.direction)
		nearest, farthest = min(nearest, depth), max(farthest, depth)
	}
	distance := geom.Clamp(normal.Dot(points[ring[0].Point].Vec().Sub(r.origin))/rate, nearest, farthest)
	if distance < 0 || distance > r.first.Distance || distance == r.first.Distance && r.patch >= 0 && patch >= r.patch {
		return
	}
	if side == Back {
		normal = normal.Neg()
	}
	r.first, r.patch = Crossing{distance, normal}, patch
}
