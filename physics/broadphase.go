package physics

import (
	"github.com/sunder/sunder/internal/bvh"
	"github.com/sunder/sunder/internal/geom"
)

// proxy stands for one convex part of one body.
type proxy struct {
	part        *convex
	tight, fat  geom.Box // where the part is, and everywhere it may get to soon
	body        int32
	slot        int32   // its place in its layer
	contacts    []int32 // with every part whose fat box meets this one's
	pairedIn    uint64  // the last search that found it already paired
	surfaces    int32   // how many of its contacts are with one
	moved       bool
	mayBeBuried bool
}

// layer is a tree over some of the proxies' fat boxes.
type layer struct {
	tree    bvh.Tree
	boxes   []geom.Box
	proxies []int32
	changed bool // proxies have come or gone
	shifted bool // boxes have changed
	wear    int  // changes of boxes since the tree was built
}

type broadPhase struct {
	static, moving layer
	moved          []int32 // the proxies whose fat boxes are new
	searches       uint64
	drifts         []drift // per body
	watches        []watch // per contact
}

func (l *layer) refresh() {
	switch {
	case l.changed || l.wear > 4*len(l.boxes):
		l.tree.Build(l.boxes)
		l.wear = 0
	case l.shifted:
		l.tree.Refit(l.boxes)
	}
	l.changed, l.shifted = false, false
}

func (w *World) layerOf(p *proxy) *layer {
	if w.bodies.at(p.body).kind == Static {
		return &w.static
	}
	return &w.moving
}

func (w *World) addProxy(body int32, part *convex) int32 {
	index := w.proxies.take()
	p := w.proxies.at(index)
	*p = proxy{part: part, body: body, fat: geom.EmptyBox(), contacts: p.contacts[:0]}
	l := w.layerOf(p)
	p.slot, l.changed = int32(len(l.boxes)), true
	l.boxes, l.proxies = append(l.boxes, p.fat), append(l.proxies, index)
	return index
}

func (w *World) removeProxy(index int32) {
	p := w.proxies.at(index)
	for len(p.contacts) > 0 {
		w.removeContact(p.contacts[len(p.contacts)-1])
	}
	l := w.layerOf(p)
	last := len(l.boxes) - 1
	l.boxes[p.slot], l.proxies[p.slot] = l.boxes[last], l.proxies[last]
	w.proxies.at(l.proxies[last]).slot = p.slot
	l.boxes, l.proxies, l.changed = l.boxes[:last], l.proxies[:last], true
	p.part, p.moved = nil, false
	w.proxies.release(index)
}

// place updates the proxies of a body that was put somewhere.
func (w *World) place(b *body) {
	for _, index := range b.proxies {
		w.proxies.at(index).bound(b)
	}
	w.displaced(b)
	w.fatten(b)
	w.doubtBurial(b)
}

// fatten makes sure that a body's fat boxes hold its path through a step, and not much more.
func (w *World) fatten(b *body) {
	travel, angle := b.velocity.Scale(w.dt), min(b.spin.Len()*w.dt, 1)
	for _, index := range b.proxies {
		p := w.proxies.at(index)
		margin := p.part.margin()
		needed := stretched(p.tight, travel).Padded(margin/2 + angle*p.part.swing(b.localCentre))
		if p.fat.Holds(needed) && needed.Padded(4*paddingShare*margin+2*travel.Len()).Holds(p.fat) {
			continue
		}
		p.fat = stretched(needed, travel).Padded(paddingShare * margin)
		l := w.layerOf(p)
		l.boxes[p.slot], l.shifted = p.fat, true
		l.wear++
		if !p.moved {
			p.moved, w.moved = true, append(w.moved, index)
		}
	}
}

func stretched(box geom.Box, by geom.Vec) geom.Box {
	return geom.Box{Min: box.Min.Add(by.Min(geom.Vec{})), Max: box.Max.Add(by.Max(geom.Vec{}))}
}

func (w *World) refreshTrees() {
	for _, index := range w.awake {
		if d := &w.drifts[index]; d.outgrew {
			d.outgrew = false
			w.fatten(w.bodies.at(index))
		}
	}
	w.static.refresh()
	w.moving.refresh()
}

// findPairs makes a contact for each pair of fat boxes that has begun to overlap.
func (w *World) findPairs() {
	w.refreshTrees()
	for _, index := range w.moved {
		p := w.proxies.at(index)
		if !p.moved {
			continue
		}
		p.moved = false
		w.searches++
		for _, id := range p.contacts {
			c := w.contacts.at(id)
			w.proxies.at(c.proxies[0] + c.proxies[1] - index).pairedIn = w.searches
		}
		w.search(&w.moving, index)
		if w.bodies.at(p.body).kind == Dynamic {
			w.search(&w.static, index)
		}
	}
	w.moved = w.moved[:0]
}

func (w *World) search(l *layer, index int32) {
	p := w.proxies.at(index)
	b := w.bodies.at(p.body)
	l.tree.Overlapping(p.fat, func(item int) bool {
		q := w.proxies.at(l.proxies[item])
		if q.pairedIn == w.searches || q.body == p.body || b.kind != Dynamic && w.bodies.at(q.body).kind != Dynamic ||
			w.jointed(p.body, q.body) {
			return true
		}
		w.addContact(index, l.proxies[item])
		if b.kind == Static {
			w.wake(q.body) // it may have been put inside a sleeper
		} else if q.moved && l == &w.static {
			w.wake(p.body)
		}
		return true
	})
}
