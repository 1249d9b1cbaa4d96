package merge

import (
	"math"
	"slices"

	"github.com/sunder/sunder/internal/numeric/exact"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/poly"
)

// grid maps positions to whole numbers and back.
type grid struct {
	origin geom.Vec
	step   float64      // a power of two, so that points of a lattice stay exactly in line
	slack  float64      // the distance that rounding explains, in steps
	levels [3][]float32 // per axis, rising: the coordinates that stand for all within slack above them
}

// snap fits the grid to the points in use and returns their places on it. Coordinates that differ
// only by rounding become equal, so faces that were meant to share a level plane do.
func (g *grid) snap(points []poly.Point, corners []int32) []geom.Vec {
	inUse := make([]bool, len(points))
	var used []poly.Point
	for _, point := range corners {
		if !inUse[point] {
			inUse[point] = true
			used = append(used, points[point])
		}
	}
	box := poly.BoundPoints(used)
	tolerance := max(poly.Tolerance(box), math.SmallestNonzeroFloat32)
	_, exponent := math.Frexp(float64(box.Size().Largest()/2) + float64(4*pressDepth*tolerance))
	g.step = math.Ldexp(1.0/exact.Limit, exponent)
	g.slack = tolerance / g.step
	g.origin = rounded(box.Centre().Scale(1 / g.step)).Scale(g.step)

	for axis := range g.levels {
		values := make([]float32, len(used))
		for i, p := range used {
			values[i] = float32(p.Vec().Axis(axis))
		}
		slices.Sort(values)
		levels := values[:1]
		for _, value := range values {
			if float64(value)-float64(levels[len(levels)-1]) > tolerance {
				levels = append(levels, value)
			}
		}
		g.levels[axis] = levels
	}
	snapped := make([]geom.Vec, len(points))
	for i, p := range points {
		if inUse[i] {
			level := geom.V(g.levelBelow(0, p.X), g.levelBelow(1, p.Y), g.levelBelow(2, p.Z))
			snapped[i] = rounded(level.Sub(g.origin).Scale(1 / g.step))
		}
	}
	return snapped
}

// levelBelow returns the highest level that isn't above a value, or else the lowest.
func (g *grid) levelBelow(axis int, value float32) float64 {
	at, found := slices.BinarySearch(g.levels[axis], value)
	if !found {
		at = max(at-1, 0)
	}
	return float64(g.levels[axis][at])
}

// position undoes snap for a new point. One that lies on a level gets the level's very coordinate.
func (g *grid) position(place geom.Vec) poly.Point {
	v := g.origin.AddScaled(place, g.step)
	coordinate := func(axis int) float32 {
		level := g.levelBelow(axis, float32(v.Axis(axis)+float64(g.step/2)))
		if math.Abs(level-v.Axis(axis)) <= g.step/2 {
			return float32(level)
		}
		return float32(v.Axis(axis))
	}
	return poly.Point{X: coordinate(0), Y: coordinate(1), Z: coordinate(2)}
}

func rounded(v geom.Vec) geom.Vec { return geom.V(math.Round(v.X), math.Round(v.Y), math.Round(v.Z)) }
