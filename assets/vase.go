package assets

import (
	"math"
	"sync"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/internal/numeric/geom"
)

// Vase returns a hollow blue-and-white vase, 0.9 m tall, with a wall 3 cm thick.
func Vase() Prop { return vase() }

var vase = sync.OnceValue(func() Prop {
	const sides, wall, lipSteps = 32, 0.03, 4
	outer := profile{
		{0.15, 0}, {0.15, 0.05}, {0.2, 0.18}, {0.262, 0.35}, {0.28, 0.49},
		{0.238, 0.615}, {0.145, 0.695}, {0.108, 0.765}, {0.12, 0.83}, {0.158, 0.878},
	}.spline(3)
	inward := func(i int, depth float64) xy {
		n := outer.normal(i)
		return xy{outer[i].x - float64(depth*n.x), outer[i].y - float64(depth*n.y)}
	}
	top := len(outer) - 1
	inner, middle, n := profile{outer[top]}, inward(top, wall/2), outer.normal(top)
	for step := 1; step < lipSteps; step++ {
		sin, cos := fmath.Sincos(fmath.Atan2(n.y, n.x) + float64(math.Pi*float64(step)/lipSteps))
		inner = append(inner, xy{middle.x + float64(cos*wall/2), middle.y + float64(sin*wall/2)})
	}
	for i := top; outer[i].y >= wall; i -= 2 {
		inner = append(inner, inward(i, wall))
	}
	var b builder
	b.lathe(sides, outer)
	b.material = 1
	b.floor(sides, outer[0])
	b.lathe(sides, inner)
	b.lid(sides, inner[len(inner)-1])
	return b.prop("vase", Speckle, plain("", 0xd9b08c, 0, 0.9),
		painted("porcelain", 0.15, 512, 384, porcelain), plain("glaze", 0xeef1f2, 0, 0.15))
})

func porcelain(u, v float64) geom.Vec {
	white := rgb(0xf1f3f2)
	ink := cobalt(u, v)
	if ink == 0 {
		return white
	}
	return white.Lerp(rgb(0x16348c), ink*(0.92+float64(0.08*mottle(u, v, 90, 70))))
}

// cobalt says how much blue lies at a point. From the lip down: leaves, a collar of scallops, flowers, and lotus petals.
func cobalt(u, v float64) float64 {
	rule := func(at, halfWidth float64) float64 {
		return geom.Ramp(halfWidth+0.002, halfWidth-0.001, math.Abs(v-at))
	}
	switch {
	case v < 0.04:
		return max(rule(0.008, 0.011), rule(0.031, 0.002))
	case v < 0.21:
		return max(petal(offCentre(float64(u*8)), (0.2-v)/0.15), rule(0.204, 0.003))
	case v < 0.335:
		return max(petal(offCentre(float64(u*16)), (v-0.222)/0.085), rule(0.22, 0.003), rule(0.326, 0.003))
	case v < 0.73:
		return flowers(u, v)
	case v < 0.95:
		return max(petal(offCentre(float64(u*12)), (0.945-v)/0.17), rule(0.738, 0.003), rule(0.756, 0.006))
	}
	return max(rule(0.953, 0.003), rule(0.99, 0.02))
}

// petal draws an outlined, pointed arch: across runs from -0.5 to 0.5, and along from 0 at the base to 1 at the tip.
func petal(across, along float64) float64 {
	if along < 0 {
		return 0
	}
	inside := float64(0.48*(1-float64(along*along*along))) - math.Abs(across)
	return geom.Ramp(0, 0.03, inside) * (1 - float64(0.9*geom.Ramp(0.08, 0.11, inside)) + float64(0.7*geom.Ramp(0.19, 0.23, inside)))
}

// flowers draws a vine that winds around the belly, with a bloom in each bend.
func flowers(u, v float64) float64 {
	const blooms, girth, middle, swing = 6, 1.6, 0.53, 0.125 // girth is in texture heights, to keep blooms round
	sin, cos := fmath.Sincos(float64(math.Pi * blooms * u))
	slope := swing * math.Pi * blooms / girth * sin
	beside := (v - middle - float64(swing*cos)) / math.Sqrt(1+float64(slope*slope))
	ink := geom.Ramp(0.0065, 0.003, math.Abs(beside))

	along := offCentre(float64(u*blooms*5) + math.Copysign(0.25, beside))
	leaf := math.Abs(beside)/0.04 - 0.5
	ink = max(ink, 0.8*geom.Ramp(0, 0.06, float64(0.17*(1-float64(4*leaf*leaf)))-math.Abs(along-float64(0.3*leaf))))

	x, y := offCentre(float64(u*blooms))*girth/blooms, v-middle+math.Copysign(0.05, cos)
	r := fmath.Hypot(x, y)
	if r > 0.1 {
		return ink
	}
	lobe := math.Abs(fmath.Cos(float64(4 * fmath.Atan2(y, x))))
	outer, inner := 0.066+float64(0.024*lobe)-r, 0.052-float64(0.016*lobe)-r
	bloom := 1 - float64(geom.Ramp(0.004, 0.008, outer)*(0.3+float64(0.4*geom.Ramp(0.04, 0, outer)))*geom.Ramp(0.05, 0.3, lobe))
	bloom += float64((float64(0.95*geom.Ramp(0.003, 0.007, inner)) - bloom) * geom.Ramp(-0.003, 0, inner))
	bloom = float64(bloom * (1 - float64(geom.Ramp(0.018, 0.014, r)*geom.Ramp(0.005, 0.009, r))))
	return ink + float64((bloom-ink)*geom.Ramp(-0.002, 0.002, outer))
}
