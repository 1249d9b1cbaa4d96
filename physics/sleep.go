package physics

import (
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/numeric/sets"
)

// timeRest counts how long a body has stayed in one place. It goes by distance,
// because a shard that rocks on a narrow facet may never be slow for long.
func (b *body) timeRest(dt float64) {
	drift := b.centre.Sub(b.restPose.Position).Len() + 2*b.rotation.Mul(b.restPose.Rotation.Inverse()).V.Len()*b.reach
	driven := b.kind == Kinematic && (b.velocity != geom.Vec{} || b.spin != geom.Vec{})
	if b.restTime == 0 || driven || drift > restDrift || b.velocity.Len() > restSpeed {
		b.restTime, b.restPose = 0, geom.Pose{Position: b.centre, Rotation: b.rotation}
	}
	// Each period is judged afresh. Otherwise slow creep would restart the clocks of a large island in turn, for ever.
	if int(b.restTime/restPeriod) != int((b.restTime+dt)/restPeriod) {
		b.restPose = geom.Pose{Position: b.centre, Rotation: b.rotation}
	}
	b.restTime += dt
}

// wake sets a body moving, with the whole island that it sleeps in.
func (w *World) wake(index int32) {
	b := w.bodies.at(index)
	b.restTime = 0
	if b.kind == Static || b.disabled {
		return
	}
	for !b.awake() {
		b.slot, w.awake = int32(len(w.awake)), append(w.awake, index)
		for _, p := range b.proxies {
			for _, id := range w.proxies.at(p).contacts {
				w.activate(id)
			}
		}
		index, b.nextAsleep, b.restTime = b.nextAsleep, none, 0
		if index == none {
			return
		}
		b = w.bodies.at(index)
	}
}

// wakeNeighbours wakes the dynamic bodies that are near one that is about to be gone or elsewhere.
func (w *World) wakeNeighbours(b *body) {
	for _, p := range b.proxies {
		if w.unpairedSleeper && !b.sensor {
			w.moving.Overlapping(w.proxies.at(p).fat, func(item int32) bool {
				if other := w.proxies.at(item).body; w.collides(b.id.index, other) {
					w.wake(other)
				}
				return true
			})
		}
		for _, id := range w.proxies.at(p).contacts {
			// A sleeper's contacts are not kept up to date, so even one that isn't touching counts.
			for _, index := range w.contacts.at(id).bodies {
				if w.bodies.at(index).kind == Dynamic {
					w.wake(index)
					if b.shape.isSurface() {
						w.doubtBurial(w.bodies.at(index))
						w.drifts[index].undermined = true
					}
				}
			}
		}
	}
}

func (w *World) unlistAwake(b *body) {
	last := w.awake[len(w.awake)-1]
	w.awake[b.slot], w.bodies.at(last).slot = last, b.slot
	w.awake, b.slot = w.awake[:len(w.awake)-1], none
}

// sleep stops each island of touching or jointed bodies in which all have been at rest for a while.
func (w *World) sleep() {
	if w.noSleep || !w.findRestingIslands() {
		return
	}
	for slot, index := range w.awake {
		if root := w.islands.Root(int32(slot)); !w.restless[root] {
			// The root is the lowest slot, so it has already begun the ring.
			b, first := w.bodies.at(index), w.bodies.at(w.awake[root])
			b.nextAsleep = first.nextAsleep
			first.nextAsleep = index
			b.slot = none
			w.stopped = append(w.stopped, b.id)
			b.stop()
			w.fatten(b)
		}
	}
	awake := w.awake[:0]
	for _, index := range w.awake {
		if b := w.bodies.at(index); b.awake() {
			b.slot, awake = int32(len(awake)), append(awake, index)
		}
	}
	w.awake = awake
	for slot := len(w.active) - 1; slot >= 0; slot-- {
		if pair := w.watches[slot].bodies; !w.bodies.at(pair[0]).awake() && !w.bodies.at(pair[1]).awake() {
			w.deactivate(w.contacts.at(w.active[slot]))
		}
	}
}

// findRestingIslands groups the awake bodies and reports whether any group may sleep.
func (w *World) findRestingIslands() bool {
	resting := 0
	for _, index := range w.awake {
		if w.bodies.at(index).restTime >= restPeriod {
			resting++
		}
	}
	if resting == 0 {
		return false
	}
	w.islands.Reset(len(w.awake))
	join := func(a, b int32) {
		if a != immobile && b != immobile {
			w.islands.Join(a-1, b-1)
		}
	}
	for i := range w.solver.links {
		join(w.solver.links[i].a, w.solver.links[i].b)
	}
	// A seam bears nothing, but it wakes a sleeper as any touch does. Two islands that met at one would wake each other for ever.
	for _, seam := range w.solver.seams {
		join(seam[0], seam[1])
	}
	for _, id := range w.joints.awake {
		j := w.joints.all.at(id)
		if a, b := w.jointEnd(j, 0), w.jointEnd(j, 1); a.awake() && b.awake() {
			w.islands.Join(a.slot, b.slot)
		}
	}
	w.restless = sets.Filled(w.restless, len(w.awake), false)
	for slot, index := range w.awake {
		if w.bodies.at(index).restTime < restPeriod {
			w.restless[w.islands.Root(int32(slot))] = true
		}
	}
	for slot, parent := range w.islands {
		if int(parent) == slot && !w.restless[slot] {
			return true
		}
	}
	return false
}
