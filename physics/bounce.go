package physics

import "math"

// bounce is a point that was struck hard enough to rebound.
type bounce struct {
	batch   *batch
	row     *pointRow
	lane    int
	speed   float32 // to part at
	impulse float32 // kept out of the warm start, since it won't be needed again
}

// approach returns the speed at which a point was closing before the solver ran.
func (p *point) approach(m *manifold, a, b *body) float64 {
	return a.velocityAt(p.fromA).Sub(b.velocityAt(p.fromB)).Dot(m.normal)
}

// rebound gives the points that the substeps have stopped their share of the approach speed back.
func (w *World) rebound() {
	s := &w.solver
	s.bouncing = s.bouncing[:0]
	for i := range s.batches {
		t := &s.batches[i]
		for lane, index := range t.links[:t.size] {
			l := &s.links[index]
			if !l.struck {
				continue
			}
			a, b, m := w.bodies.at(l.bodies[0]), w.bodies.at(l.bodies[1]), l.manifold
			if a.restitution == 0 && b.restitution == 0 {
				continue
			}
			for j := range m.count {
				if speed := m.points[j].approach(m, a, b); speed > impactSpeed && t.points[j].total[lane] > 0 {
					parting := float32(w.partingSpeed(l, speed, max(a.restitution, b.restitution)))
					s.bouncing = append(s.bouncing, bounce{batch: t, row: &t.points[j], lane: lane, speed: parting})
				}
			}
		}
	}
	for range bouncePasses {
		for i := range s.bouncing {
			s.bouncing[i].solve(s.motions)
			s.applyLocks()
		}
	}
}

// partingSpeed returns the speed at which a point must leave, if it was closing at approach when the step began.
// Without the speed that it gained on the way, each bounce would lose up to a step's worth of fall.
func (w *World) partingSpeed(l *link, approach, restitution float64) float64 {
	a, b, normal := &w.solver.motions[l.a], &w.solver.motions[l.b], l.manifold.normal
	pull := w.gravity.Dot(normal) * float64(a.weight-b.weight)
	fallen := a.shift.sub(b.shift).wide().Dot(normal)
	// The solver's velocities are those of the middle of the last substep.
	lag := pull * float64(w.solver.h) / 2
	approach += lag
	return restitution*math.Sqrt(max(0, approach*approach+2*pull*fallen)) + lag
}

func (e *bounce) solve(motions []motion) {
	t, r, lane := e.batch, e.row, e.lane
	a, b, normal := &motions[t.a[lane]], &motions[t.b[lane]], t.normal.at(lane)
	speed := b.velocity.sub(a.velocity).dot(normal) + r.rate(lane, a.spin, b.spin)
	impulse := max(r.mass[lane]*(e.speed-speed), -e.impulse)
	e.impulse += impulse
	r.total[lane] += impulse
	t.apply(lane, a, b, vec{}.addScaled(normal, impulse),
		a.spin.addScaled(r.turnA.at(lane), -impulse), b.spin.addScaled(r.turnB.at(lane), impulse))
}
