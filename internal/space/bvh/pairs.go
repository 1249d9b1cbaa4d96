package bvh

// Search is a share of the work of finding pairs: those within a subtree, or between two.
// Searches change nothing and may run concurrently, until one of their trees changes.
type Search struct {
	trees [2]*Dynamic
	nodes [2]int32
}

// Searches appends the searches that together find, once each, the overlapping pairs of an item of t and an item of
// other, of which one is new or has moved. Other may be t. Subtrees of more than grain items are divided.
func (t *Dynamic) Searches(all []Search, other *Dynamic, grain int32) []Search {
	if t.root == 0 || other.root == 0 {
		return all
	}
	return Search{[2]*Dynamic{t, other}, [2]int32{t.root, other.root}}.divide(all, max(grain, 1))
}

func (s Search) divide(all []Search, grain int32) []Search {
	a, b := &s.trees[0].nodes[s.nodes[0]], &s.trees[1].nodes[s.nodes[1]]
	with := func(first, second int32) Search { return Search{s.trees, [2]int32{first, second}} }
	switch {
	case !mayPair(a, b):
		return all
	case a.leaves <= grain && b.leaves <= grain || a.isLeaf() && b.isLeaf():
		return append(all, s)
	case a == b:
		all = with(a.children[0], a.children[0]).divide(all, grain)
		all = with(a.children[0], a.children[1]).divide(all, grain)
		return with(a.children[1], a.children[1]).divide(all, grain)
	case splitsFirst(a, b):
		all = with(a.children[0], s.nodes[1]).divide(all, grain)
		return with(a.children[1], s.nodes[1]).divide(all, grain)
	default:
		all = with(s.nodes[0], b.children[0]).divide(all, grain)
		return with(s.nodes[0], b.children[1]).divide(all, grain)
	}
}

// mayPair has no branches, since which of its tests will fail is unpredictable.
func mayPair(a, b *branch) bool {
	p, q := &a.box, &b.box
	overlap := bit(p.Min.X <= q.Max.X) & bit(q.Min.X <= p.Max.X) &
		bit(p.Min.Y <= q.Max.Y) & bit(q.Min.Y <= p.Max.Y) &
		bit(p.Min.Z <= q.Max.Z) & bit(q.Min.Z <= p.Max.Z)
	return overlap&(bit(a.changed)|bit(b.changed))&(bit(a.group != b.group)|bit(a.group == mixed)) != 0
}

func bit(set bool) uint8 {
	if set {
		return 1
	}
	return 0
}

func splitsFirst(a, b *branch) bool { return b.isLeaf() || !a.isLeaf() && area(a.box) > area(b.box) }

// Run visits the pairs.
func (s Search) Run(visit func(first, second int32)) {
	w := walk{s.trees[0].nodes, s.trees[1].nodes, visit}
	if a, b := &w.first[s.nodes[0]], &w.second[s.nodes[1]]; a == b {
		w.within(a)
	} else {
		w.between(a, b)
	}
}

type walk struct {
	first, second []branch
	visit         func(first, second int32)
}

func (w *walk) within(n *branch) {
	if !n.changed || n.group != mixed {
		return
	}
	a, b := &w.first[n.children[0]], &w.first[n.children[1]]
	w.within(a)
	w.within(b)
	if mayPair(a, b) {
		w.between(a, b)
	}
}

// between is for two nodes that may pair.
func (w *walk) between(a, b *branch) {
	switch {
	case a.isLeaf() && b.isLeaf():
		w.visit(a.item, b.item)
	case splitsFirst(a, b):
		for _, index := range a.children {
			if child := &w.first[index]; mayPair(child, b) {
				w.between(child, b)
			}
		}
	default:
		for _, index := range b.children {
			if child := &w.second[index]; mayPair(a, child) {
				w.between(a, child)
			}
		}
	}
}
