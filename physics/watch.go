package physics

// A heap has many more contacts than points that touch, and visiting their
// memory each step would be its main cost. So each body has an odometer, and a
// contact isn't looked at until its two have run far enough to have changed it.

// drift is how far a body's points have moved, at most.
type drift struct {
	travel              float64 // since it was made
	stir                float64 // expected in this step; zero unless it is awake
	bounded             float64 // travel when its tight boxes were last found
	ballasted           float32 // the mass that it was given in its last step, or zero; see ballast.go
	motion              int32   // in the solver, during a step
	outgrew             bool    // its fat boxes need a look
	escaped             bool    // a tight box has left its fat one
	covered, undermined bool    // since the last step, a surface was put over it, or taken from beside it
	driven              bool    // in this step; see [drive]
}

// watch is what a step needs to know of a contact that hasn't changed.
type watch struct {
	bodies    [2]int32
	due       float64 // the sum of their travel at which the last result runs out; zero if unknown
	manifolds uint8
	parted    bool // the fat boxes no longer overlap
}

// stillness returns how far a body may move before its boxes do. It is small against their padding.
func (b *body) stillness() float64 { return min(maxMargin/32, b.reach/500) }

// expectMoves notes how far each awake body may get in this step.
func (w *World) expectMoves(_ *collider, from, to int) {
	for slot := from; slot < to; slot++ {
		b, d := w.bodies.at(w.awake[slot]), &w.drifts[w.awake[slot]]
		d.stir, d.motion = (b.velocity.Len()+b.spin.Len()*b.reach)*w.dt, int32(slot+1)
		d.outgrew = d.outgrew || d.stir > b.stillness()
	}
}

// moved runs on a body's odometer after a step, and reports whether its tight boxes are out of date.
func (d *drift) moved(distance, stillness float64) bool {
	d.travel, d.stir, d.motion = d.travel+distance, 0, immobile
	if d.travel-d.bounded <= stillness {
		return false
	}
	d.bounded, d.outgrew = d.travel, true
	return true
}

func (w *World) updateContacts(k *collider, from, to int) {
	for _, id := range w.active[from:to] {
		watch := &w.watches[id]
		first, second := &w.drifts[watch.bodies[0]], &w.drifts[watch.bodies[1]]
		travel, stir := first.travel+second.travel, first.stir+second.stir
		if travel+stir >= watch.due {
			w.revise(k, w.contacts.at(id), watch, travel, stir)
		}
	}
}

func (w *World) revise(k *collider, c *contact, watch *watch, travel, stir float64) {
	p, q := w.proxies.at(c.proxies[0]), w.proxies.at(c.proxies[1])
	watch.parted = !p.fat.Overlaps(q.fat)
	if watch.parted {
		c.manifolds, watch.manifolds = c.manifolds[:0], 0
		return
	}
	if watch.due > 0 && watch.manifolds == 0 && 8*stir < c.slack {
		c.slack = 0 // Recompute the separation now, so that this slow pair can be skipped for longer.
	}
	centre, rotation := c.centre, c.rotation
	c.update(k, pair{w.bodies.at(p.body), w.bodies.at(q.body), p.part, q.part}, w.dt)
	watch.due, watch.manifolds = 0, uint8(len(c.manifolds))
	if !c.onSurface && (c.centre != centre || c.rotation != rotation) {
		watch.due = travel + c.slack
	}
}
