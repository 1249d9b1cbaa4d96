package assets

import (
	"math"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/internal/numeric/geom"
)

// Figure returns a training ninja: one smooth, closed skin of about 5,000 triangles.
func Figure() Character { return ninja() }

// The left half of the body; the right mirrors it.
var (
	ninjaTrunk = []limb{
		{joint{0, 0.95, -0.005, 0.11}, joint{0.06, 0.95, -0.005, 0.105}, 0.01},       // hips
		{joint{0.03, 1, 0, 0.098}, joint{0.03, 1.14, 0.005, 0.095}, 0.03},            // waist
		{joint{0.03, 1.17, 0.005, 0.095}, joint{0.06, 1.34, 0.012, 0.118}, 0.03},     // chest
		{joint{0, 1.45, -0.015, 0.06}, joint{0.15, 1.425, -0.005, 0.058}, 0.04},      // shoulder
		{joint{0, 1.48, -0.005, 0.072}, joint{0, 1.6, 0.005, 0.06}, 0.03},            // neck
		{joint{0, 1.625, 0.03, 0.074}, joint{0, 1.695, 0.008, 0.104}, 0.02},          // head
		{joint{0, 1.725, -0.1, 0.034}, joint{0.01, 1.705, -0.13, 0.036}, 0.015},      // the headband's knot
		{joint{0.11, 0.9, 0, 0.092}, joint{0.118, 0.54, 0.012, 0.074}, 0.03},         // thigh
		{joint{0.118, 0.54, 0.012, 0.073}, joint{0.118, 0.43, -0.005, 0.074}, 0.004}, // knee
		{joint{0.115, 0.37, -0.008, 0.058}, joint{0.115, 0.11, -0.005, 0.043}, 0.01}, // shin
		{joint{0.115, 0.045, -0.02, 0.05}, joint{0.12, 0.026, 0.14, 0.044}, 0.035},   // foot
	}
	ninjaArm = []limb{
		{joint{0.21, 1.415, 0, 0.07}, joint{0.39, 1.205, 0, 0.054}, 0.01},
		{joint{0.4, 1.195, 0, 0.055}, joint{0.55, 1.015, 0, 0.038}, 0.004},
		{joint{0.58, 0.978, 0.004, 0.048}, joint{0.605, 0.94, 0.008, 0.048}, 0.015},
	}
)

func melted(limbs []limb, p geom.Vec) float64 {
	p.X = math.Abs(p.X)
	distance := math.MaxFloat32
	for i := range limbs {
		distance = melt(distance, limbs[i].distance(p), limbs[i].blend)
	}
	return distance
}

func ninjaBody(p geom.Vec) float64 {
	return max(melt(melted(ninjaTrunk, p), melted(ninjaArm, p), 0.025), -p.Y)
}

// downArm returns how far a point lies past a joint of the arm on its side.
func downArm(p geom.Vec, joint int) float64 {
	return geom.V(math.Abs(p.X), p.Y, p.Z).Sub(anatomy[joint].at).Dot(armAxis)
}

func within(x, low, high float64) float64 { return max(low-x, x-high) }

const suitColor, sashColor, wrapColor, gloveColor = 0x2f3c6e, 0xd8261f, 0xcfc8b8, 0x1c1e29

// outfit lists regions of colour, each over those before it.
var outfit = []struct {
	color  uint32
	region field
}{
	{gloveColor, func(p geom.Vec) float64 { return max(math.Abs(p.X)-float64(0.36*(p.Y-1.22)), p.Y-1.53, -p.Z) }}, // the jacket's opening
	{sashColor, func(p geom.Vec) float64 { return max(within(p.Y, 1, 1.09), math.Abs(p.X)-0.3) }},
	{sashColor, func(p geom.Vec) float64 { // its loose end
		return max(math.Abs(p.X-0.06-float64(0.3*(1-p.Y)))-0.028, within(p.Y, 0.76, 1.05), -p.Z)
	}},
	{wrapColor, func(p geom.Vec) float64 { return min(p.Y-0.36, max(0.1-downArm(p, forearm), 0.3-math.Abs(p.X))) }},
	{gloveColor, func(p geom.Vec) float64 { return min(p.Y-0.14, max(-downArm(p, hand), 0.3-math.Abs(p.X))) }},
	{sashColor, func(p geom.Vec) float64 { // the headband and its knot
		return min(within(p.Y, 1.708, 1.745), max(p.Z+0.102, 1.65-p.Y))
	}},
	{0xe9b98f, func(p geom.Vec) float64 { return max(within(p.Y, 1.648, 1.695), 0.05-p.Z) }}, // the slit
	{0x0c0c10, func(p geom.Vec) float64 { // the eyes
		out := math.Abs(p.X) - 0.038
		return max(fmath.Hypot(out/2, p.Y-1.672-float64(0.25*out))-0.01, -p.Z)
	}},
}

func outfitColor(p geom.Vec) uint32 {
	for _, patch := range slices.Backward(outfit) {
		if patch.region(p) < 0 {
			return patch.color
		}
	}
	return suitColor
}

var ninja = sync.OnceValue(func() Character {
	const cell = 0.039
	var b builder
	b.surface(ninjaBody, geom.Box{Min: geom.V(-18*cell, -cell/2, -0.2), Max: geom.V(18*cell, 1.82, 0.22)}, cell)
	for i := range b.vertices {
		if p := &b.vertices[i].position; p.Y < cell/8 {
			p.Y = 0
		}
	}
	b.refine(ninjaBody, func(p geom.Vec) float64 { return 1.6 - p.Y }, 0.036)
	b.refine(ninjaBody, func(p geom.Vec) float64 { return max(within(p.Y, 1.652, 1.692), 0.075-p.Z) }, 0.012)
	for _, patch := range outfit {
		b.trace(patch.region)
	}
	b.dye(outfitColor)
	for _, v := range b.vertices {
		joints, weights := ninjaWeights(v.position)
		b.data.Joints, b.data.Weights = append(b.data.Joints, joints), append(b.data.Weights, weights)
	}
	return b.character("figure", skeleton(), plain("", 0x19e3c4, 0, 0.55), plain("suit", 0xffffff, 0, 0.7))
})

// ninjaWeights starts with all weight on the hips, and has each joint take a share of its parent's.
// Only the limbs on a point's own side take any.
func ninjaWeights(p geom.Vec) (joints [4]uint16, weights mgl32.Vec4) {
	shares := [len(anatomy)]float64{hips: 1}
	take := func(joint int, fraction float64) {
		parent := anatomy[joint].parent
		shares[joint] = float64(shares[parent] * fraction)
		shares[parent] -= shares[joint]
	}
	arm := geom.Ramp(0.05, -0.05, melted(ninjaArm, p)-melted(ninjaTrunk, p))
	// The middle of the crotch stays with the hips, as the legs pull it opposite ways.
	take(thigh, (1-arm)*geom.Ramp(1.02, 0.8, p.Y)*max(geom.Ramp(0, 0.07, math.Abs(p.X)), geom.Ramp(0.8, 0.7, p.Y)))
	take(shin, geom.Ramp(0.59, 0.43, p.Y))
	take(foot, geom.Ramp(0.15, 0.07, p.Y))
	take(spine, max(arm, geom.Ramp(1, 1.16, p.Y)))
	take(chest, max(arm, geom.Ramp(1.16, 1.33, p.Y)))
	take(upperArm, arm)
	take(head, geom.Ramp(1.49, 1.58, p.Y))
	take(forearm, geom.Ramp(-0.06, 0.06, downArm(p, forearm)))
	take(hand, geom.Ramp(-0.035, 0.035, downArm(p, hand)))

	s := side(math.Copysign(1, p.X))
	for i := range joints {
		share := slices.Max(shares[:])
		if share < 1e-6 {
			break
		}
		strongest := slices.Index(shares[:], share)
		joints[i], weights[i], shares[strongest] = uint16(s.joint(strongest)), float32(share), 0
	}
	return joints, fmath.Scale(weights, 1/(weights[0]+weights[1]+weights[2]+weights[3]))
}
