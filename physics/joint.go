package physics

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
)

// JointKind says how a joint lets its bodies move. Every kind but the slider keeps its two anchors together.
type JointKind uint8

// The kinds of joint.
const (
	Ball   JointKind = iota // turning any way
	Hinge                   // turning about the axis
	Weld                    // not at all
	Slider                  // along the axis, without turning
)

// JointID names a joint in one world and its later clones. The zero ID names none,
// and the ID of a removed joint, or of another world's, is harmless.
type JointID struct {
	index      int32
	generation uint32
	world      uint32 `state:"local"`
}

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

func (d *JointDef) check() error {
	for _, f := range [...]Frame{d.FrameA, d.FrameB} {
		if err := (State{Position: f.Anchor, Rotation: f.Rotation}).check(); err != nil {
			return err
		}
	}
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

type joint struct {
	def    JointDef
	bodies [2]int32     // the second is none for the world
	frames [2]geom.Pose // from each centre of mass
	id     JointID
	live   bool

	h       float64  // the substep that the impulses are for
	impulse geom.Vec // on B at its anchor
	turning
	winding
	meanForce, meanTorque geom.Vec // over the last step

	// These hold only during a step.
	ends            [2]*member `state:"scratch"`
	arms            [2]geom.Vec
	gap             geom.Vec
	yield           geom.Mat // how the anchors part for each unit of impulse
	before          impulses // as the step began
	load, twistLoad geom.Vec // the impulses of the substeps so far
	chained         bool
	sliding
}

type joints struct {
	all         pool[joint]
	byBody      [][]int32 // it reaches only as far as the last body that has had one
	broken      []JointID
	ground      body // stands in for the world
	jointSolver `state:"scratch"`
}

func (s *joints) of(body int32) []int32 {
	if int(body) < len(s.byBody) {
		return s.byBody[body]
	}
	return nil
}

func (w *World) jointEnd(j *joint, side int) *body {
	if j.bodies[side] == none {
		return &w.joints.ground
	}
	return w.bodies.at(j.bodies[side])
}

// jointed reports whether a joint keeps two bodies from colliding.
func (w *World) jointed(a, b int32) bool {
	for _, id := range w.joints.of(a) {
		if j := w.joints.all.at(id); !j.def.Collide && (j.bodies[0] == b || j.bodies[1] == b) {
			return true
		}
	}
	return false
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
		if on := w.find(id); on != nil {
			return Frame{on.toLocal(geom.From(anchor)).Vec3(), on.rotation.Inverse().Mul(rotation).Quat32()}
		}
		return Frame{anchor, rotation.Quat32()}
	}
	return JointDef{A: a, B: b, FrameA: frame(a), FrameB: frame(b)}
}

// AddJoint joins two bodies and wakes them, or reports what is wrong with the definition.
func (w *World) AddJoint(def JointDef) (JointID, error) {
	if err := def.check(); err != nil {
		return JointID{}, err
	}
	made := joint{def: def, bodies: [2]int32{def.A.index, def.B.index}, live: true, winding: winding{angle: float64(def.Angle)}}
	a, b := w.find(def.A), w.find(def.B)
	if def.B == (BodyID{}) {
		w.joints.ground = body{form: form{kind: Static}, rotation: geom.NoTurn(), slot: none}
		b, made.bodies[1] = &w.joints.ground, none
	}
	switch {
	case a == nil || b == nil:
		return JointID{}, errNoBody
	case a == b || a.kind != Dynamic && b.kind != Dynamic:
		return JointID{}, errors.New("physics: a joint needs two different bodies, and one must be dynamic")
	}
	id := w.joints.all.take()
	j := w.joints.all.at(id)
	made.id = JointID{id, j.id.generation + 1, w.tag}
	*j = made
	w.anchor(j)
	for _, index := range j.bodies {
		if index == none {
			continue
		}
		for int(index) >= len(w.joints.byBody) {
			w.joints.byBody = append(w.joints.byBody, nil)
		}
		w.joints.byBody[index] = append(w.joints.byBody[index], id)
		w.wake(index)
	}
	if !def.Collide {
		w.dropBarredContacts(a)
	}
	return j.id, nil
}

// anchor measures a joint's frames from its bodies' centres of mass.
func (w *World) anchor(j *joint) {
	for side, f := range [...]Frame{j.def.FrameA, j.def.FrameB} {
		j.frames[side] = geom.Pose{Position: geom.From(f.Anchor).Sub(w.jointEnd(j, side).localCentre), Rotation: geom.FromQuat(f.Rotation)}
	}
}

// anchorJoints is for a body whose mass has changed. The impulses that held the old one are dropped.
func (w *World) anchorJoints(body int32) {
	for _, id := range w.joints.of(body) {
		j := w.joints.all.at(id)
		w.anchor(j)
		j.impulse, j.turning = geom.Vec{}, turning{}
	}
}

func (w *World) findJoint(id JointID) *joint {
	if int(id.index) < len(w.joints.all.items) {
		if j := w.joints.all.at(id.index); j.live && j.id == id {
			return j
		}
	}
	return nil
}

// Joint returns a joint's definition, or false if the ID is stale.
func (w *World) Joint(id JointID) (JointDef, bool) {
	j := w.findJoint(id)
	if j == nil {
		return JointDef{}, false
	}
	def := j.def
	if def.Twist.spansATurn() {
		def.Angle = float32(j.angle)
	}
	return def, true
}

// SetMotor changes the motor of a hinge or a slider, and wakes its bodies. An error changes nothing.
func (w *World) SetMotor(id JointID, motor Motor) error {
	j := w.findJoint(id)
	if j == nil {
		return errors.New("physics: no such joint")
	}
	def := j.def
	def.Motor = motor
	if err := def.check(); err != nil || def == j.def {
		return err
	}
	j.def = def
	if motor.MaxForce == 0 {
		j.rows[motorRow] = jointRow{}
	}
	w.wakeJointed(j.bodies[0])
	return nil
}

// Broken returns the joints that broke, and so were removed, the last time a step moved anything.
// The slice is the world's, and holds until the next step.
func (w *World) Broken() []JointID { return w.joints.broken }

// RemoveJoint deletes a joint and wakes its bodies.
func (w *World) RemoveJoint(id JointID) {
	if w.findJoint(id) != nil {
		w.removeJoint(id.index)
	}
}

func (w *World) removeJoint(id int32) {
	j := w.joints.all.at(id)
	j.live = false
	w.joints.all.release(id)
	for _, index := range j.bodies {
		if index == none {
			continue
		}
		w.joints.byBody[index] = slices.DeleteFunc(w.joints.byBody[index], func(other int32) bool { return other == id })
		w.wake(index)
		if b := w.bodies.at(index); b.kind == Dynamic && !j.def.Collide {
			w.searchAgain(b)
		}
	}
}

func (w *World) removeJointsOf(body int32) {
	for len(w.joints.of(body)) > 0 {
		w.removeJoint(w.joints.of(body)[0])
	}
}

// wakeJointed wakes what hangs from a body. A static one is in no island, so waking it is not enough.
func (w *World) wakeJointed(body int32) {
	for _, id := range w.joints.of(body) {
		for _, index := range w.joints.all.at(id).bodies {
			if index != none {
				w.wake(index)
			}
		}
	}
}
