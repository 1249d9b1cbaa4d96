package scene

import (
	"math/rand/v2"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/geom"
	"github.com/sunder/sunder/mesh"
)

const mostSpecks = 3000

var sparkColor, glintColor = mgl32.Vec3{6, 2.6, 0.5}, mgl32.Vec3{1.6, 2, 2.3}

// specks are sparks, juice and dust. They have their own random source,
// because nothing else in the world may depend on them.
type specks struct {
	random *rand.Rand
	all    []speck
}

type speck struct {
	position, velocity geom.Vec
	color              mgl32.Vec3
	radius, age, life  float32
	length             float64  // of a splinter, which tumbles
	lie                geom.Vec // the way that it points at first
	glows              bool
	floats             bool // a haze, which slows and spreads
}

// burst throws out specks from within radius of a point, at up to speed on top of a drift.
func (s *specks) burst(n int, like speck, radius, speed float64) {
	for range min(n, mostSpecks-len(s.all)) {
		p, out := like, geom.RandomDirection(s.random)
		p.position = p.position.AddScaled(out, radius*s.random.Float64())
		p.velocity = p.velocity.Scale(0.3+s.random.Float64()).AddScaled(out, speed*s.random.Float64())
		p.radius *= 0.5 + s.random.Float32()
		p.lie = geom.RandomDirection(s.random)
		p.life *= 0.5 + s.random.Float32()
		s.all = append(s.all, p)
	}
}

// interior returns the look of a body's inside.
func (f *form) interior() mesh.Material {
	materials := f.mesh.Materials()
	look := materials[0]
	for _, m := range materials {
		if m.Interior {
			look = m
		}
	}
	return look
}

// sparks reports whether a form is metal inside, as steel is, and a robot.
func (f *form) sparks() bool {
	return f.material.Name == steel.Name || f.tough && f.interior().Metallic > 0.5
}

// dust returns a speck of what is inside a body.
func dust(b *body, at geom.Vec) speck {
	return speck{position: at, velocity: b.velocityAt(at), color: b.interior().Color.Vec3(), radius: 0.008, life: 0.7}
}

// shed throws out sparks, glints, juice, splinters or grit, as suits a body's material.
func (s *specks) shed(b *body, n int, like speck, radius, speed float64) {
	haze := like
	haze.floats, haze.radius, haze.life = true, 0.4*float32(radius), 0.9
	switch {
	case b.sparks():
		like.color, like.glows, like.radius, like.life = sparkColor, true, 0.005, 0.5
		n, radius, speed = 2*n, radius/3, 2.5*speed
	case b.material.Interior.Color[3] < 1:
		like.color, like.glows, like.radius = glintColor, true, 0.006
	case b.material.Name == melon.Name:
		like.radius, n = 0.014, 2*n
		s.burst(n/12, haze, radius, speed/2)
	case b.material.Name == wood.Name:
		s.burst(n/2, like, radius, speed)
		like.length, like.radius, like.life = 0.06, 0.005, 0.9
	default:
		s.burst(n/5, haze, radius, speed/2)
	}
	s.burst(n, like, radius, speed)
}

// spray is what the blade throws out of a cut.
func (s *specks) spray(b *body, at, along geom.Vec) {
	like := dust(b, at)
	like.velocity = like.velocity.AddScaled(along, 2.5)
	s.shed(b, 30, like, min(b.box.Size().Largest()/3, 0.2), 1.8)
}

// puff is what a break throws out.
func (s *specks) puff(b *body, at geom.Vec, pieces int) {
	like := dust(b, at)
	like.velocity = like.velocity.Scale(0.3)
	s.shed(b, min(10+2*pieces, 90), like, min(b.box.Size().Largest()/4, 0.2), 3.5)
}

// strikeSparks marks the last step's hard blows on metal, which is too tough to show them by breaking.
func (w *World) strikeSparks() {
	const sparkingSpeed = 8 // m/s
	for _, impact := range w.physics.Impacts() {
		a, b := w.byID[impact.A], w.byID[impact.B]
		if impact.Speed < sparkingSpeed || a == nil || b == nil || a.cushion+b.cushion > 0 {
			continue
		}
		if !a.sparks() {
			a = b
		}
		if a.sparks() {
			w.specks.shed(a, 12, speck{position: geom.From(impact.Point)}, 0.05, 1.8)
		}
	}
}

// crumble stands in for a piece that is too small to be a body.
func (s *specks) crumble(b *body) { s.burst(3, dust(b, b.centre()), dustSize/2, 0.5) }

func (s *specks) step(dt float32) {
	for i := range s.all {
		p := &s.all[i]
		if p.floats {
			p.velocity, p.radius = p.velocity.Scale(1-4*float64(dt)), p.radius*(1+dt)
		} else {
			p.velocity.Y -= gravity * float64(dt)
		}
		p.position, p.age = p.position.AddScaled(p.velocity, float64(dt)), p.age+dt
	}
	s.all = slices.DeleteFunc(s.all, func(p speck) bool { return p.age >= p.life })
}

func (s *specks) particles() []Particle {
	particles := make([]Particle, len(s.all))
	for i, p := range s.all {
		opacity := min(3*(1-p.age/p.life), 1)
		if p.floats {
			opacity = 0.16 * (1 - p.age/p.life)
		}
		streak := p.velocity.Scale(0.012)
		if p.length > 0 {
			streak = geom.Turn(geom.V(0, 0, 1), 12*float64(p.age)).Rotate(p.lie).Scale(p.length)
		}
		particles[i] = Particle{
			Position: p.position.Vec3(), Streak: streak.Vec3(),
			Color: p.color.Vec4(opacity), Radius: p.radius, Glows: p.glows,
		}
	}
	return particles
}
