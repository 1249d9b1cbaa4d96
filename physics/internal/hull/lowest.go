package hull

import (
	"math"

	"github.com/sunder/sunder/internal/numeric/geom"
)

// Adding zero turns −0 into +0. These and their vector versions break a tie between the two differently.

func lowestPortable(points []geom.Vec, direction geom.Vec) (index int, height float64) {
	height = math.MaxFloat64
	for i, p := range points {
		if along := p.Dot(direction); along < height {
			index, height = i, along
		}
	}
	return index, height + 0
}

func boxOfPortable(points []geom.Vec) geom.Box {
	low, high := points[0], points[0]
	for _, p := range points[1:] {
		low, high = low.Min(p), high.Max(p)
	}
	return geom.Box{Min: low.Add(geom.Vec{}), Max: high.Add(geom.Vec{})}
}
