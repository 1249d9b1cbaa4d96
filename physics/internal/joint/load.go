package joint

// These carry a joint's impulses from step to step, and judge what it bore.

import (
	"github.com/sunder/sunder/internal/numeric/geom"
)

// impulses is all that a joint warm starts from.
type impulses struct {
	anchor, lock geom.Vec
	rows         [jointRows]float64
}

func (j *Joint) impulses() impulses {
	all := impulses{anchor: j.impulse, lock: j.lockImpulse}
	for i := range j.rows {
		all.rows[i] = j.rows[i].impulse
	}
	return all
}

// blend scales the joint's impulses and adds a share of others.
func (j *Joint) blend(scale float64, others impulses, share float64) {
	j.impulse = j.impulse.Scale(scale).AddScaled(others.anchor, share)
	j.lockImpulse = j.lockImpulse.Scale(scale).AddScaled(others.lock, share)
	for i := range j.rows {
		j.rows[i].impulse = float64(j.rows[i].impulse*scale) + float64(others.rows[i]*share)
	}
}

// ScaleForces changes the forces that the next step starts from.
func (j *Joint) ScaleForces(share float64) { j.blend(share, impulses{}, 0) }

// Force returns how hard the anchors were held together as the last step ended.
func (j *Joint) Force() float64 {
	if j.h == 0 {
		return 0
	}
	return j.impulse.Len() / j.h
}

// Load returns the mean force and torque on the second body over the last step in which it was awake.
func (j *Joint) Load() (force, torque geom.Vec) { return j.meanForce, j.meanTorque }

// begin readies a joint for a step. Its forces stay as they were, whatever the length of a substep.
func (j *Joint) begin(h float64) {
	if j.h > 0 && j.h != h {
		j.ScaleForces(h / j.h)
	}
	j.h, j.before, j.chained = h, j.impulses(), false
	j.load, j.twistLoad = geom.Vec{}, geom.Vec{}
}

// Finish lists those that bore too much, and keeps awake what a motor or a spring is moving.
// Trust is how far this step's forces replace the old ones.
func (s *Solver) Finish(trust float64) {
	for _, id := range s.Awake {
		j := s.joints.At(id)
		j.blend(trust, j.before, 1-trust)
		j.meanForce = j.meanForce.Lerp(j.load.Scale(1/s.joints.bodies.Dt), trust)
		j.meanTorque = j.meanTorque.Lerp(j.twistLoad.Scale(1/s.joints.bodies.Dt), trust)
		switch {
		case exceeds(j.meanForce, j.Def.BreakForce) || exceeds(j.meanTorque, j.Def.BreakTorque):
			s.Overloaded = append(s.Overloaded, j.ID)
		case j.motorRuns() || j.springMoves():
			j.ends[0].body.RestTime, j.ends[1].body.RestTime = 0, 0
		}
	}
}

func exceeds(load geom.Vec, limit float32) bool { return limit > 0 && load.Len() > float64(limit) }

// Reset drops all that the joint has borne.
func (j *Joint) Reset() {
	j.impulse, j.turning, j.meanForce, j.meanTorque = geom.Vec{}, turning{}, geom.Vec{}, geom.Vec{}
	if !geom.Finite(j.angle) {
		j.winding = winding{}
	}
}
