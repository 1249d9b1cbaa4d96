package terrain

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/system/task"
)

// MaxLayers is the most layers that may cover the rock.
const MaxLayers = 15

// Layer is a covering of the rock, such as turf or soil. It follows the surface as it was before any edit.
type Layer struct {
	Depth    float32 // m under that surface at which it ends
	Steepest float32 // radians; it is absent where that surface is steeper. Zero means that it lies on any slope.
}

// WithLayers returns the volume with some layers over its rock, from the top down.
func (v *Volume) WithLayers(layers ...Layer) (*Volume, error) {
	if err := checkLayers(layers); err != nil {
		return nil, err
	}
	return newVolume(v.sampler, slices.Clone(layers), v.edits), nil
}

func checkLayers(layers []Layer) error {
	if len(layers) > MaxLayers {
		return fmt.Errorf("the ground has %d layers; the most is %d", len(layers), MaxLayers)
	}
	var above float32
	for i, l := range layers {
		if !geom.Finite(l.Depth) || l.Depth <= above {
			return fmt.Errorf("layer %d ends at a depth of %g m; it must be finite, and more than %g", i, l.Depth, above)
		}
		if !(l.Steepest >= 0 && l.Steepest <= math.Pi) {
			return fmt.Errorf("layer %d lies on slopes of up to %g; that must be from 0 to π radians", i, l.Steepest)
		}
		above = l.Depth
	}
	return nil
}

// Layers returns the layers over the rock, from the top down.
func (v *Volume) Layers() []Layer { return slices.Clone(v.layers) }

// Cover returns about how many metres a point lies under the surface as it was before any edit, and the y of that surface's
// normal. Both vary smoothly, so a renderer can blend them across a triangle. They are zero where the field has a fault.
func (v *Volume) Cover(p mgl32.Vec3) (depth, up float32) {
	s, half := v.sampler, float32(v.sampler.CellSize/2)
	buffer := [8 + 6]float32{8: p[0] - half, p[0] + half, p[1] - half, p[1] + half, p[2] - half, p[2] + half}
	if task.Try(func() { Fill(s.field, buffer[:8], buffer[8:10], buffer[10:12], buffer[12:]) }) != nil {
		return 0, 0
	}
	var sum float64
	var rise geom.Vec
	for i, value := range buffer[:8] {
		sum += float64(value - s.Level)
		rise = rise.AddScaled(vecOf(index{i&1*2 - 1, i&2 - 1, i&4/2 - 1}), float64(value))
	}
	if !geom.Finite(sum) {
		return 0, 0
	}
	const gentlest = 1e-3 // slope, for where the field is flat
	slope := max(rise.Len()/4/float64(s.CellSize), gentlest)
	return float32(-sum / 8 / slope), float32(rise.Unit().Y)
}

// LayerAt returns the index of the layer at a point. The rock comes after the last layer, and ground that has been heaped up is of the last.
func (v *Volume) LayerAt(p mgl32.Vec3) int {
	if len(v.layers) == 0 {
		return 0
	}
	return v.LayerUnder(v.Cover(p))
}

// LayerUnder is [Volume.LayerAt] for a point whose [Volume.Cover] is known.
func (v *Volume) LayerUnder(depth, up float32) int {
	if depth < -v.sampler.CellSize/2 && len(v.layers) > 0 {
		return len(v.layers) - 1
	}
	for i, l := range v.layers {
		if depth < l.Depth && (l.Steepest == 0 || float64(up) >= fmath.Cos(float64(l.Steepest))) {
			return i
		}
	}
	return len(v.layers)
}
