package assets

import (
	"math"
	"sync"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/internal/numeric/geom"
)

// Melon returns a striped watermelon, 0.62 m tall.
func Melon() Prop { return melon() }

// Log returns a log with bark and ringed ends, 1.3 m along y and 0.4 m thick.
func Log() Prop { return log() }

// Bamboo returns a cane 2.2 m along y, with a sealed chamber between each pair of nodes.
func Bamboo() Prop { return bamboo() }

var melon = sync.OnceValue(func() Prop {
	var b builder
	b.lathe(36, meridian(0.27, 0.31, 22))
	return b.prop("melon", Flesh, plain("", 0xe8434b, 0, 0.45), painted("rind", 0.3, 512, 256, rind))
})

func rind(u, v float64) geom.Vec {
	const stripes = 13
	ragged := float64(0.1*mottle(u, v, 26, 14)) + float64(0.09*mottle(u, v, 64, 48))
	fleck := mottle(u, v, 170, 90)
	stripe := geom.Ramp(0.29, 0.21, math.Abs(offCentre(float64(u*stripes)+ragged))+float64(0.06*fleck))
	c := rgb(0x86b552).Lerp(rgb(0x1b5226), stripe).Scale(1 + float64(0.09*fleck))
	pole := min(v, 1-v)
	return c.Lerp(rgb(0x2c6229), geom.Ramp(0.12, 0.03, pole)).Lerp(rgb(0x8a7440), geom.Ramp(0.022, 0.014, pole))
}

var log = sync.OnceValue(func() Prop {
	const radius, halfLength, sides, steps = 0.195, 0.65, 24, 10
	var wall profile
	for i := range steps + 1 {
		wall = append(wall, xy{radius, halfLength * (2*float64(i)/steps - 1)})
	}
	var b builder
	b.lathe(sides, wall)
	b.material = 1
	b.floor(sides, wall[0])
	b.lid(sides, wall[steps])
	for i := range b.vertices {
		p := &b.vertices[i].position
		// The ends stay round, so that they are convex and the log stands on them.
		swell := 1 + float64(0.05*geom.Ramp(halfLength, 0.4, math.Abs(p.Y))*mottle(fmath.Atan2(p.X, p.Z)/(2*math.Pi), p.Y, 6, 3))
		p.X, p.Z = p.X*swell, p.Z*swell
	}
	return b.prop("log", Rings, plain("", 0xdcb47c, 0, 0.8),
		painted("bark", 0.95, 384, 256, bark), painted("rings", 0.8, 192, 192, rings))
})

func bark(u, v float64) geom.Vec {
	fibre := mottle(u, v, 150, 36)
	u += float64(0.006 * mottle(u, v, 20, 22))
	furrow := math.Abs(mottle(u, v, 34, 7) + float64(0.15*fibre))
	plate := rgb(0x6d4c33).Lerp(rgb(0x8d755a), 0.5+float64(0.5*mottle(u, v, 14, 8)))
	return rgb(0x2e1e13).Lerp(plate, geom.Ramp(-0.06, 0.3, furrow)).Scale(1 + float64(0.14*fibre))
}

func rings(u, v float64) geom.Vec {
	r := 2 * fmath.Hypot(u-0.5, v-0.5)
	year := float64(9*r) + float64(0.35*r*mottle(u, v, 5, 5))
	wood := rgb(0xc28f55).Lerp(rgb(0xe6c590), geom.Ramp(0.2, 0.75, r))
	wood = wood.Lerp(rgb(0x96642f), 0.6*geom.Ramp(0.24, 0.02, math.Abs(offCentre(year))))
	return wood.Lerp(rgb(0x4a3220), geom.Ramp(0.88, 0.91, r)).Scale(1 + float64(0.05*mottle(u, v, 70, 70)))
}

var bamboo = sync.OnceValue(func() Prop {
	const length, chambers, sides = 2.2, 5, 16
	const node, waist, bore, septum = 0.07, 0.061, 0.043, 0.02
	height := func(i int) float64 { return length * float64(i) / chambers }
	var b builder
	for i := range chambers {
		low, high := height(i), height(i+1)
		b.material = 0
		b.lathe(sides, profile{
			{node, low}, {waist + 0.003, low + 0.014}, {waist, low + 0.07},
			{waist, high - 0.07}, {waist + 0.003, high - 0.014}, {node, high},
		})
		b.material = 1
		cavity := profile{{bore, high - septum}, {bore, low + septum}}
		b.floor(sides, cavity[0])
		b.lathe(sides, cavity)
		b.lid(sides, cavity[1])
	}
	b.floor(sides, xy{node, height(0)})
	b.lid(sides, xy{node, height(chambers)})
	return b.prop("bamboo", Plain, plain("", 0xe6dba2, 0, 0.75),
		painted("cane", 0.35, 96, 192, cane), plain("pith", 0xcdbd82, 0, 0.85))
})

// cane paints the stretch from one node to the next.
func cane(u, v float64) geom.Vec {
	c := rgb(0x5d9135).Lerp(rgb(0x9db84c), geom.Ramp(0, 1, v)).Scale(1 + float64(0.07*mottle(u, v, 40, 2)) + float64(0.04*mottle(u, v, 7, 4)))
	c = c.Lerp(rgb(0xd5dfb4), 0.6*geom.Ramp(0.13, 0.03, v)) // the waxy bloom below each node
	end := min(v, 1-v)
	return c.Lerp(rgb(0x4d4522), geom.Ramp(0.036, 0.022, end)).Lerp(rgb(0xc9b876), geom.Ramp(0.018, 0.008, end))
}
