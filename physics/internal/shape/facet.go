package shape

import (
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/physics/internal/simd"
	"github.com/sunder/sunder/physics/internal/tuning"
)

// Facet is one triangle of a surface, unpacked to meet a ray or a part.
type Facet struct {
	*triangle
	Points [3]geom.Vec
	Normal geom.Vec
	Sides  [3]geom.Vec // per edge: the unit direction out of the triangle, in its plane
}

// Load unpacks a triangle, all but its sides.
func (f *Facet) Load(t *triangle) {
	wide := t.Wide()
	f.triangle, f.Points, f.Normal = t, [3]geom.Vec{wide.A, wide.B, wide.C}, wide.AreaVector().Unit()
}

// FindSides completes a loaded facet.
func (f *Facet) FindSides() {
	for i := range f.Sides {
		f.Sides[i] = f.Edge(i).Cross(f.Normal).Unit()
	}
}

// Edge returns the vector from corner i to the next.
func (f *Facet) Edge(i int) geom.Vec { return f.Points[(i+1)%3].Sub(f.Points[i]) }

// Height returns how far p is in front of the plane.
func (f *Facet) Height(p geom.Vec) float64 { return f.Normal.Dot(p.Sub(f.Points[0])) }

// Top returns how high the corners reach along a direction.
func (f *Facet) Top(up geom.Vec) float64 {
	return max(f.Points[0].Dot(up), f.Points[1].Dot(up), f.Points[2].Dot(up))
}

// Beside returns how far p is beyond the farthest edge. It is negative over the triangle.
func (f *Facet) Beside(p geom.Vec) float64 {
	return max(f.Sides[0].Dot(p.Sub(f.Points[0])), f.Sides[1].Dot(p.Sub(f.Points[1])), f.Sides[2].Dot(p.Sub(f.Points[2])))
}

// Outward returns the unit direction from the facet towards p, and the distance, which is negative right behind it.
func (f *Facet) Outward(p geom.Vec) (axis geom.Vec, distance float64) {
	if f.Beside(p) <= 0 {
		return f.Normal, f.Height(p)
	}
	away := p.Sub(geom.Triangle{A: f.Points[0], B: f.Points[1], C: f.Points[2]}.Nearest(p))
	return away.Unit(), away.Len()
}

// Shift moves the facet.
func (f *Facet) Shift(by geom.Vec) {
	for i := range f.Points {
		f.Points[i] = f.Points[i].Add(by)
	}
}

// Allows reports whether the surface can push along a unit axis at this triangle's edge or corner.
// Any other axis only exists because the triangle was taken alone, and would trip what slides over it.
func (f *Facet) Allows(axis geom.Vec) bool {
	if axis.Dot(f.Normal) < -tuning.FlatSine {
		return false
	}
	heights := [3]float64{0, axis.Dot(f.Edge(0)), -axis.Dot(f.Edge(2))}
	top := max(heights[0], heights[1], heights[2]) - tuning.SeamWidth
	for i := range 3 {
		from, to, opposite := heights[i] >= top, heights[(i+1)%3] >= top, heights[(i+2)%3] >= top
		if opposite || !from && !to {
			continue
		}
		if wing := f.wings[i]; wing == (simd.Vec{}) && axis.Dot(f.Sides[i]) > 0 || axis.Dot(wing.Wide()) > tuning.FlatSine {
			return false
		}
	}
	return min(heights[0], heights[1], heights[2]) < top
}
