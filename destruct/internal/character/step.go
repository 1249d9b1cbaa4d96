package character

import (
	"math"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct/internal/store"
	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/physics"
)

// Animate poses the living for the end of this step, and sends their limbs there.
func (s *System) Animate(dt float32) {
	for _, c := range s.all {
		c.Previous, c.PreviousSkin = c.Frame, c.Skin
		if c.Alive && dt > 0 && s.Free(c) {
			s.animate(c, float64(dt))
		}
	}
}

func (s *System) animate(c *Character, dt float64) {
	from := c.LimbFrames(c.Frame, c.Skin)
	c.Gait.Time += dt
	c.Skin = c.Gait.pose(c.Rig)
	c.Frame.Position = c.Frame.Position.AddScaled(c.Gait.Motion.Velocity, dt)
	if spin := c.Gait.Motion.Spin; spin != (geom.Vec{}) {
		c.Frame.Rotation = geom.Turn(spin.Unit(), spin.Len()*dt).Mul(c.Frame.Rotation).Unit()
	}
	limbs := s.Bodies(c)
	for i, to := range c.LimbFrames(c.Frame, c.Skin) {
		turn := to.Rotation.Mul(from[i].Rotation.Inverse()).Quat32()
		driven := store.StateAt(from[i])
		driven.Velocity = to.Position.Sub(from[i].Position).Scale(1 / dt).Vec3()
		driven.Spin = fmath.Scale(turn.V, float32(math.Copysign(2, float64(turn.W))/dt))
		_ = s.bodies.SetState(limbs[i], driven) // a joint that is scaled to nothing has no frame, and its limb goes on as it was
	}
}

// FollowLimbs moves each ragdoll's skin to where the step left its limbs.
func (s *System) FollowLimbs() {
	moved := func(id store.ID) bool { b := s.bodies.Find(id); return b.State != b.Previous }
	for _, c := range s.all {
		if c.Alive || !slices.ContainsFunc(s.bodies.Find(c.ID).Members, moved) {
			continue
		}
		frames := make([]geom.Pose, len(c.Limbs))
		for i, b := range s.Bodies(c) {
			frames[i] = b.Frame()
		}
		c.Frame, c.Skin = c.SkinAt(frames)
	}
}

var footprint = sync.OnceValue(func() *physics.Shape {
	shape, _ := physics.Sphere(0.12) // the radius is positive
	return shape
})

// FellUnsupported fells the living who have nothing under them.
func (s *System) FellUnsupported() {
	bears := func(handle physics.BodyID) bool {
		b := s.bodies.Of(handle)
		return b != nil && b.Role != store.Limb && b.Role != store.Sensor
	}
	for _, c := range slices.Clone(s.all) {
		if !c.Alive || c.Gait.Airborne || !s.Free(c) {
			continue
		}
		if !slices.ContainsFunc(s.bodies.Physics.Overlap(footprint(), c.Frame.Position.Vec3(), mgl32.QuatIdent()), bears) {
			s.Fell(c)
		}
	}
}

// Fell makes a living character go limp, and returns the bodies that it has then.
func (s *System) Fell(c *Character) []*store.Body {
	if !c.Alive {
		return s.Bodies(c)
	}
	first, posed := s.bodies.Find(c.ID), c.Posed()
	if posed == nil {
		s.bodies.Discard(first)
		return nil
	}
	children := s.AddRemnant(lifeless(first.Traits, c.Rig, c.Skin, posed, c.Mass), c)
	s.Replace(c, children, s.bodies.Describe(store.Felled, first))
	return children
}
