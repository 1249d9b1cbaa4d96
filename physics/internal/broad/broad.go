// Package broad is the broad phase. It keeps a box around each part of each enabled body,
// and finds the parts that are in a region, and the pairs that have come near each other.
package broad

import (
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/space/bvh"
	"github.com/sunder/sunder/physics/internal/listing"
	"github.com/sunder/sunder/physics/internal/pool"
	"github.com/sunder/sunder/physics/internal/rigid"
	"github.com/sunder/sunder/physics/internal/shape"
)

// Proxy stands for one convex part of an enabled body.
type Proxy struct {
	placement   `state:"derived"`
	Links       `state:"derived"`
	MayBeBuried bool
}

type placement struct {
	Part       *shape.Part `state:"local"` // of its body's shape; nil while the proxy is free
	Tight, Fat geom.Box    // where the part is, and everywhere it may get to soon
	Body       int32
	leaf       bvh.Leaf // zero for a sensor, which is in no tree
}

// Links are a proxy's contacts. Package contact keeps them, and they lie here since a search for pairs reads them.
type Links struct {
	Contacts []int32 // with every part whose fat box meets this one's
	Partners []int32 // per contact: the other proxy
	Surfaces int32   // how many of its contacts are with one
}

// roomyLinks has room for the contacts that a part has in a heap, so that a step needn't make more.
func roomyLinks() Links {
	const usual = 32
	room := make([]int32, 2*usual)
	return Links{Contacts: room[:0:usual], Partners: room[usual:usual]}
}

// Phase is the proxies of a world's bodies, in two trees.
//
// A world that is read from a save has trees of another shape. So no result may depend on the order in which one gives its items.
type Phase struct {
	Proxies        pool.Pool[Proxy]
	origins        []origin    // per body
	Static, Moving bvh.Dynamic `state:"derived"`  // over the fat boxes; an item is a proxy
	Round          uint64      `state:"unhashed"` // how many times pairs have been found

	bodies  *rigid.Set            `state:"scratch"`
	jointed func(a, b int32) bool `state:"scratch"`

	searches []bvh.Search  `state:"scratch"`
	leaves   []bvh.Leaf    `state:"scratch"`
	paths    []path        `state:"scratch"`
	subtrees []bvh.Subtree `state:"scratch"`
	renewed  listing.Marks `state:"scratch"` // the slots of the bodies whose new fat boxes are not yet in the tree
	rooms    []room        `state:"scratch"` // per worker
}

// room is one worker's memory.
type room struct {
	pairs []Pair // that it has found
	paths []path
	_     [16]byte // keeps each on a cache line of its own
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

// ProxiesIn visits the proxies of solid bodies that may be in a box, until visit returns false.
func (h *Phase) ProxiesIn(box geom.Box, visit func(index int32) bool) {
	if h.Static.Overlapping(box, visit) {
		h.Moving.Overlapping(box, visit)
	}
}

// ProxiesAlong visits the proxies of solid bodies that a ray may meet. Visit returns the reach to go on with.
func (h *Phase) ProxiesAlong(origin, direction geom.Vec, reach float64, visit func(index int32) float64) {
	h.Moving.Along(origin, direction, h.Static.Along(origin, direction, reach, visit), visit)
}

// Add brings a body's parts into the broad phase.
func (h *Phase) Add(b *rigid.Body) {
	index := b.ID.Index
	for int(index) >= len(h.origins) {
		h.origins = append(h.origins, origin{})
	}
	b.PlacedIn, h.bodies.Odometers[index] = h.Round, rigid.Odometer{Centre: b.Centre}
	for i := range b.Shape.Parts {
		id := h.Proxies.Take()
		p := h.At(id)
		p.Part, p.Body, p.MayBeBuried = &b.Shape.Parts[i], index, true
		if cap(p.Contacts) == 0 && b.Kind == rigid.Dynamic {
			p.Links = roomyLinks()
		}
		b.Proxies = append(b.Proxies, id)
	}
	h.bound(b)
	if !b.Sensor {
		next := strideOf(b, h.bodies.Dt)
		h.setFat(b, next, h.pathsOf(b, next, &h.paths))
		h.insert(b)
	}
}

// insert puts a body's proxies in its tree, as one subtree.
func (h *Phase) insert(b *rigid.Body) {
	tree := h.treeOf(b)
	h.leaves = h.leaves[:0]
	for _, id := range b.Proxies {
		p := h.At(id)
		p.leaf = tree.NewLeaf(p.Fat, id, b.ID.Index)
		h.leaves = append(h.leaves, p.leaf)
	}
	tree.Insert(h.leaves)
}

// Remove takes out a body's parts, which must have no contacts.
func (h *Phase) Remove(b *rigid.Body) {
	for _, index := range slices.Backward(b.Proxies) {
		p := h.At(index)
		if !b.Sensor {
			h.treeOf(b).Remove(p.leaf)
		}
		*p = Proxy{Links: p.Links}
		h.Proxies.Release(index)
	}
	b.Proxies, h.origins[b.ID.Index] = b.Proxies[:0], origin{}
}

// Place updates the proxies of a body that was put somewhere.
func (h *Phase) Place(b *rigid.Body) {
	d := &h.bodies.Odometers[b.ID.Index]
	b.PlacedIn, *d = h.Round, rigid.Odometer{Centre: b.Centre, ScaledMass: d.ScaledMass}
	h.bound(b)
	h.Fatten(b)
	h.RecheckBurial(b)
}

// JustPlaced reports whether a body has been put somewhere since pairs were last found.
func (h *Phase) JustPlaced(b *rigid.Body) bool { return b.PlacedIn == h.Round }

// SearchAgain has the next step look for a body's pairs, since it may collide with more than it did.
func (h *Phase) SearchAgain(b *rigid.Body) {
	for _, index := range b.Proxies {
		if p := h.At(index); !b.Sensor {
			h.treeOf(b).Move(p.leaf, p.Fat)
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
