// Package dynamics shares out motion among the pieces of a cut or broken body, so that momentum is kept.
package dynamics

import (
	"math"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
)

// Motion is a velocity and a spin, along the world's axes.
type Motion struct{ Velocity, Spin geom.Vec }

// Scale returns the motion at another rate.
func (m Motion) Scale(by float64) Motion { return Motion{m.Velocity.Scale(by), m.Spin.Scale(by)} }

// Sub returns what the motion has on top of another.
func (m Motion) Sub(other Motion) Motion {
	return Motion{m.Velocity.Sub(other.Velocity), m.Spin.Sub(other.Spin)}
}

// At returns the motion of a point that is carried along at an offset.
func (m Motion) At(offset geom.Vec) Motion {
	return Motion{m.Velocity.Add(m.Spin.Cross(offset)), m.Spin}
}

// Body is a rigid body, apart from any simulation.
type Body struct {
	physics.State
	Mass  mesh.Mass
	Fixed bool // no impulse moves it
}

// Frame takes the body's coordinates to the world's.
func (b Body) Frame() geom.Pose { return geom.FromPose(b.Position, b.Rotation) }

// Centre returns the centre of mass, in the world.
func (b Body) Centre() geom.Vec { return b.Frame().Apply(geom.From(b.Mass.Centre)) }

// Motion returns the motion of the centre of mass.
func (b Body) Motion() Motion { return Motion{geom.From(b.Velocity), geom.From(b.Spin)} }

// VelocityAt returns the velocity of the body's point at a place in the world.
func (b Body) VelocityAt(point geom.Vec) geom.Vec {
	return b.Motion().At(point.Sub(b.Centre())).Velocity
}

// Inertia returns the inertia about the centre of mass, along the world's axes.
func (b Body) Inertia() geom.Mat {
	axes := b.Frame().Rotation.Mat()
	return axes.Mul(geom.FromMat(b.Mass.Inertia)).Mul(axes.Transposed())
}

// spinMomentum returns the angular momentum of a spin about the centre of mass.
func (b Body) spinMomentum(spin geom.Vec) geom.Vec {
	inertia := b.Inertia()
	return inertia.Apply(spin)
}

// Energy returns the kinetic energy that the body would have with a motion.
func (b Body) Energy(m Motion) float64 {
	return float64((float64(float64(b.Mass.Total)*m.Velocity.Len2()) + m.Spin.Dot(b.spinMomentum(m.Spin))) / 2)
}

// gyration returns the smallest radius of gyration: how near an axis the mass lies.
func (b Body) gyration() float64 {
	moments, _ := geom.FromMat(b.Mass.Inertia).Eigen()
	return math.Sqrt(max(moments.X, 0) / float64(b.Mass.Total))
}

// Response returns the motion that an impulse at a point adds.
func (b Body) Response(impulse, point geom.Vec) Motion {
	if b.Fixed {
		return Motion{}
	}
	torque := point.Sub(b.Centre()).Cross(impulse)
	return Motion{impulse.Scale(1 / float64(b.Mass.Total)), b.Inertia().Solve(torque)}
}

// Mobility returns the matrix that takes an impulse at a point to the velocity that it adds there.
func (b Body) Mobility(point geom.Vec) geom.Mat {
	if b.Fixed {
		return geom.Mat{}
	}
	arm, share := geom.Skew(point.Sub(b.Centre())), 1/float64(b.Mass.Total)
	return geom.Diagonal(share, share, share).Add(arm.Mul(b.Inertia().Inverse()).Mul(arm).Scale(-1))
}

// Plus returns the body's state with a motion added.
func (b Body) Plus(m Motion) physics.State {
	state := b.State
	state.Velocity = state.Velocity.Add(m.Velocity.Vec3())
	state.Spin = state.Spin.Add(m.Spin.Vec3())
	return state
}

// Part returns a part of the body, in the same coordinates, moving as it did within the whole.
func (b Body) Part(mass mesh.Mass, fixed bool) Body {
	part := Body{State: b.State, Mass: mass, Fixed: fixed}
	part.Velocity = b.VelocityAt(part.Centre()).Vec3()
	return part
}

// pointInertia returns the inertia of a unit mass at an offset.
func pointInertia(offset geom.Vec) geom.Mat {
	return geom.Skew(offset).Mul(geom.Skew(offset)).Scale(-1)
}

// recoil adds to the motions of the bodies in a group the one rigid motion that cancels the momentum of all the motions.
func recoil(bodies []Body, motions []Motion, group []int) {
	var centre geom.Vec
	var mass float64
	for _, i := range group {
		centre = centre.AddScaled(bodies[i].Centre(), float64(bodies[i].Mass.Total))
		mass += float64(bodies[i].Mass.Total)
	}
	centre = centre.Scale(1 / mass)
	var inertia geom.Mat
	for _, i := range group {
		offset := bodies[i].Centre().Sub(centre)
		inertia = inertia.Add(bodies[i].Inertia()).Add(pointInertia(offset).Scale(float64(bodies[i].Mass.Total)))
	}
	var linear, angular geom.Vec
	for i, b := range bodies {
		momentum := motions[i].Velocity.Scale(float64(b.Mass.Total))
		linear = linear.Add(momentum)
		angular = angular.Add(b.Centre().Sub(centre).Cross(momentum)).Add(b.spinMomentum(motions[i].Spin))
	}
	back := Motion{linear.Scale(-1 / mass), inertia.Solve(angular).Neg()}
	for _, i := range group {
		own := back.At(bodies[i].Centre().Sub(centre))
		motions[i] = Motion{motions[i].Velocity.Add(own.Velocity), motions[i].Spin.Add(own.Spin)}
	}
}

func fastest(motions []Motion) (speed float64) {
	for _, m := range motions {
		speed = max(speed, m.Velocity.Len())
	}
	return speed
}

// scale slows or speeds the motions. A factor that is not finite, as when nothing moves, stops them.
func scale(motions []Motion, by float64) {
	if !geom.Finite(by) {
		clear(motions)
		return
	}
	for i, m := range motions {
		motions[i] = m.Scale(by)
	}
}
