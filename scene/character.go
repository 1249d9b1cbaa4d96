package scene

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/geom"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
)

// character is a build in the world. While it lives, its animation moves its
// limbs; after that it is a ragdoll, and its limbs move its skin.
type character struct {
	*build
	life   *life   // nil for a ragdoll
	bodies []*body // one for each limb

	frame, previous    geom.Pose // from the skin's coordinates to the world's
	skin, previousSkin mesh.Pose // replaced and never changed, since frames share them
}

func (b *body) animated() bool { return b.owner != nil && b.owner.life != nil }

// addCharacter puts a build in the world, at rest in its own pose. It returns nil if the physics refuses a limb.
func (w *World) addCharacter(b *build, frame geom.Pose, l *life) *character {
	c := &character{build: b, life: l, frame: frame, previous: frame, skin: b.pose, previousSkin: b.pose}
	for _, part := range b.limbs {
		state := physics.State{Position: frame.Apply(part.centre).Vec3(), Rotation: frame.Rotation.Quat32()}
		c.bodies = append(c.bodies, &body{form: part.form, owner: c, state: state, previous: Pose{state.Position, state.Rotation}})
	}
	w.characters, w.bodies = append(w.characters, c), append(w.bodies, c.bodies...)
	if !w.simulateLimbs(c) {
		return nil
	}
	if l == nil {
		c.bodies[0].debris = true // it stands for them all
		w.joinLimbs(c)
	}
	return c
}

// simulateLimbs hands a character to the physics, or discards it if that refuses a limb.
func (w *World) simulateLimbs(c *character) bool {
	for _, b := range c.bodies {
		delete(w.byID, b.id)
		if b.busy, b.held = false, false; !w.simulate(b) {
			w.removeCharacter(c)
			w.tally.MassRemoved += float64(c.mass - b.mass.Total) // that limb is counted already
			return false
		}
	}
	return true
}

func (w *World) removeCharacter(c *character) {
	for _, b := range c.bodies {
		w.remove(b)
	}
	w.characters = slices.DeleteFunc(w.characters, func(other *character) bool { return other == c })
}

func (c *character) busy() bool {
	return slices.ContainsFunc(c.bodies, func(b *body) bool { return b.busy })
}

// box is a generous bound on the skin, in its own coordinates.
func (c *character) box() geom.Box {
	box := geom.EmptyBox()
	for _, b := range c.bodies {
		box = box.Union(geom.BoxOf(c.frame.Local(b.centre())).Padded(b.box.Size().Len()))
	}
	return box
}

func (c *character) piece() Piece {
	pose := func(p geom.Pose) Pose { return Pose{p.Position.Vec3(), p.Rotation.Quat32()} }
	return Piece{
		Name: c.name, Mesh: c.rig.Mesh, Pose: pose(c.frame), Previous: pose(c.previous), Skin: c.skin, PreviousSkin: c.previousSkin,
		Grain: c.grain, Heat: c.bodies[0].heat, Fade: c.bodies[0].fade,
	}
}

func matrixOf(p geom.Pose) mgl32.Mat4 {
	return mesh.Transform{Translation: p.Position.Vec3(), Rotation: p.Rotation.Quat32(), Scale: mgl32.Vec3{1, 1, 1}}.Mat4()
}

// setMotion gives a loose body a motion. One that is not finite leaves it as it was.
func (w *World) setMotion(b *body, m motion) {
	state := b.state
	if state.Velocity, state.Spin = m.velocity.Vec3(), m.spin.Vec3(); w.physics.SetState(b.id, state) == nil {
		b.state = state
	}
}
