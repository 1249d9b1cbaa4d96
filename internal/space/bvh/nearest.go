package bvh

import "github.com/sunder/sunder/internal/numeric/geom"

// Nearest returns the item that is nearest to a point and its squared distance, which measure
// gives for each. If none is nearer than the root of reach2, it returns −1 and reach2.
func (t *Tree) Nearest(at geom.Vec, reach2 float64, measure func(item int) float64) (item int, distance2 float64) {
	item = -1
	gap := func(i int) float64 {
		box := &t.nodes[i].box
		return at.Max(box.Min).Min(box.Max).Sub(at).Len2()
	}
	var descend func(i int)
	descend = func(i int) {
		if own := int(t.nodes[i].item); own >= 0 {
			distance := measure(own)
			if distance < reach2 {
				item, reach2 = own, distance
			}
			return
		}
		near, far := i+1, int(t.nodes[i+1].next)
		nearGap, farGap := gap(near), gap(far)
		if farGap < nearGap {
			near, far, nearGap, farGap = far, near, farGap, nearGap
		}
		if nearGap < reach2 {
			descend(near)
		}
		if farGap < reach2 {
			descend(far)
		}
	}
	if len(t.nodes) > 0 {
		descend(0)
	}
	return item, reach2
}
