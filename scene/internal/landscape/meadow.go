package landscape

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/scene/internal/play"
	"github.com/sunder/sunder/scene/internal/stage"
	"github.com/sunder/sunder/scene/internal/vec"
	"github.com/sunder/sunder/terrain"
)

// The most that each kind of relief rises or falls, in metres.
const (
	knollHeight    = 2.5
	hillHeight     = 60
	mountainHeight = 620
	moundHeight    = 20
)

// Meadow is a level clearing in a valley of rolling grass, with mountains far off. Only Clearing is required.
type Meadow struct {
	Clearing Area
	Level    float32    // m: the clearing's height
	CellSize float32    // m; zero means 0.25
	Court    play.Court // flagstones in place of the turf
	Hard     bool       // the ground soaks up none of a blow

	Mounds   func(x, z float32) float32 // more height, of up to 20 m
	Outcrops []Outcrop
}

// Settle stands a stage in the meadow.
func (m Meadow) Settle(on *stage.Stage) {
	palette := play.Meadow()
	palette.Court = m.Court
	def := groundDef(m.field(on.Seed), cmp.Or(m.CellSize, 0.25), palette)
	if m.Hard {
		def.Cushion = 0
	}
	on.SetGround(def, palette)
}

func (m Meadow) field(seed uint64) terrain.Field { return field[float32]{valley{m, seed}, m.Outcrops} }

// valley is a meadow's relief, whose column is just a height.
type valley struct {
	Meadow
	seed uint64
}

func (v valley) Heights() (low, high float32) {
	return v.Level - knollHeight - hillHeight, v.Level + knollHeight + hillHeight + mountainHeight + moundHeight
}

func (valley) FillRow(values, heights []float32, y float32) {
	for i, height := range heights {
		values[i] = y - height
	}
}

func (v valley) Survey(heights, xs []float32, z float32) {
	// Each kind of relief starts further out than the one before, and is worked out only for a row that reaches it.
	outside, farthest := make([]float32, len(xs)), float32(0)
	for i, x := range xs {
		outside[i] = vec.Hypot(max(v.Clearing.Low[0]-x, x-v.Clearing.High[0], 0), max(v.Clearing.Low[1]-z, z-v.Clearing.High[1], 0))
		farthest = max(farthest, outside[i])
		heights[i] = v.Level
		if v.Mounds != nil {
			heights[i] += v.Mounds(x, z)
		}
	}
	raise := func(from, to, height float32, shape func() []float32) {
		if farthest > from {
			for i, share := range shape() {
				heights[i] += float32(height * mgl32.Clamp(share, -1, 1) * vec.Ramp(from, to, outside[i]))
			}
		}
	}
	raise(0, 25, knollHeight, func() []float32 { return noiseAlong(xs, z, v.seed+1, 36, 2) })
	raise(10, 420, hillHeight, func() []float32 { return noiseAlong(xs, z, v.seed+2, 380, 3) })
	raise(600, 2800, mountainHeight, func() []float32 { return mountains(xs, z, v.seed+3) })
}

// mountains are ridged noise, from 0 to 1, whose finer ridges follow the crests of the larger (Musgrave, "Texturing and Modeling").
func mountains(xs []float32, z float32, seed uint64) []float32 {
	sum, crest := make([]float32, len(xs)), noiseAlong(xs, z, seed, 3100, 1)
	for i := range crest {
		crest[i] = 0.2 + float32(0.8*vec.Ramp(-0.5, 0.35, crest[i]))
	}
	size, weight := float32(1700), float32(0.6)
	for octave := range uint64(4) {
		for i, n := range noiseAlong(xs, z, seed+1+octave, size, 1) {
			ridge := max(1-float32(1.3*vec.Hypot(n, 0.03)), 0)
			crest[i] *= ridge
			sum[i] += float32(weight * ridge * crest[i])
			crest[i] = min(float32(1.6*crest[i]), 1)
		}
		size, weight = size*0.43, weight*0.42
	}
	return sum
}
