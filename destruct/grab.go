package destruct

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct/internal/dynamics"
	"github.com/sunder/sunder/internal/numeric/geom"
)

const (
	pullRate     = 12  // per second: how fast the gap to the target closes
	pullResponse = 35  // per second: how fast the body takes up that speed
	pullDamping  = 6   // per second, of its spin
	carriedShare = 0.7 // of a ragdoll's weight that doesn't hang from the limb that is pulled
)

// Grip is a point on a piece, by which to pull it. It is a plain value, with nothing to release.
type Grip struct {
	body  ID
	point geom.Vec // in the body's coordinates
}

// Grab returns a grip on a piece at a point in the world, such as a ray's hit.
func (w *World) Grab(id ID, point mgl32.Vec3) Grip {
	b := w.partAt(id, point)
	if b == nil || !finite(point) {
		return Grip{}
	}
	return Grip{b.id, b.frame().Local(geom.From(point))}
}

// GripPoint returns where a grip is now, or false if its piece has been cut, broken or removed.
func (w *World) GripPoint(grip Grip) (mgl32.Vec3, bool) {
	b := w.bodies.find(grip.body)
	if b == nil {
		return mgl32.Vec3{}, false
	}
	return b.frame().Apply(grip.point).Vec3(), true
}

// Pull draws a grip towards a target for the next step, as a damped spring would, and spares
// its piece from the budget. Call it before every step to hold a piece, and stop to let it fly.
func (w *World) Pull(grip Grip, target mgl32.Vec3) {
	if w.bodies.find(grip.body) != nil && finite(target) {
		w.pulls.next = append(w.pulls.next, pull{grip, geom.From(target)})
	}
}

type pull struct {
	Grip
	target geom.Vec
}

type pulls struct{ next, present []pull }

func (t *pulls) holds(id ID) bool {
	return slices.ContainsFunc(t.present, func(p pull) bool { return p.body == id })
}

func (t *pulls) beforeStep(w *World, dt float32) {
	t.present, t.next = t.next, nil
	for _, p := range t.present {
		if b := w.bodies.find(p.body); b != nil && dt > 0 && !b.fixed && b.phase != suspended && b.phase != disabled {
			w.pull(b, p, float64(dt))
		}
	}
}

func (w *World) pull(b *body, p pull, dt float64) {
	point := b.frame().Apply(p.point)
	b = w.bodies.moverOf(b)
	w.accelerate(b, dynamics.Motion{Spin: geom.From(b.state.Spin).Scale(-min(pullDamping*dt, 1))})
	wanted := p.target.Sub(point).Scale(pullRate)
	change := wanted.Sub(b.rigid().VelocityAt(point)).Scale(min(pullResponse*dt, 1)).AddScaled(w.gravity, -dt)
	impulse := b.rigid().Mobility(point).Solve(change)
	limit := float64(min(w.options.Grabs.MaxForce, w.options.Grabs.MaxAcceleration*w.wholeMass(b))) * dt
	w.strike(b, impulse.Scale(min(limit/impulse.Len(), 1)), point)
	for _, other := range w.partsOf(b) {
		if other != b { // one limb is too light to lift the rest
			w.accelerate(other, dynamics.Motion{Velocity: w.gravity.Scale(-carriedShare * dt)})
		}
	}
}

func (*pulls) afterStep(*World, float32) {}

func (t *pulls) hash(to *digest) {
	for _, p := range t.next {
		to.ints(int(p.body.slot))
		to.vectors(p.point.Vec3(), p.target.Vec3())
	}
}

func (t *pulls) unshare() { t.next = slices.Clone(t.next) }
