package assets

import (
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/internal/numeric/geom"
)

// Robot returns a swordsman of many separate closed shells, each rigid on one joint. Its sword has the last joint to itself.
func Robot() Character { return robot() }

// The robot's materials.
const (
	armour = iota
	darkSteel
	enamel
	lamp
	edgeSteel
)

var robot = sync.OnceValue(func() Character {
	var b builder
	b.robotTrunk()
	b.robotHead()
	for _, s := range bothSides {
		b.robotArm(s)
		b.robotLeg(s)
	}
	grip := rightSide.point(anatomy[hand].at.AddScaled(armAxis, 0.075))
	b.sword(bodyJoints, grip)
	light := plain("lamp", 0x104050, 0, 0.4)
	light.Emissive = mgl32.Vec3{0.03, 0.7, 1}
	return b.character("robot", skeleton(bone{"sword", rightSide.joint(hand), grip}), plain("", 0xe8894a, 0.6, 0.4),
		plain("armour", 0xc9ced6, 0.7, 0.38), plain("dark steel", 0x41454f, 0.7, 0.42), plain("enamel", 0xf0a012, 0.25, 0.35),
		light, plain("blade", 0xf2f6ff, 0.85, 0.25))
})

// attach moves the vertices that have no joint yet, and fixes them to one.
func (b *builder) attach(joint int, turn mgl32.Quat, centre geom.Vec) {
	rotation := geom.FromQuat(turn).Mat()
	for i := len(b.data.Joints); i < len(b.vertices); i++ {
		v := &b.vertices[i]
		v.position, v.normal = rotation.Apply(v.position).Add(centre), rotation.Apply(v.normal)
		b.data.Joints, b.data.Weights = append(b.data.Joints, [4]uint16{uint16(joint)}), append(b.data.Weights, mgl32.Vec4{1})
	}
}

func (b *builder) ballJoint(joint int, material uint16, centre geom.Vec, radius float64) {
	b.material = material
	b.lathe(12, meridian(radius, radius, 8))
	b.attach(joint, mgl32.QuatIdent(), centre)
}

// plate adds a chamfered box between two points. At from, it is so wide and deep; by to, it has shrunk by taper.
func (b *builder) plate(joint int, material uint16, from, to geom.Vec, width, depth, taper float64) {
	b.material = material
	axis := to.Sub(from)
	if axis.Y < 0 { // a half turn has no one axis
		b.plate(joint, material, to, from, width*taper, depth*taper, 1/taper)
		return
	}
	half := geom.V(width, axis.Len(), depth).Scale(0.5)
	for _, face := range b.chamfers(boxMapping, half, 0.4*min(half.X, half.Y, half.Z)) {
		b.flat(boxMapping, face...)
	}
	for i := len(b.data.Joints); i < len(b.vertices); i++ {
		v := &b.vertices[i]
		scale := 1 + float64((taper-1)*(0.5+0.5*v.position.Y/half.Y))
		v.position, v.normal = v.position.Mul(geom.V(scale, 1, scale)), geom.Vec{} // the mesh works normals out
	}
	b.attach(joint, fmath.QuatBetweenVectors(mgl32.Vec3{0, 1, 0}, axis.Vec3()), from.Lerp(to, 0.5))
}

func (b *builder) robotTrunk() {
	at := func(y, z float64) geom.Vec { return geom.V(0, y, z) }
	b.plate(hips, armour, at(1.05, 0), at(0.97, 0), 0.31, 0.19, 0.92)
	b.plate(hips, enamel, at(0.975, 0), at(0.86, 0), 0.12, 0.2, 0.6)
	b.ballJoint(spine, darkSteel, anatomy[spine].at, 0.075)
	b.plate(spine, darkSteel, at(1.135, 0), at(1.2, 0), 0.19, 0.15, 1.1)
	b.plate(chest, armour, at(1.49, 0), at(1.21, 0), 0.37, 0.26, 0.66)
	b.plate(chest, enamel, at(1.45, 0.125), at(1.3, 0.103), 0.23, 0.04, 0.65)
	b.ballJoint(chest, lamp, at(1.385, 0.128), 0.036)
	b.plate(chest, darkSteel, at(1.46, -0.165), at(1.24, -0.145), 0.22, 0.1, 0.8)
}

func (b *builder) robotHead() {
	b.ballJoint(head, darkSteel, anatomy[head].at, 0.048)
	b.plate(head, armour, geom.V(0, 1.76, 0.005), geom.V(0, 1.57, 0.005), 0.22, 0.22, 0.82)
	b.plate(head, darkSteel, geom.V(0, 1.715, 0.095), geom.V(0, 1.635, 0.09), 0.175, 0.05, 0.92)
	b.plate(head, enamel, geom.V(0, 1.74, 0.01), geom.V(0, 1.785, 0), 0.05, 0.21, 0.8)
	for _, s := range bothSides {
		b.ballJoint(head, lamp, s.point(geom.V(0.042, 1.677, 0.113)), 0.023)
		b.ballJoint(head, enamel, s.point(geom.V(0.1, 1.67, 0)), 0.036)
	}
	b.plate(head, darkSteel, geom.V(0.12, 1.69, 0), geom.V(0.135, 1.85, -0.02), 0.014, 0.014, 0.6)
	b.ballJoint(head, lamp, geom.V(0.136, 1.86, -0.021), 0.016)
}

func (b *builder) robotArm(s side) {
	past := func(joint int, distance float64) geom.Vec {
		return s.point(anatomy[joint].at.AddScaled(armAxis, distance))
	}
	b.ballJoint(s.joint(upperArm), darkSteel, past(upperArm, 0), 0.06)
	b.plate(s.joint(upperArm), enamel, s.point(geom.V(0.225, 1.51, 0)), s.point(geom.V(0.345, 1.405, 0)), 0.05, 0.18, 0.75)
	b.plate(s.joint(upperArm), armour, past(upperArm, 0.065), past(forearm, -0.045), 0.085, 0.09, 0.85)
	b.ballJoint(s.joint(forearm), darkSteel, past(forearm, 0), 0.044)
	b.plate(s.joint(forearm), armour, past(forearm, 0.045), past(hand, -0.028), 0.11, 0.115, 0.68)
	b.ballJoint(s.joint(hand), darkSteel, past(hand, 0), 0.03)
	b.plate(s.joint(hand), enamel, past(hand, 0.028), past(hand, 0.125), 0.07, 0.095, 0.88)
}

func (b *builder) robotLeg(s side) {
	at := func(y, z float64) geom.Vec { return s.point(geom.V(anatomy[thigh].at.X, y, z)) }
	b.ballJoint(s.joint(thigh), darkSteel, s.point(anatomy[thigh].at), 0.062)
	b.plate(s.joint(thigh), armour, at(0.87, 0), at(0.565, 0), 0.14, 0.16, 0.75)
	b.ballJoint(s.joint(shin), darkSteel, s.point(anatomy[shin].at), 0.056)
	b.plate(s.joint(shin), enamel, at(0.55, 0.085), at(0.43, 0.085), 0.095, 0.035, 0.7)
	b.plate(s.joint(shin), armour, at(0.455, -0.005), at(0.135, 0), 0.125, 0.14, 0.7)
	b.ballJoint(s.joint(foot), darkSteel, at(0.1, 0), 0.04)
	b.plate(s.joint(foot), enamel, at(0, 0.055), at(0.07, 0.055), 0.125, 0.25, 0.8)
}

func (b *builder) sword(joint int, grip geom.Vec) {
	along := func(distance float64) geom.Vec { return grip.Add(geom.V(0, 0, distance)) }
	b.ballJoint(joint, lamp, along(-0.115), 0.022)
	b.plate(joint, darkSteel, along(-0.1), along(0.07), 0.028, 0.032, 1)
	b.plate(joint, darkSteel, along(0.068), along(0.09), 0.05, 0.14, 1)
	b.plate(joint, edgeSteel, along(0.088), along(0.8), 0.018, 0.062, 0.55)
}
