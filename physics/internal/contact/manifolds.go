package contact

import (
	"github.com/sunder/sunder/internal/numeric/sets"
	"github.com/sunder/sunder/internal/system/task"
	"github.com/sunder/sunder/physics/internal/simd"
)

// ManifoldID names one manifold of a contact.
type ManifoldID struct{ Contact, Manifold int32 }

// listBlock is how many active contacts a worker lists the manifolds of at a time.
const listBlock = 512

// manifoldList is the memory for listing them.
type manifoldList struct {
	ids    []ManifoldID
	starts []int32 // per block, and one more: where its manifolds begin
}

// ListManifolds returns those of the contacts that the last update found touching. They hold until the next call.
func (g *Graph) ListManifolds(workers *task.Pool) []ManifoldID {
	list, blocks := &g.manifolds, (len(g.outcomes)+listBlock-1)/listBlock
	list.starts = sets.Filled(list.starts, blocks+1, 0)
	task.Share(workers, g, (*Graph).countManifolds, 1, 0, blocks)
	for block := range blocks {
		list.starts[block+1] += list.starts[block]
	}
	list.ids = sets.Resize(list.ids, int(list.starts[blocks]))
	task.Share(workers, g, (*Graph).listManifolds, 1, 0, blocks)
	return list.ids
}

func (g *Graph) outcomesOf(block int) []outcome {
	return g.outcomes[block*listBlock : min((block+1)*listBlock, len(g.outcomes))]
}

func (g *Graph) countManifolds(_, from, to int) {
	for block := from; block < to; block++ {
		var count int32
		for _, found := range g.outcomesOf(block) {
			count += int32(found.manifolds)
		}
		g.manifolds.starts[block+1] = count
	}
}

func (g *Graph) listManifolds(_, from, to int) {
	for block := from; block < to; block++ {
		ids, active := g.manifolds.ids[g.manifolds.starts[block]:g.manifolds.starts[block+1]], g.active[block*listBlock:]
		// Each contact writes an ID, which the next overwrites if it has none: a branch on that would often be mispredicted.
		outcomes, at := g.outcomesOf(block), 0
		for i := 0; at < len(ids); i++ {
			ids[at] = ManifoldID{active[i], 0}
			count := int(outcomes[i].manifolds)
			for j := 1; j < count; j++ {
				ids[at+j] = ManifoldID{active[i], int32(j)}
			}
			at += count
		}
	}
}

// PrefetchManifolds asks for those that a loop will come to in a few turns.
func (g *Graph) PrefetchManifolds(next []ManifoldID) {
	if len(next) <= 2*simd.Lookahead {
		return
	}
	simd.Prefetch(g.At(next[2*simd.Lookahead].Contact))
	simd.Prefetch(&g.At(next[simd.Lookahead].Contact).Manifolds[next[simd.Lookahead].Manifold])
}
