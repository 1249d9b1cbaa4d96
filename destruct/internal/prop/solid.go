package prop

import (
	"math"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/poly"
)

// reaches reports whether any of a solid lies in a box, which may fall between its corners or wholly inside it.
func reaches(solid *poly.Solid, box geom.Box) bool {
	if !solid.Box.Overlaps(box) {
		return false
	}
	for i, patch := range solid.Patches {
		if !patch.Box.Overlaps(box) {
			continue
		}
		touches := false
		poly.Fan(solid.Patches[i:i+1], func(t geom.Triangle) { touches = touches || meets(t, box) })
		if touches {
			return true
		}
	}
	return solid.Box.Holds(box) && distanceTo(solid, box.Centre()) == 0
}

// meets tests a triangle against a box by separating axes (Akenine-Möller, "Fast 3D Triangle-Box Overlap Testing", 2001).
func meets(t geom.Triangle, box geom.Box) bool {
	separates := func(axis geom.Vec) bool {
		low, high := geom.Plane{Normal: axis}.Span(box)
		a, b, c := axis.Dot(t.A), axis.Dot(t.B), axis.Dot(t.C)
		return min(a, b, c) > high || max(a, b, c) < low
	}
	if !t.Box().Overlaps(box) || separates(t.AreaVector()) {
		return false
	}
	for _, edge := range [3]geom.Vec{t.B.Sub(t.A), t.C.Sub(t.B), t.A.Sub(t.C)} {
		if separates(edge.Cross(geom.Vec{X: 1})) || separates(edge.Cross(geom.Vec{Y: 1})) || separates(edge.Cross(geom.Vec{Z: 1})) {
			return false
		}
	}
	return true
}

// distanceTo returns how far a point is from a solid, which is zero inside it.
func distanceTo(solid *poly.Solid, point geom.Vec) float64 {
	distance, halfAngle := math.Inf(1), 0.0
	poly.Fan(solid.Patches, func(t geom.Triangle) {
		if gap := t.Nearest(point).Sub(point).Len(); gap < distance { // a face with no area gives NaN
			distance = gap
		}
		// The solid angle of a triangle, by Van Oosterom and Strackee.
		a, b, c := t.A.Sub(point), t.B.Sub(point), t.C.Sub(point)
		halfAngle += fmath.Atan2(a.Dot(b.Cross(c)), float64(a.Len()*b.Len()*c.Len())+float64(a.Dot(b)*c.Len())+float64(b.Dot(c)*a.Len())+float64(c.Dot(a)*b.Len()))
	})
	if halfAngle > math.Pi {
		return 0
	}
	return distance
}
