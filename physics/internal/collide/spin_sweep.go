package collide

// A sweep follows a straight line and takes turning as small. A thin body that spins fast
// is instead followed through the step in slices, each short enough to be swept.

import (
	"math"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/physics/internal/rigid"
	"github.com/sunder/sunder/physics/internal/tuning"
)

// The least and the most that a body turns in one slice, or in one step about what it has met, in radians.
const (
	leastSmallAngle = 0.03
	MostSmallAngle  = 0.2
)

// spinScratch is the memory for following a pair.
type spinScratch struct {
	posed [2]rigid.Body
	trial Cache
}

// sliceCount returns how many slices a step must be cut into, so that the pair can't turn through each other.
func (p *Pair) sliceCount(swing, dt float64) int {
	if swing <= p.PartA.Inner+p.PartB.Inner {
		return 1
	}
	return max(1, int(math.Ceil(max(p.A.Spin.Len(), p.B.Spin.Len())*dt/p.smallAngle())))
}

// smallAngle returns a turn whose arc strays from its tangent by well under the thickness of the pair.
func (p *Pair) smallAngle() float64 {
	arm := p.swing(1) / max(p.A.Spin.Len(), p.B.Spin.Len())
	return geom.Clamp(math.Sqrt((p.PartA.Inner+p.PartB.Inner)/(2*arm)), leastSmallAngle, MostSmallAngle)
}

// sweepSpin makes the manifolds that hold now, and those of the first blow that the pair is headed for.
func (c *Cache) sweepSpin(k *Collider, p *Pair, dt float64, slices int) {
	slice := dt / float64(slices)
	c.sweepSlice(k, p, slice)
	held, struck := c.Manifolds[:0], false
	for i := range c.Manifolds {
		m := &c.Manifolds[i]
		if gap, blow := m.outlook(p, slice); gap < m.Margin {
			held, struck = append(held, *m), struck || blow
		}
	}
	c.Manifolds = held

	later, trial := Pair{&k.posed[0], &k.posed[1], p.PartA, p.PartB}, &k.trial
	trial.OnSurface, trial.Axis, trial.feature = c.OnSurface, c.Axis, c.feature
	for i := c.clearSlices(k, p, slice, slices); i < slices && !struck; i += trial.clearSlices(k, &later, slice, slices) {
		delay := float64(float64(i) * slice)
		later.A.Coast(p.A, delay)
		later.B.Coast(p.B, delay)
		trial.Manifolds = trial.Manifolds[:0]
		trial.sweepSlice(k, &later, slice)
		for j := range trial.Manifolds {
			m := &trial.Manifolds[j]
			gap, blow := m.outlook(&later, slice)
			// Even a slow meeting would take a rod right through something small.
			nudge := gap < 0 && !c.Touching() && (p.A.IsRod() || p.B.IsRod())
			if (blow || nudge) && len(c.Manifolds) < tuning.MaxManifolds {
				m.foresee(&later, delay)
				*c.addManifold(k), struck = *m, struck || blow
			}
		}
	}
	for i := range c.Manifolds {
		c.Manifolds[i].SmallAngle = float32(p.smallAngle())
	}
}

func (c *Cache) sweepSlice(k *Collider, p *Pair, slice float64) {
	centre, rotation := p.pose()
	k.begin(p.PartA, p.PartB, centre, rotation, p.margin(), c.Axis)
	c.meet(k, p, slice, true)
}

// clearSlices returns how many slices on, up to most, a pair that has just been swept might next meet.
func (c *Cache) clearSlices(k *Collider, p *Pair, slice float64, most int) int {
	if c.OnSurface || len(k.found) > 0 {
		return 1
	}
	closing := float64(p.B.Velocity.Sub(p.A.Velocity).Len()*slice) + p.swing(slice)
	return max(1, int(geom.Clamp((k.gap-k.margin)/closing, 1, float64(most)))) // even if it is NaN
}

// outlook locates a manifold. It returns its least separation now, and whether a point will have been struck after some time.
func (m *Manifold) outlook(p *Pair, time float64) (gap float64, blow bool) {
	m.Locate(p.A, p.B)
	gap = tuning.Unlimited
	for i := range m.Count {
		point := &m.Points[i]
		approach := point.Approach(m, p.A, p.B)
		left := point.Separation - float64(max(approach, 0)*time)
		gap, blow = min(gap, left), blow || left < 0 && approach > tuning.ImpactSpeed
	}
	return gap, blow
}

// foresee takes a manifold that was located after a delay back to the start of the step. It keeps
// its normal and its arms, and its gaps become those that its present speeds would close in that time.
func (m *Manifold) foresee(p *Pair, delay float64) {
	for i := range m.Count {
		point := &m.Points[i]
		point.Separation = max(point.Separation, 0) + float64(math.Abs(point.Approach(m, p.A, p.B))*delay)
	}
	m.Arrival += delay
	m.Foreseen = true
}
