package physics

import "github.com/sunder/sunder/internal/geom"

// Step advances the world by dt seconds, which may differ from call to call
// and is cut to 0.1. No time passes if dt is not positive.
func (w *World) Step(dt float32) {
	w.impacts = w.impacts[:0]
	if !(dt >= minStep) {
		return
	}
	w.dt = min(float64(dt), maxStep)
	w.crew.muster(len(w.awake))
	defer w.crew.dismiss()
	w.crew.share((*World).expectMoves, len(w.awake))
	w.findPairs()
	w.crew.share((*World).findBuried, len(w.awake))
	w.collide()
	if len(w.awake) == 0 {
		return
	}
	w.solve()
	w.recordImpacts()
	w.crew.share((*World).moveBodies, len(w.awake))
	w.sleep()
}

// moveBodies takes over the solver's results.
func (w *World) moveBodies(_ *collider, from, to int) {
	for slot := from; slot < to; slot++ {
		b, m := w.bodies.at(w.awake[slot]), &w.solver.motions[slot+1]
		oldCentre, oldAxes := b.centre, b.axes
		b.centre = b.centre.Add(m.shift.wide())
		turn := m.turn.wide()
		angle := turn.Len()
		if angle > 0 {
			b.turnTo(geom.Turn(turn.Scale(1/angle), angle).Mul(b.rotation).Unit())
		}
		if b.kind == Dynamic {
			b.velocity, b.spin = capped(m.velocity.wide(), maxSpeed), capped(m.spin.wide(), maxSpin)
			w.holdBack(b, oldCentre, oldAxes)
		}
		b.timeRest(w.dt)
		if w.drifts[w.awake[slot]].moved(b.centre.Sub(oldCentre).Len()+angle*b.reach, b.stillness()) {
			for _, p := range b.proxies {
				w.proxies.at(p).bound(b)
			}
		}
	}
}
