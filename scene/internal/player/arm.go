package player

import (
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/scene/internal/play"
	"github.com/sunder/sunder/scene/internal/stage"
	"github.com/sunder/sunder/scene/internal/vec"
)

const (
	chargeSteps  = stage.Rate // to wind up fully
	tapSpeed     = 18         // m/s
	chargedSpeed = 42         // m/s
	throwReach   = 60         // m; the aim allows for gravity up to here
	lowestHand   = 0.3        // m over the ground
)

// projectile is something to throw.
type projectile struct {
	name string
	def  destruct.PropDef
}

var projectiles = sync.OnceValue(func() []projectile {
	of := func(prop assets.Prop, material fracture.Material) projectile {
		def := stage.Def(prop, material)
		def.Debris = true
		return projectile{prop.Name, stage.Must(destruct.Prepare(def))}
	}
	ball := func(name string, radius float32, look mesh.Material, material fracture.Material) projectile {
		p := of(assets.Ball(name, radius, look), material)
		p.def.Shape = stage.Must(physics.Sphere(radius))
		return p
	}
	rubber, iron := fracture.Steel(), stage.Paint("iron", 0.09, 0.09, 0.1, 0.35)
	rubber.Name, rubber.Density, rubber.Friction, rubber.Restitution = "rubber", 1200, 0.8, 0.35
	iron.Metallic = 0.8
	casing := stage.Paint("casing", 0.05, 0.01, 0.01, 0.3)
	casing.Emissive = mgl32.Vec3{1.6, 0.12, 0.02}
	bomb := ball("bomb", 0.12, casing, fracture.Steel())
	bomb.def.Tag, bomb.def.Material.Density = bombTag, 2000
	return []projectile{
		ball("ball", 0.11, stage.Paint("rubber", 0.8, 0.1, 0.03, 0.4), rubber),
		of(assets.Block("brick", mgl32.Vec3{0.3, 0.1, 0.15}, stage.Paint("brick", 0.45, 0.12, 0.06, 0.9), assets.Speckle), fracture.Stone().Rough()),
		ball("cannonball", 0.13, iron, fracture.Steel()),
		of(stage.Scaled(assets.Vase(), 0.5), fracture.Ceramic()),
		bomb,
	}
})

// arm winds up and throws.
type arm struct {
	stage    *stage.Stage
	settings *Settings
	windUp
}

type windUp struct {
	Charging bool
	Since    int // the step when the charge began
}

func (a *arm) Do(c play.Command) bool {
	switch c.Action {
	case play.Charge:
		a.Charging, a.Since = true, a.stage.Steps
	case play.Throw:
		a.throw(c)
		a.Charging = false
	case play.NextProjectile:
		a.settings.Projectile = (a.settings.Projectile + 1) % len(projectiles())
	default:
		return false
	}
	return true
}

func (a *arm) charge() float32 {
	if !a.Charging {
		return 0
	}
	return min(float32(a.stage.Steps-a.Since)/chargeSteps, 1)
}

func (a *arm) throw(c play.Command) {
	ahead, ok := play.Ray(c)
	if !ok {
		return
	}
	world, distance := a.stage.World, float32(throwReach)
	if hit, met := world.Raycast(c.Eye, ahead, throwReach, physics.Filter{}); met {
		distance = max(hit.Distance, 0.1)
	}
	// It leaves from below the eye, as from a hand, so that it doesn't hide the target.
	start, drop := fmath.AddScaled(c.Eye, ahead, min(0.5, distance/4)), min(0.35, distance/4)
	if ground, met := world.Raycast(start, vec.Up(-1), 1, physics.Filter{}); met {
		drop = mgl32.Clamp(ground.Distance-lowestHand, 0, drop)
	}
	start[1] -= drop
	path := fmath.AddScaled(c.Eye, ahead, distance).Sub(start)
	flight := fmath.Len(path) / (tapSpeed + float32((chargedSpeed-tapSpeed)*a.charge()))

	a.stage.Remember()
	def := projectiles()[a.settings.Projectile].def
	def.Position = start
	def.Velocity = fmath.Scale(path, 1/flight).Sub(fmath.Scale(world.Gravity(), flight/2))
	def.Spin = fmath.Scale(vec.RandomDirection(a.stage.Random), 4)
	a.stage.Put(def)
}

func (*arm) Step(float32) {}

func (a *arm) Draw(f *play.Frame) {
	f.Projectile, f.Charge = projectiles()[a.settings.Projectile].name, a.charge()
}

func (a *arm) State() stage.State { return stage.State{Name: "arm", Hand: &a.windUp} }
