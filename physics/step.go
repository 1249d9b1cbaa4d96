package physics

// Step advances the world by dt seconds, which may differ from call to call
// and is cut to 0.1. No time passes if dt is not positive.
func (w *World) Step(dt float32) {
	w.impacts, w.crossings, w.stopped = w.impacts[:0], w.crossings[:0], w.stopped[:0]
	if !(dt >= minStep) || w.tag == 0 {
		return
	}
	w.dt = min(float64(dt), maxStep)
	if w.crew.world == nil {
		w.crew.hire(w, w.workers)
	}
	w.crew.muster(len(w.awake))
	defer w.crew.dismiss()
	w.unearth()
	w.gatherCrowd()
	w.spreadCrowd()
	w.crew.share((*World).expectMoves, len(w.awake))
	w.findPairs()
	w.crew.share((*World).findBuried, len(w.awake))
	w.collide()
	if len(w.awake) > 0 {
		w.solve()
		w.recordImpacts()
		w.crew.share((*World).moveBodies, len(w.awake))
		w.catchEscaped()
		w.sleep()
	}
	w.sense()
}

// catchEscaped renews the fat boxes that bodies have left, so that queries can trust the trees.
func (w *World) catchEscaped() {
	for _, index := range w.awake {
		if d := &w.drifts[index]; d.escaped {
			d.escaped = false
			w.fatten(w.bodies.at(index))
		}
	}
}

// moveBodies takes over the solver's results.
func (w *World) moveBodies(_ *collider, from, to int) {
	for slot := from; slot < to; slot++ {
		b, m := w.bodies.at(w.awake[slot]), &w.solver.motions[slot+1]
		oldCentre, oldAxes := b.centre, b.axes
		b.centre = b.centre.Add(m.shift.wide())
		angle := m.turn.wide().Len()
		if angle > 0 {
			b.turnTo(turned(b.rotation, m.turn.wide()))
		}
		if b.kind == Dynamic {
			b.setVelocity(m.velocity.wide(), m.spin.wide())
			w.holdBack(b, oldCentre, oldAxes)
		}
		b.timeRest(w.dt)
		d := &w.drifts[w.awake[slot]]
		if d.moved(b, angle) {
			for _, index := range b.proxies {
				p := w.proxies.at(index)
				p.bound(b)
				d.escaped = d.escaped || !p.fat.Holds(p.tight)
			}
		}
	}
}
