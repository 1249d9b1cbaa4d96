package physics

import (
	"cmp"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics/internal/pool"
	"github.com/sunder/sunder/physics/internal/rigid"
	"github.com/sunder/sunder/physics/internal/tuning"
)

// Kind says what moves a body.
type Kind uint8

// The kinds of body.
const (
	Dynamic   = Kind(rigid.Dynamic)   // moved by gravity and contacts
	Static    = Kind(rigid.Static)    // moved only by [World.SetState]
	Kinematic = Kind(rigid.Kinematic) // keeps the velocity it is given, and pushes dynamic bodies aside
)

// Frictionless is the [BodyDef.Friction] of a body that slides freely, since zero asks for the default.
const Frictionless = -1

// BodyID names a body in one world and its later clones. The zero ID names none,
// and the ID of a removed body, or of another world's, is harmless.
type BodyID struct{ id pool.ID }

// State is where a body is and how it moves, in world coordinates.
type State struct {
	Position mgl32.Vec3 // of the shape's origin, which may be far from the centre of mass
	Rotation mgl32.Quat // zero means none
	Velocity mgl32.Vec3 // of the centre of mass, m/s
	Spin     mgl32.Vec3 // rad/s
}

func (s State) check() error {
	if !tuning.InRange(s.Position) || !geom.From(s.Rotation.V).Finite() || !geom.Finite(s.Rotation.W) {
		return fmt.Errorf("physics: position %v or rotation %v is out of range", s.Position, s.Rotation)
	}
	if !geom.From(s.Velocity).Finite() || !geom.From(s.Spin).Finite() {
		return fmt.Errorf("physics: velocity %v or spin %v is not finite", s.Velocity, s.Spin)
	}
	return nil
}

func (s State) applyTo(b *rigid.Body) {
	b.SetPose(s.Position, s.Rotation)
	if b.Kind != rigid.Static {
		b.SetVelocity(geom.From(s.Velocity), geom.From(s.Spin))
	}
}

func stateOf(b *rigid.Body) State {
	return State{b.ToWorld(geom.Vec{}).Vec3(), b.Rotation.Quat32(), b.Velocity.Vec3(), b.Spin.Vec3()}
}

// Axes is a set of ways to move, along and about the world's axes.
type Axes uint8

// The ways to move. A body of a flat game in the xy plane locks AlongZ | AboutX | AboutY.
const (
	AlongX Axes = 1 << iota
	AlongY
	AlongZ
	AboutX
	AboutY
	AboutZ
)

// Filter says what collides with what, as two sets of 32 layers. A pair collides
// unless either ignores a layer that the other is in. The zero value ignores nothing.
type Filter struct {
	Layers  uint32 // zero means layer 0, the lowest bit
	Ignores uint32
	// Nests is for parts that are built into each other, as a beam is into a wall. Convex parts that both have it, and that
	// overlap when they first come to be looked at, pass through each other until they are clear. Others are pushed apart.
	Nests bool
}

// Meets reports whether bodies with these filters collide.
func (f Filter) Meets(other Filter) bool { return rigid.Filter(f).Meets(rigid.Filter(other)) }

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
	// What a Watched body begins and ceases to touch is listed in [World.Touches].
	Watched bool

	Asleep   bool   // it starts still, and stays so until something touches or wakes it
	UserData uint64 // the caller's own; see [World.UserData]
}

func (d *BodyDef) check() error {
	switch {
	case !geom.Finite(d.Damping, d.SpinDamping) || d.Damping < 0 || d.SpinDamping < 0:
		return fmt.Errorf("physics: damping %v or spin damping %v is out of range", d.Damping, d.SpinDamping)
	case rigid.Axes(d.Locked) > rigid.AllAlong|rigid.AllAbout:
		return fmt.Errorf("physics: unknown locked axes %#b", d.Locked)
	case !geom.Finite(d.Density, d.Friction, d.Rolling) || d.Density < 0 || d.Rolling < 0 ||
		d.Friction < 0 && d.Friction != Frictionless:
		return fmt.Errorf("physics: density %v, friction %v or rolling %v is out of range", d.Density, d.Friction, d.Rolling)
	case !(d.Restitution >= 0 && d.Restitution <= 1):
		return fmt.Errorf("physics: restitution %v is not from 0 to 1", d.Restitution)
	}
	return d.State.check()
}

func frictionOf(given float32) float64 { return max(0, float64(cmp.Or(given, tuning.DefaultFriction))) }

func newBody(def *BodyDef) (rigid.Body, error) {
	if err := def.check(); err != nil {
		return rigid.Body{}, err
	}
	b := rigid.Body{
		Slot: pool.None, NextAsleep: pool.None,
		Friction:    frictionOf(def.Friction),
		Restitution: float64(def.Restitution), Rolling: float64(def.Rolling),
		Density: cmp.Or(def.Density, tuning.DefaultDensity), Damping: def.Damping, SpinDamping: def.SpinDamping,
		Locked: rigid.Axes(def.Locked), Filter: rigid.Filter(def.Filter), Sensor: def.Sensor, UserData: def.UserData,
	}
	if err := b.Become(rigid.Kind(def.Kind), def.Shape.inner(), def.Mass); err != nil {
		return rigid.Body{}, err
	}
	def.applyTo(&b)
	return b, nil
}
