package terrain

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
)

const (
	stretchCells = 4       // of a ray that are sampled at once
	exactCells   = 1 << 14 // of a ray that are all sampled; past them it leaps as far as the field says is clear
)

// ray has a unit heading, and lies from start to end metres along it. It takes in all that is within a radius.
type ray struct {
	origin, heading    geom.Vec
	start, end, radius float64
}

func (r *ray) at(distance float64) geom.Vec { return r.origin.AddScaled(r.heading, distance) }

// clipped returns the part of a ray that could meet the surface. Of a bad ray nothing is left.
func (v *Volume) clipped(origin, direction mgl32.Vec3, reach, radius float32) ray {
	r := ray{geom.From(origin), geom.From(direction).Unit(), 0, float64(reach), float64(min(radius, MaxEditCells/2*v.sampler.CellSize))}
	if !r.origin.Finite() || !r.heading.Finite() || r.heading == (geom.Vec{}) || !(reach >= 0 && radius >= 0) {
		return ray{end: -1}
	}
	low, high := v.Bounds()
	bottom, top := v.Heights()
	if top += v.sampler.CellSize; top < high[1] {
		high[1] = top
	}
	if bottom -= v.sampler.CellSize; bottom > low[1] && v.Endless() { // a small grid's walls and floor count
		low[1] = bottom
	}
	for axis := range 3 {
		below, above, rate := float64(low[axis])-r.origin.Axis(axis), float64(high[axis])-r.origin.Axis(axis), r.heading.Axis(axis)
		switch below, above = below-r.radius, above+r.radius; {
		case rate != 0:
			r.start, r.end = max(r.start, min(below/rate, above/rate)), min(r.end, max(below/rate, above/rate))
		case below > 0 || above < 0:
			return ray{end: -1}
		}
	}
	return r
}

// trace visits each stretch of a ray that has both ground and air around it, with those samples, until visit returns false.
func (v *Volume) trace(r ray, visit func(from float64, around *block) bool) error {
	cell := float64(v.sampler.CellSize)
	var around block
	r.origin, r.end = r.at(r.start), min(r.end-r.start, 4*endlessCells*cell) // from very far away, a stretch would be lost in rounding
	for from := 0.0; from <= r.end; {
		to := from + max(stretchCells*cell, min(r.radius, r.end-from))
		box := geom.BoxOf(r.at(from), r.at(to)).Padded(r.radius + float64(offCorner*cell))
		if err := v.read(&around, v.cellAt(box.Min), shifted(v.cellAt(box.Max), 1)); err != nil {
			return err
		}
		least, most := float64(slices.Min(around.values)), float64(slices.Max(around.values))
		if least < 0 && most >= 0 && !visit(r.start+from, &around) {
			return nil
		}
		if from = to; from > exactCells*cell && v.unedited(r.at(from), r.radius+float64(max(least, -most, 0)/2)) {
			from += float64(max(least, -most, 0) / 2)
		}
	}
	return nil
}

// unedited reports whether no chunk within some distance of a point has been edited.
func (v *Volume) unedited(p geom.Vec, distance float64) bool {
	box := geom.BoxOf(p).Padded(distance)
	for range v.edits.within(chunkOf(v.cellAt(box.Min)), chunkOf(v.cellAt(box.Max))) {
		return false
	}
	return true
}

// Raycast returns where a ray first enters the ground, within reach metres. It ends where the field has a fault.
func (v *Volume) Raycast(origin, direction mgl32.Vec3, reach float32) (point, normal mgl32.Vec3, ok bool) {
	r, step := v.clipped(origin, direction, reach, 0), float64(v.sampler.CellSize)/2
	_ = v.trace(r, func(from float64, around *block) bool {
		solid := func(t float64) bool { value, _ := v.blend(around, r.at(t)); return value < 0 }
		for i := range 2 * stretchCells {
			air, rock := from+float64(float64(i)*step), from+float64(float64(i+1)*step)
			if !solid(rock) || solid(air) {
				continue
			}
			for range 12 {
				if middle := (air + rock) / 2; solid(middle) {
					rock = middle
				} else {
					air = middle
				}
			}
			_, gradient := v.blend(around, r.at(rock))
			point, normal, ok = r.at(rock).Vec3(), gradient.Unit().Vec3(), rock <= float64(reach)
			return false
		}
		return true
	})
	return point, normal, ok
}

// Along visits the chunks whose triangles a ball could meet on its way along a ray, each once, until visit returns false. The
// radius may be zero, and counts as 128 cells at most. With each chunk comes a distance before which neither it nor any later one can be met.
func (v *Volume) Along(origin, direction mgl32.Vec3, reach, radius float32, visit func(chunk [3]int, distance float32) bool) error {
	seen := map[index]bool{}
	return v.trace(v.clipped(origin, direction, reach, radius), func(from float64, around *block) bool {
		for chunk := range within(chunkOf(around.first), chunkOf(stepped(around.first, shifted(around.size, -2)))) {
			if !seen[chunk] && !visit(chunk, float32(from)) {
				return false
			}
			seen[chunk] = true
		}
		return true
	})
}
