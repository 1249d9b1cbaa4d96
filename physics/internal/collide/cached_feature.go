package collide

// Two hulls usually touch by the same feature as in the last step. Showing
// that it is still the nearest costs much less than trying every other.

import (
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/physics/internal/hull"
	"github.com/sunder/sunder/physics/internal/tuning"
)

// tryCachedFeature sets the normal and the gap from the last feature, and reports whether that gives a gap above least that no other would beat.
func (k *Collider) tryCachedFeature(least float64) bool {
	a, b, f := k.a.Hull, k.b.Hull, &k.feature
	switch f.kind {
	case faceOfA:
		plane := &a.Planes[f.onA]
		deepest, low := hull.Lowest(k.points[:len(b.Points)], plane.Normal)
		f.onB, k.normal, k.gap = uint8(deepest), plane.Normal, low-plane.Offset
		return k.gap > least && k.nearestFace(a, f.onA, k.points[deepest])
	case faceOfB:
		plane := &b.Planes[f.onB]
		down := k.axes.Apply(plane.Normal)
		deepest, _ := hull.Lowest(a.Points, down)
		point := k.toB(a.Points[deepest])
		f.onA, k.normal, k.gap = uint8(deepest), down.Neg(), plane.Distance(point)
		return k.gap > least && k.nearestFace(b, f.onB, point)
	case edgeCross:
		return k.tryCachedEdges(least)
	case noFeature:
	}
	return false
}

// nearestFace reports whether a face is the nearest part of a hull's surface to a point, inside or out.
// If that is the other hull's deepest point, no axis parts the two better than the face's normal.
func (k *Collider) nearestFace(h *hull.Hull, face uint8, point geom.Vec) bool {
	height := h.Planes[face].Distance(point)
	point = point.AddScaled(h.Planes[face].Normal, -max(height, 0))
	limit := min(height, 0) + float64(tuning.AxisShare*tuning.AxisShare*k.margin)
	for i := range h.Planes {
		if h.Planes[i].Distance(point) > limit {
			return false
		}
	}
	return true
}

// tryCachedEdges accepts two edges that still cross between their ends, with each hull behind its own. That proves them
// the nearest if the hulls are apart. If they overlap, another axis could be better by that much, so it must be slight.
func (k *Collider) tryCachedEdges(least float64) bool {
	a, b := k.a.Hull, k.b.Hull
	edgeA, edgeB := &a.Edges[k.feature.onA], &b.Edges[k.feature.onB]
	fromA, fromB := a.Points[edgeA.From], k.points[edgeB.From]
	alongB := k.points[edgeB.To].Sub(fromB)
	leftA, rightA := a.Planes[edgeA.Left].Normal, a.Planes[edgeA.Right].Normal
	left, right := leftA.Dot(alongB), rightA.Dot(alongB)
	if left*right >= 0 {
		return false
	}
	k.normal = leftA.Lerp(rightA, left/(left-right)).Unit()
	between := k.normal.Dot(fromB.Sub(fromA))
	if between <= max(least, -tuning.ReuseShare*k.margin, -(a.Inner+b.Inner)/4) {
		return false
	}
	// A face that is nearly as good is steadier, and the full test would prefer it.
	towardsA := k.axes.ApplyTransposed(k.normal.Neg())
	leftB, rightB := b.Planes[edgeB.Left].Normal, b.Planes[edgeB.Right].Normal
	if max(leftA.Dot(k.normal), rightA.Dot(k.normal), leftB.Dot(towardsA), rightB.Dot(towardsA)) > tuning.FaceCosine {
		return false
	}
	if _, onBoth := k.witness(); !onBoth {
		return false
	}
	k.gap = k.gapAlong(k.normal)
	return k.gap > between-float64(tuning.AxisShare*k.margin)
}
