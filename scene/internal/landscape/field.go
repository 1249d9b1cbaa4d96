// Package landscape makes the ground that the demo's scenes stand in: meadows and a canyon that have no edge, and rooms.
package landscape

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/terrain"
)

// relief is land whose costly part depends only on x and z. Its C holds that part, for one column.
type relief[C any] interface {
	Survey(columns []C, xs []float32, z float32)
	// FillRow gives about the distance to the surface, at a height over each column.
	FillRow(values []float32, columns []C, y float32)
	Heights() (low, high float32)
}

// field is a relief with rocks standing on it.
type field[C any] struct {
	relief[C]
	outcrops []Outcrop
}

func (f field[C]) Row(values, xs []float32, y, z float32) {
	f.Fill(values, xs, []float32{y}, []float32{z})
}

// Fill surveys each column once, however many samples it has.
func (f field[C]) Fill(values, xs, ys, zs []float32) {
	columns := make([]C, len(xs))
	for _, z := range zs {
		f.Survey(columns, xs, z)
		for _, y := range ys {
			row := values[:len(xs)]
			values = values[len(xs):]
			f.FillRow(row, columns, y)
			for i := range f.outcrops {
				f.outcrops[i].add(row, xs, y, z)
			}
		}
	}
}

// noiseAlong returns noise over the ground, from about −1 to 1, with features some metres across.
func noiseAlong(xs []float32, z float32, seed uint64, size float32, octaves int) []float32 {
	values := slices.Clone(xs)
	terrain.Noise{Seed: seed, Frequency: 1 / size, Octaves: octaves}.Row(values, xs, 0, z)
	return values
}

// Area is a rectangle on the ground, in x and z.
type Area struct{ Low, High mgl32.Vec2 }

// Around returns the square that reaches some metres each way from the origin.
func Around(reach float32) Area { return Area{mgl32.Vec2{-reach, -reach}, mgl32.Vec2{reach, reach}} }
