package contact

import (
	"slices"

	"github.com/sunder/sunder/internal/numeric/sets"
	"github.com/sunder/sunder/internal/system/task"
	"github.com/sunder/sunder/physics/internal/collide"
	"github.com/sunder/sunder/physics/internal/listing"
	"github.com/sunder/sunder/physics/internal/rigid"
	"github.com/sunder/sunder/physics/internal/simd"
	"github.com/sunder/sunder/physics/internal/tuning"
)

// outcome is what a step has found of an active contact. The workers leave
// these side by side, so that the serial passes after them read little memory.
type outcome struct {
	manifolds uint8
	wakes     bool // it touches a body that is asleep, or did until now
}

// Update brings the active contacts up to date, with a collider for each worker.
// It calls touch for each sleeper that one touches or has just parted from, and goes on to any contacts which that activates.
func (g *Graph) Update(workers *task.Pool, colliders []collide.Collider, touch func(sleeper, by int32, parted bool)) {
	g.colliders, g.outcomes = colliders, g.outcomes[:0]
	g.parted.Reset(0)
	for done := 0; done < len(g.active); {
		end := len(g.active)
		g.outcomes = slices.Grow(g.outcomes, end-done)[:end]
		g.waking.Reset(end)
		g.parted.Grow(end)
		g.updateRange(workers, done, end)
		for slot := range g.waking.All {
			if g.outcomes[slot].wakes {
				g.touchSleepers(g.summaries[slot].bodies, g.outcomes[slot].manifolds == 0, touch)
			}
		}
		done = end
	}
	for slot := range g.parted.Backward {
		g.remove(g.active[slot])
		g.outcomes[slot] = g.outcomes[len(g.active)]
	}
	g.outcomes = g.outcomes[:len(g.active)]
}

func (g *Graph) touchSleepers(pair [2]int32, parted bool, touch func(sleeper, by int32, parted bool)) {
	for side, index := range pair {
		if g.bodies.Sleeps(index) {
			touch(index, pair[1-side], parted)
		}
	}
}

// worklist is the active contacts that a step must look at.
type worklist struct {
	first    int     // the place among the active of the first that was screened
	motions  []int32 // per contact that was screened: of one of its bodies, or immobile if it needs no look
	byMotion listing.Buckets
	slots    []int32 // in the order of work, and counted from first
	contacts []int32 // in those slots
}

// updateRange finds the outcomes of a range of the active contacts. It revises them body
// by body, since a hull that has just been read is in the cache for that body's next contact.
func (g *Graph) updateRange(workers *task.Pool, from, to int) {
	a, lastMotion := &g.worklist, max(len(g.bodies.Awake), 1)
	a.first, a.motions = from, sets.Resize(a.motions, to-from)
	task.Share(workers, g, (*Graph).screenContacts, 16*tuning.Grain, from, to)
	a.byMotion.Sort(workers, a.motions, lastMotion+1)
	a.slots = a.byMotion.Span(1, lastMotion)
	a.contacts = sets.Resize(a.contacts, len(a.slots))
	// Long runs give the prefetches their lead, but a heap at rest has only a few contacts to share.
	grain := min(max(len(a.contacts)/32, tuning.Grain/2), 4*tuning.Grain)
	task.Share(workers, g, (*Graph).reviseContacts, grain, 0, len(a.contacts))
}

// screenContacts takes the last outcome of each contact for this step's, and notes those that may have changed.
func (g *Graph) screenContacts(_, from, to int) {
	motions, outcomes := g.worklist.motions[from-g.worklist.first:], g.outcomes[from:to]
	for i := range outcomes {
		last := &g.summaries[from+i]
		a, b := &g.bodies.Odometers[last.bodies[0]], &g.bodies.Odometers[last.bodies[1]]
		motion := max(a.Motion, b.Motion, 1) // a body that has just woken has none yet
		motions[i] = motion * int32(1-last.holds(a, b))
		outcomes[i] = g.outcomeOf(last, 0)
		if outcomes[i].wakes {
			g.waking.Mark(from + i)
		}
	}
}

func (g *Graph) reviseContacts(worker, from, to int) {
	a, k := &g.worklist, &g.colliders[worker]
	summaries, outcomes := g.summaries[a.first:], g.outcomes[a.first:]
	for i := from; i < to; i++ {
		a.contacts[i] = g.active[a.first+int(a.slots[i])]
	}
	for i := from; i < to; i++ {
		g.fetchContacts(a.contacts[i:to])
		simd.Prefetch(&summaries[a.slots[min(i+simd.Lookahead, to-1)]])
		c, last := g.At(a.contacts[i]), &summaries[a.slots[i]]
		var found outcome
		if p, q := g.broad.At(c.Proxies[0]), g.broad.At(c.Proxies[1]); p.Fat.Overlaps(q.Fat) {
			before := last.manifolds
			g.revise(k, c, last, p.Part, q.Part)
			found = g.outcomeOf(last, before)
		} else {
			g.parted.Mark(a.first + int(a.slots[i]))
		}
		if found.wakes {
			g.waking.Mark(a.first + int(a.slots[i]))
		}
		outcomes[a.slots[i]] = found
	}
}

func (g *Graph) outcomeOf(last *summary, manifoldsBefore uint8) outcome {
	first, second := last.bodies[0], last.bodies[1]
	still := min(g.bodies.Odometers[first].Motion, g.bodies.Odometers[second].Motion) == rigid.Immobile
	return outcome{manifolds: last.manifolds, wakes: still && last.manifolds|manifoldsBefore > 0 && (g.bodies.Sleeps(first) || g.bodies.Sleeps(second))}
}

// fetchContacts asks for a contact, and some turns later for its manifolds.
func (g *Graph) fetchContacts(next []int32) {
	if len(next) > 2*simd.Lookahead {
		simd.Prefetch(g.At(next[2*simd.Lookahead]))
		simd.PrefetchAll(g.At(next[1]).Manifolds)
	}
}
