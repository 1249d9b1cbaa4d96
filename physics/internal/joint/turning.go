package joint

import (
	"math"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/internal/numeric/geom"
)

// The rows of a joint. Friction takes three, of which a hinge or a slider uses the first.
const (
	frictionRow = 0
	motorRow    = iota + 2
	coneRow
	lowRow
	highRow
	jointRows
)

// opposed is the least that one plus the cosine between the axes may be. Twist has no meaning
// when they are opposed, so near there its turns aren't counted and its gradient is kept bounded.
const opposed = 0.1

// leastGive keeps an inertia finite when rounding has left a joint no way to move.
const leastGive = 1e-30

// jointRow resists turning about one axis, or with none a slider's travel. One with no mass is not in use.
type jointRow struct {
	axis    geom.Vec
	mass    float64
	room    float64 // the angle or distance that is left before a limit
	impulse float64
}

// turning is the part of a joint that resists rotation. Each angular impulse comes with the
// one at the anchor that keeps it closed, so that it meets the inertia about the anchor, not the centre.
type turning struct {
	carry geom.Mat `state:"scratch"` // the impulse at the anchor for each unit of angular impulse
	rows  [jointRows]jointRow

	// A weld or a slider locks all three axes, and a hinge two.
	lockImpulse geom.Vec
	lockMass    geom.Mat `state:"scratch"`
	lockError   geom.Vec `state:"scratch"`
}

// torque returns the whole angular impulse on B.
func (t *turning) torque() geom.Vec {
	sum := t.lockImpulse
	for i := range t.rows {
		sum = sum.AddScaled(t.rows[i].axis, t.rows[i].impulse)
	}
	return sum
}

func (j *Joint) resistsTurning() bool {
	if j.Def.Kind != Ball {
		return j.Def.Kind != Distance
	}
	return j.Def.Cone > 0 || j.Def.Twist != Range{} || j.Def.Friction > 0 || j.Def.Spring.Frequency > 0
}

// opening returns how fast the anchors close for each unit of angular impulse.
func (j *Joint) opening() geom.Mat {
	return geom.Skew(j.arms[0]).Mul(j.ends[0].invInertia).Add(geom.Skew(j.arms[1]).Mul(j.ends[1].invInertia))
}

func (j *Joint) locateTurning() {
	a, b, opening := j.ends[0], j.ends[1], j.opening()
	j.carry = j.anchorMass(j.yield).Mul(opening)
	yield := a.invInertia.Add(b.invInertia).Add(opening.Transposed().Mul(j.carry).Scale(-1))
	aim := func(row int, axis geom.Vec, room float64) {
		r := &j.rows[row]
		r.axis, r.room, r.mass = axis, room, 0
		if give := axis.Dot(yield.Apply(axis)); give > 0 {
			r.mass = 1 / give
		}
	}

	frameA, frameB := a.rotation.Mul(j.frames[0].Rotation), b.rotation.Mul(j.frames[1].Rotation)
	relative := frameA.Inverse().Mul(frameB)
	axisA, axisB := frameA.Rotate(geom.V(1, 0, 0)), frameB.Rotate(geom.V(1, 0, 0))
	swing, cosine := axisA.Cross(axisB), axisA.Dot(axisB)
	switch j.Def.Kind {
	case Weld, Slider:
		j.lockMass, j.lockError = yield.Inverse(), frameA.Rotate(relative.V.Scale(math.Copysign(2, relative.W)))
		return
	case Hinge:
		j.lockMass, j.lockError = inverseAcross(yield, axisA), swing
		j.lockImpulse = j.lockImpulse.AddScaled(axisA, -j.lockImpulse.Dot(axisA))
		if j.Def.Motor.MaxForce > 0 {
			aim(motorRow, axisB, 0)
		}
		if j.Def.Spring.Frequency > 0 {
			aim(springRow, axisB, 0)
		}
		if j.Def.seeks() {
			free := yield.Apply(axisA)
			j.inertia = 1 / max(axisA.Dot(free)-free.Dot(j.lockMass.Apply(free)), leastGive)
		}
	case Ball:
		if j.Def.Spring.Frequency > 0 {
			j.lockMass, j.lockError = yield.Inverse(), frameA.Rotate(j.Def.Spring.ballStretch(relative))
		}
		if j.Def.Friction > 0 {
			aim(frictionRow+1, frameB.Rotate(geom.V(0, 1, 0)), 0)
			aim(frictionRow+2, frameB.Rotate(geom.V(0, 0, 1)), 0)
		}
		if j.Def.Cone > 0 {
			sine := swing.Len()
			aim(coneRow, swing.Scale(-1/max(sine, 1e-9)), float64(j.Def.Cone)-fmath.Atan2(sine, cosine))
		}
	}
	if j.Def.Friction > 0 {
		aim(frictionRow, axisB, 0)
	}
	if j.Def.hasAngle() {
		j.counting = j.counting && 1+cosine > opposed
		j.wind(2*fmath.Atan2(relative.V.X, relative.W), j.Def.Twist)
		j.position = j.angle
	}
	if low, high := float64(j.Def.Twist.Low), float64(j.Def.Twist.High); j.Def.Twist != (Range{}) {
		gradient := axisA.Add(axisB).Scale(1 / max(1+cosine, opposed))
		aim(lowRow, gradient, j.angle-low)
		aim(highRow, gradient.Neg(), high-j.angle)
	}
}

// turnRate returns how fast B would turn against A once the anchor had stopped slipping.
func (j *Joint) turnRate(soft jointSpring) geom.Vec {
	return j.ends[1].motion.Spin.Wide().Sub(j.ends[0].motion.Spin.Wide()).Add(j.carry.ApplyTransposed(j.slip(soft)))
}

func (j *Joint) turn(torque geom.Vec) {
	impulse := j.carry.Apply(torque)
	j.impulse = j.impulse.Add(impulse)
	j.apply(impulse, torque)
}

// lockRate returns the turn rate, plus the speed at which a spring would undo the error about the locked axes.
func (j *Joint) lockRate(soft jointSpring) geom.Vec {
	return j.turnRate(soft).Add(j.lockError.Scale(soft.biasRate).Capped(maxJointTurn))
}

func (j *Joint) solveTurning(soft jointSpring, h float64) {
	switch j.Def.Kind {
	case Distance:
	case Ball:
		if j.Def.Spring.Frequency > 0 && soft != noSpring {
			j.solveBallSpring(h)
		}
	default:
		change := j.lockMass.Apply(j.lockRate(soft)).Scale(-soft.massScale).AddScaled(j.lockImpulse, -soft.impulseScale)
		j.lockImpulse = j.lockImpulse.Add(change)
		j.turn(change)
	}
	if j.Def.Kind.slides() {
		j.solveSliding(soft, h)
		return
	}
	for i := range j.rows {
		r := &j.rows[i]
		if r.mass == 0 {
			r.impulse = 0
			continue
		}
		// The rate has no spring in it. A loaded anchor is always a little stretched, and a row that took its pull for movement would creep.
		if total := j.wanted(i, r.impulse, r.axis.Dot(j.turnRate(noSpring)), soft, h); total != r.impulse {
			j.turn(r.axis.Scale(total - r.impulse))
			r.impulse = total
		}
	}
}

// wanted returns the whole impulse that a row should have, given the one that it has and its rate.
func (j *Joint) wanted(row int, impulse, rate float64, soft jointSpring, h float64) float64 {
	switch r := &j.rows[row]; {
	case row < motorRow:
		grip := float64(j.Def.Friction) * h
		return geom.Clamp(impulse-float64(r.mass*rate), -grip, grip)
	case row == motorRow:
		most := float64(j.Def.Motor.MaxForce) * h
		return geom.Clamp(impulse-float64(r.mass*(rate-j.motorSpeed(soft, h))), -most, most)
	case row == springRow && j.Def.Kind != Ball:
		return j.springImpulse(impulse, rate, soft, h)
	case r.room > 0:
		return max(impulse-float64(r.mass*(rate+r.room/h)), 0)
	default:
		return max(float64(impulse*(1-soft.impulseScale))-float64(r.mass*soft.massScale*(rate+max(r.room*soft.biasRate, -maxJointTurn))), 0)
	}
}
