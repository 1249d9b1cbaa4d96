package destruct

import (
	"cmp"
	"slices"

	"github.com/sunder/sunder/destruct/internal/dynamics"
	"github.com/sunder/sunder/physics"
)

// partsMoving returns the pieces of a body, each moving as it did within the whole.
func (b *body) partsMoving(pieces []*geometry) []dynamics.Body {
	parts := make([]dynamics.Body, len(pieces))
	for i, g := range pieces {
		parts[i] = b.rigid().Part(g.mass, b.fixed && (g.anchored || g.lodged != nil))
	}
	return parts
}

// replace swaps a body for its pieces, each with a motion on top of the body's, and hands
// them its joints. It reports the event that says why, and returns the pieces that are not dust.
func (w *World) replace(whole *body, pieces []*geometry, motions []dynamics.Motion, why Event) []*body {
	pieces = withinBudget(pieces, max(w.options.MaxBodies, 2))
	heirs := make([]*body, len(pieces))
	for i, part := range whole.partsMoving(pieces) {
		heirs[i] = w.addDebris(whole.traits, pieces[i], part.Plus(motions[i]), part.Fixed)
	}
	w.joints.handOver(whole.id, pieces, heirs)
	heirs = slices.DeleteFunc(heirs, func(b *body) bool { return b == nil })
	w.structures.handOver(whole, heirs)
	why.Children = idsOf(heirs)
	w.events.add(why)
	w.extract(whole)
	return heirs
}

// withinBudget makes dust of all but the heaviest loose pieces, so that the physics never sees a flood of them.
func withinBudget(pieces []*geometry, most int) []*geometry {
	if len(pieces) <= most {
		return pieces
	}
	order := make([]int, len(pieces))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(pieces[b].mass.Total, pieces[a].mass.Total) })
	kept := slices.Clone(pieces)
	for _, i := range order[most:] {
		if !kept[i].anchored && kept[i].lodged == nil {
			kept[i] = new(*kept[i])
			kept[i].shape = nil
		}
	}
	return kept
}

// addDebris puts a piece in the world. One that can't be a body turns to dust, and the result is nil.
func (w *World) addDebris(t *traits, g *geometry, state physics.State, fixed bool) *body {
	b := &body{traits: t, geometry: g, state: state, fixed: fixed, debris: true}
	if g.shape == nil || w.insert(b, false) != nil {
		w.events.add(w.eventOf(Crumbled, b))
		w.budget.massRemoved += float64(g.mass.Total)
		return nil
	}
	return b
}

func idsOf(bodies []*body) []ID {
	ids := make([]ID, 0, len(bodies))
	for _, b := range bodies {
		if b.isPiece() {
			ids = append(ids, b.id)
		}
	}
	return ids
}
