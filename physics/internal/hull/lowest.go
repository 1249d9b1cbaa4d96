package hull

import (
	"math"

	"github.com/sunder/sunder/internal/numeric/geom"
)

func lowestPortable(points []geom.Vec, direction geom.Vec) (index int, height float64) {
	height = math.MaxFloat64
	for i, p := range points {
		if along := p.Dot(direction); along < height {
			index, height = i, along
		}
	}
	return index, height
}

func boxOfPortable(points []geom.Vec) geom.Box {
	low, high := points[0], points[0]
	for _, p := range points[1:] {
		low, high = low.Min(p), high.Max(p)
	}
	return geom.Box{Min: low, Max: high}
}
