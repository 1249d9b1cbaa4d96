// Package joint owns the joints between bodies, and solves them within the substeps of package solve.
//
// A [Set] is what lasts from step to step, and a [Solver] is the memory for one step.
package joint

import (
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/physics/internal/pool"
)

// Kind says how a joint lets its bodies move.
type Kind uint8

// The kinds of joint.
const (
	Ball Kind = iota
	Hinge
	Weld
	Slider
)

// Def is what a joint is made from. Package physics describes the fields.
type Def struct {
	Kind                              Kind
	Frames                            [2]Frame
	Twist, Travel                     Range
	Motor                             Motor
	Cone, Angle                       float32
	Friction, BreakForce, BreakTorque float32
	Collide                           bool
}

// Frame is one end of a joint, in the coordinates of its body's shape.
type Frame struct {
	Anchor   mgl32.Vec3
	Rotation mgl32.Quat
}

// Range bounds an angle or a distance, unless it is zero.
type Range struct{ Low, High float32 }

// Motor drives a hinge or a slider.
type Motor struct{ Speed, MaxForce float32 }

// Joint holds two bodies together. While its place in the pool is free, it has only an ID.
type Joint struct {
	Def    Def
	Bodies [2]int32     // the second is none for the world
	frames [2]geom.Pose `state:"derived"` // from each centre of mass
	ID     pool.ID
	live   bool

	h       float64  // the substep that the impulses are for
	impulse geom.Vec // on B at its anchor
	turning
	winding
	meanForce, meanTorque geom.Vec // over the last step

	stepping `state:"scratch"`
}

// stepping is what a joint has only during a step.
type stepping struct {
	ends            [2]*member
	arms            [2]geom.Vec
	gap             geom.Vec
	yield           geom.Mat // how the anchors part for each unit of impulse
	before          impulses // as the step began
	load, twistLoad geom.Vec // the impulses of the substeps so far
	chained         bool
	sliding
}

// Current returns the definition, with the angle that the joint has wound to if that matters.
func (j *Joint) Current() Def {
	def := j.Def
	if def.Twist.spansATurn() {
		def.Angle = float32(j.angle)
	}
	return def
}

// SetMotor changes the motor to one that suits the joint.
func (j *Joint) SetMotor(motor Motor) {
	j.Def.Motor = motor
	if motor.MaxForce == 0 {
		j.rows[motorRow] = jointRow{}
	}
}

// Check reports what is wrong with a definition, other than its frames.
func (d *Def) Check() error {
	switch {
	case d.Kind > Slider:
		return fmt.Errorf("physics: unknown kind of joint %d", d.Kind)
	case !(d.Cone >= 0 && d.Cone <= math.Pi) || !geom.Finite(d.Twist.Low, d.Twist.High, d.Angle) || d.Twist.Low > d.Twist.High:
		return fmt.Errorf("physics: cone %v, twist %v or angle %v is out of range", d.Cone, d.Twist, d.Angle)
	case d.Kind != Ball && d.Cone != 0 || d.Kind >= Weld && d.Twist != Range{}:
		return errors.New("physics: only a ball joint has a cone, and only a ball or a hinge has a twist")
	case !geom.Finite(d.Travel.Low, d.Travel.High) || d.Travel.Low > d.Travel.High:
		return fmt.Errorf("physics: travel %v is out of range", d.Travel)
	case !geom.Finite(d.Motor.Speed, d.Motor.MaxForce) || d.Motor.MaxForce < 0:
		return fmt.Errorf("physics: motor %+v is out of range", d.Motor)
	case d.Kind != Slider && d.Travel != Range{} || d.Kind != Slider && d.Kind != Hinge && d.Motor != Motor{}:
		return errors.New("physics: only a slider has a travel, and only a hinge or a slider has a motor")
	case !geom.Finite(d.Friction, d.BreakForce, d.BreakTorque) || min(d.Friction, d.BreakForce, d.BreakTorque) < 0:
		return fmt.Errorf("physics: joint friction %v, break force %v or break torque %v is out of range", d.Friction, d.BreakForce, d.BreakTorque)
	}
	return nil
}
