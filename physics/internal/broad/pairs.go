package broad

import (
	"slices"

	"github.com/sunder/sunder/internal/system/task"
	"github.com/sunder/sunder/physics/internal/rigid"
)

// searchGrain is the most proxies on each side of a search for pairs that one worker takes.
const searchGrain = 128

// refitGrain is the most proxies in a subtree that one worker refits.
const refitGrain = 64

// FindPairs returns the pairs of fat boxes that have begun to overlap. They hold until [Phase.EndRound].
func (h *Phase) FindPairs(workers *task.Pool) []Pair {
	h.fattenAwake(workers, (*Phase).fattenOutgrown)
	h.Static.Refit()
	h.subtrees = h.Moving.Subtrees(h.subtrees[:0], refitGrain)
	task.Share(workers, h, (*Phase).refitSubtrees, 2, 0, len(h.subtrees))
	h.Moving.RefitAbove(refitGrain)
	h.searches = h.Moving.Searches(h.searches[:0], &h.Moving, searchGrain)
	h.searches = h.Moving.Searches(h.searches, &h.Static, searchGrain)
	task.Share(workers, h, (*Phase).runSearches, 1, 0, len(h.searches))
	h.Static.Settle()
	h.subtrees = h.Moving.Subtrees(h.subtrees[:0], refitGrain)
	task.Share(workers, h, (*Phase).settleSubtrees, 8, 0, len(h.subtrees))
	h.Moving.Settle()

	pairs := h.rooms[0].pairs
	for i := range h.rooms[1:] {
		other := &h.rooms[i+1]
		pairs, other.pairs = append(pairs, other.pairs...), other.pairs[:0]
	}
	h.rooms[0].pairs = pairs[:0]
	// In order, the pairs depend neither on the shape of the trees nor on who found them.
	slices.Sort(pairs)
	return pairs
}

// EndRound is for when the pairs that were found have their contacts.
func (h *Phase) EndRound() { h.Round++ }

func (h *Phase) refitSubtrees(_, from, to int) {
	for _, subtree := range h.subtrees[from:to] {
		subtree.Refit()
	}
}

func (h *Phase) settleSubtrees(_, from, to int) {
	for _, subtree := range h.subtrees[from:to] {
		subtree.Settle()
	}
}

func (h *Phase) runSearches(worker, from, to int) {
	found := &h.rooms[worker]
	for _, search := range h.searches[from:to] {
		search.Run(func(first, second int32) {
			if !h.paired(first, second) && h.PartsCollide(h.At(first), h.At(second)) {
				found.pairs = append(found.pairs, Pair(min(first, second))<<32|Pair(max(first, second)))
			}
		})
	}
}

func (h *Phase) paired(first, second int32) bool {
	p, q := h.At(first), h.At(second)
	if len(p.Partners) < len(q.Partners) {
		return slices.Contains(p.Partners, second)
	}
	return slices.Contains(q.Partners, first)
}

// Collides reports whether two solid bodies are to be kept apart, but for any parts that have filters of their own.
func (h *Phase) Collides(first, second int32) bool {
	a, b := h.bodies.At(first), h.bodies.At(second)
	return (a.Kind == rigid.Dynamic || b.Kind == rigid.Dynamic) && a.Filter.Meets(b.Filter) && !h.jointed(first, second)
}

// PartsCollide reports whether two parts of solid bodies are to be kept apart.
func (h *Phase) PartsCollide(p, q *Proxy) bool {
	a, b := h.bodies.At(p.Body), h.bodies.At(q.Body)
	return (a.Kind == rigid.Dynamic || b.Kind == rigid.Dynamic) && a.FilterOf(p.Part).Meets(b.FilterOf(q.Part)) && !h.jointed(p.Body, q.Body)
}
