package physics

import (
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/space/bvh"
)

// searchGrain is the most proxies on each side of a search for pairs that one worker takes.
const searchGrain = 128

// proxy stands for one convex part of an enabled body.
type proxy struct {
	part        *convex  `state:"shared"`
	tight, fat  geom.Box // where the part is, and everywhere it may get to soon
	body        int32
	leaf        bvh.Leaf // zero for a sensor, which is in no tree
	contacts    []int32  // with every part whose fat box meets this one's
	partners    []int32  // per contact: the other proxy
	surfaces    int32    // how many of its contacts are with one
	mayBeBuried bool
}

type broadPhase struct {
	static, moving bvh.Dynamic // over the fat boxes
	drifts         []drift     // per body
	round          uint64      `state:"unhashed"` // how many times pairs have been found
	// Some sleeper has had new proxies since then, so contacts don't tell all that it rests on.
	unpairedSleeper bool
	newGround       bool // a surface has been put in place since then

	searches []bvh.Search `state:"scratch"`
	leaves   []bvh.Leaf   `state:"scratch"`
}

func (w *World) treeOf(b *body) *bvh.Dynamic {
	if b.kind == Static {
		return &w.static
	}
	return &w.moving
}

// proxiesIn visits the parts of solid bodies that may be in a box, until visit returns false.
func (w *World) proxiesIn(box geom.Box, visit func(p *proxy) bool) {
	visitItem := func(item int32) bool { return visit(w.proxies.at(item)) }
	if w.static.Overlapping(box, visitItem) {
		w.moving.Overlapping(box, visitItem)
	}
}

// proxiesAlong visits the parts of solid bodies that a ray may meet. Visit returns the reach to go on with.
func (w *World) proxiesAlong(origin, direction geom.Vec, reach float64, visit func(p *proxy) float64) {
	visitItem := func(item int32) float64 { return visit(w.proxies.at(item)) }
	reach = w.static.Along(origin, direction, reach, visitItem)
	w.moving.Along(origin, direction, reach, visitItem)
}

// addProxies brings a body's parts into the broad phase.
func (w *World) addProxies(index int32) {
	b := w.bodies.at(index)
	tree := w.treeOf(b)
	b.placedIn, w.drifts[index], w.leaves = w.round, drift{centre: b.centre}, w.leaves[:0]
	for i := range b.shape.parts {
		id := w.proxies.take()
		p := w.proxies.at(id)
		*p = proxy{part: &b.shape.parts[i], body: index, fat: geom.EmptyBox(), contacts: p.contacts[:0], partners: p.partners[:0], mayBeBuried: true}
		p.bound(b)
		b.proxies = append(b.proxies, id)
		if !b.sensor {
			p.fatten(b, w.dt)
			p.leaf = tree.NewLeaf(p.fat, id, index)
			w.leaves = append(w.leaves, p.leaf)
		}
	}
	if !b.sensor {
		tree.Insert(w.leaves)
	}
	w.noteCovered(b)
	w.notePlaced(b)
}

// removeProxies takes a body's parts out of the broad phase, with their contacts.
func (w *World) removeProxies(b *body) {
	for _, index := range slices.Backward(b.proxies) {
		p := w.proxies.at(index)
		for len(p.contacts) > 0 {
			w.removeContact(p.contacts[len(p.contacts)-1])
		}
		if !b.sensor {
			w.treeOf(b).Remove(p.leaf)
		}
		p.part = nil
		w.proxies.release(index)
	}
	b.proxies = b.proxies[:0]
	w.crowd.release(b)
}

// place updates the proxies of a body that was put somewhere.
func (w *World) place(index int32) {
	b := w.bodies.at(index)
	if b.placedIn != w.round {
		w.notePlaced(b)
	}
	b.placedIn, w.drifts[index] = w.round, drift{centre: b.centre, ballasted: w.drifts[index].ballasted}
	for _, id := range b.proxies {
		p := w.proxies.at(id)
		p.bound(b)
		for _, contact := range p.contacts {
			if slot := w.contacts.at(contact).slot; slot != none {
				w.watches[slot].forget()
			}
		}
	}
	w.fatten(b)
	w.doubtBurial(b)
	w.noteCovered(b)
}

// fatten brings a body's fat boxes up to date.
func (w *World) fatten(b *body) {
	if b.sensor {
		return
	}
	for _, index := range b.proxies {
		if p := w.proxies.at(index); p.fatten(b, w.dt) {
			w.treeOf(b).Move(p.leaf, p.fat)
		}
	}
}

// fatten makes sure that the fat box holds the part's path through a step, and not much more. It reports a change.
func (p *proxy) fatten(b *body, dt float64) bool {
	travel, angle := b.velocity.Scale(dt), min(b.spin.Len()*dt, 2)
	margin := p.part.margin()
	needed := stretched(p.tight, travel).Padded(margin/2 + angle*p.part.swing(b.localCentre))
	if p.fat.Holds(needed) && needed.Padded(4*paddingShare*margin+2*travel.Len()).Holds(p.fat) {
		return false
	}
	p.fat = stretched(needed, travel).Padded(paddingShare * margin)
	return true
}

func stretched(box geom.Box, by geom.Vec) geom.Box {
	return geom.Box{Min: box.Min.Add(by.Min(geom.Vec{})), Max: box.Max.Add(by.Max(geom.Vec{}))}
}

// searchAgain has the next step look for a body's pairs, since it may collide with more than it did.
func (w *World) searchAgain(b *body) {
	for _, index := range b.proxies {
		if p := w.proxies.at(index); !b.sensor {
			w.treeOf(b).Move(p.leaf, p.fat)
		}
	}
}

// findPairs makes a contact for each pair of fat boxes that has begun to overlap.
func (w *World) findPairs() {
	for _, index := range w.awake {
		if d := &w.drifts[index]; d.outgrew {
			d.outgrew = false
			w.fatten(w.bodies.at(index))
		}
	}
	w.static.Refit()
	w.moving.Refit()
	w.searches = w.moving.Searches(w.searches[:0], &w.moving, searchGrain)
	w.searches = w.moving.Searches(w.searches, &w.static, searchGrain)
	w.crew.shareBy(1, (*World).runSearches, 0, len(w.searches))
	w.static.Settle()
	w.moving.Settle()

	// In order, the pairs depend neither on the shape of the trees nor on who found them.
	pairs := w.crew.gatherPairs()
	slices.Sort(pairs)
	for _, pair := range pairs {
		first, second := int32(pair>>32), int32(pair)
		w.addContact(first, second)
		w.wakeIfBuiltOver(w.proxies.at(first).body, w.proxies.at(second).body)
	}
	w.round++
	w.unpairedSleeper = false
}

func (w *World) runSearches(k *collider, from, to int) {
	for _, search := range w.searches[from:to] {
		search.Run(func(first, second int32) {
			if !w.paired(first, second) && w.collides(w.proxies.at(first).body, w.proxies.at(second).body) {
				k.pairs = append(k.pairs, uint64(min(first, second))<<32|uint64(max(first, second)))
			}
		})
	}
}

func (w *World) paired(first, second int32) bool {
	p, q := w.proxies.at(first), w.proxies.at(second)
	if len(p.partners) < len(q.partners) {
		return slices.Contains(p.partners, second)
	}
	return slices.Contains(q.partners, first)
}

// collides reports whether two solid bodies are to be kept apart.
func (w *World) collides(first, second int32) bool {
	a, b := w.bodies.at(first), w.bodies.at(second)
	return (a.kind == Dynamic || b.kind == Dynamic) && a.filter.Meets(b.filter) && !w.jointed(first, second)
}

// wakeIfBuiltOver wakes a sleeper that a static body has just been put beside, or maybe inside.
// One that has only just been added asleep was meant to be there.
func (w *World) wakeIfBuiltOver(first, second int32) {
	if w.bodies.at(first).kind != Static {
		first, second = second, first
	}
	if ground := w.bodies.at(first); ground.kind == Static && ground.placedIn == w.round && w.bodies.at(second).placedIn != w.round {
		w.wake(second)
	}
}
