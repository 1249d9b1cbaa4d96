// Package meeting tells the game when pieces meet sensors and each other.
//
// The physics knows only bodies, which come and go as parts are grouped and as jobs hold them still.
// So each system here keeps its own account, by pieces, and reports how that changes.
package meeting

import (
	"cmp"
	"slices"

	"github.com/sunder/sunder/destruct/internal/store"
	"github.com/sunder/sunder/internal/numeric/sets"
)

// pair is a piece that is to be told of something, and that thing.
type pair struct{ piece, other store.ID }

func comparePairs(a, b pair) int {
	return cmp.Or(cmp.Compare(a.piece, b.piece), cmp.Compare(a.other, b.other))
}

// pairs are those that the game knows to be together.
type pairs struct {
	known []pair // in order
	held  bool   // the physics has lost one, which is no news while a job holds its piece still

	found []pair `state:"scratch"` // by the physics, for the next update
}

// update takes the pairs that have been found for the known ones, and reports those that begin and end.
func (p *pairs) update(bodies *store.Store, begin, end store.EventKind) {
	slices.SortFunc(p.found, comparePairs)
	sets.Missing(p.found, p.known, comparePairs, func(begun pair) { begun.report(bodies, begin) })
	p.held = false
	sets.Missing(p.known, p.found, comparePairs, func(lost pair) {
		if bodies.Suspended(lost.piece) || bodies.Suspended(lost.other) {
			p.found, p.held = append(p.found, lost), true
		} else {
			lost.report(bodies, end)
		}
	})
	if p.held {
		slices.SortFunc(p.found, comparePairs)
	}
	p.known, p.found = append(p.known[:0], slices.Compact(p.found)...), p.found[:0]
}

// forget ends the pairs of a body that is about to be removed.
func (p *pairs) forget(bodies *store.Store, b *store.Body, end store.EventKind) {
	id := b.PieceID()
	p.known = slices.DeleteFunc(p.known, func(known pair) bool {
		over := known.piece == id || known.other == id
		if over {
			known.report(bodies, end)
		}
		return over
	})
}

func (p pair) report(bodies *store.Store, kind store.EventKind) {
	e := bodies.Describe(kind, bodies.Find(p.piece))
	e.Other = p.other
	bodies.Events.Add(e)
}

// valid reports whether pairs that have been read from a save are in order, and of pieces that exist.
func (p *pairs) valid(bodies *store.Store) bool {
	return slices.IsSortedFunc(p.known, comparePairs) && !slices.ContainsFunc(p.known, func(known pair) bool {
		b := bodies.Find(known.piece)
		return b == nil || !b.IsPiece()
	})
}
