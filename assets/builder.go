package assets

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/mesh"
)

// xy is a point of a profile, an outline or a texture.
type xy struct{ x, y float64 }

type vertex struct {
	position, normal geom.Vec
	uv               xy
}

// builder gathers the faces of one prop. Faces join wherever their corners are exactly equal.
type builder struct {
	vertices []vertex
	data     mesh.Data
	material uint16 // of the faces added next
}

func (b *builder) add(v vertex) uint32 {
	b.vertices = append(b.vertices, v)
	return uint32(len(b.vertices) - 1)
}

func (b *builder) face(corners ...uint32) {
	b.data.Indices = append(b.data.Indices, corners...)
	b.data.Sizes = append(b.data.Sizes, uint32(len(corners)))
	b.data.FaceMaterials = append(b.data.FaceMaterials, b.material)
}

// mapping gives the texture coordinates of a point on a flat face.
type mapping func(position, normal geom.Vec) xy

// boxMapping projects along the axis nearest the normal, at one repeat a metre.
func boxMapping(p, normal geom.Vec) xy {
	return [...]xy{{p.Z, -p.Y}, {p.X, p.Z}, {p.X, -p.Y}}[normal.Abs().LargestAxis()]
}

// flat adds a face with its own normal.
func (b *builder) flat(uv mapping, points ...geom.Vec) {
	normal := areaVector(points).Unit()
	corners := make([]uint32, len(points))
	for i, p := range points {
		corners[i] = b.add(vertex{p, normal, uv(p, normal)})
	}
	b.face(corners...)
}

func areaVector(points []geom.Vec) geom.Vec {
	var sum geom.Vec
	for i := 2; i < len(points); i++ {
		sum = sum.Add(geom.Triangle{A: points[0], B: points[i-1], C: points[i]}.AreaVector())
	}
	return sum
}

// band joins two loops of equal length with flat quads. They face outward when
// the loops run counter-clockwise seen from beyond upper.
func (b *builder) band(uv mapping, lower, upper []geom.Vec) {
	for i := range lower {
		next := (i + 1) % len(lower)
		b.flat(uv, lower[i], lower[next], upper[next], upper[i])
	}
}

// tip turns everything a quarter turn about x, so that what ran along y runs along z.
func (b *builder) tip() {
	turned := func(v geom.Vec) geom.Vec { return geom.V(v.X, -v.Z, v.Y) }
	for i, v := range b.vertices {
		b.vertices[i] = vertex{turned(v.position), turned(v.normal), v.uv}
	}
}

// prop centres the faces on the origin and finishes them. Face materials index outside.
func (b *builder) prop(name string, pattern Pattern, interior mesh.Material, outside ...mesh.Material) Prop {
	box := geom.EmptyBox()
	for _, v := range b.vertices {
		box = box.With(v.position)
	}
	d := b.data
	for _, v := range b.vertices {
		d.Positions = append(d.Positions, v.position.Sub(box.Centre()).Vec3())
		d.Normals = append(d.Normals, v.normal.Vec3())
		d.UVs = append(d.UVs, mgl32.Vec2{float32(v.uv.x), float32(v.uv.y)})
	}
	interior.Name, interior.Interior = name+" interior", true
	d.Materials = append(append(d.Materials, outside...), interior)
	m, err := mesh.New(d)
	if err != nil {
		panic(fmt.Sprintf("assets: %s: %v", name, err))
	}
	return Prop{Name: name, Mesh: m, Grain: Grain{Pattern: pattern, Size: box.Size().Scale(0.5).Vec3()}}
}

// sawn moves the bark of a Rings pattern out of the prop, as timber has none.
func sawn(p Prop) Prop {
	if p.Grain.Pattern == Rings {
		p.Grain.Size[0] = 1.5 * fmath.Len(p.Grain.Size)
	}
	return p
}
