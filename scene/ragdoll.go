package scene

import (
	"slices"

	"github.com/sunder/sunder/internal/geom"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
)

const (
	limbCone, trunkCone = 1.3, 0.6 // radians that a joint bends from the pose in which it went limp
	limbTwist           = 0.4
	jointStiffness      = 0.15 // the share of a limb's weight that its joint holds out level
	carriedShare        = 0.7  // of a grabbed ragdoll's weight that doesn't hang from the grip
)

func (w *World) joinLimbs(c *character) {
	// A limb with much below it is part of the trunk.
	below := make([]float32, len(c.limbs))
	for i, l := range slices.Backward(c.limbs) {
		if below[i] += l.form.mass.Total; l.parent < 0 {
			continue
		}
		below[l.parent] += below[i]
		bone := l.centre.Sub(l.pivot)
		def := w.physics.JointAt(c.bodies[l.parent].id, c.bodies[i].id, c.frame.Apply(l.pivot).Vec3(), c.frame.Rotation.Rotate(bone).Vec3())
		def.Cone, def.Twist = limbCone, physics.Range{Low: -limbTwist, High: limbTwist}
		if below[i] > c.mass/3 && len(c.limbs) > 4 {
			def.Cone = trunkCone
		}
		def.Friction = jointStiffness * gravity * l.form.mass.Total * float32(max(bone.Len(), thinnestLimb))
		w.joints = append(w.joints, joint{ends: [2]*body{c.bodies[l.parent], c.bodies[i]}, def: def})
	}
}

// followRagdolls moves each ragdoll's skin to where the step left its limbs.
func (w *World) followRagdolls() {
	for _, c := range slices.Clone(w.characters) {
		switch first := c.bodies[0]; {
		case c.life != nil:
		case !c.busy() && (first.fade == 1 || first.centre().Y < lostBelow):
			w.discard(first)
		default:
			c.followLimbs()
		}
	}
}

func (c *character) followLimbs() {
	moved := func(i int) geom.Pose {
		return c.bodies[i].frame().Mul(geom.Pose{Position: c.limbs[i].centre.Neg(), Rotation: geom.NoTurn()})
	}
	c.frame, c.skin = moved(0), make(mesh.Pose, len(c.pose))
	motions := make(mesh.Pose, len(c.limbs))
	for i := range motions {
		motions[i] = matrixOf(c.frame.Inverse().Mul(moved(i)))
	}
	for joint, i := range c.limbOf {
		c.skin[joint] = motions[i].Mul4(c.pose[joint])
	}
}

// collapse makes a living character go limp, and returns its new bodies.
func (w *World) collapse(c *character) []*body {
	posed, err := c.rig.Mesh.Posed(c.skin)
	if err != nil {
		w.discard(c.bodies[0])
		return nil
	}
	w.removeCharacter(c)
	return w.addRemnant(lifeless(c.kind, c.rig, c.skin, posed, c.mass), c)
}

// carry takes most of the weight of the limbs that hang from a grabbed one, which is too light to lift them.
func (w *World) carry(grabbed *body, dt float64) {
	for _, b := range grabbed.owner.bodies {
		if b != grabbed {
			w.strike(b, geom.V(0, carriedShare*gravity*dt*float64(b.mass.Total), 0), b.centre())
		}
	}
}

// shove adds a velocity to each of some bodies.
func (w *World) shove(bodies []*body, velocity geom.Vec) {
	for _, b := range bodies {
		w.strike(b, velocity.Scale(float64(b.mass.Total)), b.centre())
	}
}
