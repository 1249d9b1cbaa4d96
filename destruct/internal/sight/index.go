// Package sight finds what rays meet: the meshes that are drawn, and not the hulls that stand for them in the physics.
//
// It keeps a tree of the pieces' bounds, which it brings up to date only when it is asked something. So a world
// that casts no rays pays nothing. All of it follows from the bodies, and no answer depends on the shape of the tree.
package sight

import (
	"github.com/sunder/sunder/destruct/internal/character"
	"github.com/sunder/sunder/destruct/internal/store"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/space/bvh"
	"github.com/sunder/sunder/mesh"
)

// Index knows where everything is. The zero value must be connected.
type Index struct {
	bodies     *store.Store
	characters *character.System

	tree     bvh.Dynamic // an item is a slot
	entries  []entry     // by slot
	stale    []int32     // the slots whose bodies may have come or moved
	watching bool        // the store tells it of those
	complete bool        // no other entry is out of date

	poses map[store.ID]posed // of the characters that rays have come near
}

type entry struct {
	id    store.ID // which may have gone since
	leaf  bvh.Leaf
	box   geom.Box
	stale bool
}

// posed is a character's skin in the pose that it last had.
type posed struct {
	skin mesh.Pose
	mesh *mesh.Mesh
}

// Connect builds the index on the systems that it describes.
func (x *Index) Connect(bodies *store.Store, characters *character.System) {
	x.bodies, x.characters = bodies, characters
	bodies.OnRemove(func(b *store.Body) { delete(x.poses, b.PieceID()) })
}

// Doubt has every body looked at again, since the store has been changed behind its back.
func (x *Index) Doubt() {
	x.complete = false
	clear(x.poses)
}

func (x *Index) markStale(b *store.Body) {
	slot := b.ID.Slot()
	for len(x.entries) <= slot {
		x.entries = append(x.entries, entry{})
	}
	if e := &x.entries[slot]; !e.stale {
		e.stale = true
		x.stale = append(x.stale, int32(slot))
	}
}

// update brings the tree up to date.
func (x *Index) update() {
	if !x.watching {
		x.watching = true
		x.bodies.OnTouch(x.markStale)
	}
	if !x.complete {
		x.complete = true
		for b := range x.bodies.All() {
			x.markStale(b)
		}
	}
	if len(x.stale) == 0 {
		return
	}
	var added []bvh.Leaf
	for _, slot := range x.stale {
		if leaf := x.refresh(slot); leaf != 0 {
			added = append(added, leaf)
		}
	}
	x.insert(added)
	x.stale = x.stale[:0]
	x.tree.Refit()
	x.tree.Settle()
}

// refresh makes an entry true to its slot, and returns its leaf if that is new.
func (x *Index) refresh(slot int32) bvh.Leaf {
	e, b := &x.entries[slot], x.bodies.InSlot(int(slot))
	e.stale = false
	if e.leaf != 0 && (b == nil || b.ID != e.id) {
		x.tree.Remove(e.leaf)
		*e = entry{}
	}
	if b == nil || b.Role == store.Sensor || b.Role == store.Compound {
		return 0
	}
	switch box := boundsOf(b); {
	case e.leaf == 0:
		*e = entry{id: b.ID, leaf: x.tree.NewLeaf(box, slot, slot), box: box}
		return e.leaf
	case box != e.box:
		e.box = box
		x.tree.Move(e.leaf, box)
	}
	return 0
}

// insert builds a whole subtree of leaves that are most of the world, and finds each of any fewer its own place.
func (x *Index) insert(leaves []bvh.Leaf) {
	if 2*len(leaves) > len(x.entries) {
		x.tree.Insert(leaves)
		return
	}
	for i := range leaves {
		x.tree.Insert(leaves[i : i+1])
	}
}

// boundsOf returns a box in the world around all that is drawn of a body. A limb's skin bends, so its box is generous.
func boundsOf(b *store.Body) geom.Box {
	const rounding = 1e-3 // m
	if b.Role == store.Limb {
		return geom.BoxOf(geom.From(b.State.Position)).Padded(b.Bounds.Size().Len() + rounding)
	}
	return b.Bounds.Moved(b.Frame()).Padded(rounding)
}

// present returns the body that an item stands for, unless it has gone or is disabled.
func (x *Index) present(item int32) *store.Body {
	if b := x.bodies.Find(x.entries[item].id); b != nil && b.Phase != store.Disabled {
		return b
	}
	return nil
}

// Within returns the pieces that may reach into a box, in the order of their slots.
func (x *Index) Within(box geom.Box) (pieces []*store.Body) {
	x.update()
	x.tree.Overlapping(box, func(item int32) bool {
		if b := x.present(item); b != nil && b.Mesh != nil {
			pieces = append(pieces, x.bodies.Find(b.PieceID()))
		}
		return true
	})
	return store.SortBySlot(pieces)
}
