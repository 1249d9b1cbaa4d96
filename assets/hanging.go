package assets

import (
	"math"
	"sync"

	"github.com/sunder/sunder/internal/numeric/geom"
)

// Gallows returns a timber frame that faces z, 2.9 m wide and 2.6 m tall. Its beam's underside
// is 2.46 m up. The gap between its posts runs from x = -1.21 to 0.55, and the beam juts out to the right.
func Gallows() Prop { return gallows() }

// Sign returns a board that says SUNDER on both faces, 1.4 m wide and 0.44 m tall.
func Sign() Prop { return sign() }

// Rope returns 0.16 m of rope along y.
func Rope() Prop { return rope() }

// Link returns a link of chain, 0.15 m along y, that faces z. The next one belongs 0.1 m along.
func Link() Prop { return link() }

// Lantern returns a lit lantern, 0.4 m tall.
func Lantern() Prop { return lantern() }

var gallows = sync.OnceValue(func() Prop {
	const under, top = 2.46, 2.6
	var b builder
	b.column(0.14, []xy{
		{-1.35, 0}, {-1.21, 0}, {-1.21, under - 0.16}, {-1.05, under}, {0.39, under}, {0.55, under - 0.16}, {0.55, 0},
		{0.69, 0}, {0.69, under - 0.2}, {0.89, under}, {1.39, under}, {1.45, top}, {-1.45, top}, {-1.45, under}, {-1.35, under},
	})
	b.tip()
	box := geom.EmptyBox()
	for _, v := range b.vertices {
		box = box.With(v.position)
	}
	for i, v := range b.vertices {
		across := v.position.Sub(box.Min)
		b.vertices[i].uv = xy{(across.X + across.Z) / 3.1, 1 - across.Y/top}
	}
	return sawn(b.prop("gallows", Rings, plain("", 0xe0bd88, 0, 0.85), painted("beams", 0.85, 384, 256, func(u, v float64) geom.Vec {
		if v*top < top-under {
			return timber(rgb(0x8f6238), 3*u, float64(2*v*top), 1)
		}
		return timber(rgb(0x855a33), 3*v, float64(6*u), 2)
	})))
})

var sign = sync.OnceValue(func() Prop {
	half := geom.V(0.7, 0.22, 0.02)
	face := func(p, normal geom.Vec) xy {
		return xy{0.5 + 0.499*p.X/math.Copysign(half.X, normal.Z), 0.5 - 0.499*p.Y/half.Y}
	}
	var b builder
	for _, side := range b.chamfers(face, half, 0.006) {
		b.flat(face, side...)
	}
	strokes := lettering()
	return sawn(b.prop("sign", Rings, plain("", 0xe0bd88, 0, 0.85), painted("sign", 0.7, 448, 140, func(u, v float64) geom.Vec {
		p := geom.V(float64((2*u-1)*half.X), float64((1-2*v)*half.Y), 0)
		nearest := math.Inf(1)
		for _, s := range strokes {
			if math.Abs(p.X-s[0].X) < 0.2 {
				nearest = min(nearest, geom.NearestOnSegment(s[0], s[1], p).Sub(p).Len2())
			}
		}
		border := math.Abs(max(math.Abs(p.X)-half.X, math.Abs(p.Y)-half.Y) + 0.03)
		ink := max(geom.Ramp(0.023, 0.019, math.Sqrt(nearest)), geom.Ramp(0.008, 0.004, border))
		return timber(rgb(0x7d2a1e), 2*p.X, 2*p.Y, 4).Lerp(rgb(0xffe9b0), ink)
	})))
})

// lettering returns the strokes of SUNDER, in metres about the word's middle. Each letter is drawn on a grid of 4 by 8.
func lettering() (strokes [][2]geom.Vec) {
	const unit, advance = 0.03, 6.8
	for i, letter := range [][]xy{
		{{4, 7}, {3, 8}, {1, 8}, {0, 7}, {0, 5.2}, {1, 4.3}, {3, 3.7}, {4, 2.8}, {4, 1}, {3, 0}, {1, 0}, {0, 1}},
		{{0, 8}, {0, 1}, {1, 0}, {3, 0}, {4, 1}, {4, 8}},
		{{0, 0}, {0, 8}, {4, 0}, {4, 8}},
		{{0, 0}, {0, 8}, {2.6, 8}, {4, 6.6}, {4, 1.4}, {2.6, 0}, {0, 0}},
		{{4, 8}, {0, 8}, {0, 4}, {3, 4}, {0, 4}, {0, 0}, {4, 0}},
		{{0, 0}, {0, 8}, {3, 8}, {4, 7}, {4, 4.8}, {3, 3.8}, {0, 3.8}, {2, 3.8}, {4, 0}},
	} {
		place := func(p xy) geom.Vec { return geom.V(p.x-2+float64((float64(i)-2.5)*advance), p.y-4, 0).Scale(unit) }
		for k := range len(letter) - 1 {
			strokes = append(strokes, [2]geom.Vec{place(letter[k]), place(letter[k+1])})
		}
	}
	return strokes
}

var rope = sync.OnceValue(func() Prop {
	const radius, end = 0.02, 0.08
	var b builder
	b.latheCreased(10, profile{{0, -end}, {radius, -end}, {radius, end}, {0, end}})
	return b.prop("rope", Plain, plain("", 0xe6d2a0, 0, 1), painted("hemp", 1, 32, 64, func(u, v float64) geom.Vec {
		return rgb(0xd8b97c).Scale(1 - float64(0.45*geom.Ramp(0.2, 0.5, math.Abs(offCentre(2*u+float64(5*v))))))
	}))
})

var link = sync.OnceValue(func() Prop {
	const radius, wire, straight, steps = 0.03, 0.012, 0.033, 8
	var section profile
	for step := range steps + 1 {
		p := around(xy{wire, 0}, step, steps)
		section = append(section, xy{radius + p.Z, p.X})
	}
	var b builder
	b.lathe(16, section)
	b.tip()
	for i, v := range b.vertices {
		if math.Abs(v.position.Y) > 1e-6 {
			b.vertices[i].position.Y += math.Copysign(straight, v.position.Y)
		}
	}
	return b.prop("link", Plain, plain("", 0xd9dde2, 0.6, 0.45), plain("iron", 0x55585e, 0.8, 0.4))
})

var lantern = sync.OnceValue(func() Prop {
	const sides = 6
	outline := profile{{0.1, 0}, {0.1, 0.03}, {0.085, 0.04}, {0.125, 0.25}, {0.16, 0.26}, {0.04, 0.35}, {0.02, 0.4}}
	var b builder
	b.floor(sides, outline[0])
	b.lid(sides, outline[len(outline)-1])
	for i, from := range outline[:len(outline)-1] {
		if b.material = 0; i == 2 {
			b.material = 1
		}
		b.band(boxMapping, loop(from, sides), loop(outline[i+1], sides))
	}
	pane := plain("pane", 0xffc860, 0, 0.3)
	pane.Emissive = geom.V(1, 0.5, 0.1).Vec3()
	return b.prop("lantern", Plain, plain("", 0xffd98a, 0, 0.6), plain("iron", 0x3a3b40, 0.7, 0.45), pane)
})
