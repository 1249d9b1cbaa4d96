// Package joinery makes models out of convex blocks: boxes, prisms and rods.
package joinery

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/scene/internal/vec"
)

// Block is the solid between two outlines with as many corners as each other.
type Block struct {
	Ends [2][]mgl32.Vec3
	Look mesh.Material
	// Grain, if set, is the direction in which the texture's u runs. Otherwise that is level.
	Grain mgl32.Vec3
	round bool // its sides are shaded as one curved face
}

// Box returns the block between two opposite corners.
func Box(look mesh.Material, a, b mgl32.Vec3) Block {
	return AlongZ(look, Rectangle(a[0], a[1], b[0], b[1]), a[2], b[2])
}

// Rectangle returns the outline between two opposite corners.
func Rectangle(x0, y0, x1, y1 float32) []mgl32.Vec2 {
	return []mgl32.Vec2{{x0, y0}, {x1, y0}, {x1, y1}, {x0, y1}}
}

// AlongZ returns the prism on an outline of x and y.
func AlongZ(look mesh.Material, outline []mgl32.Vec2, from, to float32) Block {
	b := Block{Look: look}
	for _, p := range outline {
		b.Ends[0] = append(b.Ends[0], p.Vec3(from))
		b.Ends[1] = append(b.Ends[1], p.Vec3(to))
	}
	return b
}

// AlongX returns the prism on an outline of z and y.
func AlongX(look mesh.Material, outline []mgl32.Vec2, from, to float32) Block {
	return AlongZ(look, outline, from, to).Mapped(func(p mgl32.Vec3) mgl32.Vec3 { return mgl32.Vec3{p[2], p[1], p[0]} })
}

// Rod returns a round block between two points, with a radius at each.
func Rod(look mesh.Material, from, to mgl32.Vec3, fromRadius, toRadius float32) Block {
	const sides = 12
	b := Block{Look: look, round: true}
	u, v := vec.Basis(vec.Unit(to.Sub(from)))
	for i := range sides {
		turned := vec.Turned(mgl32.Vec2{1, 0}, 2*math.Pi*float32(i)/sides)
		spoke := fmath.AddScaled(fmath.Scale(u, turned[0]), v, turned[1])
		b.Ends[0] = append(b.Ends[0], fmath.AddScaled(from, spoke, fromRadius))
		b.Ends[1] = append(b.Ends[1], fmath.AddScaled(to, spoke, toRadius))
	}
	return b
}

// Mapped returns the block with each corner moved. A mirror image is as good as any other.
func (b Block) Mapped(move func(mgl32.Vec3) mgl32.Vec3) Block {
	for end := range b.Ends {
		b.Ends[end] = slices.Clone(b.Ends[end])
		for i, p := range b.Ends[end] {
			b.Ends[end][i] = move(p)
		}
	}
	return b
}

// Corners returns all of the block's.
func (b Block) Corners() []mgl32.Vec3 { return slices.Concat(b.Ends[0], b.Ends[1]) }

// Lengthwise returns the block with its grain along its longest edge.
func (b Block) Lengthwise() Block {
	b.Grain = b.Ends[1][0].Sub(b.Ends[0][0])
	for i, p := range b.Ends[0] {
		if edge := b.Ends[0][(i+1)%len(b.Ends[0])].Sub(p); fmath.Len(edge) > fmath.Len(b.Grain) {
			b.Grain = edge
		}
	}
	return b
}

// Face is a side of a block, which may be given a look of its own.
type Face struct {
	Corners []mgl32.Vec3 // counter-clockwise from outside
	Normal  mgl32.Vec3
	Look    mesh.Material
	Tint    mgl32.Vec3 // it multiplies the look's colour

	normals []mgl32.Vec3 // at the corners, if it is curved
	grain   mgl32.Vec3
}

// Faces returns the faces of some blocks.
func Faces(blocks ...Block) (faces []Face) {
	for _, b := range blocks {
		near, far := b.Ends[0], b.Ends[1]
		nearCentre, farCentre := vec.Mean(near), vec.Mean(far)
		if fmath.Dot(normalOf(near), farCentre.Sub(nearCentre)) < 0 {
			near, far, nearCentre = far, near, farCentre
		}
		add := func(corners, normals []mgl32.Vec3) {
			faces = append(faces, Face{Corners: corners, Normal: normalOf(corners), Look: b.Look, Tint: mgl32.Vec3{1, 1, 1}, normals: normals, grain: b.Grain})
		}
		for i := range near {
			next := (i + 1) % len(near)
			var normals []mgl32.Vec3
			if b.round {
				first, second := vec.Unit(near[i].Sub(nearCentre)), vec.Unit(near[next].Sub(nearCentre))
				normals = []mgl32.Vec3{first, second, second, first}
			}
			add([]mgl32.Vec3{near[i], near[next], far[next], far[i]}, normals)
		}
		backwards := slices.Clone(near)
		slices.Reverse(backwards)
		add(backwards, nil)
		add(far, nil)
	}
	return faces
}

func normalOf(outline []mgl32.Vec3) (normal mgl32.Vec3) {
	for i := 2; i < len(outline); i++ {
		normal = normal.Add(fmath.Cross(outline[i-1].Sub(outline[0]), outline[i].Sub(outline[0])))
	}
	return vec.Unit(normal)
}

// axes returns the directions in which a face's u and v grow.
func (f Face) axes() (across, down mgl32.Vec3) {
	for _, way := range []mgl32.Vec3{f.grain, fmath.Cross(vec.Up(1), f.Normal), {1, 0, 0}} {
		if across = fmath.AddScaled(way, f.Normal, -fmath.Dot(way, f.Normal)); fmath.Len(across) > 0.01 {
			break
		}
	}
	across = vec.Unit(across)
	return across, fmath.Cross(across, f.Normal)
}

// Mesh returns faces as a mesh about an origin. Its UVs are in metres, so that a texture runs on from block to block.
func Mesh(faces []Face, origin mgl32.Vec3) (*mesh.Mesh, error) {
	var d mesh.Data
	for _, f := range faces {
		if !slices.Contains(d.Materials, f.Look) {
			d.Materials = append(d.Materials, f.Look)
		}
		d.FaceMaterials = append(d.FaceMaterials, uint16(slices.Index(d.Materials, f.Look)))
		d.Sizes = append(d.Sizes, uint32(len(f.Corners)))
		across, down := f.axes()
		for i, p := range f.Corners {
			normal := f.Normal
			if f.normals != nil {
				normal = f.normals[i]
			}
			d.Indices = append(d.Indices, uint32(len(d.Positions)))
			d.Positions = append(d.Positions, p.Sub(origin))
			d.Normals = append(d.Normals, normal)
			d.UVs = append(d.UVs, mgl32.Vec2{fmath.Dot(p, across), fmath.Dot(p, down)})
			d.Colors = append(d.Colors, f.Tint.Vec4(1))
		}
	}
	return mesh.New(d)
}
