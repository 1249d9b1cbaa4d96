package assets

import (
	"math"
	"sync"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/internal/numeric/geom"
)

// Statue returns a marble dancer on a round base, 1.7 m tall, with a head, two arms and two legs to sever.
func Statue() Prop { return statue() }

// joint is a ball at one end of a limb.
type joint struct{ x, y, z, radius float64 }

// limb is a tapered capsule that melts into the limbs before it over a distance of blend.
type limb struct {
	from, to joint
	blend    float64
}

// dancer stands on her left leg, with that arm curved over her head and the other held out.
var dancer = []limb{
	{joint{-0.01, 0.87, 0, 0.092}, joint{0.075, 0.89, 0, 0.092}, 0.01},           // hips
	{joint{0.035, 0.92, 0, 0.088}, joint{0.02, 1.04, 0.01, 0.068}, 0.04},         // waist
	{joint{0.015, 1.07, 0.012, 0.068}, joint{-0.01, 1.18, 0.025, 0.098}, 0.03},   // chest
	{joint{-0.135, 1.235, 0, 0.047}, joint{0.1, 1.28, 0, 0.047}, 0.06},           // shoulders
	{joint{-0.025, 1.28, 0, 0.038}, joint{-0.042, 1.39, 0.005, 0.033}, 0.03},     // neck
	{joint{-0.046, 1.42, 0.032, 0.05}, joint{-0.056, 1.47, 0.01, 0.074}, 0.015},  // head
	{joint{-0.06, 1.51, -0.05, 0.04}, joint{-0.063, 1.53, -0.07, 0.042}, 0.012},  // hair
	{joint{0.115, 1.29, 0, 0.045}, joint{0.235, 1.47, 0.01, 0.035}, 0.02},        // left arm
	{joint{0.235, 1.47, 0.01, 0.036}, joint{0.15, 1.635, 0.03, 0.031}, 0.005},    // left forearm
	{joint{0.13, 1.652, 0.03, 0.033}, joint{0.055, 1.675, 0.035, 0.028}, 0.01},   // left hand
	{joint{-0.15, 1.235, 0, 0.045}, joint{-0.345, 1.19, 0.01, 0.035}, 0.02},      // right arm
	{joint{-0.345, 1.19, 0.01, 0.036}, joint{-0.51, 1.255, 0.06, 0.031}, 0.005},  // right forearm
	{joint{-0.53, 1.265, 0.065, 0.033}, joint{-0.6, 1.31, 0.075, 0.028}, 0.01},   // right hand
	{joint{0.095, 0.85, 0, 0.078}, joint{0.08, 0.53, 0.012, 0.047}, 0.02},        // left thigh
	{joint{0.08, 0.52, 0.01, 0.045}, joint{0.08, 0.41, -0.008, 0.053}, 0.005},    // left calf
	{joint{0.08, 0.41, -0.008, 0.052}, joint{0.07, 0.16, -0.01, 0.033}, 0.003},   // left shin
	{joint{0.07, 0.125, -0.02, 0.038}, joint{0.1, 0.1, 0.1, 0.032}, 0.02},        // left foot
	{joint{-0.04, 0.83, 0.005, 0.076}, joint{-0.135, 0.54, 0.085, 0.047}, 0.015}, // right thigh
	{joint{-0.135, 0.53, 0.083, 0.045}, joint{-0.135, 0.43, 0.03, 0.052}, 0.005}, // right calf
	{joint{-0.135, 0.43, 0.03, 0.051}, joint{-0.13, 0.21, -0.06, 0.033}, 0.003},  // right shin
	{joint{-0.13, 0.19, -0.07, 0.037}, joint{-0.14, 0.09, 0, 0.032}, 0.02},       // right foot
}

var statue = sync.OnceValue(func() Prop {
	const cell = 0.027
	var b builder
	b.surface(figure, geom.Box{Min: geom.V(-0.66, -0.012, -0.275), Max: geom.V(0.3, 1.72, 0.27)}, cell)
	for i := range b.vertices {
		if p := &b.vertices[i].position; p.Y < cell/8 {
			p.Y = 0 // a level underside, to stand on
		}
	}
	return b.prop("statue", Veins, plain("", 0xf4f1ea, 0, 0.7), plain("marble", 0xebe7df, 0, 0.3))
})

func figure(p geom.Vec) float64 {
	distance := math.MaxFloat32
	for i := range dancer {
		distance = melt(distance, dancer[i].distance(p), dancer[i].blend)
	}
	const radius, height, rounding = 0.25, 0.09, 0.03
	out, up := fmath.Hypot(p.X+0.02, p.Z)-radius+rounding, math.Abs(p.Y-height/2)-height/2+rounding
	base := min(max(out, up), 0) + fmath.Hypot(max(out, 0), max(up, 0)) - rounding
	return melt(distance, base, 0.015)
}

func (l *limb) distance(p geom.Vec) float64 {
	from := geom.V(l.from.x, l.from.y, l.from.z)
	axis, offset := geom.V(l.to.x, l.to.y, l.to.z).Sub(from), p.Sub(from)
	t := geom.Clamp(offset.Dot(axis)/axis.Len2(), 0, 1)
	return offset.AddScaled(axis, -t).Len() - l.from.radius - float64(t*(l.to.radius-l.from.radius))
}

// melt is the lesser of two distances, rounded where they are within blend of each other.
func melt(a, b, blend float64) float64 {
	if b < a {
		a, b = b, a
	}
	if overlap := blend - (b - a); overlap > 0 {
		return a - overlap*overlap/(4*blend)
	}
	return a
}
