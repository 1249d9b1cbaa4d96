// Package house draws up what the range has to shoot at: a furnished house, a glasshouse and a steel plate.
package house

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/interior"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/scene/internal/joinery"
	"github.com/sunder/sunder/scene/internal/stage"
	"github.com/sunder/sunder/scene/internal/vec"
)

type (
	v2 = mgl32.Vec2
	v3 = mgl32.Vec3
)

const bedding = -0.04 // m at which a footing starts, in the ground

// The renderer lights every room by the open sky, so what is indoors is tinted warmer and darker.
var lamplight, daylight = v3{0.92, 0.74, 0.54}, v3{1, 1, 1}

// builder lays the parts of one structure, in coordinates of its own. Copies add to the same list.
type builder struct {
	*yard
	parts   *[]destruct.PropDef
	place   func(v3) v3   // from its coordinates to the world's
	indoors func(v3) bool // of a point in the world; nil if there are no rooms
}

func newBuilder(origin v3, indoors func(v3) bool) builder {
	return builder{yard: new(stuffs()), parts: new([]destruct.PropDef), place: origin.Add, indoors: indoors}
}

// turned returns a builder whose origin is at a point, and whose axes are so many quarter turns round from this one's.
func (b builder) turned(origin v3, quarters int) builder {
	outer := b.place
	b.place = func(p v3) v3 {
		for range quarters {
			p = v3{p[2], p[1], -p[0]}
		}
		return outer(p.Add(origin))
	}
	return b
}

// walls calls build for the front, the right, the back and the left of a building. Each wall runs along x from
// zero to its length, with its outer face at z = 0 and its thickness behind that. The sides fit between the others.
func (b builder) walls(halfWidth, halfDepth, thickness float32, build func(wall builder, side int, length float32)) {
	inner := halfDepth - thickness
	build(b.turned(v3{-halfWidth, 0, halfDepth}, 0), 0, 2*halfWidth)
	build(b.turned(v3{halfWidth, 0, inner}, 1), 1, 2*inner)
	build(b.turned(v3{halfWidth, 0, -halfDepth}, 2), 2, 2*halfWidth)
	build(b.turned(v3{-halfWidth, 0, -inner}, 3), 3, 2*inner)
}

func (b builder) box(of *stuff, from, to v3) { b.lay(of, joinery.Box(of.outside, from, to)) }

// panel lays a prism on an outline of x and y.
func (b builder) panel(of *stuff, outline []v2, from, to float32) {
	b.lay(of, joinery.AlongZ(of.outside, outline, from, to))
}

// section lays a prism on an outline of z and y.
func (b builder) section(of *stuff, outline []v2, from, to float32) {
	b.lay(of, joinery.AlongX(of.outside, outline, from, to))
}

func (b builder) lay(of *stuff, block joinery.Block) {
	block = block.Mapped(b.place)
	if of.grained {
		block = block.Lengthwise()
	}
	faces := joinery.Faces(block)
	for i, f := range faces {
		if b.indoors != nil && b.indoors(fmath.AddScaled(vec.Mean(f.Corners), f.Normal, 0.02)) {
			faces[i].Look, faces[i].Tint = of.indoors, lamplight
		}
	}
	corners := block.Corners()
	centre := vec.Mean(corners)
	for i := range corners {
		corners[i] = corners[i].Sub(centre)
	}
	*b.parts = append(*b.parts, destruct.PropDef{
		Mesh:  stage.Must(interior.With(stage.Must(joinery.Mesh(faces, centre)), of.material.Interior)),
		Shape: stage.Must(physics.Hull(corners)), AsDrawn: true,
		Material: of.material, Data: of.look, State: physics.State{Position: centre},
	})
}

// share returns the place that is so many of some equal steps from one number to another.
func share(from, to float32, step, steps int) float32 {
	return from + float32((to-from)*float32(step)/float32(steps))
}

const quarterTurn = math.Pi / 2
