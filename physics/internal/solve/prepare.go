package solve

import (
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/physics/internal/collide"
	"github.com/sunder/sunder/physics/internal/rigid"
	"github.com/sunder/sunder/physics/internal/simd"
	"github.com/sunder/sunder/physics/internal/tuning"
)

func (s *Solver) prepareBatches(_, from, to int) {
	for i := from; i < to; i++ {
		t := &s.batches[i]
		t.size = copy(t.links[:], s.order[s.starts[i]:s.starts[i+1]])
		t.empty(int(s.links[t.links[t.size-1]].count)) // the last lane has the most
		for lane, index := range t.links[:t.size] {
			s.fetchManifold(i+1, lane)
			l := &s.links[index]
			a, b := s.bodies.At(l.bodies[0]), s.bodies.At(l.bodies[1])
			soft := s.stiffness[0]
			if a.Kind != rigid.Dynamic || b.Kind != rigid.Dynamic {
				soft = s.stiffness[1]
			}
			t.a[lane], t.b[lane], t.counts[lane] = l.a, l.b, int32(l.manifold.Count)
			if a.Kind == rigid.Dynamic {
				t.outA[lane] = l.a
			}
			if b.Kind == rigid.Dynamic {
				t.outB[lane] = l.b
			}
			t.invMassA[lane], t.invMassB[lane] = float32(a.InvMass), float32(b.InvMass)
			t.softness.biasRate[lane], t.softness.massScale[lane], t.softness.impulseScale[lane] = soft.biasRate, soft.massScale, soft.impulseScale
			t.preparePoints(lane, l, a, b, s.h)
			friction, restitution := s.contacts.Coefficients(l.contact, a, b)
			t.friction[lane] = float32(friction)
			if l.spinSwept {
				s.swept.Mark(int(index))
			}
			if l.struck {
				s.struck.Mark(int(index))
				if restitution > 0 {
					s.springy.Mark(i*width + lane)
				}
			}
			t.prepareFriction(lane, l.manifold, a, b, float64(s.h))
		}
	}
}

// aim sets a row's Jacobian and returns how much its rate changes for each unit of impulse.
func (r *row) aim(lane int, a, b *rigid.Body, armA, armB geom.Vec) float64 {
	turnA, turnB := a.InvInertia.Apply(armA), b.InvInertia.Apply(armB)
	r.armA.set(lane, armA)
	r.armB.set(lane, armB)
	r.turnA.set(lane, turnA)
	r.turnB.set(lane, turnB)
	return armA.Dot(turnA) + armB.Dot(turnB)
}

// invMassAlong returns the speed at which a unit impulse along a direction parts two bodies' centres.
func invMassAlong(a, b *rigid.Body, direction geom.Vec) float64 {
	if (a.Locked|b.Locked)&rigid.AllAlong == 0 {
		return a.InvMass + b.InvMass
	}
	return a.InvMassBetween(direction, direction) + b.InvMassBetween(direction, direction)
}

func (t *batch) preparePoints(lane int, l *link, a, b *rigid.Body, h float32) {
	m := l.manifold
	t.normal.set(lane, m.Normal)
	invMass := invMassAlong(a, b, m.Normal)
	t.invMass[lane] = float32(invMass)
	for i := range m.Count {
		p, r := &m.Points[i], &t.points[i]
		r.mass[lane] = float32(1 / (invMass + r.aim(lane, a, b, p.FromA.Cross(m.Normal), p.FromB.Cross(m.Normal))))
		r.separation[lane], r.gap[lane] = float32(p.Separation), float32(p.Separation)
		r.impulse[lane] = p.Force * h
		// One pass would not take back all the speed that pushing out of the ground gives.
		sunk := p.Separation < -m.Margin && (a.Kind == rigid.Static || b.Kind == rigid.Static)
		l.struck = l.struck || p.Approach(m, a, b) > tuning.ImpactSpeed
		if m.Count > 1 && (sunk || l.struck || l.pinched) {
			t.repeats[lane], t.mostRepeats = tuning.ImpactPasses-1, tuning.ImpactPasses-1
		}
	}
}

func (t *batch) prepareFriction(lane int, m *collide.Manifold, a, b *rigid.Body, h float64) {
	fromA, fromB := m.FrictionCentre()
	for i := range m.Count {
		t.points[i].lever[lane] = float32(m.Points[i].FromA.Sub(fromA).Len())
	}

	u, v := m.Normal.Basis()
	armA, armB := fromA.Cross(u), fromB.Cross(u)
	uu := invMassAlong(a, b, u) + t.slides[0].aim(lane, a, b, armA, armB)
	vv := invMassAlong(a, b, v) + t.slides[1].aim(lane, a, b, fromA.Cross(v), fromB.Cross(v))
	uv := armA.Dot(t.slides[1].turnA.at(lane).Wide()) + armB.Dot(t.slides[1].turnB.at(lane).Wide())
	if (a.Locked|b.Locked)&rigid.AllAlong != 0 {
		uv += a.InvMassBetween(u, v) + b.InvMassBetween(u, v)
	}
	det := float64(uu*vv) - float64(uv*uv)
	t.slides[0].mass[lane], t.slides[1].mass[lane], t.coupling[lane] = float32(vv/det), float32(uu/det), float32(-uv/det)

	resistTurning := func(r *row, axis geom.Vec) {
		r.mass[lane], r.impulse[lane] = float32(1/r.aim(lane, a, b, axis, axis)), float32(m.Torque.Dot(axis)*h)
	}
	t.rolling[lane] = float32(max(a.Rolling, b.Rolling) * min(a.RollRadius, b.RollRadius))
	if m.Count > 1 || t.rolling[lane] > 0 {
		if !t.twists {
			t.twists, t.twist = true, row{}
		}
		if !t.rolled && t.rolling[lane] > 0 {
			t.rolled, t.rolls = true, [2]row{}
		}
		resistTurning(&t.twist, m.Normal)
	}
	for i, tangent := range [...]geom.Vec{u, v} {
		t.tangents[i].set(lane, tangent)
		t.slides[i].impulse[lane] = float32(m.Friction.Dot(tangent) * h)
		if t.rolling[lane] > 0 {
			resistTurning(&t.rolls[i], tangent)
		}
	}
}

// storeForces keeps the impulses for the next step's warm start and for the step's reports.
func (s *Solver) storeForces(_, from, to int) {
	perSubstep, kept := s.trust/s.h, 1-s.trust
	for i := from; i < to; i++ {
		t := &s.batches[i]
		for lane, index := range t.links[:t.size] {
			s.fetchManifold(i+1, lane)
			m := s.links[index].manifold
			for j := range m.Count {
				p := &m.Points[j]
				p.MeanForce = float32(p.Force*kept) + t.points[j].total[lane]*perSubstep/float32(s.substeps)
				p.Force = float32(p.Force*kept) + float32(t.points[j].impulse[lane]*perSubstep)
			}
			var friction, torque simd.Vec
			if t.twists {
				torque = torque.AddScaled(t.normal.at(lane), t.twist.impulse[lane]*perSubstep)
			}
			for j := range t.tangents {
				friction = friction.AddScaled(t.tangents[j].at(lane), t.slides[j].impulse[lane]*perSubstep)
				if t.rolled {
					torque = torque.AddScaled(t.tangents[j].at(lane), t.rolls[j].impulse[lane]*perSubstep)
				}
			}
			m.Friction, m.Torque = friction.Wide().AddScaled(m.Friction, float64(kept)), torque.Wide().AddScaled(m.Torque, float64(kept))
		}
	}
}

func (s *Solver) fetchManifold(batch, lane int) {
	if at := int(s.starts[batch]) + lane; at < len(s.order) {
		simd.Prefetch(s.links[s.order[at]].manifold)
	}
}
