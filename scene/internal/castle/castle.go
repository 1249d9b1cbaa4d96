// Package castle draws up the keep's buildings, as the parts of structures: a tower, a bridge and a chimney.
package castle

import (
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/scene/internal/stage"
	"github.com/sunder/sunder/scene/internal/vec"
)

// stuff is what a part is made of.
type stuff struct {
	look            *stage.Look
	material        fracture.Material
	outside, inside mesh.Material
	variety         float32 // the share by which one part may be darker than another
}

// mason gathers the parts of one building.
type mason struct {
	parts  []destruct.PropDef
	origin mgl32.Vec3
	random *rand.Rand
}

func newMason(origin mgl32.Vec3) *mason {
	return &mason{origin: origin, random: rand.New(rand.NewPCG(1, 2))}
}

// blockFaces index a block's corners, and each starts at its lower left as it is seen from outside.
var blockFaces = [6][4]int{{0, 1, 5, 4}, {1, 2, 6, 5}, {2, 3, 7, 6}, {3, 0, 4, 7}, {4, 5, 6, 7}, {3, 2, 1, 0}}

// lay adds a convex block. Its corners run counter-clockwise from above, around its bottom and then around its top.
// A texture covers each face once, which draws the joints.
func (m *mason) lay(of *stuff, corners [8]mgl32.Vec3) {
	centre := vec.Mean(corners[:])
	for i := range corners {
		corners[i] = corners[i].Sub(centre)
	}
	shade, warmth := 1-float32(of.variety*m.random.Float32()), float32(0.3*of.variety*m.random.Float32())
	d := mesh.Data{Materials: []mesh.Material{of.outside, of.inside}}
	for _, face := range blockFaces {
		for i, uv := range [4]mgl32.Vec2{{0, 1}, {1, 1}, {1, 0}, {0, 0}} {
			d.Indices = append(d.Indices, uint32(len(d.Positions)))
			d.Positions = append(d.Positions, corners[face[i]])
			d.UVs = append(d.UVs, uv)
			d.Colors = append(d.Colors, mgl32.Vec4{shade, shade * (1 - float32(warmth/2)), shade * (1 - warmth), 1})
		}
		d.Sizes = append(d.Sizes, 4)
	}
	m.parts = append(m.parts, destruct.PropDef{
		Mesh: stage.Must(mesh.New(d)), Shape: stage.Must(physics.Hull(corners[:])), AsDrawn: true, MaxHulls: 1,
		Material: of.material, Data: of.look, State: physics.State{Position: centre.Add(m.origin)},
	})
}

// prism lays a block with a level bottom and top, over an outline of x and z.
func (m *mason) prism(of *stuff, outline [4]mgl32.Vec2, bottom, top float32) {
	var corners [8]mgl32.Vec3
	for i, p := range outline {
		corners[i], corners[i+4] = mgl32.Vec3{p[0], bottom, p[1]}, mgl32.Vec3{p[0], top, p[1]}
	}
	m.lay(of, corners)
}

func (m *mason) box(of *stuff, low, high mgl32.Vec3) {
	m.prism(of, [4]mgl32.Vec2{{low[0], high[2]}, {high[0], high[2]}, {high[0], low[2]}, {low[0], low[2]}}, low[1], high[1])
}

// ring is one course of a round building.
type ring struct {
	bottom, height float32
	inner, outer   float32 // radii at the bottom
	flare          float32 // by which the outer one grows to the top
	narrowing      float32 // by which both shrink
	units          int     // around it; a block takes two
}

// wedge lays a ring's block between two of its units, which count from +z towards +x.
func (m *mason) wedge(of *stuff, r ring, from, to int) {
	at := func(unit int, radius, height float32) mgl32.Vec3 {
		sin, cos := fmath.Sincos(2 * math.Pi * float64(unit) / float64(r.units))
		return mgl32.Vec3{radius * float32(sin), height, radius * float32(cos)}
	}
	top, inner, outer := r.bottom+r.height, r.inner-r.narrowing, r.outer-r.narrowing+r.flare
	m.lay(of, [8]mgl32.Vec3{
		at(from, r.outer, r.bottom), at(to, r.outer, r.bottom), at(to, r.inner, r.bottom), at(from, r.inner, r.bottom),
		at(from, outer, top), at(to, outer, top), at(to, inner, top), at(from, inner, top),
	})
}

// course lays a ring in running bond, but for the units that are open, which may be nil.
func (m *mason) course(of *stuff, r ring, number int, open func(unit int) bool) {
	isOpen := func(unit int) bool { return open != nil && open(unit%r.units) }
	for unit := number % 2; unit < r.units; unit += 2 {
		from, to := unit, unit+2
		if isOpen(unit) {
			from++
		}
		if isOpen(unit + 1) {
			to--
		}
		if from < to {
			m.wedge(of, r, from, to)
		}
	}
}

func speckled(name string) *stage.Look {
	return &stage.Look{Name: name, Grain: assets.Grain{Pattern: assets.Speckle, Size: mgl32.Vec3{1, 1, 1}}}
}
