package joint

import (
	"cmp"

	"github.com/sunder/sunder/internal/numeric/geom"
)

// sliding is the part of a slider that acts along its axis. Each impulse along it comes with those
// across and about it that keep the other five ways shut, so that it meets the true inertia of the pair.
type sliding struct {
	axis        geom.Vec
	push, twist geom.Vec // at the anchor, and angular, for each unit along the axis
}

// openAxis frees the anchors along the axis and returns how far B's has gone. It comes before anything uses the arms.
func (j *Joint) openAxis() (travel float64) {
	j.axis = j.ends[0].rotation.Mul(j.frames[0].Rotation).Rotate(geom.V(1, 0, 0))
	travel = j.gap.Dot(j.axis)
	j.arms[0], j.gap = j.arms[0].AddScaled(j.axis, travel), j.gap.AddScaled(j.axis, -travel)
	j.impulse = j.impulse.AddScaled(j.axis, j.axialImpulse()-j.impulse.Dot(j.axis))
	return travel
}

func (j *Joint) axialImpulse() (sum float64) {
	for i := range j.rows {
		sum += j.rows[i].impulse
	}
	return sum
}

// anchorMass inverts a yield of the anchors in the directions that the joint holds them in.
func (j *Joint) anchorMass(yield geom.Mat) geom.Mat {
	switch j.Def.Kind {
	case Slider:
		return inverseAcross(yield, j.axis)
	case Distance:
		return geom.Mat{}
	default:
		return yield.Inverse()
	}
}

// inverseAcross inverts a matrix within the plane at right angles to a unit axis.
func inverseAcross(m geom.Mat, axis geom.Vec) geom.Mat {
	along := geom.Outer(axis, axis)
	across := geom.Diagonal(1, 1, 1).Add(along.Scale(-1))
	return across.Mul(across.Mul(m).Mul(across).Add(along.Scale(m.Trace())).Inverse())
}

// locateSliding comes after the turning is located.
func (j *Joint) locateSliding(travel float64) {
	opening := j.opening()
	mass := j.anchorMass(j.yield)
	j.push = j.axis.Sub(mass.Apply(j.yield.Apply(j.axis)))
	j.twist = j.lockMass.Apply(opening.ApplyTransposed(j.push))
	give := j.axis.Dot(j.yield.Apply(j.push.Add(j.carry.Apply(j.twist))).Sub(opening.Apply(j.twist)))
	j.aimAlong(travel, give)
}

// locateDistance makes the joint a slider whose axis runs between its anchors, and which shuts none of the other ways.
func (j *Joint) locateDistance() {
	j.axis = cmp.Or(j.gap.Unit(), geom.V(1, 0, 0))
	j.push, j.impulse = j.axis, j.axis.Scale(j.axialImpulse())
	j.aimAlong(j.gap.Len(), j.axis.Dot(j.yield.Apply(j.axis)))
}

// aimAlong readies the rows, given the speed along the axis for each unit of impulse.
func (j *Joint) aimAlong(travel, give float64) {
	j.position, j.inertia = travel, 1/max(give, leastGive)
	if !(give > 0) {
		return
	}
	if j.Def.Spring.Frequency > 0 {
		j.rows[springRow].mass = 1 / give
	}
	if j.Def.Friction > 0 {
		j.rows[frictionRow].mass = 1 / give
	}
	if j.Def.Motor.MaxForce > 0 {
		j.rows[motorRow].mass = 1 / give
	}
	if limits := j.Def.Travel; limits != (Range{}) {
		j.rows[lowRow].mass, j.rows[lowRow].room = 1/give, travel-float64(limits.Low)
		j.rows[highRow].mass, j.rows[highRow].room = 1/give, float64(limits.High)-travel
	}
}

func (j *Joint) slideRate() float64 {
	return j.push.Dot(j.slip(noSpring)) + j.twist.Dot(j.lockRate(noSpring))
}

func (j *Joint) solveSliding(soft jointSpring, h float64) {
	for i := range j.rows {
		r := &j.rows[i]
		if r.mass == 0 {
			continue
		}
		// A row's impulse is kept along the axis, but the high limit pushes against it.
		sign := 1.0
		if i == highRow {
			sign = -1
		}
		rate := j.slideRate()
		change := float64(sign*j.wanted(i, sign*r.impulse, sign*rate, soft, h)) - r.impulse
		r.impulse += change
		j.impulse = j.impulse.AddScaled(j.push, change)
		j.apply(j.push.Scale(change), geom.Vec{})
		j.lockImpulse = j.lockImpulse.AddScaled(j.twist, change)
		j.turn(j.twist.Scale(change))
	}
}
