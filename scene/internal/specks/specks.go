// Package specks moves sparks, juice and dust. They are for show: nothing else in a scene depends on them.
package specks

import (
	"math/rand/v2"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/scene/internal/play"
	"github.com/sunder/sunder/scene/internal/vec"
)

const (
	mostSpecks = 4000
	gravity    = 9.81
)

// Speck is one particle, or the pattern for a burst of them.
type Speck struct {
	Position, Velocity mgl32.Vec3
	Color              mgl32.Vec3
	Radius             float32 // m
	Life               float32 // s
	Length             float32 // m, of a splinter, which tumbles
	Glows              bool
	Floats             bool // a haze, which slows and spreads
	Billows            bool // a haze that is thick, and rolls on

	age float32
	lie mgl32.Vec3 // the way that a splinter points at first
}

// Spark returns the pattern for the sparks of metal.
func Spark(position, velocity mgl32.Vec3) Speck {
	return Speck{Position: position, Velocity: velocity, Color: mgl32.Vec3{6, 2.6, 0.5}, Glows: true, Radius: 0.005, Life: 0.5}
}

// Cloud is all the specks of a scene. The zero value has none.
type Cloud struct {
	source rand.PCG
	all    []Speck
}

// Burst throws out specks like one, from within radius of it, at up to speed on top of its drift.
func (c *Cloud) Burst(count int, like Speck, radius, speed float32) {
	random := rand.New(&c.source)
	for range min(count, mostSpecks-len(c.all)) {
		p, out := like, vec.RandomDirection(random)
		p.Position = fmath.AddScaled(p.Position, out, radius*random.Float32())
		p.Velocity = fmath.AddScaled(fmath.Scale(p.Velocity, 0.3+random.Float32()), out, speed*random.Float32())
		p.Radius *= 0.5 + random.Float32()
		p.Life *= 0.5 + random.Float32()
		p.lie = vec.RandomDirection(random)
		c.all = append(c.all, p)
	}
}

// Step moves the specks, and drops those whose time is up.
func (c *Cloud) Step(dt float32) {
	for i := range c.all {
		p := &c.all[i]
		switch {
		case p.Billows:
			p.Velocity = fmath.Scale(p.Velocity, 1-float32(0.9*dt)).Add(vec.Up(float32(0.5 * dt)))
			p.Radius *= 1 + 1.1*dt/max(p.Life, 1)
		case p.Floats:
			p.Velocity = fmath.Scale(p.Velocity, 1-float32(4*dt))
			p.Radius *= 1 + dt/max(p.Life, 1)
		default:
			p.Velocity[1] -= float32(gravity * dt)
		}
		p.Position = fmath.AddScaled(p.Position, p.Velocity, dt)
		p.age += dt
	}
	c.all = slices.DeleteFunc(c.all, func(p Speck) bool { return p.age >= p.Life })
}

// Draw adds the specks to a frame.
func (c *Cloud) Draw(f *play.Frame) {
	f.Particles = slices.Grow(f.Particles, len(c.all))
	for _, p := range c.all {
		left := 1 - p.age/p.Life
		opacity := min(3*left, 1)
		if p.Billows {
			opacity = 0.42 * min(4*p.age, 1) * left
		} else if p.Floats {
			opacity = 0.16 * left
		}
		streak := fmath.Scale(p.Velocity, 0.012)
		if p.Length > 0 {
			streak = fmath.Scale(vec.Turned(p.lie.Vec2(), 12*p.age).Vec3(p.lie[2]), p.Length)
		}
		f.Particles = append(f.Particles, play.Particle{Position: p.Position, Streak: streak, Color: p.Color.Vec4(opacity), Radius: p.Radius, Glows: p.Glows})
	}
}
