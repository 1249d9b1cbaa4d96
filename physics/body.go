package physics

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/mesh"
)

// Kind says what moves a body.
type Kind uint8

// The kinds of body.
const (
	Dynamic   Kind = iota // moved by gravity and contacts
	Static                // moved only by [World.SetState]
	Kinematic             // keeps the velocity it is given, and pushes dynamic bodies aside
)

// Frictionless is the [BodyDef.Friction] of a body that slides freely, since zero asks for the default.
const Frictionless = -1

// BodyID names a body in one world and its later clones. The zero ID names none,
// and the ID of a removed body, or of another world's, is harmless.
type BodyID struct {
	index      int32
	generation uint32
	world      uint32 `state:"local"`
}

// State is where a body is and how it moves, in world coordinates.
type State struct {
	Position mgl32.Vec3 // of the shape's origin, which may be far from the centre of mass
	Rotation mgl32.Quat // zero means none
	Velocity mgl32.Vec3 // of the centre of mass, m/s
	Spin     mgl32.Vec3 // rad/s
}

func (s State) check() error {
	if !inRange(s.Position) || !geom.From(s.Rotation.V).Finite() || !geom.Finite(s.Rotation.W) {
		return fmt.Errorf("physics: position %v or rotation %v is out of range", s.Position, s.Rotation)
	}
	if !geom.From(s.Velocity).Finite() || !geom.From(s.Spin).Finite() {
		return fmt.Errorf("physics: velocity %v or spin %v is not finite", s.Velocity, s.Spin)
	}
	return nil
}

// BodyDef describes a body to add. Only Shape is required.
type BodyDef struct {
	Kind  Kind
	Shape *Shape
	State

	// Mass is in the shape's coordinates. If its Total is zero, it comes from the
	// shape and Density; if only its Inertia is, Total is spread over the shape.
	Mass    mesh.Mass
	Density float32 // kg/m³; zero means 1000

	Friction    float32 // zero means 0.6; see [Frictionless]. A pair uses the geometric mean.
	Restitution float32 // 0 to 1. A pair uses the higher.
	Rolling     float32 // the coefficient of rolling resistance, such as 0.02. A pair uses the higher.

	// Damping and SpinDamping, in 1/s, slow a dynamic body: after t seconds, exp(−Damping·t) of its velocity is left.
	Damping, SpinDamping float32
	Locked               Axes // the ways in which a dynamic body can't move

	Filter Filter
	// A Sensor collides with nothing and no query finds it. It reports [World.Crossings]
	// of the bodies that its Filter meets, unless they are sensors, or both are static.
	Sensor bool

	Asleep   bool   // it starts still, and stays so until something touches or wakes it
	UserData uint64 // the caller's own; see [World.UserData]
}

func (d *BodyDef) check() error {
	switch {
	case !geom.Finite(d.Damping, d.SpinDamping) || d.Damping < 0 || d.SpinDamping < 0:
		return fmt.Errorf("physics: damping %v or spin damping %v is out of range", d.Damping, d.SpinDamping)
	case d.Locked > allAlong|allAbout:
		return fmt.Errorf("physics: unknown locked axes %#b", d.Locked)
	case !geom.Finite(d.Density, d.Friction, d.Rolling) || d.Density < 0 || d.Rolling < 0 ||
		d.Friction < 0 && d.Friction != Frictionless:
		return fmt.Errorf("physics: density %v, friction %v or rolling %v is out of range", d.Density, d.Friction, d.Rolling)
	case !(d.Restitution >= 0 && d.Restitution <= 1):
		return fmt.Errorf("physics: restitution %v is not from 0 to 1", d.Restitution)
	}
	return d.State.check()
}

// none is the index of nothing.
const none = -1

type body struct {
	centre         geom.Vec // of mass, in the world
	rotation       geom.Quat
	axes           geom.Mat // rotation as a matrix
	velocity, spin geom.Vec
	invInertia     geom.Mat // along the world's axes

	friction, restitution, rolling float64

	slot             int32 // its place in World.awake, or none
	locked           Axes
	sensor, disabled bool
	crowded          bool // see crowd.go
	form

	id       BodyID
	filter   Filter
	proxies  []int32 // none while it is disabled
	placedIn uint64  // the round of the broad phase in which it was last put somewhere
	userData uint64

	force, torque                 geom.Vec // for the next step
	density, damping, spinDamping float32

	nextAsleep int32 // the ring of a sleeping island, or none
	restTime   float64
	restPose   geom.Pose // of the centre of mass, when the latest period of rest began
}

// form is a body's kind, shape and mass, and what follows from them.
type form struct {
	kind                          Kind
	invMass                       float64
	localCentre                   geom.Vec
	reach                         float64 // from the centre of mass to the farthest point
	rollRadius                    float64
	shape                         *Shape `state:"shared"` // nil while the slot is free
	localInertia, localInvInertia geom.Mat
	given                         mesh.Mass // kept for a body that becomes dynamic later
}

func newBody(def *BodyDef) (body, error) {
	if err := def.check(); err != nil {
		return body{}, err
	}
	b := body{
		slot: none, nextAsleep: none,
		friction:    max(0, float64(cmp.Or(def.Friction, defaultFriction))),
		restitution: float64(def.Restitution), rolling: float64(def.Rolling),
		density: cmp.Or(def.Density, defaultDensity), damping: def.Damping, spinDamping: def.SpinDamping,
		locked: def.Locked, filter: def.Filter, sensor: def.Sensor, userData: def.UserData,
	}
	if err := b.become(def.Kind, def.Shape, def.Mass); err != nil {
		return body{}, err
	}
	b.setState(def.State)
	return b, nil
}

// become sets the body's form. After an error, the form is of no use.
func (b *body) become(kind Kind, shape *Shape, mass mesh.Mass) error {
	switch {
	case shape.empty():
		return errors.New("physics: a body needs a shape")
	case kind > Kinematic:
		return fmt.Errorf("physics: unknown kind of body %d", kind)
	case shape.isSurface() && (kind != Static || b.sensor):
		return errors.New("physics: only a static body that is no sensor can be a surface")
	case !geom.Finite(mass.Total) || !geom.Finite(mass.Centre[:]...) || !geom.Finite(mass.Inertia[:]...):
		return fmt.Errorf("physics: mass %v, its centre %v or its inertia is not finite", mass.Total, mass.Centre)
	}
	b.form = form{kind: kind, shape: shape, given: mass, localCentre: shape.centre, rollRadius: math.MaxFloat32}
	if kind == Dynamic {
		if err := b.setMass(); err != nil {
			return err
		}
	}
	for i := range shape.parts {
		b.reach = max(b.reach, shape.parts[i].centre.Sub(b.localCentre).Len()+shape.parts[i].outer)
	}
	return nil
}

func (b *body) setMass() error {
	shape, given := b.shape, b.given
	total := cmp.Or(float64(given.Total), shape.volume*float64(b.density))
	if !(total > 0 && total <= maxMass) {
		return fmt.Errorf("physics: mass %v is out of range", total)
	}
	trace := shape.spread.Trace()
	gyration := geom.Diagonal(trace, trace, trace).Add(shape.spread.Scale(-1))
	if given.Total != 0 && given.Inertia != (mgl32.Mat3{}) {
		if !inRange(given.Centre) {
			return fmt.Errorf("physics: the centre of mass %v is out of range", given.Centre)
		}
		inertia := geom.FromMat(given.Inertia)
		b.localCentre, gyration = geom.From(given.Centre), inertia.Add(inertia.Transposed()).Scale(0.5/total)
	}
	moments, axes := gyration.Eigen()
	if moments.Z <= 0 || moments.X < -0.01*moments.Z {
		return errors.New("physics: the inertia is not positive")
	}
	if moments.Z > maxGyration*maxGyration {
		return fmt.Errorf("physics: the inertia is too large for a mass of %v", total)
	}
	least := minInertiaShare * max(moments.Z, trace)
	total = max(total, minMass)
	moments = moments.Max(geom.V(least, least, least))
	b.rollRadius = math.Sqrt(2.5 * moments.X) // exact for a ball
	b.invMass = 1 / total
	b.localInertia = axes.Mul(geom.Diagonal(moments.X, moments.Y, moments.Z)).Mul(axes.Transposed()).Scale(total)
	b.localInvInertia = b.localInertia.Inverse()
	return nil
}

func (b *body) setState(s State) {
	b.turnTo(geom.FromQuat(s.Rotation))
	b.centre = geom.From(s.Position).Add(b.axes.Apply(b.localCentre))
	if b.kind != Static {
		b.setVelocity(geom.From(s.Velocity), geom.From(s.Spin))
	}
}

func (b *body) state() State {
	return State{b.toWorld(geom.Vec{}).Vec3(), b.rotation.Quat32(), b.velocity.Vec3(), b.spin.Vec3()}
}

func (b *body) turnTo(rotation geom.Quat) {
	b.rotation, b.axes = rotation, rotation.Mat()
	b.invInertia = b.axes.Mul(b.localInvInertia).Mul(b.axes.Transposed())
	if b.locked&allAbout != 0 {
		b.invInertia = b.lockedInverse(b.axes.Mul(b.localInertia).Mul(b.axes.Transposed()))
	}
}

func (b *body) toWorld(p geom.Vec) geom.Vec { return b.axes.Apply(p.Sub(b.localCentre)).Add(b.centre) }

func (b *body) toLocal(p geom.Vec) geom.Vec {
	return b.axes.ApplyTransposed(p.Sub(b.centre)).Add(b.localCentre)
}

// velocityAt returns the velocity of the point at an offset from the centre of mass.
func (b *body) velocityAt(offset geom.Vec) geom.Vec { return b.velocity.Add(b.spin.Cross(offset)) }

func (b *body) awake() bool { return b.slot != none }

// precessed returns the spin after dt without torque. It takes one Newton step
// of the implicit midpoint rule on Euler's equations, then restores the energy.
func (b *body) precessed(dt float64) geom.Vec {
	if b.kind != Dynamic || b.locked&allAbout != 0 || b.spin.Len2() < 1e-4 {
		return b.spin
	}
	spin := b.axes.ApplyTransposed(b.spin)
	momentum := b.localInertia.Apply(spin)
	slope := geom.Skew(spin).Mul(b.localInertia).Add(geom.Skew(momentum.Neg()))
	next := spin.AddScaled(b.localInertia.Add(slope.Scale(dt/2)).Solve(spin.Cross(momentum)), -dt)
	energy := next.Dot(b.localInertia.Apply(next))
	if !(energy > 0) {
		return b.spin
	}
	return b.axes.Apply(next.Scale(math.Sqrt(spin.Dot(momentum) / energy)))
}

func capped(v geom.Vec, length float64) geom.Vec {
	if squared := v.Len2(); squared > length*length {
		return v.Scale(length / math.Sqrt(squared))
	}
	return v
}

func (b *body) stop() { b.velocity, b.spin = geom.Vec{}, geom.Vec{} }
