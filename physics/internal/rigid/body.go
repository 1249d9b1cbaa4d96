package rigid

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/physics/internal/hull"
	"github.com/sunder/sunder/physics/internal/pool"
	"github.com/sunder/sunder/physics/internal/shape"
	"github.com/sunder/sunder/physics/internal/simd"
	"github.com/sunder/sunder/physics/internal/tuning"
)

// Kind says what moves a body.
type Kind uint8

// The kinds of body, as package physics describes them.
const (
	Dynamic Kind = iota
	Static
	Kinematic
)

// Body is one rigid body. While its place in the pool is free, it has only an ID.
type Body struct {
	Centre         geom.Vec // of mass, in the world
	Rotation       geom.Quat
	Axes           geom.Mat `state:"derived"` // rotation as a matrix
	Velocity, Spin geom.Vec
	InvInertia     geom.Mat `state:"derived"` // along the world's axes

	Friction, Restitution, Rolling float64

	Slot             int32 `state:"derived"` // its place in Set.Awake, or none
	Locked           Axes
	Sensor, Disabled bool
	Crowded          bool // see package crowd
	form

	ID       pool.ID
	Filter   Filter
	Proxies  []int32 // none while it is disabled
	PlacedIn uint64  // the round of the broad phase in which it was last put somewhere
	UserData uint64

	Force, Torque                 geom.Vec // for the next step
	Density, Damping, SpinDamping float32

	NextAsleep int32 // the ring of a sleeping island, or none
	Settled    bool  // it sleeps by itself in a heap, and is fixed to those that are awake
	Stirred    bool  // its last step ended a rest, or something but its heap has woken it since
	Mover      bool  // it stands in for one; see package mover
	RestTime   float64
	restPose   geom.Pose // of the centre of mass, when the latest period of rest began
}

// SetPose puts the shape's origin somewhere. A zero rotation means none.
func (b *Body) SetPose(position mgl32.Vec3, rotation mgl32.Quat) {
	b.TurnTo(geom.FromQuat(rotation))
	b.Centre = geom.From(position).Add(b.Axes.Apply(b.LocalCentre))
}

// TurnTo sets the rotation, and all that follows from it.
func (b *Body) TurnTo(rotation geom.Quat) {
	b.Rotation, b.Axes = rotation, rotation.Mat()
	b.InvInertia = b.Axes.Mul(b.localInvInertia).Mul(b.Axes.Transposed())
	if b.Locked&AllAbout != 0 {
		b.InvInertia = b.LockedInverse(b.Axes.Mul(b.LocalInertia).Mul(b.Axes.Transposed()))
	}
}

// ToWorld takes a point from the shape's coordinates to the world's.
func (b *Body) ToWorld(p geom.Vec) geom.Vec { return b.Axes.Apply(p.Sub(b.LocalCentre)).Add(b.Centre) }

// ToLocal takes a point from the world's coordinates to the shape's.
func (b *Body) ToLocal(p geom.Vec) geom.Vec {
	return b.Axes.ApplyTransposed(p.Sub(b.Centre)).Add(b.LocalCentre)
}

// VelocityAt returns the velocity of the point at an offset from the centre of mass.
func (b *Body) VelocityAt(offset geom.Vec) geom.Vec { return b.Velocity.Add(b.Spin.Cross(offset)) }

// Awake reports whether steps move the body.
func (b *Body) Awake() bool { return b.Slot != pool.None }

// Stop takes away its velocity and spin.
func (b *Body) Stop() { b.Velocity, b.Spin = geom.Vec{}, geom.Vec{} }

// SetVelocity keeps to the locks and the limits of speed.
func (b *Body) SetVelocity(velocity, spin geom.Vec) {
	if b.Locked != 0 && b.Kind == Dynamic {
		velocity, spin = velocity.Mul(b.Locked.Free(AlongX)), spin.Mul(b.Locked.Free(AboutX))
	}
	b.Velocity, b.Spin = velocity.Capped(tuning.MaxSpeed), spin.Capped(tuning.MaxSpin)
}

// Driven reports whether more than gravity and constraints act on the body.
func (b *Body) Driven() bool {
	return b.Kind == Dynamic && (b.Locked != 0 || b.Damping > 0 || b.SpinDamping > 0 || b.Force != geom.Vec{} || b.Torque != geom.Vec{})
}

// Precessed returns the spin after dt without torque. It takes one Newton step
// of the implicit midpoint rule on Euler's equations, then restores the energy.
func (b *Body) Precessed(dt float64) geom.Vec {
	if b.Kind != Dynamic || b.Locked&AllAbout != 0 || b.Spin.Len2() < 1e-4 {
		return b.Spin
	}
	spin := b.Axes.ApplyTransposed(b.Spin)
	momentum := b.LocalInertia.Apply(spin)
	slope := geom.Skew(spin).Mul(b.LocalInertia).Add(geom.Skew(momentum.Neg()))
	next := spin.AddScaled(b.LocalInertia.Add(slope.Scale(dt/2)).Solve(spin.Cross(momentum)), -dt)
	energy := next.Dot(b.LocalInertia.Apply(next))
	if !(energy > 0) {
		return b.Spin
	}
	return b.Axes.Apply(next.Scale(math.Sqrt(spin.Dot(momentum) / energy)))
}

// Coast puts a body where another would be after some time, if nothing touched it.
func (b *Body) Coast(from *Body, time float64) {
	b.Centre, b.LocalCentre = from.Centre.AddScaled(from.Velocity, time), from.LocalCentre
	b.Velocity, b.Spin, b.Shape = from.Velocity, from.Spin, from.Shape
	b.Rotation = from.Rotation.Turned(from.Spin.Scale(time))
	b.Axes = b.Rotation.Mat()
}

// TimeRest counts how long a body has stayed in one place. It goes by distance,
// because a shard that rocks on a narrow facet may never be slow for long.
func (b *Body) TimeRest(dt float64) {
	moved := b.Centre.Sub(b.restPose.Position).Len() + float64(2*b.Rotation.Mul(b.restPose.Rotation.Inverse()).V.Len()*b.Reach)
	driven := b.Kind == Kinematic && (b.Velocity != geom.Vec{} || b.Spin != geom.Vec{})
	b.Stirred = driven || moved > tuning.RestDrift || b.Velocity.Len() > tuning.RestSpeed
	if b.RestTime == 0 || b.Stirred {
		b.RestTime, b.restPose = 0, geom.Pose{Position: b.Centre, Rotation: b.Rotation}
	}
	// Each period is judged afresh. Otherwise slow creep would restart the clocks of a large island in turn, for ever.
	if int(b.RestTime/tuning.RestPeriod) != int((b.RestTime+dt)/tuning.RestPeriod) {
		b.restPose = geom.Pose{Position: b.Centre, Rotation: b.Rotation}
	}
	b.RestTime += dt
}

// Bound returns the box around a part, as if it were one of the body's.
func (b *Body) Bound(part *shape.Part) geom.Box {
	if s := part.Surface; s != nil {
		half, centre := b.Axes.Reach(s.Box.Size().Scale(0.5)), b.ToWorld(part.Centre)
		return geom.Box{Min: centre.Sub(half), Max: centre.Add(half)}.Padded(tuning.BurialDepth)
	}
	if part.Hull == nil {
		return part.RoundBox(b.ToWorld(part.Centre), &b.Axes)
	}
	inWorld := simd.Placement{Axes: b.Axes, Origin: b.ToWorld(geom.Vec{})}
	return inWorld.Bound(part.Hull.Points)
}

// Lowest returns how low one of a body's convex parts reaches along a unit direction in the world.
func (b *Body) Lowest(part *shape.Part, up geom.Vec) float64 {
	local, origin := b.Axes.ApplyTransposed(up), b.ToWorld(geom.Vec{}).Dot(up)
	if part.Hull == nil {
		return origin + part.Centre.Dot(local) - math.Abs(part.Half.Dot(local)) - part.Inner
	}
	_, height := hull.Lowest(part.Hull.Points, local)
	return origin + height
}

// Pushable reports whether the body can take a force or an impulse of this size at this point.
func (b *Body) Pushable(size, point mgl32.Vec3) bool {
	return b.Kind == Dynamic && geom.From(size).Finite() && tuning.InRange(point)
}

// ApplyImpulse strikes a body at a point in the world.
func (b *Body) ApplyImpulse(impulse, point mgl32.Vec3) {
	push := geom.From(impulse)
	b.SetVelocity(b.Velocity.AddScaled(push, b.InvMass), b.Spin.Add(b.InvInertia.Apply(geom.From(point).Sub(b.Centre).Cross(push))))
}
