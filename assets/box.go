package assets

import (
	"math"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/mesh"
)

// Block returns a box with small chamfers, for plinths, walls and planks. Its
// texture repeats once a metre. It panics unless size is positive and finite.
func Block(name string, size mgl32.Vec3, outside mesh.Material, pattern Pattern) Prop {
	half := geom.From(size).Scale(0.5)
	thinnest := min(half.X, half.Y, half.Z)
	if !(thinnest > 0) {
		panic("assets: the size of block " + name + " is not positive")
	}
	var b builder
	for _, side := range b.chamfers(boxMapping, half, min(0.012, thinnest/8)) {
		b.flat(boxMapping, side...)
	}
	return sawn(b.prop(name, pattern, broken(outside), outside))
}

// broken returns the dull inside of a material.
func broken(outside mesh.Material) mesh.Material {
	outside.Texture, outside.Roughness = nil, max(outside.Roughness, 0.6)
	return outside
}

// chamfers adds the edges and corners of a chamfered box, and returns the outlines of the six sides that they leave open.
func (b *builder) chamfers(uv mapping, half geom.Vec, width float64) (sides [][]geom.Vec) {
	// corner returns where the side across axis meets the box's corner with these signs along axis and the two after it.
	corner := func(axis int, signs ...float64) geom.Vec {
		var p [3]float64
		for i, sign := range signs {
			at := (axis + i) % 3
			p[at] = sign * (half.Axis(at) - float64(width*float64(min(i, 1))))
		}
		return geom.V(p[0], p[1], p[2])
	}
	outward := func(points ...geom.Vec) []geom.Vec {
		if areaVector(points).Dot(points[0]) < 0 {
			slices.Reverse(points)
		}
		return points
	}
	signs := []float64{-1, 1}
	for axis := range 3 {
		for _, s := range signs {
			sides = append(sides, outward(corner(axis, s, -1, -1), corner(axis, s, 1, -1), corner(axis, s, 1, 1), corner(axis, s, -1, 1)))
			for _, t := range signs {
				b.flat(uv, outward(corner(axis, s, t, -1), corner(axis, s, t, 1), corner(axis+1, t, 1, s), corner(axis+1, t, -1, s))...)
			}
		}
	}
	for i := range 8 {
		x, y, z := signs[i&1], signs[i>>1&1], signs[i>>2]
		b.flat(uv, outward(corner(0, x, y, z), corner(1, y, z, x), corner(2, z, x, y))...)
	}
	return sides
}

// Crate returns a solid wooden crate, 0.8 m each way, with a raised frame and a brace across each side.
func Crate() Prop { return crate() }

// The layout of a crate's side, which runs from -1 to 1 each way.
const (
	cratePanel = 0.76 // where the frame begins
	crateBrace = 0.17 // how far the brace reaches along the frame from a corner
)

var crate = sync.OnceValue(func() Prop {
	const half, chamfer, depth = 0.4, 0.01, 0.03
	rim := func(p, normal geom.Vec) xy {
		uv := boxMapping(p, normal)
		return xy{0.5 + 0.499*uv.x/half, 0.5 + 0.499*uv.y/half}
	}
	var b builder
	for _, side := range b.chamfers(rim, geom.V(half, half, half), chamfer) {
		b.crateSide(side, depth)
	}
	return sawn(b.prop("crate", Rings, plain("", 0xe0bd88, 0, 0.85), painted("planks", 0.8, 320, 320, planks)))
})

func (b *builder) crateSide(outline []geom.Vec, depth float64) {
	centre := outline[0].Lerp(outline[2], 0.5)
	right, up := outline[1].Sub(outline[0]).Scale(0.5), outline[3].Sub(outline[0]).Scale(0.5)
	if math.Abs(right.Y) > math.Abs(up.Y) { // keep the planks of every wall level
		b.crateSide(slices.Concat(outline[1:], outline[:1]), depth)
		return
	}
	uv := func(p, _ geom.Vec) xy {
		return xy{0.5 + 0.5*p.Dot(right)/right.Len2(), 0.5 - 0.5*p.Dot(up)/up.Len2()}
	}
	var brace []geom.Vec
	for half, sign := range []float64{1, -1} { // the brace parts two halves, each the other turned about the centre
		at := func(x, y float64) geom.Vec { return centre.AddScaled(right, sign*x).AddScaled(up, sign*y) }
		const a, w = cratePanel, crateBrace
		first, second, third := outline[2*half], outline[2*half+1], outline[(2*half+2)%4]
		opening := []geom.Vec{at(w-a, -a), at(a, -a), at(a, a-w)}
		b.flat(uv, first, opening[0], at(-a, -a))
		b.flat(uv, first, second, opening[1], opening[0])
		b.flat(uv, second, third, opening[2], opening[1])
		b.flat(uv, third, at(a, a), opening[2])
		brace = append(brace, at(-a, -a), opening[0], opening[2])

		middle := geom.Triangle{A: opening[0], B: opening[1], C: opening[2]}.Centre()
		var panel []geom.Vec
		for _, p := range opening {
			panel = append(panel, p.Lerp(middle, 0.04).AddScaled(centre.Unit(), -depth))
		}
		b.band(uv, opening, panel)
		b.flat(uv, panel...)
	}
	b.flat(uv, brace...)
}

func planks(u, v float64) geom.Vec {
	x, y := 2*u-1, 1-2*v
	seam := func(distance float64) float64 {
		return 0.45 + float64(0.55*geom.Ramp(0.002, 0.014, math.Abs(distance)))
	}
	frame, brace := max(math.Abs(x), math.Abs(y))-cratePanel, (crateBrace-math.Abs(x-y))/math.Sqrt2
	pale, dark := rgb(0xcfa163), rgb(0xb07c45)
	switch {
	case frame > 0:
		c := timber(pale, x, y, 1).Scale(seam(math.Abs(y) - cratePanel))
		if math.Abs(y) < cratePanel {
			c = timber(pale, y, x, 2).Scale(seam(math.Abs(y) - cratePanel))
		}
		const row = (1 + cratePanel) / 2
		nail := fmath.Hypot(offCentre(x/row)*row, offCentre(y/row)*row)
		return c.Lerp(rgb(0x3a3634), geom.Ramp(0.03, 0.02, nail))
	case brace > 0:
		return timber(pale, (x+y)/math.Sqrt2, (x-y)/math.Sqrt2, 3).Scale(seam(frame))
	}
	const width = 2 * cratePanel / 5
	shadow := 0.62 + float64(0.38*geom.Ramp(0, 0.11, -max(frame, brace)))
	return timber(dark, x, y, 7+int(math.Round(y/width))).Scale(shadow * seam(offCentre(y/width+0.5)*width))
}

// timber paints a numbered board, with the grain running along it.
func timber(base geom.Vec, along, across float64, board int) geom.Vec {
	u, v := along/3, across+float64(3*float64(board))
	figure := offCentre(float64(14*v) + float64(1.3*mottle(u, v, 4, 5)))
	return base.Scale(1 + float64(0.07*scatter(board, 0)) - float64(0.13*geom.Ramp(0.3, 0, math.Abs(figure))) + float64(0.07*mottle(u, v, 12, 70)))
}
