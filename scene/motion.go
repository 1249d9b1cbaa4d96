package scene

import (
	"math"
	"math/rand/v2"

	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/internal/geom"
)

const gravity = 9.81 // m/s²

// Limits on a burst, in m/s, so that a hard hit doesn't send the pieces out of sight.
const (
	usualBurstSpeed   = 3
	highestBurstSpeed = 7
)

// motion is a velocity and a spin, along the world's axes.
type motion struct{ velocity, spin geom.Vec }

// inertia returns a form's inertia along the world's axes.
func (f *form) inertia(rotation geom.Quat) geom.Mat {
	axes := rotation.Mat()
	return axes.Mul(geom.FromMat(f.mass.Inertia)).Mul(axes.Transposed())
}

// swept returns the inertia of a unit mass at an offset.
func swept(offset geom.Vec) geom.Mat { return geom.Skew(offset).Mul(geom.Skew(offset)).Scale(-1) }

// response returns the motion that an impulse at a point adds to a body.
func (b *body) response(impulse, point geom.Vec) motion {
	if b.anchored {
		return motion{}
	}
	torque := point.Sub(b.centre()).Cross(impulse)
	return motion{impulse.Scale(b.inverseMass()), b.inertia(b.frame().Rotation).Inverse().Apply(torque)}
}

// yield returns the velocity that an impulse gives the point where it acts.
func (b *body) yield(impulse, point geom.Vec) geom.Vec {
	m := b.response(impulse, point)
	return m.velocity.Add(m.spin.Cross(point.Sub(b.centre())))
}

// push gives an impulse to a body that is out of the simulation.
func (b *body) push(impulse, point geom.Vec) {
	m := b.response(impulse, point)
	b.state.Velocity, b.state.Spin = b.state.Velocity.Add(m.velocity.Vec3()), b.state.Spin.Add(m.spin.Vec3())
}

// burst returns motions that scatter the pieces of a body, fastest near the
// point of a blow, and their energy, which is at most budget. For a loose body
// they carry no net momentum, so their energy simply adds to the body's.
func burst(whole *body, pieces []*form, point, blow geom.Vec, budget float64, random *rand.Rand) ([]motion, float64) {
	frame, size := whole.frame(), whole.box.Size().Largest()
	motions := make([]motion, len(pieces))
	for i, f := range pieces {
		if f.anchored {
			continue
		}
		centre := frame.Apply(geom.From(f.mass.Centre))
		out := centre.Sub(whole.centre()).Scale(2 / size)
		if whole.anchored && whole.material.Pattern == fracture.Radial {
			out = blow // the frame leaves a pane's shards no other way out
		}
		nearness := 1 / (0.4 + centre.Sub(point).Len()/size)
		motions[i] = motion{
			out.AddScaled(geom.RandomDirection(random), 0.25).Scale(nearness),
			geom.RandomDirection(random).Scale(0.6 * nearness / max(f.box.Size().Largest(), 0.1)),
		}
	}
	if !whole.anchored {
		cancelMomentum(whole, pieces, motions)
	}
	var energy, mass, fastest float64
	for i, f := range pieces {
		if m := motions[i]; !f.anchored {
			energy += (float64(f.mass.Total)*m.velocity.Len2() + m.spin.Dot(f.inertia(frame.Rotation).Apply(m.spin))) / 2
			mass, fastest = mass+float64(f.mass.Total), max(fastest, m.velocity.Len())
		}
	}
	scale := min(math.Sqrt(min(budget, mass*usualBurstSpeed*usualBurstSpeed/2)/energy), highestBurstSpeed/fastest)
	if !geom.Finite(scale) {
		return make([]motion, len(pieces)), 0
	}
	for i, m := range motions {
		motions[i] = motion{m.velocity.Scale(scale), m.spin.Scale(scale)}
	}
	return motions, energy * scale * scale
}

// cancelMomentum takes from the pieces' motions the part that would move them as one body.
func cancelMomentum(whole *body, pieces []*form, motions []motion) {
	frame := whole.frame()
	offset := func(f *form) geom.Vec { return frame.Apply(geom.From(f.mass.Centre)).Sub(whole.centre()) }
	var linear, angular geom.Vec
	var inertia geom.Mat
	total := 0.0
	for i, f := range pieces {
		mass, own := float64(f.mass.Total), f.inertia(frame.Rotation)
		linear = linear.AddScaled(motions[i].velocity, mass)
		angular = angular.AddScaled(offset(f).Cross(motions[i].velocity), mass).Add(own.Apply(motions[i].spin))
		inertia, total = inertia.Add(own).Add(swept(offset(f)).Scale(mass)), total+mass
	}
	velocity, spin := linear.Scale(1/total), inertia.Inverse().Apply(angular)
	for i, f := range pieces {
		motions[i] = motion{motions[i].velocity.Sub(velocity).Sub(spin.Cross(offset(f))), motions[i].spin.Sub(spin)}
	}
}
