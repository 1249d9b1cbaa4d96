package poly

import (
	"math"

	"github.com/sunder/sunder/internal/numeric/geom"
)

// Nearest returns the point of the surface that is nearest p, and the normal there.
func Nearest(patches []*Patch, p geom.Vec) (point, normal geom.Vec) {
	// Any point of the surface bounds the search, and spares it the patches that are farther.
	best := math.Inf(1)
	for _, patch := range patches {
		best = min(best, float64(1.001*patch.Points[0].Vec().Sub(p).Len2())+math.SmallestNonzeroFloat32)
	}
	for i, patch := range patches {
		if p.Max(patch.Box.Min).Min(patch.Box.Max).Sub(p).Len2() >= best {
			continue
		}
		Fan(patches[i:i+1], func(t geom.Triangle) {
			if q := t.Nearest(p); q.Sub(p).Len2() < best {
				best, point, normal = q.Sub(p).Len2(), q, t.AreaVector()
			}
		})
	}
	return point, normal.Unit()
}
