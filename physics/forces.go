package physics

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/physics/internal/rigid"
)

// pushable wakes and returns a body that can take a push of this size at this point, or else returns nil.
func (w *World) pushable(id BodyID, size, point mgl32.Vec3) *rigid.Body {
	b := w.edit(id)
	if b == nil || !b.Pushable(size, point) {
		return nil
	}
	w.islands.Wake(b.ID.Index)
	return b
}

// ApplyImpulse strikes a dynamic body with an impulse in N·s at a point in the
// world, and wakes it. Other bodies, and values that are not finite, are ignored.
func (w *World) ApplyImpulse(id BodyID, impulse, point mgl32.Vec3) {
	if b := w.pushable(id, impulse, point); b != nil {
		b.ApplyImpulse(impulse, point)
	}
}

// ApplyForce pushes a dynamic body throughout the next step, with a force in N at a point in the world, and wakes it.
// Forces add up. Other bodies, disabled ones, and values that are not finite are ignored.
func (w *World) ApplyForce(id BodyID, force, point mgl32.Vec3) {
	if b := w.pushable(id, force, point); b != nil && !b.Disabled {
		b.Force = b.Force.Add(geom.From(force))
		b.Torque = b.Torque.Add(geom.From(point).Sub(b.Centre).Cross(geom.From(force)))
	}
}

// ApplyTorque is as [World.ApplyForce], for a torque in N·m along the world's axes.
func (w *World) ApplyTorque(id BodyID, torque mgl32.Vec3) {
	if b := w.pushable(id, torque, mgl32.Vec3{}); b != nil && !b.Disabled {
		b.Torque = b.Torque.Add(geom.From(torque))
	}
}
