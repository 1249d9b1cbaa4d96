package scene

import (
	"cmp"
	"slices"
)

const (
	usualBodies = 440 // above this, debris starts to fade
	mostBodies  = 500 // above this, it goes at once
	fadingTime  = 0.6 // s
)

func (b *body) startFading() { b.fade = max(b.fade, 1e-3) }

// whole returns the bodies that come and go with this one.
func (b *body) whole() []*body {
	if b.owner != nil {
		return b.owner.bodies
	}
	return []*body{b}
}

func (b *body) wholeMass() float32 {
	if b.owner != nil {
		return b.owner.mass
	}
	return b.mass.Total
}

// worth is lowest for small, old debris.
func (b *body) worth() float64 {
	return float64(b.wholeMass()) / b.material.Density / (1 + float64(b.age))
}

// thinDebris keeps the number of bodies within bounds.
func (w *World) thinDebris() {
	if len(w.bodies) <= usualBodies {
		return
	}
	debris := slices.DeleteFunc(slices.Clone(w.bodies), func(b *body) bool {
		return !b.debris || slices.ContainsFunc(b.whole(), func(part *body) bool { return part.busy || w.grip != nil && w.grip.body == part })
	})
	slices.SortStableFunc(debris, func(a, b *body) int { return cmp.Or(cmp.Compare(b.fade, a.fade), cmp.Compare(a.worth(), b.worth())) })
	excess := len(w.bodies) - usualBodies
	for _, b := range debris {
		if excess <= 0 {
			return
		}
		excess -= len(b.whole())
		if b.startFading(); len(w.bodies) > mostBodies {
			w.specks.crumble(b)
			w.discard(b)
		}
	}
}
