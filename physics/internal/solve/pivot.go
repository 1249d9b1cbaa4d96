package solve

import (
	"cmp"
	"math"
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/physics/internal/rigid"
	"github.com/sunder/sunder/physics/internal/simd"
	"github.com/sunder/sunder/physics/internal/tuning"
)

// pivot is a body that swings about another.
type pivot struct {
	body, about *rigid.Body
	met         float64 // seconds into the step
	most        float64 // radians that it may turn after that
}

// stopPivots cuts short the move of each body that is swinging about something it has met. The normal
// of that contact can't follow it round, so it would turn through. It keeps its speed, and loses only time.
func (s *Solver) stopPivots() {
	s.pivots = s.pivots[:0]
	for i := range s.swept.All {
		s.notePivots(&s.links[i])
	}
	slices.SortStableFunc(s.pivots, func(x, y pivot) int { return cmp.Or(int(x.body.Slot-y.body.Slot), cmp.Compare(x.met, y.met)) })
	for _, first := range slices.CompactFunc(s.pivots, func(x, y pivot) bool { return x.body == y.body }) {
		s.stopPivot(first)
	}
}

func (s *Solver) notePivots(l *link) {
	a, b, m := s.bodies.At(l.bodies[0]), s.bodies.At(l.bodies[1]), l.manifold
	met, swingsA, swingsB := s.bodies.Dt, false, false
	for i := range m.Count {
		if p := &m.Points[i]; p.MeanForce > 0 {
			met = min(met, max(p.Separation, 0)/max(p.Approach(m, a, b), tuning.ImpactSpeed))
			swingsA, swingsB = swingsA || s.swings(a, p.FromA, m.Normal), swingsB || s.swings(b, p.FromB, m.Normal)
		}
	}
	if swingsA {
		s.pivots = append(s.pivots, pivot{a, b, met, float64(m.SmallAngle)})
	}
	if swingsB {
		s.pivots = append(s.pivots, pivot{b, a, met, float64(m.SmallAngle)})
	}
}

// swings reports whether a body turns against a contact at an arm. What rolls like a wheel or spins like a top does not.
func (s *Solver) swings(b *rigid.Body, arm, normal geom.Vec) bool {
	spin := s.Motions[b.Slot+1].Spin.Wide()
	return b.Kind == rigid.Dynamic && math.Abs(spin.Cross(arm).Dot(normal)) > spin.Len()*arm.Len()/2
}

// stopPivot chooses a pose between that of the meeting and the solver's, so the contacts allow it too.
func (s *Solver) stopPivot(p pivot) {
	b, m := p.body, &s.Motions[p.body.Slot+1]
	before := b.Spin.Scale(p.met)
	after := m.Turn.Wide().Sub(before)
	if after.Len() <= p.most {
		return
	}
	shared := m.Velocity.Wide().Lerp(s.Motions[p.about.Slot+1].Velocity.Wide(), b.InvMass/(b.InvMass+p.about.InvMass))
	carried, kept := b.Velocity.Scale(p.met).AddScaled(shared, s.bodies.Dt-p.met), p.most/after.Len()
	m.Shift, m.Turn = simd.Narrow(carried.Lerp(m.Shift.Wide(), kept)), simd.Narrow(before.AddScaled(after, kept))
}
