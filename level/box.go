package level

import (
	"iter"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
)

// box is the space between two corners, along the axes.
type box destruct.Box

// noBox holds nothing.
var noBox = box{mgl32.Vec3{math.MaxFloat32, math.MaxFloat32, math.MaxFloat32}, mgl32.Vec3{-math.MaxFloat32, -math.MaxFloat32, -math.MaxFloat32}}

func boxOf(m *mesh.Mesh) box {
	low, high := m.Bounds()
	return box{low, high}
}

func place(at physics.State, p mgl32.Vec3) mgl32.Vec3 {
	return at.Position.Add(fmath.Rotate(at.Rotation, p))
}

// placed returns a box around this one in a state.
func (b box) placed(at physics.State) box {
	around, ends := noBox, [2]mgl32.Vec3{b.Low, b.High}
	for i := range 8 {
		around = around.with(place(at, mgl32.Vec3{ends[i&1][0], ends[i>>1&1][1], ends[i>>2][2]}))
	}
	return around
}

func (b box) with(p mgl32.Vec3) box { return b.union(box{p, p}) }

func (b box) union(c box) box {
	for axis := range 3 {
		b.Low[axis], b.High[axis] = min(b.Low[axis], c.Low[axis]), max(b.High[axis], c.High[axis])
	}
	return b
}

func (b box) size() mgl32.Vec3   { return b.High.Sub(b.Low) }
func (b box) centre() mgl32.Vec3 { return fmath.Scale(b.Low.Add(b.High), 0.5) }
func (b box) height() float32    { return b.size()[1] }
func (b box) longest() float32   { return max(b.size().Elem()) }

// narrowest returns the shorter of the level sides.
func (b box) narrowest() float32 { return min(b.size()[0], b.size()[2]) }

// overlapsInPlan reports whether one box is partly over the other, or in it.
func (b box) overlapsInPlan(c box) bool {
	return b.Low[0] <= c.High[0] && c.Low[0] <= b.High[0] && b.Low[2] <= c.High[2] && c.Low[2] <= b.High[2]
}

// cell names a cube of a grid.
type cell [3]int32

func cellOf(p mgl32.Vec3, side float32) (c cell) {
	for axis, x := range p {
		c[axis] = int32(mgl32.Clamp(float32(math.Floor(float64(x/side))), -1e9, 1e9))
	}
	return c
}

// around yields the cell and the 26 that touch it.
func (c cell) around() iter.Seq[cell] {
	return func(yield func(cell) bool) {
		for i := range int32(27) {
			if !yield(cell{c[0] + i%3 - 1, c[1] + i/3%3 - 1, c[2] + i/9 - 1}) {
				return
			}
		}
	}
}

// triangle is a face's corners.
type triangle [3]mgl32.Vec3

// facing returns the normal, as long as the area.
func (t triangle) facing() mgl32.Vec3 {
	return fmath.Scale(fmath.Cross(t[1].Sub(t[0]), t[2].Sub(t[0])), 0.5)
}

// trianglesOf yields each of a mesh's triangles, with the index of its material.
func trianglesOf(m *mesh.Mesh) iter.Seq2[triangle, int] {
	return func(yield func(triangle, int) bool) {
		d := m.Triangles()
		for i, material := range d.FaceMaterials {
			if !yield(triangle{d.Positions[d.Indices[3*i]], d.Positions[d.Indices[3*i+1]], d.Positions[d.Indices[3*i+2]]}, int(material)) {
				return
			}
		}
	}
}

// upIn returns the world's up in the coordinates of a mesh that is in a state.
func upIn(at physics.State) mgl32.Vec3 {
	return fmath.Rotate(fmath.QuatInverse(at.Rotation), mgl32.Vec3{0, 1, 0})
}
