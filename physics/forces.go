package physics

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
)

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

	allAlong = AlongX | AlongY | AlongZ
	allAbout = AboutX | AboutY | AboutZ
)

// free returns 1 for each of three axes from first that is not in the set, and 0 for the others.
func (a Axes) free(first Axes) geom.Vec {
	return geom.V(float64(bit(a&first == 0)), float64(bit(a&(first<<1) == 0)), float64(bit(a&(first<<2) == 0)))
}

// mobility returns the velocity along each axis for a unit impulse along it.
func (b *body) mobility() geom.Vec {
	return b.locked.free(AlongX).Max(geom.V(lockedShare, lockedShare, lockedShare)).Scale(b.invMass)
}

// invMassBetween returns the speed along one direction for a unit impulse along another.
func (b *body) invMassBetween(u, v geom.Vec) float64 { return b.mobility().Mul(u).Dot(v) }

// lockedInverse inverts an inertia along the world's axes, so that the body is all but impossible to turn about its locked ones.
func (b *body) lockedInverse(inertia geom.Mat) geom.Mat {
	stiff := geom.V(1, 1, 1).Sub(b.locked.free(AboutX)).Scale(inertia.Trace() / lockedShare)
	return inertia.Add(geom.Diagonal(stiff.X, stiff.Y, stiff.Z)).Inverse()
}

// setVelocity keeps to the locks and the limits of speed.
func (b *body) setVelocity(velocity, spin geom.Vec) {
	if b.locked != 0 && b.kind == Dynamic {
		velocity, spin = velocity.Mul(b.locked.free(AlongX)), spin.Mul(b.locked.free(AboutX))
	}
	b.velocity, b.spin = capped(velocity, maxSpeed), capped(spin, maxSpin)
}

// pushable wakes and returns a body that can take a push of this size at this point, or else returns nil.
func (w *World) pushable(id BodyID, size, point mgl32.Vec3) *body {
	b := w.find(id)
	if b == nil || b.kind != Dynamic || !geom.From(size).Finite() || !inRange(point) {
		return nil
	}
	w.wake(id.index)
	return b
}

// ApplyImpulse strikes a dynamic body with an impulse in N·s at a point in the
// world, and wakes it. Other bodies, and values that are not finite, are ignored.
func (w *World) ApplyImpulse(id BodyID, impulse, point mgl32.Vec3) {
	if b := w.pushable(id, impulse, point); b != nil {
		push := geom.From(impulse)
		b.setVelocity(b.velocity.AddScaled(push, b.invMass), b.spin.Add(b.invInertia.Apply(geom.From(point).Sub(b.centre).Cross(push))))
	}
}

// ApplyForce pushes a dynamic body throughout the next step, with a force in N at a point in the world, and wakes it.
// Forces add up. Other bodies, disabled ones, and values that are not finite are ignored.
func (w *World) ApplyForce(id BodyID, force, point mgl32.Vec3) {
	if b := w.pushable(id, force, point); b != nil && !b.disabled {
		b.force = b.force.Add(geom.From(force))
		b.torque = b.torque.Add(geom.From(point).Sub(b.centre).Cross(geom.From(force)))
	}
}

// ApplyTorque is as [World.ApplyForce], for a torque in N·m along the world's axes.
func (w *World) ApplyTorque(id BodyID, torque mgl32.Vec3) {
	if b := w.pushable(id, torque, mgl32.Vec3{}); b != nil && !b.disabled {
		b.torque = b.torque.Add(geom.From(torque))
	}
}
