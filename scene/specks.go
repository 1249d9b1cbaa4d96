package scene

import (
	"math/rand/v2"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/internal/geom"
)

const mostSpecks = 3000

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
	glows              bool
	floats             bool // a haze, which slows and spreads
}

func direction(random *rand.Rand) geom.Vec {
	return geom.V(random.NormFloat64(), random.NormFloat64(), random.NormFloat64()).Unit()
}

// burst throws out specks from within radius of a point, at up to speed on top of a drift.
func (s *specks) burst(n int, like speck, radius, speed float64) {
	for range min(n, mostSpecks-len(s.all)) {
		p, out := like, direction(s.random)
		p.position = p.position.AddScaled(out, radius*s.random.Float64())
		p.velocity = p.velocity.Scale(0.3+s.random.Float64()).AddScaled(out, speed*s.random.Float64())
		p.radius *= 0.5 + s.random.Float32()
		p.life *= 0.5 + s.random.Float32()
		s.all = append(s.all, p)
	}
}

// dust returns a speck of what is inside a body.
func dust(b *body, at geom.Vec) speck {
	materials := b.mesh.Materials()
	color := materials[0].Color
	for _, m := range materials {
		if m.Interior {
			color = m.Color
		}
	}
	return speck{position: at, velocity: b.velocityAt(at), color: color.Vec3(), radius: 0.008, life: 0.7}
}

// spray is what the blade throws out of a cut.
func (s *specks) spray(b *body, at, along geom.Vec) {
	like := dust(b, at)
	like.velocity = like.velocity.AddScaled(along, 2.5)
	s.burst(30, like, min(b.box.Size().Largest()/3, 0.2), 1.8)
}

// puff is what a break throws out: glints, juice, or grit and dust.
func (s *specks) puff(b *body, at geom.Vec, pieces int) {
	like, n, radius := dust(b, at), min(10+2*pieces, 90), min(b.box.Size().Largest()/4, 0.2)
	like.velocity = like.velocity.Scale(0.3)
	switch {
	case b.material.Interior.Color[3] < 1:
		like.color, like.glows, like.radius = mgl32.Vec3{1.6, 2, 2.3}, true, 0.006
	case b.material.Name == fracture.Melon().Name:
		like.radius, n = 0.014, 2*n
	default:
		haze := like
		haze.floats, haze.radius, haze.life = true, 0.4*float32(radius), 0.9
		s.burst(n/5, haze, radius, 2)
	}
	s.burst(n, like, radius, 3.5)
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
		particles[i] = Particle{
			Position: p.position.Vec3(), Streak: p.velocity.Scale(0.012).Vec3(),
			Color: p.color.Vec4(opacity), Radius: p.radius, Glows: p.glows,
		}
	}
	return particles
}
