package physics

import (
	"math"

	"github.com/sunder/sunder/internal/numeric/geom"
)

func (w *World) prepareBatches(_ *collider, from, to int) {
	s := &w.solver
	for i := from; i < to; i++ {
		t := &s.batches[i]
		t.empty(int(s.links[t.links[t.size-1]].count)) // the last lane has the most
		for lane, index := range t.links[:t.size] {
			s.fetchManifold(i+1, lane)
			l := &s.links[index]
			a, b := w.bodies.at(l.bodies[0]), w.bodies.at(l.bodies[1])
			soft := s.stiffness[0]
			if a.kind != Dynamic || b.kind != Dynamic {
				soft = s.stiffness[1]
			}
			t.a[lane], t.b[lane], t.counts[lane] = l.a, l.b, int32(l.manifold.count)
			if a.kind == Dynamic {
				t.outA[lane] = l.a
			}
			if b.kind == Dynamic {
				t.outB[lane] = l.b
			}
			t.invMassA[lane], t.invMassB[lane] = float32(a.invMass), float32(b.invMass)
			t.softness.biasRate[lane], t.softness.massScale[lane], t.softness.impulseScale[lane] = soft.biasRate, soft.massScale, soft.impulseScale
			t.preparePoints(lane, l, a, b, s.h)
			t.prepareFriction(lane, l.manifold, a, b, float64(s.h))
		}
	}
}

// aim sets a row's Jacobian and returns how much its rate changes for each unit of impulse.
func (r *row) aim(lane int, a, b *body, armA, armB geom.Vec) float64 {
	turnA, turnB := a.invInertia.Apply(armA), b.invInertia.Apply(armB)
	r.armA.set(lane, armA)
	r.armB.set(lane, armB)
	r.turnA.set(lane, turnA)
	r.turnB.set(lane, turnB)
	return armA.Dot(turnA) + armB.Dot(turnB)
}

// invMassAlong returns the speed at which a unit impulse along a direction parts two bodies' centres.
func invMassAlong(a, b *body, direction geom.Vec) float64 {
	if (a.locked|b.locked)&allAlong == 0 {
		return a.invMass + b.invMass
	}
	return a.invMassBetween(direction, direction) + b.invMassBetween(direction, direction)
}

func (t *batch) preparePoints(lane int, l *link, a, b *body, h float32) {
	m := l.manifold
	t.normal.set(lane, m.normal)
	invMass := invMassAlong(a, b, m.normal)
	t.invMass[lane] = float32(invMass)
	for i := range m.count {
		p, r := &m.points[i], &t.points[i]
		r.mass[lane] = float32(1 / (invMass + r.aim(lane, a, b, p.fromA.Cross(m.normal), p.fromB.Cross(m.normal))))
		r.separation[lane], r.impulse[lane] = float32(p.separation), p.force*h
		// One pass would not take back all the speed that pushing out of the ground gives.
		sunk := p.separation < -m.margin && (a.kind == Static || b.kind == Static)
		l.struck = l.struck || p.approach(m, a, b) > impactSpeed
		if m.count > 1 && (sunk || l.struck || l.pinched) {
			t.repeats[lane], t.mostRepeats = impactPasses-1, impactPasses-1
		}
	}
}

// frictionCentre returns the middle of the points that touch, from each centre of mass.
func (m *manifold) frictionCentre() (fromA, fromB geom.Vec) {
	deepest, sum := unlimited, 0.0
	for i := range m.count {
		deepest = min(deepest, m.points[i].separation)
	}
	for i := range m.count {
		p := &m.points[i]
		weight := geom.Clamp(1-(p.separation-max(deepest, 0))/(reuseShare*m.margin), 1e-3, 1)
		fromA, fromB, sum = fromA.AddScaled(p.fromA, weight), fromB.AddScaled(p.fromB, weight), sum+weight
	}
	return fromA.Scale(1 / sum), fromB.Scale(1 / sum)
}

func (t *batch) prepareFriction(lane int, m *manifold, a, b *body, h float64) {
	fromA, fromB := m.frictionCentre()
	for i := range m.count {
		t.points[i].lever[lane] = float32(m.points[i].fromA.Sub(fromA).Len())
	}
	t.friction[lane] = float32(math.Sqrt(a.friction * b.friction))

	u, v := m.normal.Basis()
	armA, armB := fromA.Cross(u), fromB.Cross(u)
	uu := invMassAlong(a, b, u) + t.slides[0].aim(lane, a, b, armA, armB)
	vv := invMassAlong(a, b, v) + t.slides[1].aim(lane, a, b, fromA.Cross(v), fromB.Cross(v))
	uv := armA.Dot(t.slides[1].turnA.at(lane).wide()) + armB.Dot(t.slides[1].turnB.at(lane).wide())
	if (a.locked|b.locked)&allAlong != 0 {
		uv += a.invMassBetween(u, v) + b.invMassBetween(u, v)
	}
	det := uu*vv - uv*uv
	t.slides[0].mass[lane], t.slides[1].mass[lane], t.coupling[lane] = float32(vv/det), float32(uu/det), float32(-uv/det)

	resistTurning := func(r *row, axis geom.Vec) {
		r.mass[lane], r.impulse[lane] = float32(1/r.aim(lane, a, b, axis, axis)), float32(m.torque.Dot(axis)*h)
	}
	t.rolling[lane] = float32(max(a.rolling, b.rolling) * min(a.rollRadius, b.rollRadius))
	if m.count > 1 || t.rolling[lane] > 0 {
		if !t.twists {
			t.twists, t.twist = true, row{}
		}
		if !t.rolled && t.rolling[lane] > 0 {
			t.rolled, t.rolls = true, [2]row{}
		}
		resistTurning(&t.twist, m.normal)
	}
	for i, tangent := range [...]geom.Vec{u, v} {
		t.tangents[i].set(lane, tangent)
		t.slides[i].impulse[lane] = float32(m.friction.Dot(tangent) * h)
		if t.rolling[lane] > 0 {
			resistTurning(&t.rolls[i], tangent)
		}
	}
}

// storeForces keeps the impulses for the next step's warm start and for the step's reports.
func (w *World) storeForces(_ *collider, from, to int) {
	s := &w.solver
	perSubstep, kept := s.trust/s.h, 1-s.trust
	for i := from; i < to; i++ {
		t := &s.batches[i]
		for lane, index := range t.links[:t.size] {
			s.fetchManifold(i+1, lane)
			m := s.links[index].manifold
			for j := range m.count {
				p := &m.points[j]
				p.meanForce = p.force*kept + t.points[j].total[lane]*perSubstep/float32(s.substeps)
				p.force = p.force*kept + t.points[j].impulse[lane]*perSubstep
			}
			var friction, torque vec
			if t.twists {
				torque = torque.addScaled(t.normal.at(lane), t.twist.impulse[lane]*perSubstep)
			}
			for j := range t.tangents {
				friction = friction.addScaled(t.tangents[j].at(lane), t.slides[j].impulse[lane]*perSubstep)
				if t.rolled {
					torque = torque.addScaled(t.tangents[j].at(lane), t.rolls[j].impulse[lane]*perSubstep)
				}
			}
			m.friction, m.torque = friction.wide().AddScaled(m.friction, float64(kept)), torque.wide().AddScaled(m.torque, float64(kept))
		}
	}
}
