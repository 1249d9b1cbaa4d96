package physics

// A sweep follows a straight line and takes turning as small. A thin body that spins fast
// is instead followed through the step in slices, each short enough to be swept.

import (
	"cmp"
	"math"
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
)

// The most that a body turns in one slice, or in one step about what it has met, in radians.
const leastSmallAngle, mostSmallAngle = 0.03, 0.2

// whirlScratch is the memory for following a pair.
type whirlScratch struct {
	posed [2]body
	trial contact
}

// slices returns how many a step must be cut into, so that the pair can't turn through each other.
func (p *pair) slices(swing, dt float64) int {
	if swing <= p.partA.inner+p.partB.inner {
		return 1
	}
	return max(1, int(math.Ceil(max(p.a.spin.Len(), p.b.spin.Len())*dt/p.smallAngle())))
}

// smallAngle returns a turn whose arc strays from its tangent by well under the thickness of the pair.
func (p *pair) smallAngle() float64 {
	arm := p.swing(1) / max(p.a.spin.Len(), p.b.spin.Len())
	return geom.Clamp(math.Sqrt((p.partA.inner+p.partB.inner)/(2*arm)), leastSmallAngle, mostSmallAngle)
}

// whirl makes the manifolds that hold now, and those of the first blow that the pair is headed for.
func (c *contact) whirl(k *collider, p *pair, dt float64, slices int) {
	slice := dt / float64(slices)
	c.sweepSlice(k, p, slice)
	held, struck := c.manifolds[:0], false
	for i := range c.manifolds {
		m := &c.manifolds[i]
		if gap, blow := m.outlook(p, slice); gap < m.margin {
			held, struck = append(held, *m), struck || blow
		}
	}
	c.manifolds = held

	later, trial := pair{&k.posed[0], &k.posed[1], p.partA, p.partB}, &k.trial
	trial.onSurface, trial.axis, trial.feature = c.onSurface, c.axis, c.feature
	for i := c.clearSlices(k, p, slice, slices); i < slices && !struck; i += trial.clearSlices(k, &later, slice, slices) {
		delay := float64(i) * slice
		later.a.coast(p.a, delay)
		later.b.coast(p.b, delay)
		trial.manifolds = trial.manifolds[:0]
		trial.sweepSlice(k, &later, slice)
		for j := range trial.manifolds {
			m := &trial.manifolds[j]
			gap, blow := m.outlook(&later, slice)
			// Even a slow meeting would take a rod right through something small.
			nudge := gap < 0 && !c.touching() && (p.a.isRod() || p.b.isRod())
			if (blow || nudge) && len(c.manifolds) < maxManifolds {
				m.foresee(&later, delay)
				*c.addManifold(k), struck = *m, struck || blow
			}
		}
	}
	for i := range c.manifolds {
		c.manifolds[i].smallAngle = float32(p.smallAngle())
	}
}

func (c *contact) sweepSlice(k *collider, p *pair, slice float64) {
	centre, rotation := p.pose()
	k.begin(p.partA, p.partB, centre, rotation, p.margin(), c.axis)
	c.meet(k, p, slice, p.swing(slice), true)
}

// clearSlices returns how many slices on, up to most, a pair that has just been swept might next meet.
func (c *contact) clearSlices(k *collider, p *pair, slice float64, most int) int {
	if c.onSurface || len(k.found) > 0 {
		return 1
	}
	closing := p.b.velocity.Sub(p.a.velocity).Len()*slice + p.swing(slice)
	return int(geom.Clamp((k.gap-k.margin)/closing, 1, float64(most)))
}

// coast puts a body where another would be after some time, if nothing touched it.
func (b *body) coast(from *body, time float64) {
	b.centre, b.localCentre = from.centre.AddScaled(from.velocity, time), from.localCentre
	b.velocity, b.spin = from.velocity, from.spin
	b.rotation = turned(from.rotation, from.spin.Scale(time))
	b.axes = b.rotation.Mat()
}

// turned returns a rotation after a turn, which is given as its axis times its angle.
func turned(rotation geom.Quat, turn geom.Vec) geom.Quat {
	angle := turn.Len()
	if angle == 0 {
		return rotation
	}
	return geom.Turn(turn.Scale(1/angle), angle).Mul(rotation).Unit()
}

// outlook locates a manifold. It returns its least separation now, and whether a point will have been struck after some time.
func (m *manifold) outlook(p *pair, time float64) (gap float64, blow bool) {
	m.locate(p.a, p.b)
	gap = unlimited
	for i := range m.count {
		point := &m.points[i]
		approach := point.approach(m, p.a, p.b)
		left := point.separation - max(approach, 0)*time
		gap, blow = min(gap, left), blow || left < 0 && approach > impactSpeed
	}
	return gap, blow
}

// foresee takes a manifold that was located after a delay back to the start of the step. It keeps
// its normal and its arms, and its gaps become those that its present speeds would close in that time.
func (m *manifold) foresee(p *pair, delay float64) {
	for i := range m.count {
		point := &m.points[i]
		point.separation = max(point.separation, 0) + math.Abs(point.approach(m, p.a, p.b))*delay
	}
	m.arrival += delay
	m.foreseen = true
}

// pivot is a body that swings about another.
type pivot struct {
	body, about *body
	met         float64 // seconds into the step
	most        float64 // radians that it may turn after that
}

// stopPivots cuts short the move of each body that is swinging about something it has met. The normal
// of that contact can't follow it round, so it would turn through. It keeps its speed, and loses only time.
func (w *World) stopPivots() {
	s := &w.solver
	s.pivots = s.pivots[:0]
	for i := range s.links {
		if l := &s.links[i]; l.whirled {
			w.notePivots(l)
		}
	}
	slices.SortStableFunc(s.pivots, func(x, y pivot) int { return cmp.Or(int(x.body.slot-y.body.slot), cmp.Compare(x.met, y.met)) })
	for _, first := range slices.CompactFunc(s.pivots, func(x, y pivot) bool { return x.body == y.body }) {
		w.stopPivot(first)
	}
}

func (w *World) notePivots(l *link) {
	a, b, m := w.bodies.at(l.bodies[0]), w.bodies.at(l.bodies[1]), l.manifold
	met, swingsA, swingsB := w.dt, false, false
	for i := range m.count {
		if p := &m.points[i]; p.meanForce > 0 {
			met = min(met, max(p.separation, 0)/max(p.approach(m, a, b), impactSpeed))
			swingsA, swingsB = swingsA || w.swings(a, p.fromA, m.normal), swingsB || w.swings(b, p.fromB, m.normal)
		}
	}
	if swingsA {
		w.solver.pivots = append(w.solver.pivots, pivot{a, b, met, float64(m.smallAngle)})
	}
	if swingsB {
		w.solver.pivots = append(w.solver.pivots, pivot{b, a, met, float64(m.smallAngle)})
	}
}

// swings reports whether a body turns against a contact at an arm. What rolls like a wheel or spins like a top does not.
func (w *World) swings(b *body, arm, normal geom.Vec) bool {
	spin := w.solver.motions[b.slot+1].spin.wide()
	return b.kind == Dynamic && math.Abs(spin.Cross(arm).Dot(normal)) > spin.Len()*arm.Len()/2
}

// stopPivot chooses a pose between that of the meeting and the solver's, so the contacts allow it too.
func (w *World) stopPivot(p pivot) {
	b, m := p.body, &w.solver.motions[p.body.slot+1]
	before := b.spin.Scale(p.met)
	after := m.turn.wide().Sub(before)
	if after.Len() <= p.most {
		return
	}
	shared := m.velocity.wide().Lerp(w.solver.motions[p.about.slot+1].velocity.wide(), b.invMass/(b.invMass+p.about.invMass))
	carried, kept := b.velocity.Scale(p.met).AddScaled(shared, w.dt-p.met), p.most/after.Len()
	m.shift, m.turn = narrow(carried.Lerp(m.shift.wide(), kept)), narrow(before.AddScaled(after, kept))
}
