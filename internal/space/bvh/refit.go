package bvh

// Refit shrinks and rotates the branches above what has changed.
func (t *Dynamic) Refit() { t.RefitAbove(0) }

// RefitAbove is the rest of [Dynamic.Refit], once the [Dynamic.Subtrees] of this grain have been refitted.
func (t *Dynamic) RefitAbove(grain int32) {
	if t.root != 0 {
		t.refit(t.root, grain)
	}
}

func (t *Dynamic) refit(index, grain int32) {
	if n := &t.nodes[index]; n.changed && !n.isLeaf() && n.leaves > grain {
		t.refit(n.children[0], grain)
		t.refit(n.children[1], grain)
		t.fit(index)
		t.rotate(index)
	}
}

// Settle forgets which leaves are new or have moved. Call it after [Dynamic.Refit].
func (t *Dynamic) Settle() {
	if t.root != 0 {
		t.settle(t.root)
	}
}

func (t *Dynamic) settle(index int32) {
	n := &t.nodes[index]
	if n.changed && !n.isLeaf() {
		t.settle(n.children[0])
		t.settle(n.children[1])
	}
	n.changed = false
}

// Subtree is a share of the work of refitting or settling. Different ones may be worked on concurrently.
type Subtree struct {
	tree *Dynamic
	root int32
}

// Subtrees appends the largest of at most grain items in which something has changed. They hold until the tree is next changed as a whole.
func (t *Dynamic) Subtrees(all []Subtree, grain int32) []Subtree {
	if t.root == 0 {
		return all
	}
	return t.appendSubtrees(all, t.root, grain)
}

func (t *Dynamic) appendSubtrees(all []Subtree, index, grain int32) []Subtree {
	switch n := &t.nodes[index]; {
	case !n.changed || n.isLeaf():
		return all
	case n.leaves <= grain:
		return append(all, Subtree{t, index})
	default:
		return t.appendSubtrees(t.appendSubtrees(all, n.children[0], grain), n.children[1], grain)
	}
}

// Refit does the subtree's share of [Dynamic.Refit]. [Dynamic.RefitAbove] must follow.
func (s Subtree) Refit() { s.tree.refit(s.root, 0) }

// Settle does the subtree's share of [Dynamic.Settle], which must follow.
func (s Subtree) Settle() { s.tree.settle(s.root) }
