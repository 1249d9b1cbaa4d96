package scene

import (
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/internal/geom"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
)

const (
	chargeSteps  = Rate // to wind up fully
	tapSpeed     = 18   // m/s
	chargedSpeed = 42   // m/s
	throwReach   = 40   // m; the aim allows for gravity up to here
	farthestEye  = 1e4  // m from the middle of the world
	lowestHand   = 0.3  // m over the ground
)

// arm is the state of the player's throw.
type arm struct {
	choice   int // among the projectiles
	charging bool
	since    int // the step when the charge began
}

func (a arm) charge(step int) float64 {
	if !a.charging {
		return 0
	}
	return min(float64(step-a.since)/chargeSteps, 1)
}

var projectiles = sync.OnceValue(func() []*form {
	of := func(prop assets.Prop, material fracture.Material) *form {
		return newForm(&kind{name: prop.Name, grain: prop.Grain, material: material}, prop.Mesh)
	}
	ball := func(name string, radius float32, look mesh.Material, material fracture.Material) *form {
		f := of(assets.Ball(name, radius, look), material)
		f.shape, _ = physics.Sphere(radius) // the radius is positive
		return f
	}
	rubber, iron := steel, paint("iron", 0.09, 0.09, 0.1, 0.35)
	rubber.Name, rubber.Density, rubber.Friction, rubber.Restitution = "rubber", 1200, 0.8, 0.35
	iron.Metallic = 0.8
	return []*form{
		ball("ball", 0.11, paint("rubber", 0.8, 0.1, 0.03, 0.4), rubber),
		of(assets.Block("brick", mgl32.Vec3{0.3, 0.1, 0.15}, paint("brick", 0.45, 0.12, 0.06, 0.9), assets.Speckle), stone),
		ball("cannonball", 0.13, iron, steel),
		of(scaled(assets.Vase(), 0.5), ceramic),
	}
})

// sight returns the ray of a command that points at something, or false if it has no direction or no camera could be there.
func sight(c Command) (eye, ahead geom.Vec, ok bool) {
	eye = geom.From(c.Eye)
	ahead = geom.From(c.To).Sub(eye)
	return eye, ahead.Unit(), eye.Len() < farthestEye && ahead.Finite() && ahead.Len() > 1e-6
}

func (w *World) throw(c Command) {
	speed := tapSpeed + (chargedSpeed-tapSpeed)*w.arm.charge(w.steps)
	w.arm.charging = false
	eye, ahead, ok := sight(c)
	if !ok {
		return
	}
	distance := float64(throwReach)
	if hit, ok := w.physics.Raycast(c.Eye, ahead.Vec3(), throwReach); ok {
		distance = max(float64(hit.Distance), 0.1)
	}
	// It leaves from below the eye, as from a hand, so that it doesn't hide the target.
	start := eye.AddScaled(ahead, min(0.5, distance/4))
	start.Y -= geom.Clamp(w.clearance(start)-lowestHand, 0, min(0.35, distance/4))
	path := eye.AddScaled(ahead, distance).Sub(start)
	flight := path.Len() / speed
	velocity := path.Scale(1 / flight).Add(geom.V(0, gravity*flight/2, 0))
	state := physics.State{Position: start.Vec3(), Velocity: velocity.Vec3(), Spin: geom.RandomDirection(w.random).Scale(4).Vec3()}
	if b := w.add(projectiles()[w.arm.choice], state); b != nil {
		b.debris = true
	}
}

// clearance returns how far a point is over the ground, if that is near enough to matter to a hand.
func (w *World) clearance(point geom.Vec) float64 {
	if w.land != nil {
		if ground, _, met := w.land.volume.Raycast(point.Vec3(), mgl32.Vec3{0, -1, 0}, 1); met {
			return point.Y - float64(ground[1])
		}
	}
	return point.Y
}
