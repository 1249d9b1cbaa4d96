// Package broad is the broad phase. It keeps a box around each part of each enabled body,
// and finds the parts that are in a region, and the pairs that have come near each other.
package broad

import (
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/space/bvh"
	"github.com/sunder/sunder/physics/internal/pool"
	"github.com/sunder/sunder/physics/internal/rigid"
	"github.com/sunder/sunder/physics/internal/shape"
	"github.com/sunder/sunder/physics/internal/tuning"
)

// Proxy stands for one convex part of an enabled body.
type Proxy struct {
	Part       *shape.Part `state:"local"` // of its body's shape; nil while the proxy is free
	Tight, Fat geom.Box    // where the part is, and everywhere it may get to soon
	Body       int32
	leaf       bvh.Leaf // zero for a sensor, which is in no tree

	// These are kept by package contact, and lie here since a search for pairs reads them.
	Contacts    []int32 // with every part whose fat box meets this one's
	Partners    []int32 // per contact: the other proxy
	Surfaces    int32   // how many of its contacts are with one
	MayBeBuried bool
}

// Phase is the proxies of a world's bodies, in two trees.
type Phase struct {
	Proxies        pool.Pool[Proxy]
	Static, Moving bvh.Dynamic // over the fat boxes; an item is a proxy
	Round          uint64      `state:"unhashed"` // how many times pairs have been found

	bodies  *rigid.Set            `state:"scratch"`
	jointed func(a, b int32) bool `state:"scratch"`

	searches []bvh.Search `state:"scratch"`
	leaves   []bvh.Leaf   `state:"scratch"`
	found    []foundPairs `state:"scratch"` // per worker
}

type foundPairs struct {
	pairs []Pair
	_     [40]byte // keeps each on a cache line of its own
}

// Pair is two proxies, the lower first.
type Pair uint64

// Split returns the two.
func (p Pair) Split() (first, second int32) { return int32(p >> 32), int32(p) }

// Connect gives the phase its bodies, and a test of whether a joint keeps two of them from colliding.
func (h *Phase) Connect(bodies *rigid.Set, jointed func(a, b int32) bool) {
	h.bodies, h.jointed = bodies, jointed
}

// At returns a proxy. The pointer holds until the next is added.
func (h *Phase) At(index int32) *Proxy { return h.Proxies.At(index) }

func (h *Phase) treeOf(b *rigid.Body) *bvh.Dynamic {
	if b.Kind == rigid.Static {
		return &h.Static
	}
	return &h.Moving
}

// ProxiesIn visits the parts of solid bodies that may be in a box, until visit returns false.
func (h *Phase) ProxiesIn(box geom.Box, visit func(p *Proxy) bool) {
	visitItem := func(item int32) bool { return visit(h.At(item)) }
	if h.Static.Overlapping(box, visitItem) {
		h.Moving.Overlapping(box, visitItem)
	}
}

// ProxiesAlong visits the parts of solid bodies that a ray may meet. Visit returns the reach to go on with.
func (h *Phase) ProxiesAlong(origin, direction geom.Vec, reach float64, visit func(p *Proxy) float64) {
	visitItem := func(item int32) float64 { return visit(h.At(item)) }
	reach = h.Static.Along(origin, direction, reach, visitItem)
	h.Moving.Along(origin, direction, reach, visitItem)
}

// Add brings a body's parts into the broad phase.
func (h *Phase) Add(b *rigid.Body) {
	index, tree := b.ID.Index, h.treeOf(b)
	b.PlacedIn, h.bodies.Odometers[index], h.leaves = h.Round, rigid.Odometer{Centre: b.Centre}, h.leaves[:0]
	for i := range b.Shape.Parts {
		id := h.Proxies.Take()
		p := h.At(id)
		*p = Proxy{Part: &b.Shape.Parts[i], Body: index, Fat: geom.EmptyBox(), Contacts: p.Contacts[:0], Partners: p.Partners[:0], MayBeBuried: true}
		p.Tight = b.Bound(p.Part)
		b.Proxies = append(b.Proxies, id)
		if !b.Sensor {
			p.fatten(b, h.bodies.Dt)
			p.leaf = tree.NewLeaf(p.Fat, id, index)
			h.leaves = append(h.leaves, p.leaf)
		}
	}
	if !b.Sensor {
		tree.Insert(h.leaves)
	}
}

// Remove takes out a body's parts, which must have no contacts.
func (h *Phase) Remove(b *rigid.Body) {
	for _, index := range slices.Backward(b.Proxies) {
		p := h.At(index)
		if !b.Sensor {
			h.treeOf(b).Remove(p.leaf)
		}
		*p = Proxy{Contacts: p.Contacts, Partners: p.Partners}
		h.Proxies.Release(index)
	}
	b.Proxies = b.Proxies[:0]
}

// Place updates the proxies of a body that was put somewhere.
func (h *Phase) Place(b *rigid.Body) {
	d := &h.bodies.Odometers[b.ID.Index]
	b.PlacedIn, *d = h.Round, rigid.Odometer{Centre: b.Centre, ScaledMass: d.ScaledMass}
	for _, index := range b.Proxies {
		p := h.At(index)
		p.Tight = b.Bound(p.Part)
	}
	h.Fatten(b)
	h.RecheckBurial(b)
}

// JustPlaced reports whether a body has been put somewhere since pairs were last found.
func (h *Phase) JustPlaced(b *rigid.Body) bool { return b.PlacedIn == h.Round }

// Follow updates the tight boxes of a body that a step has moved and turned by an angle.
// Workers may call it for different bodies. [Phase.CatchEscaped] must come after.
func (h *Phase) Follow(b *rigid.Body, angle float64) {
	d := &h.bodies.Odometers[b.ID.Index]
	if !d.Moved(b, angle) {
		return
	}
	for _, index := range b.Proxies {
		p := h.At(index)
		p.Tight = b.Bound(p.Part)
		d.Escaped = d.Escaped || !p.Fat.Holds(p.Tight)
	}
}

// Fatten brings a body's fat boxes up to date.
func (h *Phase) Fatten(b *rigid.Body) {
	if b.Sensor {
		return
	}
	for _, index := range b.Proxies {
		if p := h.At(index); p.fatten(b, h.bodies.Dt) {
			h.treeOf(b).Move(p.leaf, p.Fat)
		}
	}
}

// fatten makes sure that the fat box holds the part's path through a step, and not much more. It reports a change.
func (p *Proxy) fatten(b *rigid.Body, dt float64) bool {
	travel, angle := b.Velocity.Scale(dt), min(b.Spin.Len()*dt, 2)
	margin := p.Part.Margin()
	needed := p.Tight.Swept(travel).Padded(margin/2 + angle*p.Part.Swing(b.LocalCentre))
	if p.Fat.Holds(needed) && needed.Padded(4*tuning.PaddingShare*margin+2*travel.Len()).Holds(p.Fat) {
		return false
	}
	p.Fat = needed.Swept(travel).Padded(tuning.PaddingShare * margin)
	return true
}

// SearchAgain has the next step look for a body's pairs, since it may collide with more than it did.
func (h *Phase) SearchAgain(b *rigid.Body) {
	for _, index := range b.Proxies {
		if p := h.At(index); !b.Sensor {
			h.treeOf(b).Move(p.leaf, p.Fat)
		}
	}
}

// CatchEscaped renews the fat boxes that bodies have left, so that queries can trust the trees.
func (h *Phase) CatchEscaped() {
	for _, index := range h.bodies.Awake {
		if d := &h.bodies.Odometers[index]; d.Escaped {
			d.Escaped = false
			h.Fatten(h.bodies.At(index))
		}
	}
}

// Regroup puts the parts of some bodies back in the tree as one group, within which no pairs are found.
func (h *Phase) Regroup(bodies []int32, group int32) {
	h.leaves = h.leaves[:0]
	for _, index := range bodies {
		for _, id := range h.bodies.At(index).Proxies {
			p := h.At(id)
			h.Moving.Remove(p.leaf)
			p.leaf = h.Moving.NewLeaf(p.Fat, id, group)
			h.leaves = append(h.leaves, p.leaf)
		}
	}
	if len(h.leaves) > 0 {
		h.Moving.Insert(h.leaves)
	}
}

// RecheckBurial has the next step see whether a body's parts are behind a surface.
func (h *Phase) RecheckBurial(b *rigid.Body) {
	for _, index := range b.Proxies {
		h.At(index).MayBeBuried = true
	}
}
