package physics

import (
	"errors"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/physics/internal/joint"
	"github.com/sunder/sunder/physics/internal/pool"
	"github.com/sunder/sunder/physics/internal/rigid"
)

// JointKind says how a joint lets its bodies move. Every kind but the slider keeps its two anchors together.
type JointKind uint8

// The kinds of joint.
const (
	Ball   = JointKind(joint.Ball)   // turning any way
	Hinge  = JointKind(joint.Hinge)  // turning about the axis
	Weld   = JointKind(joint.Weld)   // not at all
	Slider = JointKind(joint.Slider) // along the axis, without turning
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

// Motor drives a hinge or a slider. The zero value is off, and one with no speed is a brake.
type Motor struct {
	Speed    float32 // of B against A: rad/s about a hinge's axis, or m/s along a slider's
	MaxForce float32 // the most that it exerts: N·m on a hinge, or N on a slider
}

// JointDef describes a joint to add. Angles are measured from the pose in which
// the frames coincide, so a definition holds wherever its bodies have moved to.
type JointDef struct {
	Kind           JointKind
	A, B           BodyID // a zero B means the world, and FrameB is then in the world's coordinates
	FrameA, FrameB Frame

	Cone   float32 // for a ball: the largest angle between the frames' axes, up to π; zero means any
	Twist  Range   // for a ball or a hinge: how far B may turn against A about the axis
	Travel Range   // for a slider: how far B's anchor may be from A's along the axis, m
	Motor  Motor   // for a hinge or a slider

	// Angle is roughly how far B has twisted already. The bodies' poses can't show whole turns, so it
	// matters when Twist spans one or more. [World.Joint] gives its present value for such a joint.
	Angle float32

	Friction    float32 // N·m that resists turning about each free axis, or N along a slider
	BreakForce  float32 // N at the anchor, averaged over a step, that breaks it; zero means none does
	BreakTorque float32 // N·m about the anchor, likewise: what a weld, a limit, friction or a motor bears
	Collide     bool    // the two bodies still collide with each other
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

// AddJoint joins two bodies and wakes them, or reports what is wrong with the definition.
func (w *World) AddJoint(def JointDef) (JointID, error) {
	for _, f := range [...]Frame{def.FrameA, def.FrameB} {
		if err := (State{Position: f.Anchor, Rotation: f.Rotation}).check(); err != nil {
			return JointID{}, err
		}
	}
	inner := joint.Def{
		Kind: joint.Kind(def.Kind), Frames: [2]joint.Frame{joint.Frame(def.FrameA), joint.Frame(def.FrameB)},
		Cone: def.Cone, Twist: joint.Range(def.Twist), Travel: joint.Range(def.Travel), Motor: joint.Motor(def.Motor), Angle: def.Angle,
		Friction: def.Friction, BreakForce: def.BreakForce, BreakTorque: def.BreakTorque, Collide: def.Collide,
	}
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
		Cone: d.Cone, Twist: Range(d.Twist), Travel: Range(d.Travel), Motor: Motor(d.Motor), Angle: d.Angle,
		Friction: d.Friction, BreakForce: d.BreakForce, BreakTorque: d.BreakTorque, Collide: d.Collide,
	}
	if j.Bodies[1] != pool.None {
		def.B = w.idOf(j.Bodies[1])
	}
	return def, true
}

// SetMotor changes the motor of a hinge or a slider, and wakes its bodies. An error changes nothing.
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
