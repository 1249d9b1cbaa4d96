package joint

import (
	"math"

	"github.com/sunder/sunder/physics/internal/tuning"
)

// Motor drives a hinge, a slider or a distance joint.
type Motor struct {
	Speed, MaxForce float32
	Servo           bool
	Target          float32
}

const (
	brakingShare = 0.5  // of its force that a servo plans to stop with; the rest is left for its load
	closingShare = 0.25 // of the way to its target that a servo goes in a substep, at most
	arrived      = 1e-4 // m or rad from a limit or a target
)

// SetMotor changes the motor to one that suits the joint.
func (j *Joint) SetMotor(motor Motor) {
	j.Def.Motor = motor
	if motor.MaxForce == 0 {
		j.rows[motorRow] = jointRow{}
	}
	if !j.Def.hasAngle() {
		j.winding = winding{}
	}
}

// heading is positive if a motor drives forwards. For a servo it is the way that is left to go.
func (j *Joint) heading() float64 {
	if j.Def.Motor.Servo {
		return float64(j.Def.Motor.Target) - j.position
	}
	return float64(j.Def.Motor.Speed)
}

// motorSpeed returns the speed that a motor aims for. It stops at a limit, as a strong motor would stretch the limit's spring.
func (j *Joint) motorSpeed(soft jointSpring, h float64) float64 {
	speed := math.Abs(float64(j.Def.Motor.Speed))
	if j.Def.Motor.Servo {
		speed = j.servoSpeed(h)
	}
	most, room := float64(tuning.MaxSpeed), j.roomAhead()
	if j.Def.Kind == Hinge {
		most = 2 * tuning.MaxSpin // each body may spin its own way
	}
	if room > 0 {
		most = min(most, room/h)
	} else {
		most = max(room*soft.biasRate, -maxJointTurn)
	}
	return float64(math.Copysign(1, j.heading()) * min(speed, most))
}

// servoSpeed returns the highest speed from which a servo can stop at its target.
func (j *Joint) servoSpeed(h float64) float64 {
	motor, way := j.Def.Motor, math.Abs(j.heading())
	braking := brakingShare * float64(motor.MaxForce) / j.inertia
	speed := min(math.Sqrt(2*braking*way), closingShare*way/h)
	if motor.Speed > 0 {
		speed = min(speed, float64(motor.Speed))
	}
	return speed
}

// roomAhead returns how far a motor may go before it meets a limit.
func (j *Joint) roomAhead() float64 {
	limit, heading := &j.rows[highRow], j.heading()
	if heading < 0 {
		limit = &j.rows[lowRow]
	}
	if limit.mass == 0 || heading == 0 {
		return math.Inf(1)
	}
	return limit.room
}

// motorRuns reports whether a motor is keeping up its speed, however low. One that has stalled, or reached a limit or its target, may sleep.
func (j *Joint) motorRuns() bool {
	motor, heading := j.Def.Motor, j.heading()
	if heading == 0 || motor.Servo && math.Abs(heading) <= arrived {
		return false
	}
	return j.roomAhead() > arrived && math.Abs(j.rows[motorRow].impulse) < 0.99*float64(motor.MaxForce)*j.h
}
