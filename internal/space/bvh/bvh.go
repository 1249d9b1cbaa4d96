// Package bvh finds which of many boxes meet a box or a ray.
package bvh

import (
	"math"
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
)

// balancedDepth is where splitting by space gives way to splitting by count, which bounds the depth.
const balancedDepth = 40

// Tree is a bounding volume hierarchy. Queries may run concurrently and allocate nothing.
type Tree struct {
	nodes []node // depth first, so a walk needs no stack
	work  []leaf `state:"scratch"`
}

type node struct {
	box  geom.Box
	item int32 // −1 for a branch
	next int32 // the node after this one's subtree
}

type leaf struct {
	centre geom.Vec
	item   int32
}

// Build indexes the boxes, reusing the tree's memory. An item is a position in boxes.
func (t *Tree) Build(boxes []geom.Box) {
	t.nodes, t.work = slices.Grow(t.nodes[:0], 2*len(boxes)), slices.Grow(t.work[:0], len(boxes))
	for i := range boxes {
		t.work = append(t.work, leaf{boxes[i].Centre(), int32(i)})
	}
	if len(boxes) > 0 {
		t.grow(t.work, 0)
		t.Refit(boxes)
	}
}

func (t *Tree) grow(leaves []leaf, depth int) {
	at := len(t.nodes)
	if len(leaves) == 1 {
		t.nodes = append(t.nodes, node{item: leaves[0].item, next: int32(at + 1)})
		return
	}
	t.nodes = append(t.nodes, node{item: -1})
	half := len(leaves) / 2
	if len(leaves) > 2 && depth < balancedDepth {
		half = partition(leaves)
	}
	t.grow(leaves[:half], depth+1)
	t.grow(leaves[half:], depth+1)
	t.nodes[at].next = int32(len(t.nodes))
}

// partition orders the leaves about the middle of their widest axis and returns where the upper ones start.
func partition(leaves []leaf) int {
	box := geom.EmptyBox()
	for i := range leaves {
		box = box.With(leaves[i].centre)
	}
	axis := box.Size().LargestAxis()
	middle, lower := box.Centre().Axis(axis), 0
	for i := range leaves {
		if leaves[i].centre.Axis(axis) < middle {
			leaves[i], leaves[lower] = leaves[lower], leaves[i]
			lower++
		}
	}
	if lower == 0 || lower == len(leaves) {
		return len(leaves) / 2
	}
	return lower
}

// Refit updates the tree for the same items in new places.
func (t *Tree) Refit(boxes []geom.Box) {
	for i := len(t.nodes) - 1; i >= 0; i-- {
		if n := &t.nodes[i]; n.item >= 0 {
			n.box = boxes[n.item]
		} else {
			first := &t.nodes[i+1]
			n.box = first.box.Union(t.nodes[first.next].box)
		}
	}
}

// Overlapping visits each item whose box meets box, until visit returns false.
func (t *Tree) Overlapping(box geom.Box, visit func(item int) bool) {
	for i := 0; i < len(t.nodes); {
		n := &t.nodes[i]
		if !n.box.Overlaps(box) {
			i = int(n.next)
			continue
		}
		if n.item >= 0 && !visit(int(n.item)) {
			return
		}
		i++
	}
}

// Along visits each item whose box meets origin + t·direction for t from 0 to
// reach. Visit returns the reach to go on with.
func (t *Tree) Along(origin, direction geom.Vec, reach float64, visit func(item int) float64) {
	r := NewRay(origin, direction)
	for i := 0; i < len(t.nodes); {
		n := &t.nodes[i]
		if !r.Meets(&n.box, reach) {
			i = int(n.next)
			continue
		}
		if n.item >= 0 {
			reach = visit(int(n.item))
		}
		i++
	}
}

// Ray is a ray that is ready to be tried against boxes.
type Ray struct{ origin, direction, inverse geom.Vec }

// NewRay returns origin + t·direction.
func NewRay(origin, direction geom.Vec) Ray {
	return Ray{origin, direction, geom.V(reciprocal(direction.X), reciprocal(direction.Y), reciprocal(direction.Z))}
}

// Meets reports whether the ray meets a box for some t from 0 to reach.
// It compares each entry into a slab with each exit, because Go's min and max of floats are slow.
func (r *Ray) Meets(box *geom.Box, reach float64) bool {
	const padding = 1e-9 // or a ray that runs along a face could miss it
	middle := box.Min.Add(box.Max).Scale(0.5).Sub(r.origin).Mul(r.inverse)
	half := box.Max.Sub(box.Min).Scale(0.5).Add(geom.V(padding, padding, padding)).Mul(r.inverse.Abs())
	enter, leave := middle.Sub(half), middle.Add(half)
	misses := bit(enter.X > leave.Y) | bit(enter.X > leave.Z) | bit(enter.X > reach) | bit(leave.X < 0) |
		bit(enter.Y > leave.Z) | bit(enter.Y > leave.X) | bit(enter.Y > reach) | bit(leave.Y < 0) |
		bit(enter.Z > leave.X) | bit(enter.Z > leave.Y) | bit(enter.Z > reach) | bit(leave.Z < 0)
	return misses|bit(reach < 0) == 0
}

// reciprocal stays finite, because zero times infinity would be NaN.
func reciprocal(x float64) float64 { return math.Copysign(1/max(math.Abs(x), 1e-100), x) }
