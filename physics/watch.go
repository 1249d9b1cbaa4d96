package physics

// A heap has many more contacts than points that touch, and visiting their
// memory each step would be its main cost. So each body has odometers, and a
// contact isn't looked at until its two have run far enough to have changed it.

import "github.com/sunder/sunder/internal/numeric/geom"

// drift is how far a body's points have moved, at most.
type drift struct {
	travel float64 // since it was put in place
	stir   float64 // expected in this step; zero unless it is awake

	centre geom.Vec // of mass
	turned float64  // the share of travel that turning made
	stride vec      // of the centre, expected in this step
	swing  float32  // the share of stir that turning makes

	bounded             float64 // travel when its tight boxes were last found
	ballasted           float32 // the mass that it was given in its last step, or zero; see ballast.go
	motion              int32   // in the solver, during a step
	outgrew             bool    // its fat boxes need a look
	escaped             bool    // a tight box has left its fat one
	covered, undermined bool    // since the last step, a surface was put over it, or taken from beside it
	driven              bool    // in this step; see [drive]
	rod                 bool    // likewise; see rod.go
}

// watch is what a step needs to know of a contact that hasn't changed.
type watch struct {
	bodies    [2]int32
	due       float64 // the sum of their travel at which the last result runs out; zero if unknown
	fence     fence
	manifolds uint8
}

// fence is a direction in which two parts were apart. They may move in other ways, or together, and need no look.
type fence struct {
	least   float64 // the reading at which they may be near
	expires float64 // the sum of their travel at which to see whether they have parted; zero if there is no fence
	normal  vec     // in the world, from A to B
}

// reading falls by at least as much as the gap along the normal does.
func (f *fence) reading(a, b *drift) float64 {
	return b.centre.Sub(a.centre).Dot(f.normal.wide()) - a.turned - b.turned
}

// holds returns 1 if the last result is good all through this step, and otherwise 0. A branch on that would often be mispredicted.
func (w *watch) holds(a, b *drift) uint8 {
	f, travel := &w.fence, a.travel+b.travel
	now, closing := f.reading(a, b)-float64(a.swing+b.swing), float64(a.stride.sub(b.stride).dot(f.normal))
	fenced := bit(travel < f.expires) & bit(now > f.least) & bit(now-closing > f.least)
	return fenced | bit(travel+a.stir+b.stir < w.due)
}

func (w *watch) forget() { w.due, w.fence.expires = 0, 0 }

// stillness returns how far a body may move before its boxes do. It is small against their padding.
func (b *body) stillness() float64 { return min(maxMargin/32, b.reach/500) }

// expectMoves notes how far each awake body may get in this step.
func (w *World) expectMoves(_ *collider, from, to int) {
	for slot := from; slot < to; slot++ {
		b, d := w.bodies.at(w.awake[slot]), &w.drifts[w.awake[slot]]
		swing := b.spin.Len() * b.reach * w.dt
		d.stir, d.stride, d.swing = b.velocity.Len()*w.dt+swing, narrow(b.velocity.Scale(w.dt)), float32(swing)
		d.motion = int32(slot + 1)
		d.outgrew = d.outgrew || d.stir > b.stillness()
	}
}

// moved runs on a body's odometers after it has turned by an angle, and reports whether its tight boxes are out of date.
func (d *drift) moved(b *body, angle float64) bool {
	d.travel += b.centre.Sub(d.centre).Len() + angle*b.reach
	d.turned += angle * b.reach
	d.centre, d.stir, d.stride, d.swing, d.motion = b.centre, 0, vec{}, 0, immobile
	if d.travel-d.bounded <= b.stillness() {
		return false
	}
	d.bounded, d.outgrew = d.travel, true
	return true
}

func (w *World) revise(k *collider, c *contact, watch *watch, partA, partB *convex) {
	a, b := &w.drifts[watch.bodies[0]], &w.drifts[watch.bodies[1]]
	if watch.due > 0 && watch.manifolds == 0 && 8*(a.stir+b.stir) < c.slack {
		c.slack = 0 // Recompute the separation now, so that this slow pair can be skipped for longer.
	}
	parts := pair{w.bodies.at(watch.bodies[0]), w.bodies.at(watch.bodies[1]), partA, partB}
	renewed, slack := c.update(k, &parts, w.dt)
	k.stock.reclaim(c)
	watch.forget()
	watch.manifolds = uint8(len(c.manifolds))
	if c.onSurface {
		return
	}
	travel := a.travel + b.travel
	watch.due = travel + slack
	if renewed && c.clearance > 0 {
		f := &watch.fence
		f.normal = narrow(parts.a.axes.Apply(c.axis))
		f.least, f.expires = f.reading(a, b)-c.clearance, travel+partA.outer+partB.outer
	}
}
