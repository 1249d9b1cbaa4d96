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

// worth is lowest for small, old debris.
func (b *body) worth() float64 {
	return float64(b.mass.Total) / b.material.Density / (1 + float64(b.age))
}

// thinDebris keeps the number of bodies within bounds.
func (w *World) thinDebris() {
	if len(w.bodies) <= usualBodies {
		return
	}
	debris := slices.DeleteFunc(slices.Clone(w.bodies), func(b *body) bool {
		return !b.debris || b.busy || w.grip != nil && w.grip.body == b
	})
	slices.SortStableFunc(debris, func(a, b *body) int { return cmp.Or(cmp.Compare(b.fade, a.fade), cmp.Compare(a.worth(), b.worth())) })
	for _, b := range debris[:min(len(w.bodies)-usualBodies, len(debris))] {
		if b.startFading(); len(w.bodies) > mostBodies {
			w.specks.crumble(b)
			w.discard(b)
		}
	}
}
