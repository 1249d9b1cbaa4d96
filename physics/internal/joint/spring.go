package joint

import (
	"math"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/internal/numeric/geom"
)

// Spring draws a joint to a rest angle or distance, unless it is zero.
type Spring struct{ Frequency, Damping, Rest float32 }

// springRow is a spring's unless the joint is a ball. That has a cone there, and keeps its spring where the others keep their lock.
const springRow = coneRow

// springSlack is the swing or the way to go, in metres or radians, with which a spring lets its bodies sleep.
const springSlack = 5e-3

func (s Spring) valid() bool {
	const most = 1e6
	return s.Frequency >= 1.0/most && s.Frequency <= most && s.Damping >= 0 && s.Damping <= most && s.Rest >= -most && s.Rest <= most
}

func (s Spring) omega() float64 { return float64(2 * math.Pi * float64(s.Frequency)) }

// soften returns the spring as a soft constraint on some share of the inertia that it is tuned to.
// An implicit step, which is stable at any frequency, damps by h·omega. That counts towards the damping that was asked for.
func (s Spring) soften(h, share float64) jointSpring {
	omega := s.omega()
	damped := max(2*float64(s.Damping), h*omega)
	stiff := float64(h * omega * damped / share)
	return jointSpring{omega / damped, stiff / (1 + stiff), 1 / (1 + stiff)}
}

// springImpulse is [Joint.wanted] for a spring's row. The pass that relaxes leaves it alone, since its pull is no error to take back.
func (j *Joint) springImpulse(impulse, rate float64, pass jointSpring, h float64) float64 {
	if pass == noSpring {
		return impulse
	}
	mass := j.rows[springRow].mass
	soft := j.Def.Spring.soften(h, mass/j.inertia)
	stretch := j.position - float64(j.Def.Spring.Rest)
	return float64(impulse*(1-soft.impulseScale)) - float64(mass*soft.massScale*(rate+float64(stretch*soft.biasRate)))
}

// ballStretch returns the rotation vector, in A's frame, that takes a ball's rest pose to its present one.
func (s Spring) ballStretch(relative geom.Quat) geom.Vec {
	half := float64(float64(s.Rest) / 2)
	away := relative.Mul(geom.Quat{V: geom.V(-fmath.Sin(half), 0, 0), W: fmath.Cos(half)})
	angle := 2 * fmath.Atan2(away.V.Len(), math.Abs(away.W))
	return away.V.Unit().Scale(math.Copysign(angle, away.W))
}

func (j *Joint) solveBallSpring(h float64) {
	soft := j.Def.Spring.soften(h, 1)
	rate := j.turnRate(noSpring).AddScaled(j.lockError, soft.biasRate)
	change := j.lockMass.Apply(rate).Scale(-soft.massScale).AddScaled(j.lockImpulse, -soft.impulseScale)
	j.lockImpulse = j.lockImpulse.Add(change)
	j.turn(change)
}

// springMoves reports whether a spring is on its way. A slow one would otherwise fall asleep short of its rest.
func (j *Joint) springMoves() bool {
	if j.Def.Spring.Frequency == 0 {
		return false
	}
	least := springSlack * j.Def.Spring.omega()
	if j.Def.Kind.slides() {
		return math.Abs(j.slideRate()) > least
	}
	return j.turnRate(noSpring).Len() > least
}
