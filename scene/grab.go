package scene

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/geom"
)

const (
	grabReach        = 80     // m
	steepView        = 0.6    // the sine of the pitch above which a body is dragged square to the view, not upright
	gripRate         = 12     // per second: how fast the gap to the pointer closes
	gripResponse     = 35     // per second: how fast the body takes up that speed
	gripSpinDamping  = 6      // per second
	gripAcceleration = 120    // m/s² at most
	gripForce        = 40_000 // N at most, so that heavy things feel heavy
)

// grip is a damped spring from a point on a body to a point under the pointer.
type grip struct {
	body   *body
	local  geom.Vec // in the mesh's coordinates
	target geom.Vec
	sheet  geom.Plane // the target moves in this, so that a lifted body comes down where it looks to be
}

func (w *World) grab(c Command) {
	w.grip = nil
	eye, ahead, ok := sight(c)
	if !ok {
		return
	}
	hit, _ := w.physics.Raycast(c.Eye, ahead.Vec3(), grabReach)
	switch b, point := w.byID[hit.Body], geom.From(hit.Point); {
	case b == nil || b.ground:
		w.tell("Point at something loose, then hold G")
	case b.animated():
		w.tell("Knock the %s down first", b.name)
	case b.anchored:
		w.tell("The %s is fixed in place", b.name)
	default:
		facing := geom.From(c.From).Sub(eye).Unit()
		if math.Abs(facing.Y) < steepView {
			facing.Y = 0
		}
		w.grip = &grip{b, b.frame().Local(point), point, geom.PlaneThrough(point, facing.Unit())}
	}
}

func (w *World) drag(c Command) {
	if eye, ahead, ok := sight(c); ok && w.grip != nil {
		if along := -w.grip.sheet.Distance(eye) / w.grip.sheet.Normal.Dot(ahead); along > 0 {
			w.grip.target = eye.AddScaled(ahead, min(along, grabReach))
		}
	}
}

// pull applies the grip's force for one step.
func (w *World) pull(dt float64) {
	if w.grip != nil && !w.holds(w.grip.body) {
		w.grip = nil
	}
	if w.grip == nil || w.grip.body.held {
		return
	}
	b := w.grip.body
	b.state.Spin = b.state.Spin.Mul(float32(1 - gripSpinDamping*dt))
	_ = w.physics.SetState(b.id, b.state) // the body is there, and the state was its own
	point := b.frame().Apply(w.grip.local)
	change := w.grip.target.Sub(point).Scale(gripRate).Sub(b.velocityAt(point)).Scale(gripResponse * dt)
	// The yield is symmetric, so its rows and columns are alike.
	yield := geom.Mat{X: b.yield(geom.V(1, 0, 0), point), Y: b.yield(geom.V(0, 1, 0), point), Z: b.yield(geom.V(0, 0, 1), point)}
	impulse := yield.Inverse().Apply(change.Add(geom.V(0, gravity*dt, 0)))
	limit := min(gripForce, gripAcceleration*float64(b.wholeMass())) * dt
	w.strike(b, impulse.Scale(limit/max(impulse.Len(), limit)), point)
	if b.owner != nil {
		w.carry(b, dt)
	}
}

func (w *World) drawGrip(f *Frame) {
	if w.grip == nil || !w.holds(w.grip.body) {
		return
	}
	color := mgl32.Vec4{3, 1.7, 0.3, 1}
	from, to := w.grip.body.frame().Apply(w.grip.local).Vec3(), w.grip.target.Vec3()
	f.Lines = append(f.Lines, Line{from, to, color, 3, true})
	for _, end := range [2]mgl32.Vec3{from, to} {
		f.Lines = append(f.Lines, Line{end, end.Add(mgl32.Vec3{0, 0.02, 0}), color, 9, true})
	}
}
