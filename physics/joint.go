package physics

import (
	"errors"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/physics/internal/joint"
	"github.com/sunder/sunder/physics/internal/pool"
	"github.com/sunder/sunder/physics/internal/rigid"
)

// JointKind says how a joint lets its bodies move. The first three keep their two anchors together.
type JointKind uint8

// The kinds of joint.
const (
	Ball   = JointKind(joint.Ball)   // turning any way
	Hinge  = JointKind(joint.Hinge)  // turning about the axis
	Weld   = JointKind(joint.Weld)   // not at all
	Slider = JointKind(joint.Slider) // along the axis, without turning

	Distance = JointKind(joint.Distance) // any way, but for how far apart its anchors are: a rope, a rod, a spring or a winch
)

// JointID names a joint in one world and its later clones. The zero ID names none,
// and the ID of a removed joint, or of another world's, is harmless.
type JointID struct{ id pool.ID }

// Frame is one end of a joint, in the coordinates of its body's shape.
type Frame struct {
	Anchor   mgl32.Vec3
	Rotation mgl32.Quat // it takes x to the joint's axis; zero means none
}

// Range bounds an angle, which may span several turns, or a distance. The zero value leaves it free.
type Range struct{ Low, High float32 }

// Motor drives a hinge, a slider or a distance joint. The zero value is off, and one with only a force is a brake.
type Motor struct {
	Speed    float32 // of B against A: rad/s about a hinge's axis, or m/s along a slider's
	MaxForce float32 // the most that it exerts: N·m on a hinge, or N on a slider

	// A Servo goes to the angle or the travel of its Target, and holds it. Speed is then the most that
	// it may go at either way, and zero means any. It slows down in time if its load takes under half its force.
	Servo  bool
	Target float32
}

// Spring draws a joint towards an angle or a travel. The zero value is none.
// Its stiffness follows from the masses of its two bodies, so it swings alike whatever they weigh.
type Spring struct {
	Frequency float32 // Hz at which it swings if it has no damping
	Damping   float32 // 1 is the least that stops it with no overshoot
	Rest      float32 // rad or m at which it pulls neither way; a ball's is a twist, with the axes in line
}

// JointDef describes a joint to add. Angles are measured from the pose in which
// the frames coincide, so a definition holds wherever its bodies have moved to.
type JointDef struct {
	Kind           JointKind
	A, B           BodyID // a zero B means the world, and FrameB is then in the world's coordinates
	FrameA, FrameB Frame

	Cone   float32 // for a ball: the largest angle between the frames' axes, up to π; zero means any
	Twist  Range   // for a ball or a hinge: how far B may turn against A about the axis
	Travel Range   // for a slider or a distance joint: how far B's anchor may be from A's, m
	Motor  Motor   // for a hinge, a slider or a distance joint
	Spring Spring  // for any but a weld

	// Angle is roughly how far B has twisted already. The bodies' poses can't show whole turns, so it
	// matters when Twist spans one or more, or when a hinge with no limits has a spring or a servo.
	// [World.Joint] gives its present value for such a joint.
	Angle float32

	Friction    float32 // N·m that resists turning about each free axis, or N along a slider
	BreakForce  float32 // N at the anchor, averaged over a step, that breaks it; zero means none does
	BreakTorque float32 // N·m about the anchor, likewise: what a weld, a limit, friction or a motor bears
	Collide     bool    // the two bodies still collide with each other
}

func (d *JointDef) inner() joint.Def {
	return joint.Def{
		Kind: joint.Kind(d.Kind), Frames: [2]joint.Frame{joint.Frame(d.FrameA), joint.Frame(d.FrameB)},
		Cone: d.Cone, Twist: joint.Range(d.Twist), Travel: joint.Range(d.Travel), Motor: joint.Motor(d.Motor), Angle: d.Angle,
		Spring:   joint.Spring(d.Spring),
		Friction: d.Friction, BreakForce: d.BreakForce, BreakTorque: d.BreakTorque, Collide: d.Collide,
	}
}

// Check reports what is wrong with a definition, other than its bodies and frames.
func (d JointDef) Check() error {
	inner := d.inner()
	return inner.Check()
}

// JointAt begins the definition of a ball joint that is at rest with the bodies
// as they are now. The anchor and the axis are in the world; a zero axis means x.
func (w *World) JointAt(a, b BodyID, anchor, axis mgl32.Vec3) JointDef {
	rotation := geom.NoTurn()
	if axis != (mgl32.Vec3{}) {
		to := geom.From(axis).Unit()
		if rotation = (geom.Quat{V: geom.V(0, -to.Z, to.Y), W: 1 + to.X}); rotation.W < 1e-12 {
			rotation = geom.Quat{V: geom.V(0, 1, 0)}
		}
		rotation = rotation.Unit()
	}
	frame := func(id BodyID) Frame {
		if on := w.bodies.Find(id.id); on != nil {
			return Frame{on.ToLocal(geom.From(anchor)).Vec3(), on.Rotation.Inverse().Mul(rotation).Quat32()}
		}
		return Frame{anchor, rotation.Quat32()}
	}
	return JointDef{A: a, B: b, FrameA: frame(a), FrameB: frame(b)}
}

// RopeBetween begins the definition of a distance joint between two anchors in the world.
// It is a rope that is just taut with the bodies as they are now, and it lets them collide.
func (w *World) RopeBetween(a, b BodyID, onA, onB mgl32.Vec3) JointDef {
	def := w.JointAt(a, b, onA, mgl32.Vec3{})
	def.Kind, def.FrameB, def.Collide = Distance, w.JointAt(a, b, onB, mgl32.Vec3{}).FrameB, true
	def.Travel.High = float32(geom.From(onB).Sub(geom.From(onA)).Len())
	return def
}

// AddJoint joins two bodies and wakes them, or reports what is wrong with the definition.
func (w *World) AddJoint(def JointDef) (JointID, error) {
	for _, f := range [...]Frame{def.FrameA, def.FrameB} {
		if err := (State{Position: f.Anchor, Rotation: f.Rotation}).check(); err != nil {
			return JointID{}, err
		}
	}
	inner := def.inner()
	if err := inner.Check(); err != nil {
		return JointID{}, err
	}
	a, b := w.edit(def.A), w.edit(def.B)
	if a == nil || b == nil && def.B != (BodyID{}) {
		return JointID{}, errNoBody
	}
	if a == b || a.Kind != rigid.Dynamic && (b == nil || b.Kind != rigid.Dynamic) {
		return JointID{}, errors.New("physics: a joint needs two different bodies, and one must be dynamic")
	}
	bodies := [2]int32{a.ID.Index, pool.None}
	if b != nil {
		bodies[1] = b.ID.Index
	}
	j := w.joints.Add(inner, bodies, w.tag)
	for _, index := range j.Joined() {
		w.islands.Wake(index)
	}
	if !def.Collide {
		w.contacts.RemoveBarred(a)
	}
	return JointID{j.ID}, nil
}

// Joint returns a joint's definition, or false if the ID is stale.
func (w *World) Joint(id JointID) (JointDef, bool) {
	j := w.joints.Find(id.id)
	if j == nil {
		return JointDef{}, false
	}
	d := j.Current()
	def := JointDef{
		Kind: JointKind(d.Kind), A: w.idOf(j.Bodies[0]), FrameA: Frame(d.Frames[0]), FrameB: Frame(d.Frames[1]),
		Cone: d.Cone, Twist: Range(d.Twist), Travel: Range(d.Travel), Motor: Motor(d.Motor), Spring: Spring(d.Spring), Angle: d.Angle,
		Friction: d.Friction, BreakForce: d.BreakForce, BreakTorque: d.BreakTorque, Collide: d.Collide,
	}
	if j.Bodies[1] != pool.None {
		def.B = w.idOf(j.Bodies[1])
	}
	return def, true
}

// JointLoad returns what a joint does to its body B, in the world: the force in N at its anchor, and the torque in N·m about that.
// They are means over the last step in which it was awake, and are zero if the ID is stale.
func (w *World) JointLoad(id JointID) (force, torque mgl32.Vec3) {
	j := w.joints.Find(id.id)
	if j == nil {
		return force, torque
	}
	linear, angular := j.Load()
	return linear.Vec3(), angular.Vec3()
}

// SetMotor changes a joint's motor, and wakes its bodies. An error changes nothing.
func (w *World) SetMotor(id JointID, motor Motor) error {
	w.connect()
	j := w.joints.Find(id.id)
	if j == nil {
		return errors.New("physics: no such joint")
	}
	def := j.Def
	def.Motor = joint.Motor(motor)
	if err := def.Check(); err != nil || def == j.Def {
		return err
	}
	j.SetMotor(def.Motor)
	w.islands.WakeJointed(j.Bodies[0])
	return nil
}

// Broken returns the joints that broke, and so were removed, the last time a step moved anything.
// The slice is the world's, and holds until the next step.
func (w *World) Broken() []JointID { return w.broken }

// RemoveJoint deletes a joint and wakes its bodies.
func (w *World) RemoveJoint(id JointID) {
	w.connect()
	if j := w.joints.Find(id.id); j != nil {
		w.removeJoint(j)
	}
}

func (w *World) removeJoint(j *joint.Joint) {
	for _, index := range j.Joined() {
		w.islands.Wake(index)
		if b := w.bodies.At(index); b.Kind == rigid.Dynamic && !j.Def.Collide {
			w.broad.SearchAgain(b)
		}
	}
	w.joints.Remove(j)
}
