package physics

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/geom"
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

// BodyID names a body in one world. The zero ID names none, and the ID of a removed body is harmless.
type BodyID struct {
	index      int32
	generation uint32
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
}

func (d *BodyDef) check() error {
	switch {
	case d.Shape.empty():
		return errors.New("physics: a body needs a shape")
	case d.Kind > Kinematic:
		return fmt.Errorf("physics: unknown kind of body %d", d.Kind)
	case d.Kind != Static && d.Shape.isSurface():
		return errors.New("physics: only a static body can be a surface")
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
	invMass        float64
	invInertia     geom.Mat // along the world's axes

	localCentre                   geom.Vec
	localInertia, localInvInertia geom.Mat
	reach                         float64 // from the centre of mass to the farthest point
	rollRadius                    float64

	friction, restitution, rolling float64

	shape      *Shape // nil while the slot is free
	proxies    []int32
	kind       Kind
	generation uint32
	slot       int32 // its place in World.awake, or none
	nextAsleep int32 // the ring of a sleeping island, or none
	restTime   float64
	restPose   geom.Pose // of the centre of mass, when restTime began
}

func newBody(def *BodyDef) (body, error) {
	if err := def.check(); err != nil {
		return body{}, err
	}
	b := body{
		shape: def.Shape, kind: def.Kind, localCentre: def.Shape.centre, slot: none, nextAsleep: none,
		friction:    max(0, float64(cmp.Or(def.Friction, defaultFriction))),
		restitution: float64(def.Restitution), rolling: float64(def.Rolling), rollRadius: math.MaxFloat32,
	}
	if def.Kind == Dynamic {
		if err := b.setMass(def); err != nil {
			return body{}, err
		}
	}
	for _, part := range def.Shape.parts {
		b.reach = max(b.reach, part.centre.Sub(b.localCentre).Len()+part.outer)
	}
	b.setState(def.State)
	return b, nil
}

func (b *body) setMass(def *BodyDef) error {
	shape, given := def.Shape, def.Mass
	total := cmp.Or(float64(given.Total), shape.volume*float64(cmp.Or(def.Density, defaultDensity)))
	if !(total > 0 && total <= maxMass) {
		return fmt.Errorf("physics: mass %v is out of range", total)
	}
	trace := shape.spread.Trace()
	gyration := geom.Diagonal(trace, trace, trace).Add(shape.spread.Scale(-1))
	if given.Total != 0 && given.Inertia != (mgl32.Mat3{}) {
		if !inRange(given.Centre) || !geom.Finite(given.Inertia[:]...) {
			return errors.New("physics: the centre of mass or the inertia is out of range")
		}
		inertia := geom.FromMat(given.Inertia)
		b.localCentre, gyration = geom.From(given.Centre), inertia.Add(inertia.Transposed()).Scale(0.5/total)
	}
	moments, axes := gyration.Eigen()
	if moments.Z <= 0 || moments.X < -0.01*moments.Z {
		return errors.New("physics: the inertia is not positive")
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
		b.velocity, b.spin = capped(geom.From(s.Velocity), maxSpeed), capped(geom.From(s.Spin), maxSpin)
	}
}

func (b *body) state() State {
	return State{b.toWorld(geom.Vec{}).Vec3(), b.rotation.Quat32(), b.velocity.Vec3(), b.spin.Vec3()}
}

func (b *body) turnTo(rotation geom.Quat) {
	b.rotation, b.axes = rotation, rotation.Mat()
	b.invInertia = b.axes.Mul(b.localInvInertia).Mul(b.axes.Transposed())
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
	if b.kind != Dynamic || b.spin.Len2() < 1e-4 {
		return b.spin
	}
	spin := b.axes.ApplyTransposed(b.spin)
	momentum := b.localInertia.Apply(spin)
	slope := geom.Skew(spin).Mul(b.localInertia).Add(geom.Skew(momentum.Neg()))
	next := spin.AddScaled(b.localInertia.Add(slope.Scale(dt/2)).Inverse().Apply(spin.Cross(momentum)), -dt)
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
