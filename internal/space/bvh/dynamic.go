package bvh

import (
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
)

// Dynamic is a hierarchy whose items come, go and move at a cost that follows the change, not the size.
// Rotations keep it in shape, as in Kopta et al., "Fast, Effective BVH Updates for Animated Scenes" (2012).
//
// The zero value is empty. Queries are valid at any time, change nothing and may run concurrently.
type Dynamic struct {
	nodes []branch // the first is unused, so that zero means none
	free  []int32
	root  int32
	work  []leaf `state:"scratch"`
}

// Leaf names an item's place in a [Dynamic]. It is never zero.
type Leaf int32

// mixed is the group of a branch whose items are not all of one.
const mixed = -1

// branch is a node of a [Dynamic]. One with no children is a leaf.
type branch struct {
	box      geom.Box
	children [2]int32
	parent   int32
	item     int32
	group    int32
	leaves   int32
	changed  bool // since the last Settle; it is then set in all ancestors too
}

func (b *branch) isLeaf() bool { return b.children[0] == 0 }

// NewLeaf makes a leaf for [Dynamic.Insert]. Items of one group, which may not be negative, are never paired.
func (t *Dynamic) NewLeaf(box geom.Box, item, group int32) Leaf {
	return Leaf(t.take(branch{box: box, item: item, group: group, leaves: 1, changed: true}))
}

func (t *Dynamic) take(b branch) int32 {
	if last := len(t.free) - 1; last >= 0 {
		index := t.free[last]
		t.free = t.free[:last]
		t.nodes[index] = b
		return index
	}
	if len(t.nodes) == 0 {
		t.nodes = append(t.nodes, branch{})
	}
	t.nodes = append(t.nodes, b)
	return int32(len(t.nodes) - 1)
}

// Insert adds one or more new leaves that lie near each other, as one subtree.
func (t *Dynamic) Insert(leaves []Leaf) {
	t.work = t.work[:0]
	for _, l := range leaves {
		t.work = append(t.work, leaf{t.nodes[l].box.Centre(), int32(l)})
	}
	subtree := t.build(t.work, 0)
	if t.root == 0 {
		t.root = subtree
		return
	}
	sibling := t.siblingFor(t.nodes[subtree].box)
	above := t.nodes[sibling].parent
	t.replace(above, sibling, t.join(sibling, subtree))
	for ; above != 0; above = t.nodes[above].parent {
		t.fit(above)
		t.rotate(above)
	}
}

func (t *Dynamic) build(leaves []leaf, depth int) int32 {
	if len(leaves) == 1 {
		return leaves[0].item
	}
	half := len(leaves) / 2
	if len(leaves) > 2 && depth < balancedDepth {
		half = partition(leaves)
	}
	return t.join(t.build(leaves[:half], depth+1), t.build(leaves[half:], depth+1))
}

func (t *Dynamic) join(first, second int32) int32 {
	index := t.take(branch{children: [2]int32{first, second}})
	t.nodes[first].parent, t.nodes[second].parent = index, index
	t.fit(index)
	return index
}

// replace puts a node in the place of one of a parent's children, or of the root.
func (t *Dynamic) replace(parent, old, with int32) {
	t.nodes[with].parent = parent
	switch children := &t.nodes[parent].children; {
	case parent == 0:
		t.root = with
	case children[0] == old:
		children[0] = with
	default:
		children[1] = with
	}
}

// area is half the surface of a box, which is in proportion to the chance that a query meets it.
func area(box geom.Box) float64 {
	size := box.Size()
	return float64(size.X*size.Y) + float64(size.Y*size.Z) + float64(size.Z*size.X)
}

// siblingFor walks down for as long as that may add less area than stopping would.
func (t *Dynamic) siblingFor(box geom.Box) int32 {
	index := t.root
	for !t.nodes[index].isLeaf() {
		n := &t.nodes[index]
		var costs [2]float64
		for side, child := range n.children {
			c := &t.nodes[child]
			costs[side] = area(c.box.Union(box))
			if !c.isLeaf() {
				costs[side] += area(box) - area(c.box)
			}
		}
		if area(n.box) < min(costs[0], costs[1]) {
			break
		}
		// Boxes that coincide would otherwise make a list.
		tied := costs[0] == costs[1] || t.nodes[n.children[0]].box == t.nodes[n.children[1]].box
		second := costs[1] < costs[0]
		if tied {
			second = t.nodes[n.children[1]].leaves < t.nodes[n.children[0]].leaves
		}
		index = n.children[0]
		if second {
			index = n.children[1]
		}
	}
	return index
}

// fit sums up a branch's children.
func (t *Dynamic) fit(index int32) {
	n := &t.nodes[index]
	first, second := &t.nodes[n.children[0]], &t.nodes[n.children[1]]
	n.box = first.box.Union(second.box)
	n.leaves = first.leaves + second.leaves
	n.changed = first.changed || second.changed
	n.group = mixed
	if first.group == second.group {
		n.group = first.group
	}
}

// rotate swaps a child with a grandchild, if that saves area.
func (t *Dynamic) rotate(index int32) {
	var lowered, raised, through int32
	most := 0.0
	children := t.nodes[index].children
	for side, child := range children {
		c, other := &t.nodes[child], children[1-side]
		if c.isLeaf() || c.group != mixed {
			continue // a group that stays together is skipped at once by a search for pairs
		}
		before := area(c.box)
		for i, grandchild := range c.children {
			if saved := before - area(t.nodes[other].box.Union(t.nodes[c.children[1-i]].box)); saved > most {
				most = saved
				lowered, raised, through = other, grandchild, child
			}
		}
	}
	if most > 0 {
		t.replace(index, lowered, raised)
		t.replace(through, raised, lowered)
		t.fit(through)
	}
}

// Remove deletes a leaf. The boxes above it stay too large until [Dynamic.Refit].
func (t *Dynamic) Remove(l Leaf) {
	parent := t.nodes[l].parent
	t.free = append(t.free, int32(l))
	if parent == 0 {
		t.root = 0
		return
	}
	p := &t.nodes[parent]
	t.replace(p.parent, parent, p.children[0]+p.children[1]-int32(l))
	t.free = append(t.free, parent)
	for above := p.parent; above != 0 && !t.nodes[above].changed; above = t.nodes[above].parent {
		t.nodes[above].changed = true
	}
}

// Move gives a leaf a box, and has its pairs found again. The boxes above it only grow until [Dynamic.Refit].
func (t *Dynamic) Move(l Leaf, box geom.Box) {
	n := &t.nodes[l]
	n.box, n.changed = box, true
	for n.parent != 0 {
		n = &t.nodes[n.parent]
		if n.changed && n.box.Holds(box) {
			return
		}
		n.box, n.changed = n.box.Union(box), true
	}
}

// Overlapping visits each item whose box meets box. It stops, and returns false, when visit does.
func (t *Dynamic) Overlapping(box geom.Box, visit func(item int32) bool) bool {
	return t.root == 0 || t.overlapping(t.root, &box, visit)
}

func (t *Dynamic) overlapping(index int32, box *geom.Box, visit func(item int32) bool) bool {
	switch n := &t.nodes[index]; {
	case !n.box.Overlaps(*box):
		return true
	case n.isLeaf():
		return visit(n.item)
	default:
		return t.overlapping(n.children[0], box, visit) && t.overlapping(n.children[1], box, visit)
	}
}

// Along visits each item whose box meets origin + t·direction for t from 0 to
// reach. Visit returns the reach to go on with, and Along the last of those.
func (t *Dynamic) Along(origin, direction geom.Vec, reach float64, visit func(item int32) float64) float64 {
	if t.root == 0 {
		return reach
	}
	r := NewRay(origin, direction)
	return t.along(t.root, &r, reach, visit)
}

func (t *Dynamic) along(index int32, r *Ray, reach float64, visit func(item int32) float64) float64 {
	switch n := &t.nodes[index]; {
	case !r.Meets(&n.box, reach):
		return reach
	case n.isLeaf():
		return visit(n.item)
	default:
		// A hit in the nearer child may spare the other.
		near, far := n.children[0], n.children[1]
		if t.nodes[far].box.Centre().Sub(t.nodes[near].box.Centre()).Dot(r.direction) < 0 {
			near, far = far, near
		}
		return t.along(far, r, t.along(near, r, reach, visit), visit)
	}
}

// Sorted returns the items whose boxes meet box, in the memory of room. They are in order, so that
// what is done with them needn't depend on the shape of the tree, which follows from its history.
func (t *Dynamic) Sorted(room []int32, box geom.Box) []int32 {
	if room = room[:0]; t.root != 0 {
		room = t.appendOverlapping(room, t.root, &box)
	}
	slices.Sort(room)
	return room
}

func (t *Dynamic) appendOverlapping(items []int32, index int32, box *geom.Box) []int32 {
	switch n := &t.nodes[index]; {
	case !n.box.Overlaps(*box):
		return items
	case n.isLeaf():
		return append(items, n.item)
	default:
		return t.appendOverlapping(t.appendOverlapping(items, n.children[0], box), n.children[1], box)
	}
}
