package solve

import (
	"math"

	"github.com/sunder/sunder/physics/internal/rigid"
	"github.com/sunder/sunder/physics/internal/simd"
	"github.com/sunder/sunder/physics/internal/tuning"
)

// bounce is a point that was struck hard enough to rebound.
type bounce struct {
	batch   *batch
	row     *pointRow
	lane    int
	speed   float32 // to part at
	impulse float32 // kept out of the warm start, since it won't be needed again
}

// rebound gives the points that the substeps have stopped their share of the approach speed back.
func (s *Solver) rebound() {
	s.bouncing = s.bouncing[:0]
	for at := range s.springy.All {
		t, lane := &s.batches[at/width], at%width
		l := &s.links[t.links[lane]]
		a, b, m := s.bodies.At(l.bodies[0]), s.bodies.At(l.bodies[1]), l.manifold
		_, restitution := s.contacts.Coefficients(l.contact, a, b)
		for j := range m.Count {
			if speed := m.Points[j].Approach(m, a, b); speed > tuning.ImpactSpeed && t.points[j].total[lane] > 0 {
				parting := float32(s.partingSpeed(l, speed, restitution))
				s.bouncing = append(s.bouncing, bounce{batch: t, row: &t.points[j], lane: lane, speed: parting})
			}
		}
	}
	for range tuning.BouncePasses {
		for i := range s.bouncing {
			s.bouncing[i].solve(s.Motions)
			s.applyLocks()
		}
	}
}

// partingSpeed returns the speed at which a point must leave, if it was closing at approach when the step began.
// Without the speed that it gained on the way, each bounce would lose up to a step's worth of fall.
func (s *Solver) partingSpeed(l *link, approach, restitution float64) float64 {
	a, b, normal := &s.Motions[l.a], &s.Motions[l.b], l.manifold.Normal
	pull := float64(s.bodies.Gravity.Dot(normal) * float64(a.Weight-b.Weight))
	fallen := a.Shift.Sub(b.Shift).Wide().Dot(normal)
	// The solver's velocities are those of the middle of the last substep.
	lag := float64(pull * float64(s.h) / 2)
	approach += lag
	return float64(restitution*math.Sqrt(max(0, float64(approach*approach)+float64(2*pull*fallen)))) + lag
}

func (e *bounce) solve(motions []rigid.Motion) {
	t, r, lane := e.batch, e.row, e.lane
	a, b, normal := &motions[t.a[lane]], &motions[t.b[lane]], t.normal.at(lane)
	speed := b.Velocity.Sub(a.Velocity).Dot(normal) + r.rate(lane, a.Spin, b.Spin)
	impulse := max(r.mass[lane]*(e.speed-speed), -e.impulse)
	e.impulse += impulse
	r.total[lane] += impulse
	t.apply(lane, a, b, simd.Vec{}.AddScaled(normal, impulse),
		a.Spin.AddScaled(r.turnA.at(lane), -impulse), b.Spin.AddScaled(r.turnB.at(lane), impulse))
}
