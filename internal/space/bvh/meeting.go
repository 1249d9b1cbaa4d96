package bvh

// Meeting visits, once each, the pairs of items whose boxes meet, until visit returns false.
// It reports the share of the search that is done now and then, if progress is not nil.
func (t *Tree) Meeting(visit func(a, b int) bool, progress func(done float64)) {
	for i := range t.nodes {
		if progress != nil && i%4096 == 0 {
			progress(float64(i) / float64(len(t.nodes)))
		}
		if t.nodes[i].item < 0 && !t.between(int32(i+1), t.nodes[i+1].next, visit) {
			return
		}
	}
}

// between pairs the items of two subtrees, by dividing the larger.
func (t *Tree) between(i, j int32, visit func(a, b int) bool) bool {
	a, b := &t.nodes[i], &t.nodes[j]
	switch {
	case !a.box.Overlaps(b.box):
		return true
	case a.item >= 0 && b.item >= 0:
		return visit(int(a.item), int(b.item))
	case a.next-i < b.next-j:
		i, j = j, i
	}
	return t.between(i+1, j, visit) && t.between(t.nodes[i+1].next, j, visit)
}
