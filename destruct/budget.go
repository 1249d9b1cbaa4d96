package destruct

import (
	"cmp"
	"math"
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
)

// overdraft is how many times the budget there may be while the surplus fades. Past that, debris goes at once.
const overdraft = 1.2

// budget removes what has faded, sunk or fallen off the world, and keeps the debris within bounds.
type budget struct {
	massRemoved float64
	hasFloor    bool
	deepest     float64 // the farthest that any prop has reached along gravity when it was added
}

func (u *budget) noteLowest(w *World, b *body) {
	down := w.gravity.Unit()
	frame := b.frame()
	_, reach := geom.Plane{Normal: frame.Rotation.Inverse().Rotate(down)}.Span(b.bounds)
	depth := frame.Position.Dot(down) + reach
	if !u.hasFloor || depth > u.deepest {
		u.hasFloor, u.deepest = true, depth
	}
}

func (w *World) startFading(b *body) {
	w.SetEnabled(b.id, true)
	for _, part := range w.bodies.carriedBy(b) {
		w.startFading(part)
	}
	for _, part := range w.partsOf(b) {
		w.release(part)
		part.phase = fading
	}
}

func (*budget) beforeStep(*World, float32) {}

func (u *budget) afterStep(w *World, dt float32) {
	down, limit := w.gravity.Unit(), u.deepest+float64(w.options.FallLimit)
	moving := func(b *body) bool { return !b.fixed && !b.carried() && !w.asleep(b) }
	those := func(wanted func(*body) bool) []*body {
		return slices.DeleteFunc(slices.Collect(w.bodies.all()), func(b *body) bool { return !wanted(b) })
	}
	for _, b := range those(func(b *body) bool { return b.phase == fading || moving(b) }) {
		if w.bodies.find(b.id) == nil {
			continue
		}
		if b.phase == fading {
			b.fade = min(b.fade+dt/w.options.FadeTime, 1)
		}
		falls := moving(b) && !b.waiting()
		lost := falls && w.gravity != (geom.Vec{}) && b.rigid().Centre().Dot(down) > limit
		switch {
		case b.fade == 1 || lost:
			w.discard(b)
		case falls && w.sinking(b, down) && !w.spared(b):
			w.turnToDust(b)
		}
	}
	w.thin(those(func(b *body) bool { return b.isDebris() && moving(b) && b.phase != suspended }), w.options.MaxAwake)
	w.thin(those(func(b *body) bool { return b.isDebris() && b.phase != disabled }), w.options.MaxBodies)
}

// thin fades the least worthy of some debris, until no more than so many bodies will be left.
func (w *World) thin(debris []*body, most int) {
	shares := 0
	for _, b := range debris {
		shares += b.budgetShare()
	}
	if shares <= most {
		return
	}
	type candidate struct {
		*body
		worth float64 // lowest for what is fading already, and then for what is small and old
	}
	var candidates []candidate
	present := 0
	for _, b := range debris {
		if w.bodies.find(b.id) == nil {
			continue
		}
		present += b.budgetShare()
		if !b.isPiece() && b.role != carrier || w.spared(b) {
			continue
		}
		worth := float64(w.wholeMass(b)) / b.material.Density / float64(1+w.ageOf(b))
		if b.phase == fading {
			worth = -1 - float64(b.fade)
		}
		candidates = append(candidates, candidate{b, worth})
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(a.worth, b.worth) })
	staying, ceiling := present, int(math.Ceil(overdraft*float64(most)))
	for _, c := range candidates {
		if staying <= most {
			return
		}
		parts := len(w.partsOf(c.body)) * c.budgetShare()
		staying -= parts
		if present <= ceiling {
			w.startFading(c.body)
			continue
		}
		present -= parts
		w.turnToDust(c.body)
	}
}

// turnToDust discards a body, with any parts that it carries, and reports that they crumbled.
func (w *World) turnToDust(b *body) {
	for _, part := range append(w.bodies.carriedBy(b), b) {
		if part.isPiece() {
			w.events.add(w.eventOf(Crumbled, part))
		}
	}
	w.discard(b)
}

// budgetShare returns how many bodies one counts as. A lump of a structure
// costs the physics about half what its parts would, until most of them are out of reach.
func (b *body) budgetShare() int {
	const largestShare = 12
	return min(1+len(b.members)/2, largestShare)
}

// spared reports whether a piece is in use, and so must not fade.
func (w *World) spared(b *body) bool {
	return slices.ContainsFunc(append(w.partsOf(b), w.bodies.carriedBy(b)...), func(part *body) bool { return part.waiting() || w.pulls.holds(part.id) })
}

func (u *budget) hash(to *digest) { to.word(math.Float64bits(u.massRemoved)) }

func (*budget) unshare() {}

// Stats counts what a world holds.
type Stats struct {
	Bodies      int     // props, their pieces, and the limbs of characters
	Debris      int     // those of them that count against the budget
	Awake       int     // those of them that are loose and moving
	MassRemoved float64 // kg that have been removed, faded, fallen off the world or turned to dust
}

// Stats returns the present counts.
func (w *World) Stats() Stats {
	stats := Stats{MassRemoved: w.budget.massRemoved}
	for b := range w.bodies.all() {
		if b.role == prop || b.role == limb {
			stats.Bodies++
		}
		if b.isDebris() && b.role != carrier {
			stats.Debris++
		}
		if !b.fixed && b.role != carrier && !w.asleep(b) {
			stats.Awake++
		}
	}
	return stats
}
