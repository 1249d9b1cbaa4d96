package destruct

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct/internal/grab"
	"github.com/sunder/sunder/destruct/internal/store"
	"github.com/sunder/sunder/internal/numeric/geom"
)

// pushable returns the body that the physics moves for a point of a piece or a mover, or nil.
func (w *World) pushable(id ID, point mgl32.Vec3) *store.Body {
	if w.movers.Find(id.key) != nil {
		return w.bodies.Find(id.key)
	}
	b := w.limbAt(id, point)
	if b == nil {
		return nil
	}
	if w.structures.Bonded(b) {
		w.structures.Regroup() // an earlier call may have set it loose
	}
	return w.bodies.Carrier(b)
}

// ApplyImpulse strikes a loose piece or a mover with an impulse in N·s at a point in the world. It breaks nothing.
func (w *World) ApplyImpulse(id ID, impulse, point mgl32.Vec3) {
	if b := w.pushable(id, point); b != nil && finite(impulse, point) {
		w.bodies.ApplyImpulse(b, geom.From(impulse), geom.From(point))
	}
}

// ApplyForce pushes a loose piece or a mover with a force in N at a point in the world, for the next step. On a part that stands, it loads the bonds.
func (w *World) ApplyForce(id ID, force, point mgl32.Vec3) {
	if b := w.pushable(id, point); b != nil && finite(force, point) {
		w.structures.Push(b, geom.From(force), geom.From(point), geom.Vec{})
		w.bodies.Physics.ApplyForce(b.Handle, force, point)
	}
}

// ApplyTorque turns a loose piece with a torque in N·m, for the next step. On a part that stands, it loads the bonds.
func (w *World) ApplyTorque(id ID, torque mgl32.Vec3) {
	b := w.find(id)
	if b == nil || !finite(torque) {
		return
	}
	centre := b.Rigid().Centre()
	b = w.pushable(id, centre.Vec3())
	w.structures.Push(b, geom.Vec{}, centre, geom.From(torque))
	w.bodies.Physics.ApplyTorque(b.Handle, torque)
}

// Grip is a point on a piece, by which to pull it. It is a plain value, with nothing to release.
type Grip struct {
	body  ID
	point geom.Vec // in the body's coordinates
}

// MarshalText returns text that names the same grip in a world that is loaded from a save.
func (g Grip) MarshalText() ([]byte, error) {
	return fmt.Appendf(nil, "%v %g %g %g", g.body, g.point.X, g.point.Y, g.point.Z), nil
}

// UnmarshalText reads what [Grip.MarshalText] gave.
func (g *Grip) UnmarshalText(text []byte) error {
	var read Grip
	_, err := fmt.Sscanf(string(text), "%x %g %g %g", &read.body.key, &read.point.X, &read.point.Y, &read.point.Z)
	if err != nil || !finite(read.point.Vec3()) {
		return fmt.Errorf("%.40q is not a grip, which is an ID and three numbers", text)
	}
	*g = read
	return nil
}

// Grab returns a grip on a piece at a point in the world, such as a ray's hit.
func (w *World) Grab(id ID, point mgl32.Vec3) Grip {
	b := w.limbAt(id, point)
	if b == nil || !finite(point) {
		return Grip{}
	}
	return Grip{ID{b.ID}, b.Frame().Local(geom.From(point))}
}

// GripPoint returns where a grip is now, or false if its piece has been cut, broken or removed.
func (w *World) GripPoint(grip Grip) (mgl32.Vec3, bool) {
	b := w.find(grip.body)
	if b == nil {
		return mgl32.Vec3{}, false
	}
	return b.Frame().Apply(grip.point).Vec3(), true
}

// Pull draws a grip towards a target for the next step, as a damped spring would, and spares
// its piece from the budget. Call it before every step to hold a piece, and stop to let it fly.
func (w *World) Pull(grip Grip, target mgl32.Vec3) {
	if w.find(grip.body) != nil && finite(target) {
		w.grabs.Add(grab.Pull{Body: grip.body.key, Point: grip.point, Target: geom.From(target)})
	}
}

// Explode releases energy in joules at a point. It spreads evenly, so each piece takes the share that it
// blocks, and shields what is behind it. That share pushes the piece and may break it, fell a character, throw a mover, or
// crater the terrain. It reaches 0.12 m for each cube root of a joule: 12 m for a megajoule.
func (w *World) Explode(point mgl32.Vec3, energy float64) error {
	const largest = 1e13 // J
	w.start()
	if !finite(point) || !(energy > 0 && energy <= largest) {
		return fmt.Errorf("an explosion of %g J at %v: the point must be finite, and the energy above zero and at most %g", energy, point, float64(largest))
	}
	w.damage.Explode(geom.From(point), energy, w.await)
	return nil
}
