// Package landscape makes the demo's terrain: hills and rocks in a plain, and their colours.
package landscape

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/scene/internal/vec"
	"github.com/sunder/sunder/terrain"
)

// Site is terrain as it was before any edit. It never changes.
type Site struct {
	grid  terrain.Grid
	field hillField
	cover hillField // the field without its caves and outcrops: where turf grows
}

func (s *Site) bounds() (low, high mgl32.Vec3) {
	cells := mgl32.Vec3{float32(s.grid.Cells[0]), float32(s.grid.Cells[1]), float32(s.grid.Cells[2])}
	return s.grid.Origin, fmath.AddScaled(s.grid.Origin, cells, s.grid.CellSize)
}

// bedrock is the height below which nothing is hollow, since there is nothing under the volume.
func (s *Site) bedrock() float32 { return s.grid.Origin[1] + float32(2.5*s.grid.CellSize) }

// NewSite returns hills that sink into the plain over a margin at the grid's
// sides. Relief scales them from place to place, from 0 for level ground to 1.
func NewSite(grid terrain.Grid, hills terrain.Land, margin float32, relief func(x, z float32) float32, outcrops ...Outcrop) *Site {
	s := &Site{grid: grid}
	low, high := s.bounds()
	weight := func(x, z float32) float32 {
		inside := min(x-low[0], high[0]-x, z-low[2], high[2]-z) - float32((rimCells+1)*grid.CellSize)
		return vec.Ramp(0, margin, inside) * relief(x, z)
	}
	s.field = hillField{hills, s.bedrock(), weight, outcrops, 0}
	hills.Caves = 0
	s.cover = hillField{hills, s.bedrock(), weight, nil, 0}
	return s
}

// Terrace cuts the hills into benches of some height, with cliffs between them.
func (s *Site) Terrace(height float32) {
	s.field.bench, s.cover.bench = height, height
}

// hillField is a field of hills, flattened by a weight, with rocks standing on them.
type hillField struct {
	hills    terrain.Land
	bedrock  float32
	weight   func(x, z float32) float32
	outcrops []Outcrop
	bench    float32 // m, or zero for hills with no terraces
}

func (l hillField) Row(values, xs []float32, y, z float32) {
	l.hills.Row(values, xs, y, z)
	for i, x := range xs {
		values[i] = min(l.terraced(y, float32(l.weight(x, z)*(y-values[i]))), y-l.bedrock)
	}
	for _, o := range l.outcrops {
		if mgl32.Abs(z-o.Foot[2]) > o.Reach {
			continue
		}
		for i, x := range xs {
			if mgl32.Abs(x-o.Foot[0]) <= o.Reach {
				values[i] = min(values[i], o.Distance(x-o.Foot[0], y-o.Foot[1], z-o.Foot[2]))
			}
		}
	}
}

// terraced returns how far a height is above ground whose own height is stepped into benches.
func (l hillField) terraced(y, ground float32) float32 {
	if l.bench == 0 {
		return y - ground
	}
	const tilt = 0.2 // the share of the hill's slope that a bench keeps
	benches := ground / l.bench
	below := float32(math.Floor(float64(benches)))
	stepped := below + vec.Ramp(0.36, 0.64, benches-below)
	return y - float32(l.bench*(float32(tilt*benches)+float32((1-tilt)*stepped)))
}
