package physics

// Contacts take a step's turning as small, and for a rod that swings about something their error can be more than
// its thickness. So the move that the solver gives it is checked by conservative advancement (Mirtich, 1996).

import "github.com/sunder/sunder/internal/numeric/geom"

const (
	rodShare   = 0.045 // a body is a rod if its rolling radius is less than this share of its reach
	rodSamples = 200   // of one move against one obstacle; the rest of the move is given up
)

func (b *body) isRod() bool { return b.rollRadius < rodShare*b.reach && !b.sensor }

// rodMove is the move of one part of a rod through a step.
type rodMove struct {
	rod         *body
	part        *convex
	shift, turn geom.Vec
	sweep       float64 // the farthest that turning takes any point
}

// stopRods cuts each rod's move short where it would sink into something. It keeps its speed, and loses only time.
func (w *World) stopRods() {
	k := &w.crew.workers[0].scratch
	for slot, index := range w.awake {
		if !w.drifts[index].rod {
			continue
		}
		b, m := w.bodies.at(index), &w.solver.motions[slot+1]
		for _, id := range b.proxies {
			p := w.proxies.at(id)
			move := rodMove{rod: b, part: p.part, shift: m.shift.wide(), turn: m.turn.wide()}
			if move.measureSweep(); move.sweep > p.part.inner {
				w.stopAtMoving(k, &move, p)
				w.stopAtStatic(k, &move, p)
				m.shift, m.turn = narrow(move.shift), narrow(move.turn)
			}
		}
	}
}

// stopAtMoving shortens a move relative to each moving body that the part touches, taken at the point where they do.
func (w *World) stopAtMoving(k *collider, move *rodMove, p *proxy) {
	for i, id := range p.contacts {
		c, q := w.contacts.at(id), w.proxies.at(p.partners[i])
		other := w.bodies.at(q.body)
		if !c.touching() || !other.awake() {
			continue
		}
		arm, its := c.manifolds[0].points[0].fromA, &w.solver.motions[other.slot+1]
		if c.bodies[1] == q.body {
			arm = c.manifolds[0].points[0].fromB
		}
		carried := its.shift.wide().Add(its.turn.wide().Cross(arm))
		move.shift = move.shift.Sub(carried)
		move.shorten(move.clearOfConvex(k, other, q.part, 1))
		move.shift = move.shift.Add(carried)
	}
}

func (w *World) stopAtStatic(k *collider, move *rodMove, p *proxy) {
	share := 1.0
	w.static.Overlapping(stretched(p.tight, move.shift).Padded(min(move.sweep, 2*move.rod.reach)), func(item int32) bool {
		q := w.proxies.at(item)
		switch ground := w.bodies.at(q.body); {
		case !w.collides(p.body, q.body):
		case q.part.surface != nil:
			share = move.clearOfSurface(k, ground, q.part, share)
		default:
			share = move.clearOfConvex(k, ground, q.part, share)
		}
		return true
	})
	move.shorten(share)
}

func (r *rodMove) shorten(share float64) {
	r.shift, r.turn, r.sweep = r.shift.Scale(share), r.turn.Scale(share), r.sweep*share
}

func (r *rodMove) measureSweep() {
	turn, points := r.rod.axes.ApplyTransposed(r.turn), []geom.Vec{r.part.centre.Add(r.part.half), r.part.centre.Sub(r.part.half)}
	if r.part.hull != nil {
		points = r.part.hull.Points
	}
	for _, p := range points {
		r.sweep = max(r.sweep, turn.Cross(p.Sub(r.rod.localCentre)).Len())
	}
}

// begin readies the collider for a pair that holds k.posed[0], and puts that where the rod is after a share of its move.
func (r *rodMove) begin(k *collider, p *pair, share float64) {
	posed := &k.posed[0]
	posed.centre, posed.localCentre = r.rod.centre.AddScaled(r.shift, share), r.rod.localCentre
	posed.rotation = turned(r.rod.rotation, r.turn.Scale(share))
	posed.axes = posed.rotation.Mat()
	centre, rotation := p.pose()
	k.begin(p.partA, p.partB, centre, rotation, r.part.inner, geom.Vec{})
}

func (r *rodMove) clearOfConvex(k *collider, obstacle *body, part *convex, most float64) float64 {
	p, towardsRod := pair{obstacle, &k.posed[0], part, r.part}, 1.0
	if r.part.leads(part) {
		p, towardsRod = pair{p.b, p.a, p.partB, p.partA}, -1
	}
	return r.clearShare(most, func(share float64) (geom.Vec, float64) {
		r.begin(k, &p, share)
		k.separate(r.sweep + r.shift.Len())
		return p.a.axes.Apply(k.normal).Scale(towardsRod), k.gap
	})
}

func (r *rodMove) clearOfSurface(k *collider, ground *body, part *convex, most float64) float64 {
	p := pair{ground, &k.posed[0], part, r.part}
	r.begin(k, &p, 0)
	centre := k.centre
	path := stretched(k.placeB(), ground.axes.ApplyTransposed(r.shift)).Padded(min(r.sweep, 2*r.rod.reach))
	part.surface.tree.Overlapping(path, func(item int) bool {
		var f facet
		f.load(&part.surface.triangles[item])
		if f.height(centre) < 0 {
			return true // no contact would come to turn the rod away
		}
		f.findSides()
		most = r.clearShare(most, func(share float64) (geom.Vec, float64) {
			r.begin(k, &p, share)
			k.placeB()
			axis, gap := k.separateFacet(&f, r.sweep+r.shift.Len())
			return ground.axes.Apply(axis), gap
		})
		return true
	})
	return most
}

// clearShare returns how much of the move, up to most, leaves the part no deeper in an obstacle than is harmless, or
// than it began. Separate gives their gap after a share of the move, and its direction in the world, towards the part.
func (r *rodMove) clearShare(most float64, separate func(share float64) (geom.Vec, float64)) float64 {
	normal, gap := separate(0)
	least, share := min(gap, -r.part.inner/2), 0.0
	if least < -2*r.part.inner {
		return most // it was put there, and contacts must bring it out
	}
	for range rodSamples {
		closing := min(r.sweep, r.turn.Cross(normal).Len()*r.rod.reach) - normal.Dot(r.shift)
		if closing*(most-share) <= gap-least {
			return most
		}
		next := min(share+max(gap-least, r.part.inner/2)/closing, most)
		if normal, gap = separate(next); gap < least-axisShare*r.part.inner {
			break
		}
		share = next
	}
	return share
}
