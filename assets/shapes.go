package assets

import (
	"math"
	"slices"
	"sync"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/mesh"
)

// Ball returns a sphere. It panics unless radius is positive and finite.
func Ball(name string, radius float32, outside mesh.Material) Prop {
	if !(radius > 0) {
		panic("assets: the radius of ball " + name + " is not positive")
	}
	var b builder
	b.lathe(24, meridian(float64(radius), float64(radius), 14))
	return b.prop(name, Plain, broken(outside), outside)
}

// Pipe returns a flanged copper pipe, 1.2 m along y. A level section has a hole.
func Pipe() Prop { return pipe() }

// Ring returns a gold torus, 0.8 m across, that stands upright and faces z.
func Ring() Prop { return ring() }

// Gem returns a faceted stone, 0.7 m across. Every section is one convex loop.
func Gem() Prop { return gem() }

// Arch returns a U of square section, 0.9 m each way, that opens upward. A level section of its arms is two convex loops.
func Arch() Prop { return arch() }

// Star returns a column 1 m tall. A level section is one concave loop.
func Star() Prop { return star() }

var pipe = sync.OnceValue(func() Prop {
	const bore, wall, flange, end, bevel = 0.115, 0.155, 0.2, 0.6, 0.008
	upper := profile{{wall, end - 0.085}, {flange, end - 0.065}, {flange, end - bevel}, {flange - bevel, end}, {bore, end}}
	lower := upper.reversed()
	for i := range lower {
		lower[i].y *= -1
	}
	var b builder
	b.latheCreased(32, slices.Concat(lower, upper, lower[:1]))
	return b.prop("pipe", Plain, plain("", 0xf7c3a1, 0.6, 0.45), plain("copper", 0xd98757, 0.9, 0.35))
})

var ring = sync.OnceValue(func() Prop {
	const radius, thickness, steps = 0.305, 0.095, 20
	var section profile
	for step := range steps + 1 {
		p := around(xy{thickness, 0}, step, steps)
		section = append(section, xy{radius + p.Z, p.X})
	}
	var b builder
	b.lathe(48, section)
	b.tip()
	return b.prop("ring", Plain, plain("", 0xffe9a6, 0.6, 0.5), plain("gold", 0xf5c453, 1, 0.28))
})

var gem = sync.OnceValue(func() Prop {
	const sides = 10
	cut := profile{{0.13, 0}, {0.29, 0.22}, {0.36, 0.38}, {0.36, 0.44}, {0.3, 0.54}, {0.19, 0.62}}
	var b builder
	b.floor(sides, cut[0])
	for i := range len(cut) - 1 {
		b.band(boxMapping, loop(cut[i], sides), loop(cut[i+1], sides))
	}
	b.lid(sides, cut[len(cut)-1])
	return b.prop("gem", Plain, plain("", 0x9af0d8, 0, 0.3), plain("emerald", 0x12a887, 0.35, 0.12))
})

var arch = sync.OnceValue(func() Prop {
	const outer, inner = 0.45, 0.19
	var b builder
	b.column(outer-inner, []xy{
		{-outer, -outer}, {outer, -outer}, {outer, outer}, {inner, outer},
		{inner, -inner}, {-inner, -inner}, {-inner, outer}, {-outer, outer},
	})
	b.tip()
	return b.prop("arch", Speckle, plain("", 0xf0d9b0, 0, 0.9), plain("sandstone", 0xcf7f4f, 0, 0.8))
})

var star = sync.OnceValue(func() Prop {
	const points = 6
	var outline []xy
	for i := range 2 * points {
		sin, cos := fmath.Sincos(math.Pi * float64(i) / points)
		radius := [...]float64{0.34, 0.17}[i%2]
		outline = append(outline, xy{radius * cos, radius * sin})
	}
	var b builder
	b.column(1, outline)
	return b.prop("star", Speckle, plain("", 0xffd866, 0, 0.8), plain("lapis", 0x3f63c4, 0, 0.4))
})

// column raises a counter-clockwise outline, drawn on the ground with y towards -z.
func (b *builder) column(height float64, outline []xy) {
	var lower, upper []geom.Vec
	for _, p := range outline {
		lower, upper = append(lower, geom.V(p.x, 0, -p.y)), append(upper, geom.V(p.x, height, -p.y))
	}
	b.band(boxMapping, lower, upper)
	b.flat(boxMapping, upper...)
	slices.Reverse(lower)
	b.flat(boxMapping, lower...)
}
