package touch

import (
	"cmp"
	"math"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/statics"
	"github.com/sunder/sunder/internal/surface/contact"
)

// A tie's sides are between these shares of the smaller part's size.
const narrowestTie, widestTie = 0.05, 1.0

// Tie returns a section for meshes that share no face, but cross or come within a reach of each other. It is
// a rectangle that spreads as the places where they do so. There is none if they are farther apart.
func Tie(a, b *contact.Posed, reach float64) []*statics.Section {
	points, towards := contact.Near(a, b, reach)
	if points == nil {
		return nil
	}
	var centre geom.Vec
	for _, p := range points {
		centre = centre.AddScaled(p, 1/float64(len(points)))
	}
	normal := cmp.Or(towards.Unit(), geom.V(0, -1, 0))
	long, _ := normal.Basis()
	farthest := 0.0
	for _, p := range points {
		if across := normal.Cross(p.Sub(centre)).Cross(normal); across.Len2() > farthest {
			long, farthest = across.Unit(), across.Len2()
		}
	}
	size := min(a.Size(), b.Size())
	half := func(axis geom.Vec) geom.Vec {
		var variance float64
		for _, p := range points {
			variance += p.Sub(centre).Dot(axis) * p.Sub(centre).Dot(axis) / float64(len(points))
		}
		return axis.Scale(geom.Clamp(math.Sqrt(variance), narrowestTie*size/2, widestTie*size/2))
	}
	u, v := half(long), half(normal.Cross(long))
	section := statics.NewSection([]geom.Vec{centre.Sub(u).Sub(v), centre.Add(u).Sub(v), centre.Add(u).Add(v), centre.Sub(u).Add(v)})
	if section == nil {
		return nil
	}
	return []*statics.Section{section}
}
