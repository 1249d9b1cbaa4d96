// Package specimen makes solids with known measures, for tests and benchmarks.
package specimen

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/mesh"
)

// Faces is a surface as lists of corners.
type Faces [][]mgl32.Vec3

// Data lists the faces as buffers.
func (f Faces) Data() mesh.Data {
	var d mesh.Data
	for _, face := range f {
		d.Sizes = append(d.Sizes, uint32(len(face)))
		for _, p := range face {
			d.Indices, d.Positions = append(d.Indices, uint32(len(d.Positions))), append(d.Positions, p)
		}
	}
	return d
}

// Mesh builds the faces, and panics if they are no mesh.
func (f Faces) Mesh() *mesh.Mesh {
	m, err := mesh.New(f.Data())
	if err != nil {
		panic(err)
	}
	return m
}

// With returns both surfaces together.
func (f Faces) With(other Faces) Faces { return slices.Concat(f, other) }

// Inverted returns the surface inside out.
func (f Faces) Inverted() Faces {
	out := f.Moved(mgl32.Ident4())
	for _, face := range out {
		slices.Reverse(face)
	}
	return out
}

// Moved returns the surface under a transform.
func (f Faces) Moved(matrix mgl32.Mat4) Faces {
	out := make(Faces, len(f))
	for i, face := range f {
		for _, p := range face {
			out[i] = append(out[i], mgl32.TransformCoordinate(p, matrix))
		}
	}
	return out
}

// Prism extrudes a counter-clockwise outline along z.
func Prism(low, high float32, outline ...mgl32.Vec2) Faces {
	var walls Faces
	var top, bottom []mgl32.Vec3
	for i, a := range outline {
		b := outline[(i+1)%len(outline)]
		walls = append(walls, []mgl32.Vec3{a.Vec3(low), b.Vec3(low), b.Vec3(high), a.Vec3(high)})
		top, bottom = append(top, a.Vec3(high)), append(bottom, a.Vec3(low))
	}
	slices.Reverse(bottom)
	return append(walls, top, bottom)
}

// Box returns the box between two corners. Its third face is the lid.
func Box(low, high mgl32.Vec3) Faces {
	return Prism(low[2], high[2], low.Vec2(), mgl32.Vec2{high[0], low[1]}, high.Vec2(), mgl32.Vec2{low[0], high[1]})
}

// Cube returns the cube that reaches half from the origin along each axis.
func Cube(half float32) Faces {
	return Box(mgl32.Vec3{-half, -half, -half}, mgl32.Vec3{half, half, half})
}

// U returns a 3 x 3 x 1 block less a 1 x 2 notch in its top.
func U() Faces {
	return Prism(0, 1, []mgl32.Vec2{{0, 0}, {3, 0}, {3, 3}, {2, 3}, {2, 1}, {1, 1}, {1, 3}, {0, 3}}...)
}

// grid wraps a surface, given for u and v from 0 to 2π, in triangles.
func grid(columns, rows int, at func(u, v float64) mgl32.Vec3, closedRows bool) Faces {
	point := func(i, j int) mgl32.Vec3 {
		if closedRows {
			j %= rows
		}
		return at(2*math.Pi*float64(i%columns)/float64(columns), 2*math.Pi*float64(j)/float64(rows))
	}
	var faces Faces
	for i := range columns {
		for j := range rows {
			a, b, c, d := point(i, j), point(i, j+1), point(i+1, j+1), point(i+1, j)
			faces = append(faces, []mgl32.Vec3{a, b, c}, []mgl32.Vec3{a, c, d})
		}
	}
	return faces
}

// Torus returns a ring around the y axis.
func Torus(major, minor float64, steps int) Faces {
	return grid(2*steps, steps, func(u, v float64) mgl32.Vec3 {
		r := major + minor*math.Cos(v)
		return mgl32.Vec3{float32(r * math.Cos(u)), float32(minor * math.Sin(v)), float32(r * math.Sin(u))}
	}, true)
}

// Blob returns a ball of about 4·steps² triangles, whose radius ripples by the share bumps.
func Blob(radius, bumps float64, steps int) Faces {
	return grid(2*steps, steps, func(u, v float64) mgl32.Vec3 {
		across, up := math.Sin(v/2), -math.Cos(v/2)
		if math.Abs(across) < 1e-9 {
			across = 0
		}
		x, z := across*math.Cos(u), across*math.Sin(u)
		r := radius * (1 + bumps*math.Sin(7*x)*math.Cos(6*up)*math.Cos(5*z))
		return mgl32.Vec3{float32(r * x), float32(r * up), float32(r * z)}
	}, false)
}

// Voxels returns a random set of unit cubes from a lattice this wide, and how many there are.
// Cubes may meet at just an edge or a corner.
func Voxels(random *rand.Rand, width int, fill float64) (Faces, int) {
	filled := map[[3]int]bool{{0, 0, 0}: true}
	cells := [][3]int{{0, 0, 0}}
	for i := 1; i < width*width*width; i++ {
		if cell := [3]int{i % width, i / width % width, i / width / width}; random.Float64() < fill {
			filled[cell], cells = true, append(cells, cell)
		}
	}
	beyond := [6][3]int{{0, -1, 0}, {1, 0, 0}, {0, 1, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}}
	var faces Faces
	for _, c := range cells {
		low := mgl32.Vec3{float32(c[0]), float32(c[1]), float32(c[2])}
		for i, face := range Box(low, low.Add(mgl32.Vec3{1, 1, 1})) {
			if !filled[[3]int{c[0] + beyond[i][0], c[1] + beyond[i][1], c[2] + beyond[i][2]}] {
				faces = append(faces, face)
			}
		}
	}
	return faces, len(cells)
}

// Hills returns a block whose top has random whole-number heights, so that
// level planes pass through its saddles, ridges and grooves.
func Hills(random *rand.Rand, width int) Faces {
	heights := make([]float32, (width+1)*(width+1))
	for i := range heights {
		heights[i] = float32(1 + random.IntN(3))
	}
	top := func(x, z int) mgl32.Vec3 { return mgl32.Vec3{float32(x), heights[z*(width+1)+x], float32(z)} }
	floor := func(p mgl32.Vec3) mgl32.Vec3 { return mgl32.Vec3{p[0], 0, p[2]} }
	var faces Faces
	wall := func(a, b mgl32.Vec3) { faces = append(faces, []mgl32.Vec3{a, b, floor(b), floor(a)}) }
	for x := range width {
		for z := range width {
			a, b, c, d := top(x, z), top(x, z+1), top(x+1, z+1), top(x+1, z)
			if random.IntN(2) == 0 {
				a, b, c, d = b, c, d, a
			}
			faces = append(faces, []mgl32.Vec3{a, b, c}, []mgl32.Vec3{a, c, d}, []mgl32.Vec3{floor(d), floor(c), floor(b), floor(a)})
		}
		wall(top(x, 0), top(x+1, 0))
		wall(top(x+1, width), top(x, width))
		wall(top(0, x+1), top(0, x))
		wall(top(width, x), top(width, x+1))
	}
	return faces
}

// Direction returns a random unit vector.
func Direction(random *rand.Rand) mgl32.Vec3 {
	return mgl32.Vec3{float32(random.NormFloat64()), float32(random.NormFloat64()), float32(random.NormFloat64())}.Normalize()
}
