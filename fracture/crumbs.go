package fracture

import (
	"cmp"
	"slices"

	"github.com/sunder/sunder/internal/surface/poly"
)

const (
	crumbShare = 0.02 // of the mean mass of the wanted pieces
	// mostCrumbs is the share of the whole mass past which small parts are no trim, but what the model is made of.
	mostCrumbs = 0.05
)

// withoutCrumbs joins the smallest pieces to their neighbours while there are more than were wanted. A cell
// that grazes the corner of a roof tile cuts a crumb from it, and a stone that hovers off a wall is one too.
func (d division) withoutCrumbs(whole *fragment, pieces []poly.Solid) []poly.Solid {
	if len(pieces) <= d.wanted || d.sites != nil || whole.solid.Open {
		return pieces
	}
	fragments := d.measure(pieces)
	// Crumbs that join each other may still be one.
	for crumbs := d.crumbs(whole, fragments); len(crumbs) > 0; crumbs = d.crumbs(whole, fragments) {
		fragments = d.join(fragments, crumbs, false)
	}
	return solidsIn(fragments)
}

// crumbs returns the fragments to join next, lightest first.
func (d division) crumbs(whole *fragment, fragments []*fragment) (crumbs []int) {
	mass := 0.0
	for i, f := range fragments {
		if f.mass < crumbShare*whole.mass/float64(d.wanted) {
			mass += f.mass
			crumbs = append(crumbs, i)
		}
	}
	if crumbs == nil || mass > mostCrumbs*whole.mass {
		return nil
	}
	crumbs = slices.DeleteFunc(crumbs, d.newNeighbourhood(fragments, nil).isAlone)
	slices.SortStableFunc(crumbs, func(i, j int) int { return cmp.Compare(fragments[i].mass, fragments[j].mass) })
	return crumbs[:min(len(crumbs), len(fragments)-d.wanted)]
}

// isAlone reports whether no other fragment's box comes within half of a fragment's own size.
func (n *neighbourhood) isAlone(fragment int) bool {
	alone, box := true, n.fragments[fragment].solid.Box
	n.tree.Overlapping(box.Padded(n.slack+float64(box.Size().Len()/2)), func(other int) bool {
		alone = other == fragment
		return alone
	})
	return alone
}
