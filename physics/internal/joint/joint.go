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
	Distance
)

// slides reports whether the joint's rows act along a line, and not about one.
func (k Kind) slides() bool { return k >= Slider }

// Def is what a joint is made from. Package physics describes the fields.
type Def struct {
	Kind                              Kind
	Frames                            [2]Frame
	Twist, Travel                     Range
	Motor                             Motor
	Spring                            Spring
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
	position        float64 // the angle or the travel, for a spring or a servo
	inertia         float64 // that they meet, with the other ways shut
	sliding
}

// Current returns the definition, with the angle that the joint has wound to if that matters.
func (j *Joint) Current() Def {
	def := j.Def
	if def.countsTurns() {
		def.Angle = float32(j.angle)
	}
	return def
}

// Check reports what is wrong with a definition, other than its frames.
func (d *Def) Check() error {
	switch {
	case d.Kind > Distance:
		return fmt.Errorf("physics: unknown kind of joint %d", d.Kind)
	case !(d.Cone >= 0 && d.Cone <= math.Pi) || !geom.Finite(d.Twist.Low, d.Twist.High, d.Angle) || d.Twist.Low > d.Twist.High:
		return fmt.Errorf("physics: cone %v, twist %v or angle %v is out of range", d.Cone, d.Twist, d.Angle)
	case d.Kind != Ball && d.Cone != 0 || d.Kind >= Weld && d.Twist != Range{}:
		return errors.New("physics: only a ball joint has a cone, and only a ball or a hinge has a twist")
	case !geom.Finite(d.Travel.Low, d.Travel.High) || d.Travel.Low > d.Travel.High:
		return fmt.Errorf("physics: travel %v is out of range", d.Travel)
	case !geom.Finite(d.Motor.Speed, d.Motor.MaxForce, d.Motor.Target) || d.Motor.MaxForce < 0 || d.Motor.Servo && d.Motor.Speed < 0:
		return fmt.Errorf("physics: motor %+v is out of range", d.Motor)
	case d.Motor.Target != 0 && !d.Motor.Servo:
		return errors.New("physics: only a motor that is a servo has a target")
	case !d.Kind.slides() && (d.Travel != Range{} || d.Kind != Hinge && d.Motor != Motor{}):
		return errors.New("physics: only a slider or a distance joint has a travel, and only those or a hinge have a motor")
	case d.Spring != Spring{} && (d.Kind == Weld || !d.Spring.valid()):
		return fmt.Errorf("physics: spring %+v is out of range, or is on a weld", d.Spring)
	case d.Kind == Distance && min(d.Travel.Low, d.Spring.Rest, d.Motor.Target) < 0:
		return errors.New("physics: a distance joint's lengths can't be negative")
	case !geom.Finite(d.Friction, d.BreakForce, d.BreakTorque) || min(d.Friction, d.BreakForce, d.BreakTorque) < 0:
		return fmt.Errorf("physics: joint friction %v, break force %v or break torque %v is out of range", d.Friction, d.BreakForce, d.BreakTorque)
	}
	return nil
}
